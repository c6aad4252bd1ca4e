use std::io::{self, Write};

use super::options::{RulesFlag, Threads, stored_depth};
use crate::symmetry::Layer;

/// Count the canonical unfinished boards of a depth
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quartobase count --depth 7")]
pub(super) struct Args {
    /// 0 to 10
    #[arg(long, value_name = "D", value_parser = stored_depth())]
    depth: u8,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.threads.start()?;
        let boards = Layer { rules: self.rules.rules, depth: self.depth }.count_boards();
        Ok(writeln!(io::stdout(), "{}\t{boards}", self.depth)?)
    }
}
