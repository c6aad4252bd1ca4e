use std::{
    fs::File,
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result};
use clap::value_parser;

use super::options::EngineFlags;
use crate::{
    agents::{Estimate, Limits, Match, MatchResult, Player, Side, saved_line},
    progress::Progress,
    protocol::json::{MAX_TIME_MS, to_line},
    stop::Stop,
};

const TIMEOUT_MS: u64 = 10_000;
/// Beyond `--time-ms`, for starting up and for the pipes.
const GRACE_MS: u64 = 2_000;
const FORFEITS_SHOWN: usize = 10;

/// Play a match between two agents, or against your own engine
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quartobase arena perfect greedy --games 100 --seed 1\n  \
    quartobase arena 'exec:python3 bot.py' level:3 --time-ms 500 --save games.txt")]
pub(super) struct Args {
    /// random, greedy, minimax:DEPTH, chokerjoker, level:N, perfect, or exec:COMMAND; results are for this side
    #[arg(value_parser = Player::from_argument)]
    a: Player,
    /// The opponent, which starts the even games
    #[arg(value_parser = Player::from_argument)]
    b: Player,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Fixes the games, except with --time-ms or exec:
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The time for each move [default: node budgets]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_TIME_MS))]
    time_ms: Option<u64>,
    /// An exec: engine forfeits if a reply takes longer [default: --time-ms plus 2000, or else 10000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=2 * MAX_TIME_MS))]
    timeout_ms: Option<u64>,
    /// Make chokerjoker start solving at this many empty squares, from 8 to 16
    #[arg(long, value_name = "SQUARES", value_parser = value_parser!(u8).range(8..=16))]
    hand_over: Option<u8>,
    /// Write the games to this file, one a line, as `review` reads them
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let engine = self.engine.open()?;
        let timeout_ms = self.timeout_ms.unwrap_or(self.time_ms.map_or(TIMEOUT_MS, |ms| ms + GRACE_MS));
        let limits = Limits::new(self.time_ms.map(Duration::from_millis), Stop::NEVER);
        let mut contest =
            Match::new(self.a, self.b).rules(self.engine.rules()).games(self.games).seed(self.seed).limits(limits);
        (contest.conditions.timeout, contest.conditions.hand_over) =
            (Duration::from_millis(timeout_ms), self.hand_over.map(usize::from));
        let cannot_save = || format!("cannot write {}", self.save.clone().unwrap_or_default().display());
        let mut file = self.save.as_ref().map(File::create).transpose().with_context(cannot_save)?;
        let progress = Progress::new("arena".into(), self.games.into(), "games");
        let result = contest.play_reporting(&engine, |record| {
            if let Some(file) = &mut file {
                file.write_all(saved_line(record, &[Side::A, Side::B].map(|side| name(&contest, side))).as_bytes())
                    .with_context(cannot_save)?;
            }
            progress.advance(1);
            anyhow::Ok(())
        })?;
        drop(progress);
        Ok(writeln!(io::stdout(), "{}", if self.json { to_line(&result) } else { describe(&contest, &result) })?)
    }
}

fn name(contest: &Match, side: Side) -> String {
    format!("{side:?} ({})", contest.players[side as usize])
}

fn describe(contest: &Match, result: &MatchResult) -> String {
    let percent = |Estimate { mean, low, high }| {
        format!("{:.1}% (95% interval {:.1}% to {:.1}%)", 100.0 * mean, 100.0 * low, 100.0 * high)
    };
    let (a, b) = (name(contest, Side::A), name(contest, Side::B));
    let mut lines = vec![
        format!(
            "{a} against {b}: {} games, {} rules, seed {}",
            contest.games, contest.conditions.rules, contest.conditions.seed
        ),
        format!("For A:     wins {}, draws {}, losses {}", result.wins, result.draws, result.losses),
        format!("Win rate:  {}", percent(result.win_rate())),
        format!("Score:     {}", percent(result.score())),
    ];
    for (side, times) in [Side::A, Side::B].iter().zip(&result.times) {
        let [mean, longest] = times.milliseconds();
        lines.push(format!("Time of {side:?}: {mean:.2} ms a move, {longest:.2} ms at most"));
    }
    for forfeit in result.forfeits.iter().take(FORFEITS_SHOWN) {
        lines.push(format!("Game {}: {:?} forfeited, {}", forfeit.game, forfeit.side, forfeit.reason));
    }
    if result.forfeits.len() > FORFEITS_SHOWN {
        lines.push(format!("There were {} forfeits in all; --json and --save list every one.", result.forfeits.len()));
    }
    if !contest.is_repeatable() {
        lines.push("The seed does not fix this result, because a clock or another program took part.".into());
    }
    lines.join("\n")
}
