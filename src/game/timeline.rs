//! A game laid out one placement or gift at a time, so that a client needs no rules of its own.

use serde::Serialize;

use super::{Game, Move, Position, Quarto, Rules, Status};

#[derive(Debug, Serialize)]
pub(crate) struct Timeline {
    /// In the standard spelling.
    game: String,
    rules: Rules,
    steps: Vec<Step>,
}

#[derive(Debug, Serialize)]
struct Step {
    /// The half of a turn that led here; `None` in the first step.
    #[serde(rename = "move")]
    half: Option<Move>,
    position: Position,
    /// Who is to act, or placed last if the game is over. Player 1 acts first.
    player: u8,
    status: Status,
    quartos: Vec<Quarto>,
}

impl Timeline {
    pub fn of(game: &Game) -> Timeline {
        let step = |half, position: Position, player| Step {
            half,
            position,
            player,
            status: position.status(),
            quartos: position.quartos(),
        };
        let (mut position, mut player) = (game.first_position(), 1);
        let mut steps = vec![step(None, position, player)];
        let halves = |turn: &Move| [turn.square().map(Move::Place), turn.gift().map(Move::Give)];
        for half in game.moves().iter().flat_map(halves).flatten() {
            position = position.after(half);
            if half.gift().is_some() {
                player = 3 - player;
            }
            steps.push(step(Some(half), position, player));
        }
        Timeline { game: game.to_string(), rules: position.rules(), steps }
    }
}
