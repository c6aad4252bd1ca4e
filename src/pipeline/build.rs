//! The three steps for one depth after another, each solved from the table before it.

use std::{
    path::{Path, PathBuf},
    slice,
    time::Instant,
};

use indicatif::DecimalBytes;

use super::{
    Export, JobError, Ledger, Part, Shards, Solve,
    disk::{Disk, Sizes, bytes_in, split},
    index,
    published::{check_table, wrong_file, wrong_units},
    stage::{Stage, drop_folder},
    stop::unless_stopped,
};
use crate::{
    game::Rules,
    progress::{self, note},
    storage::{Container, FileError, check_writable, create_folder},
    symmetry::{Layer, Unit},
    table::Tables,
};

pub(crate) struct Build<'a> {
    pub work: &'a Path,
    pub out: &'a Path,
    pub rules: Rules,
    pub memory: u64,
    /// More tables to solve from.
    pub tables: &'a [PathBuf],
    /// The fewest parts for the deepest depth. Those of the others are no larger.
    pub split: Option<u32>,
}

impl Build<'_> {
    /// One part of the deepest depth, or else every depth from there down to 0.
    pub fn run(&self, deepest: u8, part: Option<Part>) -> Result<(), JobError> {
        let (built, layer) = (self.tables_with(&[])?, |depth| Layer { rules: self.rules, depth });
        let is_searched = !self.tables_with(self.tables)?.is_complete(layer(deepest).below());
        let stage = |depth| {
            Stage::new(layer(depth), part.unwrap_or(Part::WHOLE), &built, self.work, is_searched && depth == deepest)
        };
        let stages =
            (if part.is_some() { deepest } else { 0 }..=deepest).rev().map(stage).collect::<Result<Vec<_>, _>>()?;
        let found: Vec<_> = stages.iter().map(|stage| files_with(&built, stage)).collect();
        drop(built);
        let room = self.room_for_a_part(&stages)?;
        progress::plan(stages.iter().flat_map(|stage| stage.costs(&stage.missing)).sum());
        for (stage, found) in stages.iter().zip(found) {
            progress::enter_stage(0.0);
            found.iter().try_for_each(|path| check_table(path))?;
            match room {
                None => self.whole(stage, !found.is_empty())?,
                Some(room) => self.in_parts(stage, stages[0].layer, room)?,
            }
        }
        Ok(())
    }

    fn tables_with(&self, others: &[PathBuf]) -> Result<Tables, FileError> {
        let mut tables = Tables::mapped().with_folders(others)?;
        create_folder(self.out)?;
        tables.add_folder(self.out)?;
        Ok(tables)
    }

    /// In bytes, or `None` if the build is not to be split. It is an error if it cannot fit the disk at all.
    fn room_for_a_part(&self, stages: &[Stage]) -> Result<Option<u64>, FileError> {
        let begun = || stages.iter().flat_map(|stage| &stage.begun);
        let disk = Disk::of(self.work, self.out, begun().map(|folder| bytes_in(folder)).sum());
        let tables: u64 = stages.iter().map(|stage| Sizes::of(stage.layer, &stage.missing).tables).sum();
        let work = stages.iter().map(|stage| stage.work_left(self.work)).sum::<Result<u64, _>>()?;
        let (needs, fits) =
            (format!("the tables need about {}", DecimalBytes(tables)), disk.check(tables, work, "").is_ok());
        if tables > 0 {
            [self.out, self.work].into_iter().try_for_each(check_writable)?;
        }
        if fits && self.split.is_none() && begun().next().is_none() {
            (tables > 0).then(|| note!("{needs} of disk, and the database and shards {}", DecimalBytes(work)));
            return Ok(None);
        }
        let units = stages.iter().flat_map(|stage| stage.missing.iter().map(|&unit| Sizes::of(stage.layer, &[unit])));
        let advice = match bytes_in(&self.work.join("rocks")) + bytes_in(&self.work.join("shards")) {
            0 => needs.clone(),
            kept => format!("{needs}, and removing rocks and shards from --work would free {}", DecimalBytes(kept)),
        };
        disk.check(tables, units.map(Sizes::work).max().unwrap_or(0), &advice)?;
        let why = if fits { "" } else { ", which is not free" };
        (tables > 0).then(|| {
            note!("{needs} of disk, and the database and shards {}{why}: building in parts", DecimalBytes(work))
        });
        Ok(Some(disk.room_for_a_part(tables)))
    }

    /// Keeps the database and the shards.
    fn whole(&self, stage: &Stage, has_files: bool) -> Result<(), JobError> {
        let (&Stage { layer, part, .. }, is_built) = (stage, stage.missing.is_empty() && has_files);
        // Where the database is still there, each step finds its work done, and clears up after a run that was killed.
        if is_built
            && !Ledger::read(&self.work.join("rocks")).is_ok_and(|ledger| ledger.depths().contains(&layer.depth))
        {
            note!("{layer}, part {part}: already built");
            return Ok(());
        }
        self.steps(self.work, stage, is_built.then_some(&[]), is_built)
    }

    /// Builds only the missing units, and drops each part's database and shards once its table is checked.
    fn in_parts(&self, stage: &Stage, deepest: Layer, room: u64) -> Result<(), JobError> {
        let build_then_drop = |folder: &Path, units: &[Unit]| {
            self.steps(folder, stage, Some(units), false)?;
            self.check_tables_match(&folder.join("shards"), stage.layer)?;
            Ok::<_, JobError>(drop_folder(folder)?)
        };
        // What an earlier run has solved goes into tables first, unless that run was dropping it already.
        for folder in &stage.begun {
            if folder.extension().is_none() { build_then_drop(folder, &[]) } else { Ok(drop_folder(folder)?) }?;
        }
        let (built, mut missing) = (self.tables_with(&[])?, stage.missing.clone());
        missing.retain(|&unit| !built.holds(stage.layer, unit));
        drop(built);
        if missing.is_empty() {
            note!("{}, part {}: already built", stage.layer, stage.part);
        }
        let share = stage.layer.estimated_boards(&missing) as f64 / deepest.estimated_boards(&deepest.units()) as f64;
        let least = (f64::from(self.split.unwrap_or(1)) * share).ceil().max(1.0) as u64;
        let folder = stage.folder(self.work, stage.part);
        split(stage.layer, &missing, room, least).iter().try_for_each(|units| build_then_drop(&folder, units))
    }

    /// Solves, exports and indexes a part, or `only` some of its units.
    fn steps(&self, work: &Path, stage: &Stage, only: Option<&[Unit]>, is_built: bool) -> Result<(), JobError> {
        unless_stopped()?;
        let (db, shards, started, layer) = (work.join("rocks"), work.join("shards"), Instant::now(), stage.layer);
        let part = stage.part;
        let solve_and_export = |repairs: bool| {
            let (depth, tables, memory) = (Some(layer.depth), &|| self.tables_with(self.tables), self.memory);
            let (rules, shards) = (Some(self.rules), &*shards);
            Solve { db: &db, rules, depth, part: Some(part), only, memory, repairs, shards: Some(shards), tables }
                .run()?;
            progress::enter_stage(0.0);
            Export { databases: slice::from_ref(&db), out: shards, depth, part, checks_existing: false }.run().map(drop)
        };
        let costs = stage.costs(only.unwrap_or(&stage.missing));
        progress::enter_stage(costs[0]);
        match solve_and_export(false) {
            Err(JobError::Damaged(cause)) if is_built => {
                note!(
                    "{layer}, part {part}: already built, so it does not matter that the database is damaged: {cause}"
                );
                return Ok(());
            }
            Err(JobError::Damaged(cause)) => {
                note!("{cause}\n{}: the database is damaged, and is being repaired", db.display());
                solve_and_export(true)?;
            }
            outcome => outcome?,
        }
        progress::enter_stage(costs[1]);
        for coverage in index(&Shards::for_layer(&shards, layer)?, self.out, Some((layer, part)))? {
            note!("{coverage}, after {:.1} s", started.elapsed().as_secs_f64());
        }
        Ok(())
    }

    /// Reads every board of the shards' units from the tables.
    fn check_tables_match(&self, shards: &Path, layer: Layer) -> Result<(), JobError> {
        let (tables, shards) = (self.tables_with(&[])?, Shards::for_layer(shards, layer)?);
        let units: Vec<Unit> = shards.units(layer).into_iter().map(|(unit, _)| unit).collect();
        progress::enter_stage(0.0);
        let wrong = wrong_units(&tables, layer, &units)?;
        wrong.first().map_or(Ok(()), |&unit| Err(wrong_file(tables.path_of(layer, unit), layer, unit).into()))
    }
}

/// The tables that stand for some of a stage's units. An empty part has a table of none.
fn files_with(built: &Tables, Stage { layer, part, .. }: &Stage) -> Vec<PathBuf> {
    let is_needed = |file: &&Container| file.units().next().is_none() || file.units().any(|unit| part.holds(unit));
    built.files().filter(|file| file.layer == *layer).filter(is_needed).map(|file| file.path.clone()).collect()
}
