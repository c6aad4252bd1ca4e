use std::{
    io::{self, Write},
    path::PathBuf,
};

use indicatif::HumanCount;
use serde::Serialize;
use serde_json::json;

use crate::{pipeline::Ledger, symmetry::Layer};

/// Show a database's progress by depth; safe while a solve runs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quartobase status --db ./rocks")]
pub(super) struct Args {
    /// The database's folder
    #[arg(long, value_name = "DIR")]
    db: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct DepthStatus {
    depth: u8,
    parts: Vec<String>,
    units_done: usize,
    units_begun: usize,
    units_total: usize,
    boards: u64,
    /// Whether the parts that were begun are done.
    finished: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let Ledger { rules, jobs, tallies, .. } = Ledger::read(&self.db)?;
        let depths = tallies.into_iter().map(|tally| DepthStatus {
            depth: tally.depth,
            parts: jobs.iter().filter(|job| job.depth == tally.depth).map(|job| job.part.to_string()).collect(),
            units_done: tally.units_done,
            units_begun: tally.units_begun,
            units_total: Layer { rules, depth: tally.depth }.unit_count(),
            boards: tally.boards,
            finished: tally.units_done >= tally.units_begun,
        });
        let mut out = io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{}", json!({"rules": rules, "depths": depths.collect::<Vec<_>>()}))?);
        }
        writeln!(out, "{}: {rules} rules", self.db.display())?;
        for DepthStatus { depth, parts, units_done, units_begun, units_total, boards, finished } in depths {
            let (state, share) =
                (if finished { "finished" } else { "unfinished" }, 100.0 * units_done as f64 / units_total as f64);
            write!(out, "depth {depth}, part {}: {state}, {units_done} of {units_begun} units, ", parts.join(" and "))?;
            writeln!(out, "{} boards; {share:.2}% of the depth's {units_total} units", HumanCount(boards))?;
        }
        Ok(())
    }
}
