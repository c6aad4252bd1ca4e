use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::options::{RulesFlag, TableFlags, Threads, stored_depth};
use crate::{
    game::Value,
    storage::FileError,
    symmetry::{Layer, Unit},
    table::Tables,
};

type Counts = BTreeMap<Value, u64>;

/// Count the wins, draws and losses of a solved depth, over its classes of positions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quartobase stats --depth 5")]
pub(super) struct Args {
    /// A depth that the tables cover whole
    #[arg(long, value_name = "D", value_parser = stored_depth())]
    depth: u8,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    tables: TableFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.threads.start()?;
        let (layer, tables) = (Layer { rules: self.rules.rules, depth: self.depth }, self.tables.open()?);
        let units = layer.units();
        if tables.units(layer) != units {
            bail!("{layer} is not solved: the tables hold {} of its {} units", tables.units(layer).len(), units.len());
        }
        let counts = units.into_par_iter().map(|unit| count_unit(&tables, layer, unit)).try_reduce(
            Counts::new,
            |mut all, more| {
                more.into_iter().for_each(|(value, count)| *all.entry(value).or_default() += count);
                Ok(all)
            },
        )?;
        let (total, mut out) = (counts.values().sum::<u64>(), io::stdout().lock());
        writeln!(out, "value\tpositions\tshare")?;
        for (value, count) in counts.into_iter().rev() {
            writeln!(out, "{value}\t{count}\t{:.3}%", 100.0 * count as f64 / total as f64)?;
        }
        Ok(writeln!(out, "total\t{total}\t100.000%")?)
    }
}

/// A symmetric board has the same position under several pieces; only the canonical one counts.
fn count_unit(tables: &Tables, layer: Layer, unit: Unit) -> Result<Counts, FileError> {
    let mut counts = Counts::new();
    for record in tables.records(layer, unit)?.unwrap_or_default() {
        for (_, value) in record.positions(layer, unit).filter(|(position, _)| position.canonical() == *position) {
            *counts.entry(value).or_default() += 1;
        }
    }
    Ok(counts)
}
