use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::options::{Resources, check_rules, stored_depth};
use crate::{
    game::Rules,
    pipeline::{Export, Ledger, Part, stop_on_signals},
};

/// Merge databases into sorted shard files
#[derive(clap::Args)]
#[command(
    visible_alias = "merge",
    after_help = "Example:\n  quartobase export-shards --db ./rocks-1 --db ./rocks-2 --out ./shards"
)]
pub(super) struct Args {
    /// A database's folder; may be repeated
    #[arg(long, value_name = "DIR", required = true)]
    db: Vec<PathBuf>,
    /// Where to put the shards; those that it holds already are kept
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Only this depth [default: all that the databases have begun]
    #[arg(long, value_name = "D", value_parser = stored_depth())]
    depth: Option<u8>,
    /// Refuse databases of other rules
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    resources: Resources,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.resources.start()?;
        stop_on_signals()?;
        check_rules(self.rules, Ledger::read(&self.db[0])?.rules, &self.db[0])?;
        Export { databases: &self.db, out: &self.out, depth: self.depth, part: Part::WHOLE, checks_existing: true }
            .run()?
            .iter()
            .try_for_each(|coverage| Ok(writeln!(io::stdout(), "{coverage}")?))
    }
}
