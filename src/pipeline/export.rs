//! Databases to shards. Each database is a sorted run of whole units, so the merge goes unit by unit.

use std::{
    collections::{BTreeMap, VecDeque},
    path::{Path, PathBuf},
};

use super::{
    Coverage, JobError, Ledger, Part, Shards,
    database::{Marker, Markers, Store},
    publish::{Publisher, SectionWriter, SizedUnit},
    shard::mixed_rules,
};
use crate::{
    storage::{Cause, FileError, Kind, Lock},
    symmetry::{Layer, Unit},
};

/// Each open database takes memory, so any further ones are opened again for each unit.
const OPEN_DATABASES: usize = 32;
/// The open files of those databases together stay well under the usual limit of 1,024.
const OPEN_FILES: usize = 400;

/// An `export-shards` command.
pub(crate) struct Export<'a> {
    /// At least one.
    pub databases: &'a [PathBuf],
    pub out: &'a Path,
    /// Otherwise, every depth that the databases have.
    pub depth: Option<u8>,
    pub part: Part,
    /// Whether to read through the shards that are there already. `index` will do so too.
    pub checks_existing: bool,
}

/// For each unit: the first database that has it, and its marker there.
type Origins = BTreeMap<Unit, (usize, Marker)>;

impl Export<'_> {
    pub fn run(&self) -> Result<Vec<Coverage>, JobError> {
        // Each database is held by a lock. If the system allows no more, the open that fails will say so.
        rlimit::increase_nofile_limit((4 * OPEN_FILES + self.databases.len()) as u64).ok();
        let _locks = self.databases.iter().map(|folder| Lock::shared(folder)).collect::<Result<Vec<_>, _>>()?;
        let (first, mut open, mut layers) = (&self.databases[0], Vec::new(), BTreeMap::<Layer, Origins>::new());
        let rules = Ledger::read(first)?.rules;
        for index in 0..self.databases.len() {
            let store = self.open(index)?;
            store.check_rules()?;
            if store.ledger.rules != rules {
                return Err(mixed_rules(store.folder(), store.ledger.rules, first, rules).into());
            }
            for depth in
                store.ledger.depths().into_iter().filter(|&found| self.depth.is_none_or(|depth| depth == found))
            {
                let layer = Layer { rules, depth };
                let origins = layers.entry(layer).or_default();
                // Copies of a unit agree, since each is compared with the published solution.
                for (unit, marker) in store.all_markers(layer)?.into_iter().filter(|&(unit, _)| self.part.holds(unit)) {
                    origins.entry(unit).or_insert((index, marker));
                }
            }
            open.extend((index < OPEN_DATABASES).then_some(store));
        }
        if layers.is_empty() {
            let what = self.depth.map_or("anything".into(), |depth| format!("depth {depth}"));
            return Err(Cause::Other(format!("no database has begun to solve {what}")).at(first).into());
        }

        let publisher = Publisher::open(Kind::Shard, self.out)?;
        for &layer in layers.keys() {
            Shards::for_layer(self.out, layer)?.check_rules(layer, first)?;
        }
        let publish = |(&layer, origins): (&Layer, &Origins)| {
            let units: Vec<SizedUnit> = origins.iter().map(|(&unit, (_, marker))| (unit, marker.boards)).collect();
            publisher.publish(
                layer,
                &units,
                &Sections { export: self, open: &open, layer, origins },
                self.checks_existing,
            )
        };
        layers.iter().map(publish).collect()
    }

    fn open(&self, index: usize) -> Result<Store, JobError> {
        Store::read(&self.databases[index], OPEN_FILES / self.databases.len().min(OPEN_DATABASES))
    }
}

struct Sections<'a> {
    export: &'a Export<'a>,
    open: &'a [Store],
    layer: Layer,
    origins: &'a Origins,
}

impl SectionWriter for Sections<'_> {
    type Shared = ();

    fn begin_file(&self, _units: &[SizedUnit]) -> Result<((), Option<Vec<u8>>), JobError> {
        Ok(((), None))
    }

    fn section(&self, (): &(), units: &[Unit]) -> Result<Vec<u8>, JobError> {
        let (index, marker) = self.origins[&units[0]];
        match self.open.get(index) {
            Some(store) => store.section(self.layer, units[0], marker),
            None => self.export.open(index)?.section(self.layer, units[0], marker),
        }
    }
}

/// Writes the shards of a running solve as soon as their units are in the database. So the disk works while the
/// processors do, and reads nothing back that has left its cache.
pub(super) struct Follower {
    publisher: Publisher,
    layer: Layer,
    /// The job's units that are not in a shard yet: those that were seen to be done, and then the rest.
    ready: Vec<SizedUnit>,
    awaited: VecDeque<Unit>,
}

impl Follower {
    pub fn new(store: &Store, layer: Layer, units: Vec<Unit>, out: &Path) -> Result<Follower, FileError> {
        let publisher = Publisher::open(Kind::Shard, out)?;
        Shards::for_layer(out, layer)?.check_rules(layer, store.folder())?;
        Ok(Follower { publisher, layer, ready: Vec::new(), awaited: units.into() })
    }

    pub fn keep_up(&mut self, store: &Store, done: &Markers) -> Result<(), JobError> {
        while let Some((&unit, marker)) = self.awaited.front().and_then(|unit| done.get_key_value(unit)) {
            self.ready.push((unit, marker.boards));
            self.awaited.pop_front();
        }
        let section = |unit: Unit| store.section(self.layer, unit, done[&unit]);
        let written = self.publisher.publish_full_files(self.layer, &self.ready, section)?;
        self.ready.drain(..written);
        Ok(())
    }
}
