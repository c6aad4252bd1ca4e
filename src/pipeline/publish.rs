//! Writes a layer's units into a folder of shards or tables, so that any run can be killed and repeated.
//!
//! The units alone decide where files and sections begin, and a file's name says which units it has. So equal inputs
//! give equal bytes, and a file that exists is a file that is done.

use std::{
    collections::BTreeSet,
    fmt, fs,
    path::{Path, PathBuf},
};

use indicatif::{HumanBytes, HumanCount};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    runs::runs,
    stop::{JobError, unless_stopped},
};
use crate::{
    progress::Progress,
    storage::{At, Container, ContainerWriter, FileError, Kind, Lock, files_of, remove_temporaries},
    symmetry::{Layer, Unit},
};

/// A unit and its number of boards.
pub(super) type SizedUnit = (Unit, u32);

/// The most boards in a section and in a file. A unit is never split. A file is a second or two of work.
fn limits(kind: Kind) -> (u64, u64) {
    match kind {
        Kind::Shard => (0, 2_000_000),
        Kind::Table => (250_000, 8_000_000),
    }
}

fn size(&(_, boards): &SizedUnit) -> u64 {
    boards.into()
}

fn boards(units: &[SizedUnit]) -> u64 {
    units.iter().map(size).sum()
}

/// How much of a layer a folder holds.
pub(crate) struct Coverage {
    layer: Layer,
    units: usize,
    /// Unknown where files overlap.
    boards: Option<u64>,
    files: usize,
    bytes: u64,
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (units, all) = (self.units, self.layer.unit_count());
        write!(f, "{}: {units} of {all} units ({:.2}%), ", self.layer, 100.0 * units as f64 / all as f64)?;
        self.boards.iter().try_for_each(|&boards| write!(f, "{} boards, ", HumanCount(boards)))?;
        write!(f, "{} in {} file(s)", HumanBytes(self.bytes), self.files)
    }
}

/// An output folder, held against other writers.
pub(super) struct Publisher {
    kind: Kind,
    folder: PathBuf,
    _lock: Lock,
}

impl Publisher {
    pub fn open(kind: Kind, folder: &Path) -> Result<Publisher, FileError> {
        let lock = Lock::exclusive(folder)?;
        remove_temporaries(folder)?;
        Ok(Publisher { kind, folder: folder.to_owned(), _lock: lock })
    }

    fn path_of(&self, layer: Layer, units: impl Iterator<Item = Unit>) -> PathBuf {
        let listed: Vec<u8> = units.flat_map(Unit::to_bytes).collect();
        self.folder.join(format!("{}-d{:02}-{:016x}.{}", layer.rules, layer.depth, xxh3_64(&listed), self.kind.noun()))
    }

    fn files(&self, layer: Layer) -> Result<Vec<Container>, FileError> {
        let paths = files_of(self.kind, &self.folder)?;
        let files = paths.iter().map(|path| Container::open(self.kind, path));
        files.filter(|file| !file.as_ref().is_ok_and(|file| file.layer != layer)).collect()
    }

    /// Makes the folder hold `units`, and removes each of our own files that has no others. `encode` makes one section.
    pub fn publish(
        &self,
        layer: Layer,
        units: &[SizedUnit],
        encode: impl Fn(&[Unit]) -> Result<Vec<u8>, FileError> + Sync,
    ) -> Result<Coverage, JobError> {
        let is_given = |unit: Unit| units.binary_search_by_key(&unit, |&(unit, _)| unit).is_ok();
        let is_replaceable =
            |file: &Container| file.path == self.path_of(layer, file.units()) && file.units().all(is_given);
        let (replaceable, kept): (Vec<_>, Vec<_>) = self.files(layer)?.into_iter().partition(is_replaceable);
        let elsewhere: BTreeSet<Unit> = kept.iter().flat_map(Container::units).collect();
        // Whatever stands in for a new file must be sound before anything is removed.
        kept.par_iter().filter(|file| file.units().any(is_given)).try_for_each(Container::check_sections)?;

        let progress = Progress::new(format!("{}s of {layer}", self.kind.noun()), boards(units), "boards");
        let mut plan = runs(units, limits(self.kind).1, size);
        plan.retain(|run| !run.iter().all(|(unit, _)| elsewhere.contains(unit)));
        // An empty part still leaves a file, so that the next step finds its input.
        plan.extend((units.is_empty() && kept.is_empty()).then_some(units));
        let mut current = BTreeSet::new();
        for run in plan {
            let path = self.path_of(layer, run.iter().map(|&(unit, _)| unit));
            match replaceable.iter().find(|file| file.path == path) {
                Some(file) => file.check_sections()?,
                None => self.write(layer, &path, run, &encode, &progress)?,
            }
            current.insert(path);
        }
        for file in replaceable.into_iter().filter(|file| !current.contains(&file.path)) {
            fs::remove_file(&file.path).at(&file.path)?;
        }

        let files = self.files(layer)?;
        let units = files.iter().flat_map(Container::units).collect::<BTreeSet<_>>().len();
        let is_disjoint = files.iter().flat_map(Container::units).count() == units;
        let boards = is_disjoint.then(|| files.iter().map(Container::boards).sum());
        Ok(Coverage { layer, units, boards, files: files.len(), bytes: files.iter().map(Container::size).sum() })
    }

    fn write(
        &self,
        layer: Layer,
        path: &Path,
        units: &[SizedUnit],
        encode: &(impl Fn(&[Unit]) -> Result<Vec<u8>, FileError> + Sync),
        progress: &Progress,
    ) -> Result<(), JobError> {
        let section = |run: &[SizedUnit]| {
            unless_stopped()?;
            let units: Vec<Unit> = run.iter().map(|&(unit, _)| unit).collect();
            let bytes = encode(&units)?;
            progress.advance(boards(run));
            Ok((units, boards(run) as u32, bytes))
        };
        let sections = runs(units, limits(self.kind).0, size).into_par_iter().with_max_len(1).map(section);
        let sections: Vec<_> = sections.collect::<Result<_, JobError>>()?;
        let mut writer = ContainerWriter::create(self.kind, layer, path)?;
        for (units, boards, bytes) in sections {
            writer.push(&units, boards, &bytes)?;
        }
        Ok(writer.commit()?)
    }
}
