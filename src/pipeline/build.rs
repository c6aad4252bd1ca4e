//! The three steps for one depth after another, each cutting off on the table before it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use super::{JobError, Ledger, Part, Shards, Solve, export, index, stop::unless_stopped};
use crate::{
    game::Rules,
    progress::note,
    storage::{At, Cause, Container, FileError, create_folder, temporary},
    symmetry::Layer,
    table::Tables,
};

pub(crate) struct Build<'a> {
    pub work: &'a Path,
    pub out: &'a Path,
    pub rules: Rules,
    pub memory: u64,
    /// More tables to cut off on.
    pub tables: &'a [PathBuf],
}

impl Build<'_> {
    /// One part of one depth.
    pub fn part(&self, depth: u8, part: Part) -> Result<(), JobError> {
        self.steps(self.work, self.layer(depth), part)
    }

    /// Every depth from `deepest` down to 0. With `split`, the deepest is built in that many parts, the others in
    /// parts no larger, and each part's database and shards are dropped once its table is checked.
    pub fn all(&self, deepest: u8, split: Option<u32>) -> Result<(), JobError> {
        for layer in (0..=deepest).rev().map(|depth| self.layer(depth)) {
            let Some(split) = split else {
                self.steps(self.work, layer, Part::WHOLE)?;
                continue;
            };
            let share = estimated_boards(layer) as f64 / estimated_boards(self.layer(deepest)) as f64;
            let parts = ((f64::from(split) * share).ceil() as u32).min(layer.unit_count() as u32);
            Part::all(parts).try_for_each(|part| self.part_then_drop(layer, part))?;
        }
        Ok(())
    }

    fn layer(&self, depth: u8) -> Layer {
        Layer { rules: self.rules, depth }
    }

    fn tables_with(&self, others: &[PathBuf]) -> Result<Tables, FileError> {
        let mut tables = Tables::open(others, false)?;
        create_folder(self.out)?;
        tables.add_folder(self.out)?;
        Ok(tables)
    }

    fn is_built(&self, layer: Layer, part: Part) -> Result<bool, FileError> {
        let (tables, mut units) = (self.tables_with(&[])?, layer.units());
        units.retain(|&unit| part.holds(unit));
        if !tables.layers().contains(&layer)
            || units.iter().any(|unit| tables.units(layer).binary_search(unit).is_err())
        {
            return Ok(false);
        }
        let is_needed = |file: &&Container| file.layer == layer && file.units().any(|unit| part.holds(unit));
        tables.files().filter(is_needed).try_for_each(Container::check_sections).map(|()| true)
    }

    fn steps(&self, work: &Path, layer: Layer, part: Part) -> Result<(), JobError> {
        unless_stopped()?;
        let (db, shards, depth) = (work.join("rocks"), work.join("shards"), Some(layer.depth));
        // Where the database is still there, each step finds its work done, and clears up after a run that was killed.
        let has_begun = Ledger::read(&db).is_ok_and(|ledger| ledger.depths().contains(&layer.depth));
        if !has_begun && self.is_built(layer, part)? {
            note!("{layer}, part {part}: already built");
            return Ok(());
        }
        let tables = &|| self.tables_with(self.tables);
        Solve {
            db: &db,
            rules: Some(self.rules),
            depth,
            part: Some(part),
            memory: self.memory,
            tables,
            will_index: true,
        }
        .run()?;
        export(&[db], &shards, depth, part)?;
        index(&shards, self.out, depth, part)?.iter().for_each(|coverage| note!("{coverage}"));
        Ok(())
    }

    fn part_then_drop(&self, layer: Layer, part: Part) -> Result<(), JobError> {
        let work =
            self.work.join(format!("{}-d{}-part-{}", layer.rules, layer.depth, part.to_string().replace('/', "-of-")));
        // Renamed before it is removed, so that a kill never leaves half a database under the real name.
        let dropped = temporary(&work);
        self.steps(&work, layer, part)?;
        fs::remove_dir_all(&dropped).ok();
        if work.exists() {
            self.check_tables_match(&work.join("shards"), layer)?;
            fs::rename(&work, &dropped).and_then(|()| fs::remove_dir_all(&dropped)).at(&work)?;
        }
        Ok(())
    }

    /// Lists and probes every board of the shards' units.
    fn check_tables_match(&self, shards: &Path, layer: Layer) -> Result<(), JobError> {
        let (tables, shards) = (self.tables_with(&[])?, Shards::open(shards)?);
        shards.units(layer).into_par_iter().try_for_each(|(unit, _)| {
            unless_stopped()?;
            if tables.records(layer, unit)? != Some(shards.records(layer, unit)?) {
                return Err(Cause::Other(format!("unit {unit} of {layer} differs from its shard")).at(self.out).into());
            }
            Ok(())
        })
    }
}

fn estimated_boards(layer: Layer) -> u64 {
    layer.units().iter().map(|unit| unit.estimated_boards(layer.rules)).sum()
}
