use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::options::{Threads, check_rules};
use crate::{
    game::Rules,
    pipeline::{Part, Shards, index, stop_on_signals},
};

/// Build tablebase files from shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quartobase index --shards ./shards --out ./tables")]
pub(super) struct Args {
    /// The folder of shards
    #[arg(long, value_name = "DIR")]
    shards: PathBuf,
    /// Where to put the tables; those that it holds already are kept
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Refuse shards of other rules
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.threads.start()?;
        stop_on_signals()?;
        Shards::open(&self.shards)?
            .layers()
            .try_for_each(|layer| check_rules(self.rules, layer.rules, &self.shards))?;
        index(&self.shards, &self.out, None, Part::WHOLE)?
            .iter()
            .try_for_each(|coverage| Ok(writeln!(io::stdout(), "{coverage}")?))
    }
}
