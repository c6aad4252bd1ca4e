use std::path::PathBuf;

use clap::value_parser;

use super::options::{Resources, RulesFlag, TableFlags, stored_depth};
use crate::pipeline::{Build, Part, stop_on_signals};

/// Solve, export and index a depth, then each depth down to 0; the same command resumes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quartobase build --depth 10 --part 1/1000 --work ./work --out ./tables\n  \
    quartobase build --depth 10 --split 100 --work ./work --out ./tables")]
pub(super) struct Args {
    /// The deepest depth, 0 to 10
    #[arg(long, value_name = "D", value_parser = stored_depth())]
    depth: u8,
    /// Where to keep rocks/ and shards/
    #[arg(long, value_name = "DIR")]
    work: PathBuf,
    /// Where to put the tables
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Build only part I of N, and only of depth D
    #[arg(long, value_name = "I/N")]
    part: Option<Part>,
    /// Save disk: build depth D in N parts, and drop each part's database and shards once its table is checked
    #[arg(long, value_name = "N", conflicts_with = "part", value_parser = value_parser!(u32).range(1..))]
    split: Option<u32>,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    tables: TableFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let memory = self.resources.start()?;
        stop_on_signals()?;
        let (rules, tables) = (self.rules.rules, &self.tables.folders);
        let build = Build { work: &self.work, out: &self.out, rules, memory, tables };
        Ok(match self.part {
            Some(part) => build.part(self.depth, part),
            None => build.all(self.depth, self.split),
        }?)
    }
}
