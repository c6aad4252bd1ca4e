use std::{
    io::{self, Write},
    path::PathBuf,
};

use indicatif::HumanBytes;

use super::options::Threads;
use crate::{
    game::Rules,
    pipeline::{check_bytes, check_logic, units_unlike_published},
    storage::{Access, Container},
    symmetry::Layer,
    table::Tables,
};

/// Check every byte of some tables, then their game logic
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quartobase verify\n  quartobase verify --tables ./tables --sample 1000")]
pub(super) struct Args {
    /// A folder of tables to check; may be repeated [default: the built-in tables]
    #[arg(long, value_name = "DIR")]
    tables: Vec<PathBuf>,
    /// Has no effect: with --tables, the built-in ones are never used
    #[arg(long, requires = "tables", hide = true)]
    no_tables: bool,
    /// How many boards to check of each depth [default: all up to depth 5, from the depth below; otherwise 100]
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// Also compare every unit's values with those of the published solution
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
        let tables = Tables::open_for(Access::Mapped, &self.tables, self.tables.is_empty())?;
        let mut layers = tables.layers();
        layers.retain(|layer| self.rules.is_none_or(|rules| rules == layer.rules));
        anyhow::ensure!(!layers.is_empty(), "there are no tables of those rules to check");
        check_bytes(&tables)?;
        let bytes = HumanBytes(tables.files().map(Container::size).sum());
        report(format!("{} file(s), {bytes}: every checksum holds", tables.files().count()))?;
        // Deepest first: each depth is derived from the one below, so a fault shows where it lies.
        layers.sort_by_key(|layer| (layer.rules, std::cmp::Reverse(layer.depth)));
        if self.published {
            compare_with_published(&tables, &layers)?;
        }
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
        matching += unlike.as_ref().map_or(0, |unlike| units - unlike.len());
        first_fault = first_fault.or(match unlike {
            Some(unlike) => unlike.first().map(|&unit| {
                format!(
                    "{}: unit {unit} of {layer} differs from the published solution",
                    tables.path_of(layer, unit).display()
                )
            }),
            None => (units > 0).then(|| format!("the published solution does not have {layer}")),
        });
    }
    report(format!("{matching} of {held} units match the published solution"))?;
    first_fault.map_or(Ok(()), |fault| Err(anyhow::Error::msg(fault)))
}

/// The exit status is the verdict, so the checks go on when nobody reads the report.
fn report(line: String) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
        .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
