use std::{
    fs::File,
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result};
use clap::value_parser;
use serde_json::{Value as Json, json};

use super::options::EngineFlags;
use crate::{
    agents::arena::{Contest, Entrant, Estimate, Record, Side, Tally},
    progress::Progress,
    protocol::json::MAX_TIME_MS,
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
    a: Entrant,
    /// The opponent, which starts the even games
    b: Entrant,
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
        let contest = Contest {
            entrants: [self.a, self.b],
            rules: self.engine.rules(),
            games: self.games,
            seed: self.seed,
            time: self.time_ms.map(Duration::from_millis),
            timeout: Duration::from_millis(timeout_ms),
            hand_over: self.hand_over.map(usize::from),
        };
        let cannot_save = || format!("cannot write {}", self.save.clone().unwrap_or_default().display());
        let mut file = self.save.as_ref().map(File::create).transpose().with_context(cannot_save)?;
        let (mut tally, progress) = (Tally::default(), Progress::new("arena".into(), self.games.into(), "games"));
        contest.run(&engine, |record| {
            if let Some(file) = &mut file {
                file.write_all(saved_line(&contest, &record).as_bytes()).with_context(cannot_save)?;
            }
            tally.add(&record);
            progress.advance(1);
            Ok(())
        })?;
        drop(progress);
        let result = if self.json { as_json(&contest, &tally).to_string() } else { describe(&contest, &tally) };
        Ok(writeln!(io::stdout(), "{result}")?)
    }
}

fn name(contest: &Contest, side: Side) -> String {
    format!("{side:?} ({})", contest.entrants[side as usize])
}

fn saved_line(contest: &Contest, record: &Record) -> String {
    let result = match (record.winner, &record.forfeit) {
        (Some(winner), Some(reason)) => format!("{} forfeited, {reason}", name(contest, winner.other())),
        (Some(winner), None) => format!("{} won", name(contest, winner)),
        (None, _) => "drawn".into(),
    };
    let (number, rules, first) = (record.number, contest.rules, name(contest, record.first));
    format!("{}  # game {number}, {rules} rules; {first} started; {result}\n", record.game)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn as_json(contest: &Contest, tally: &Tally) -> Json {
    let [a, b] = contest.entrants.each_ref().map(ToString::to_string);
    let [a_time, b_time] = tally
        .times
        .each_ref()
        .map(|times| json!({"mean": milliseconds(times.mean()), "max": milliseconds(times.longest)}));
    json!({
        "a": a, "b": b, "rules": contest.rules, "games": contest.games, "seed": contest.seed,
        "repeatable": contest.is_repeatable(),
        "wins": tally.wins, "draws": tally.draws, "losses": tally.losses,
        "win_rate": tally.win_rate(), "score": tally.score(),
        "move_ms": {"a": a_time, "b": b_time},
        "forfeits": tally.forfeits,
    })
}

fn describe(contest: &Contest, tally: &Tally) -> String {
    let percent = |Estimate { mean, low, high }| {
        format!("{:.1}% (95% interval {:.1}% to {:.1}%)", 100.0 * mean, 100.0 * low, 100.0 * high)
    };
    let (a, b) = (name(contest, Side::A), name(contest, Side::B));
    let mut lines = vec![
        format!("{a} against {b}: {} games, {} rules, seed {}", contest.games, contest.rules, contest.seed),
        format!("For A:     wins {}, draws {}, losses {}", tally.wins, tally.draws, tally.losses),
        format!("Win rate:  {}", percent(tally.win_rate())),
        format!("Score:     {}", percent(tally.score())),
    ];
    for (side, times) in [Side::A, Side::B].iter().zip(&tally.times) {
        let (mean, longest) = (milliseconds(times.mean()), milliseconds(times.longest));
        lines.push(format!("Time of {side:?}: {mean:.2} ms a move, {longest:.2} ms at most"));
    }
    for forfeit in tally.forfeits.iter().take(FORFEITS_SHOWN) {
        lines.push(format!("Game {}: {:?} forfeited, {}", forfeit.game, forfeit.side, forfeit.reason));
    }
    if tally.forfeits.len() > FORFEITS_SHOWN {
        lines.push(format!("There were {} forfeits in all; --json and --save list every one.", tally.forfeits.len()));
    }
    if !contest.is_repeatable() {
        lines.push("The seed does not fix this result, because a clock or another program took part.".into());
    }
    lines.join("\n")
}
