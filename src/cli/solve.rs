use std::path::PathBuf;

use super::options::{Memory, TableFlags, Threads, stored_depth};
use crate::{
    game::Rules,
    pipeline::{Part, Solve, stop_on_signals},
    table::Tables,
};

/// Solve a depth into RocksDB; the same command resumes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quartobase solve --db ./rocks --depth 10 --part 1/1000")]
pub(super) struct Args {
    /// The database's folder
    #[arg(long, value_name = "DIR")]
    db: PathBuf,
    /// 0 to 10 [default: what the database has begun, or 10]
    #[arg(long, value_name = "D", value_parser = stored_depth())]
    depth: Option<u8>,
    /// Solve only part I of N, counting from 1
    #[arg(long, value_name = "I/N")]
    part: Option<Part>,
    /// classic or squares [default: those of the database, or classic]
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    tables: TableFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.threads.start()?;
        stop_on_signals()?;
        // Never the built-in tables: a solve must owe nothing to an earlier one unless asked.
        let tables = &|| Tables::open(&self.tables.folders, false);
        Ok(Solve {
            db: &self.db,
            rules: self.rules,
            depth: self.depth,
            part: self.part,
            memory: self.memory.bytes(),
            tables,
            will_index: false,
        }
        .run()?)
    }
}
