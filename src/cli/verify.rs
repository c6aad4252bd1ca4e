use std::{
    io::{self, Write},
    path::PathBuf,
};

use indicatif::HumanBytes;

use super::options::Threads;
use crate::{
    game::Rules,
    pipeline::{check_bytes, check_logic, units_unlike_published, wrong_file},
    storage::Container,
    symmetry::Layer,
    table::Tables,
};

/// Check every byte of some tables, compare them with the published solution, and check their game logic
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quartobase verify\n  quartobase verify --tables ./tables --sample 1000")]
pub(super) struct Args {
    /// A folder of tables to check; may be repeated [default: the built-in tables]
    #[arg(long, value_name = "DIR")]
    tables: Vec<PathBuf>,
    /// How many boards to check of each depth [default: all up to depth 5, from the depth below; otherwise 100]
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// Compare with the published solution, which is always done
    #[arg(long)]
    published: bool,
    /// Check the logic of these rules only
    #[arg(long)]
    rules: Option<Rules>,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.threads.start()?;
        let tables =
            if self.tables.is_empty() { Tables::open(&[], true) } else { Tables::mapped().with_folders(&self.tables) }?;
        let mut layers = tables.layers();
        layers.retain(|layer| self.rules.is_none_or(|rules| rules == layer.rules));
        anyhow::ensure!(!layers.is_empty(), "there are no tables of those rules to check");
        check_bytes(&tables)?;
        let bytes = HumanBytes(tables.files().map(Container::size).sum());
        report(format!("{} file(s), {bytes}: every checksum holds", tables.files().count()))?;
        // Deepest first: each depth is derived from the one below, so a fault shows where it lies.
        layers.sort_by_key(|layer| (layer.rules, std::cmp::Reverse(layer.depth)));
        compare_with_published(&tables, &layers)?;
        if self.sample == Some(0) {
            return Ok(report("the game logic was not checked, because --sample is 0".into())?);
        }
        for layer in layers {
            report(format!("{layer}: {}", check_logic(&tables, layer, self.sample)?))?;
        }
        Ok(report("ok".into())?)
    }
}

fn compare_with_published(tables: &Tables, layers: &[Layer]) -> anyhow::Result<()> {
    let (mut held, mut matching, mut first_fault) = (0, 0, None);
    for &layer in layers {
        let (units, unlike) = (tables.units(layer).len(), units_unlike_published(tables, layer)?);
        held += units;
        matching += units - unlike.len();
        first_fault = first_fault.or(unlike.first().map(|&unit| wrong_file(tables.path_of(layer, unit), layer, unit)));
    }
    report(format!("{matching} of {held} units match the published solution"))?;
    first_fault.map_or(Ok(()), |fault| Err(fault.into()))
}

/// The exit status is the verdict, so the checks go on when nobody reads the report.
fn report(line: String) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
        .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
