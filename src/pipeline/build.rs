//! The three steps for one depth after another, each solved from the table before it.

use std::{
    fs,
    path::{Path, PathBuf},
    slice,
    time::Instant,
};

use rayon::prelude::*;

use super::{Export, JobError, Ledger, Part, Shards, Solve, Source, index, stop::unless_stopped};
use crate::{
    game::Rules,
    progress::{self, note},
    storage::{Access, At, Cause, Container, FileError, Lock, check_writable, create_folder, entries, temporary},
    symmetry::Layer,
    table::Tables,
};

/// Roughly what a board costs, in microseconds of one core. They only weigh the steps, for the time left.
const SLICED_COST: f64 = 1.0;
const DERIVED_COST: f64 = 0.6;
const SEARCHED_COST: f64 = 200.0;
const INDEX_COST: f64 = 0.08;

pub(crate) struct Build<'a> {
    pub work: &'a Path,
    pub out: &'a Path,
    pub rules: Rules,
    pub memory: u64,
    /// More tables to solve from.
    pub tables: &'a [PathBuf],
}

/// One part of one depth, and what solving and indexing it should cost.
#[derive(Clone, Copy)]
struct Stage {
    layer: Layer,
    part: Part,
    costs: [f64; 2],
}

impl Build<'_> {
    /// One part of one depth.
    pub fn part(&self, depth: u8, part: Part) -> Result<(), JobError> {
        let stage = self.stage(depth, part, self.is_searched(depth)?);
        progress::plan(stage.costs.iter().sum());
        self.steps(self.work, stage)
    }

    /// Every depth from `deepest` down to 0. With `split`, the deepest is built in that many parts, the others in
    /// parts no larger, and each part's database and shards are dropped once its table is checked.
    pub fn all(&self, deepest: u8, split: Option<u32>) -> Result<(), JobError> {
        let is_searched = self.is_searched(deepest)?;
        let stages: Vec<Stage> =
            (0..=deepest).rev().map(|depth| self.stage(depth, Part::WHOLE, is_searched && depth == deepest)).collect();
        progress::plan(stages.iter().flat_map(|stage| stage.costs).sum());
        for &whole in &stages {
            match split {
                None => self.steps(self.work, whole)?,
                Some(split) => {
                    let boards = |layer: Layer| layer.estimated_boards(&layer.units()) as f64;
                    let share = boards(whole.layer) / boards(stages[0].layer);
                    let parts = ((f64::from(split) * share).ceil() as u32).min(whole.layer.unit_count() as u32);
                    let costs = whole.costs.map(|cost| cost / f64::from(parts));
                    Part::all(parts).try_for_each(|part| self.part_then_drop(Stage { part, costs, ..whole }))?;
                }
            }
            self.drop_other_splits(whole.layer)?;
        }
        Ok(())
    }

    fn is_searched(&self, depth: u8) -> Result<bool, FileError> {
        Ok(!self.tables_with(self.tables)?.is_complete(Layer { rules: self.rules, depth }.below()))
    }

    fn stage(&self, depth: u8, part: Part, is_searched: bool) -> Stage {
        let layer = Layer { rules: self.rules, depth };
        let solve = match depth {
            Layer::MAX_DEPTH => SLICED_COST,
            _ if is_searched => SEARCHED_COST,
            _ => DERIVED_COST,
        };
        let boards = layer.estimated_boards(&part.units(layer)) as f64;
        Stage { layer, part, costs: [solve * boards, INDEX_COST * boards] }
    }

    fn tables_with(&self, others: &[PathBuf]) -> Result<Tables, FileError> {
        let mut tables = Tables::open_for(Access::Mapped, others, false)?;
        create_folder(self.out)?;
        tables.add_folder(self.out)?;
        Ok(tables)
    }

    fn is_built(&self, layer: Layer, part: Part) -> Result<bool, FileError> {
        let tables = self.tables_with(&[])?;
        if !tables.layers().contains(&layer) || !part.units(layer).iter().all(|&unit| tables.holds(layer, unit)) {
            return Ok(false);
        }
        let is_needed = |file: &&Container| file.layer == layer && file.units().any(|unit| part.holds(unit));
        tables.files().filter(is_needed).par_bridge().try_for_each(Container::check_sections).map(|()| true)
    }

    fn steps(&self, work: &Path, Stage { layer, part, costs }: Stage) -> Result<(), JobError> {
        unless_stopped()?;
        let (db, shards, started) = (work.join("rocks"), work.join("shards"), Instant::now());
        let is_built = self.is_built(layer, part)?;
        // Where the database is still there, each step finds its work done, and clears up after a run that was killed.
        if is_built && !Ledger::read(&db).is_ok_and(|ledger| ledger.depths().contains(&layer.depth)) {
            progress::enter_stage(costs.iter().sum());
            note!("{layer}, part {part}: already built");
            return Ok(());
        }
        if !is_built {
            [self.out, &shards].into_iter().try_for_each(check_writable)?;
        }
        let solve_and_export = |repairs: bool| {
            let (depth, tables, memory) = (Some(layer.depth), &|| self.tables_with(self.tables), self.memory);
            Solve {
                db: &db,
                rules: Some(self.rules),
                depth,
                part: Some(part),
                memory,
                repairs,
                shards: Some(&shards),
                tables,
            }
            .run()?;
            progress::enter_stage(0.0);
            Export { databases: slice::from_ref(&db), out: &shards, depth, part, checks_existing: false }
                .run()
                .map(drop)
        };
        progress::enter_stage(costs[0]);
        match solve_and_export(false) {
            Err(JobError::Damaged(cause)) if is_built => {
                progress::enter_stage(costs[1]);
                note!(
                    "{layer}, part {part}: already built, so it does not matter that the database is damaged: {cause}"
                );
                return Ok(());
            }
            Err(JobError::Damaged(_)) => {
                note!("{}: the database is damaged, and is being repaired", db.display());
                solve_and_export(true)?;
            }
            outcome => outcome?,
        }
        progress::enter_stage(costs[1]);
        for coverage in index(&shards, self.out, Some(layer.depth), part)? {
            note!("{coverage}, after {:.1} s", started.elapsed().as_secs_f64());
        }
        Ok(())
    }

    fn part_then_drop(&self, stage: Stage) -> Result<(), JobError> {
        let work =
            self.work.join(format!("{}{}", split_prefix(stage.layer), stage.part.to_string().replace('/', "-of-")));
        self.steps(&work, stage)?;
        let shards = work.join("shards");
        if shards.exists() {
            self.check_tables_match(&shards, stage.layer)?;
        }
        Ok(drop_work(&work)?)
    }

    /// Once a depth is whole, drops what a run with another `--split`, or a kill, has left of it.
    fn drop_other_splits(&self, layer: Layer) -> Result<(), FileError> {
        let is_part = |path: &PathBuf| {
            let part = path.file_stem().and_then(|name| name.to_str()?.strip_prefix(&split_prefix(layer)));
            part.is_some_and(|part| part.replace("-of-", "/").parse::<Part>().is_ok())
                && [path.with_extension(""), temporary(path)].contains(path)
                && path.is_dir()
        };
        let found = if self.work.exists() { entries(self.work)? } else { Vec::new() };
        found.into_iter().filter(is_part).try_for_each(|path| drop_work(&path.with_extension("")))
    }

    /// Reads every board of the shards' units from the tables.
    fn check_tables_match(&self, shards: &Path, layer: Layer) -> Result<(), JobError> {
        let (tables, shards) = (self.tables_with(&[])?, Shards::open_any(shards)?);
        shards.units(layer).into_par_iter().try_for_each_init(
            || tables.scanner(),
            |scanner, (unit, _)| {
                unless_stopped()?;
                if scanner.records(layer, unit)? != Some(shards.records(layer, unit)?) {
                    return Err(Cause::Other(format!("unit {unit} of {layer} differs from its shard"))
                        .at(self.out)
                        .into());
                }
                Ok(())
            },
        )
    }
}

fn split_prefix(layer: Layer) -> String {
    format!("{}-d{}-part-", layer.rules, layer.depth)
}

/// Removes a part's folder. It is renamed first, so that a kill never leaves half a database under the real name.
fn drop_work(work: &Path) -> Result<(), FileError> {
    let (dropped, db) = (temporary(work), work.join("rocks"));
    fs::remove_dir_all(&dropped).ok();
    if work.exists() {
        // Another build may be at work in it.
        db.exists().then(|| Lock::exclusive(&db)).transpose()?;
        fs::rename(work, &dropped).and_then(|()| fs::remove_dir_all(&dropped)).at(work)?;
    }
    Ok(())
}
