use std::io::{self, Write};

use super::{
    batch::{Batch, refused_row},
    display,
    options::EngineFlags,
};
use crate::{
    engine::ReviewedMove,
    game::{Game, Status, Value},
    protocol::json::{Refusal, ReviewReply, to_line},
    storage::FileError,
};

/// Judge every move of a game, and show where it was won or lost
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quartobase review ':0 a1:1 b1:2 c1:3 d1'\n  quartobase review --json < games.txt")]
pub(super) struct Args {
    /// A game, whose moves may be separate arguments; without one, a game for each line of stdin
    game: Vec<String>,
    /// Print the engine protocol's reply
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (engine, rules) = (self.engine.open()?, self.engine.rules());
        let review = |game: &Game| -> Result<String, FileError> {
            let moves = engine.review(game)?;
            Ok(if self.json { to_line(&ReviewReply::new(game, moves)) } else { describe(game, &moves) })
        };
        if self.game.is_empty() {
            let refuse = if self.json { |refusal: &Refusal| to_line(refusal) } else { refused_row };
            return Batch { rules, answer: &review, refuse }.run(Vec::new());
        }
        Ok(writeln!(io::stdout(), "{}", review(&Game::parse(&self.game.join(" "), rules)?)?)?)
    }
}

/// Player 1 makes the first move of the game.
fn describe(game: &Game, moves: &[ReviewedMove]) -> String {
    let mut lines = vec![format!("{game}\n\n No.  Player  Move  Value")];
    for (index, reviewed) in moves.iter().enumerate() {
        let ReviewedMove { turn, value, best, best_value, blunder } = *reviewed;
        let remark = match (blunder, best_value) {
            (true, Value::Draw) => format!("blunder: throws away the draw; {best} holds it"),
            (true, _) => format!("blunder: throws away the win; {best} {}", display::value_in_words(best_value)),
            (false, _) if best != turn => format!("{best} is {best_value}"),
            (false, _) => String::new(),
        };
        let row = format!(
            "{:3}.  {:<6}  {:4}  {}    {remark}",
            index + 1,
            index % 2 + 1,
            turn.to_string(),
            display::value(value)
        );
        lines.push(row.trim_end().to_owned());
    }
    let last_mover = 2 - moves.len() % 2;
    lines.push(match game.position().status() {
        Status::Won if !moves.is_empty() => format!("\nPlayer {last_mover} won."),
        Status::Won => "\nThe game is over.".into(),
        Status::Drawn => "\nThe game was drawn.".into(),
        Status::Ongoing => "\nThe game is not over.".into(),
    });
    lines.push(match moves.iter().rposition(|reviewed| reviewed.blunder) {
        Some(index) => {
            format!("It turned on move {} ({}), where {} was better.", index + 1, moves[index].turn, moves[index].best)
        }
        None => "Nobody threw away a win or a draw.".into(),
    });
    lines.join("\n")
}
