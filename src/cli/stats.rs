use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};

use super::options::{RulesFlag, TableFlags, Threads, stored_depth};
use crate::{
    pipeline::{Figures, SHORT_BYTES, differs, published_figures, summarise, wrong_file},
    storage::{Output, WholeFile},
    symmetry::Layer,
};

/// Count the wins, draws and losses of a solved depth, over its classes of positions
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quartobase stats --depth 5\n  quartobase stats --published --depth 10 --json")]
pub(super) struct Args {
    /// A depth that the tables cover whole [default: each of those]
    #[arg(long, value_name = "D", value_parser = stored_depth())]
    depth: Option<u8>,
    /// Print one JSON object for each depth
    #[arg(long)]
    json: bool,
    /// Print the figures of the published solution, which need no tables
    #[arg(long, conflicts_with_all = ["folders", "checksums"])]
    published: bool,
    /// Also write a checksum of each unit's values to this file
    #[arg(long, value_name = "FILE")]
    checksums: Option<PathBuf>,
    /// Write only the first half of each checksum, as the published files have them
    #[arg(long, requires = "checksums")]
    short: bool,
    /// Replace that file if it is not empty
    #[arg(long, requires = "checksums")]
    force: bool,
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
        if self.published { self.print_published() } else { self.print_tables() }
    }

    fn print_published(&self) -> Result<()> {
        let figures = published_figures(self.rules.rules);
        let is_wanted = |figures: &&Figures| self.depth.is_none_or(|depth| depth == figures.depth);
        figures.iter().filter(is_wanted).try_for_each(|figures| self.print(figures))
    }

    fn print_tables(&self) -> Result<()> {
        let (rules, tables) = (self.rules.rules, self.tables.open()?);
        let mut layers: Vec<Layer> = (0..=Layer::MAX_DEPTH).map(|depth| Layer { rules, depth }).collect();
        layers.retain(|&layer| self.depth.map_or(tables.is_complete(layer), |depth| depth == layer.depth));
        ensure!(!layers.is_empty(), "the tables cover no depth of the {rules} rules whole");
        let claim = |path: &PathBuf| Output::new(path, self.force).reading(&self.tables.folders).whole();
        let file: Option<WholeFile> = self.checksums.as_ref().map(claim).transpose()?;
        let mut all_checksums = Vec::new();
        for layer in layers {
            if !tables.is_complete(layer) {
                let (held, all) = (tables.units(layer).len(), layer.unit_count());
                bail!("{layer} is not solved: the tables hold {held} of its {all} units; --published has its figures");
            }
            let (figures, checksums) = summarise(&tables, layer)?;
            for (&unit, checksum) in tables.units(layer).iter().zip(checksums) {
                ensure!(!differs(layer, unit, checksum), wrong_file(tables.path_of(layer, unit), layer, unit));
                all_checksums.extend(&checksum.to_le_bytes()[..if self.short { SHORT_BYTES } else { 8 }]);
            }
            self.print(&figures)?;
        }
        Ok(file.map_or(Ok(()), |file| file.write(|out| out.write_all(&all_checksums)))?)
    }

    fn print(&self, figures: &Figures) -> Result<()> {
        let mut out = io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(figures)?)?);
        }
        if self.depth.is_none() {
            writeln!(out, "# {} depth {}", figures.rules, figures.depth)?;
        }
        let total: u64 = figures.values().iter().map(|(_, count)| count).sum();
        writeln!(out, "value\tpositions\tshare")?;
        for (value, count) in figures.values() {
            writeln!(out, "{value}\t{count}\t{:.3}%", 100.0 * count as f64 / total as f64)?;
        }
        Ok(writeln!(out, "total\t{total}\t100.000%")?)
    }
}
