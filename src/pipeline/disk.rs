//! What a build takes of the disk, and into how many parts it must be split to fit.

use std::{collections::BTreeMap, path::Path};

use indicatif::DecimalBytes;

use crate::{
    game::Rules,
    storage::{Cause, FileError, entries},
    symmetry::{Layer, Unit},
};

/// RocksDB's own files, and the folders.
const OVERHEAD: u64 = 500_000;

/// In bytes.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub database: u64,
    pub shards: u64,
    pub tables: u64,
}

impl Sizes {
    pub fn of(layer: Layer, units: &[Unit]) -> Sizes {
        // For each of `estimated_boards`, which counts finished boards too. `docs/pipeline.md` says how they were measured.
        let rates: [f64; 3] = match (layer.rules, layer.depth) {
            (Rules::Classic, 10) => [2.82, 4.53, 0.82],
            (Rules::Classic, 9) => [3.35, 5.0, 1.04],
            (Rules::Classic, 8) => [3.93, 6.3, 1.17],
            (Rules::Classic, _) => [4.4, 6.7, 1.2],
            (Rules::Squares, 10) => [2.06, 3.84, 0.5],
            (Rules::Squares, 9) => [2.88, 4.67, 0.83],
            (Rules::Squares, 8) => [4.35, 5.98, 1.46],
            (Rules::Squares, _) => [6.9, 6.94, 2.82],
        };
        let boards = layer.estimated_boards(units) as f64;
        let [database, shards, tables] = rates.map(|rate| (rate * boards).ceil() as u64);
        Sizes { database, shards, tables }
    }

    /// What solving takes besides the tables.
    pub fn work(self) -> u64 {
        self.database + self.shards
    }
}

/// An estimate, and a tenth for its error.
fn with_margin(bytes: u64) -> u64 {
    if bytes == 0 { 0 } else { bytes + bytes / 10 + OVERHEAD }
}

/// The size and the free bytes of the disk that a folder is on, or will be. `None` if it does not tell.
fn space(folder: &Path) -> Option<(u64, u64)> {
    let stats = std::path::absolute(folder).ok()?.ancestors().find_map(|path| fs4::statvfs(path).ok())?;
    (stats.total_space() > 0).then(|| (stats.total_space(), stats.available_space()))
}

/// The bytes in a folder and in those below it.
pub(super) fn bytes_in(folder: &Path) -> u64 {
    let size = |path: &Path| match path.symlink_metadata() {
        Ok(found) if found.is_dir() => bytes_in(path),
        found => found.map_or(0, |file| file.len()),
    };
    entries(folder).unwrap_or_default().iter().map(|path| size(path)).sum()
}

/// The free space of a job's two folders.
pub(super) struct Disk<'a> {
    work: (&'a Path, u64),
    out: (&'a Path, u64),
    /// Told by their sizes, since the volumes of one pool have devices of their own.
    are_one: bool,
}

impl<'a> Disk<'a> {
    /// `reclaimed` bytes of `work` are going to be removed.
    pub fn of(work: &'a Path, out: &'a Path, reclaimed: u64) -> Disk<'a> {
        let [(work_size, work_free), (out_size, out_free)] =
            [work, out].map(|folder| space(folder).unwrap_or((0, u64::MAX / 2)));
        let are_one = work_size == out_size;
        Disk {
            work: (work, work_free + reclaimed),
            out: (out, out_free + if are_one { reclaimed } else { 0 }),
            are_one,
        }
    }

    /// Refuses a job that needs so much for its tables, and for its work at any one time.
    pub fn check(&self, tables: u64, work: u64, advice: &str) -> Result<(), FileError> {
        let (tables, work) = (with_margin(tables), with_margin(work));
        let needs = if self.are_one { [tables + work; 2] } else { [tables, work] };
        let Some(((folder, free), needed)) =
            [self.out, self.work].into_iter().zip(needs).find(|((_, free), needed)| needed > free)
        else {
            return Ok(());
        };
        let [needed, free] = [needed, free].map(DecimalBytes);
        Err(Cause::Other(format!("not enough disk: this needs {needed}, and only {free} is free; {advice}")).at(folder))
    }

    /// The work to give a part, beside so many bytes of tables. It is half of the room, since some runs of units have
    /// no finished boards, and so take half as much again as their estimate.
    pub fn room_for_a_part(&self, tables: u64) -> u64 {
        self.work.1.saturating_sub(OVERHEAD + if self.are_one { with_margin(tables) } else { 0 }) / 2
    }
}

/// Cuts units into runs of about `room` bytes of work, and into `least` runs if that is more and they suffice.
///
/// Neighbours share their children, which parts that were dealt by the hash would each read again.
pub(super) fn split(layer: Layer, units: &[Unit], room: u64, least: u64) -> Vec<Vec<Unit>> {
    let work = |unit: Unit| Sizes::of(layer, &[unit]).work();
    let total: u64 = units.iter().map(|&unit| work(unit)).sum();
    let (share, mut before, mut runs) = (room.min(total.div_ceil(least)).max(1), 0, BTreeMap::<u64, Vec<Unit>>::new());
    for &unit in units {
        runs.entry(before / share).or_default().push(unit);
        before += work(unit);
    }
    runs.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GB: u64 = 1_000_000_000;

    fn disk(free: u64) -> Disk<'static> {
        Disk { work: (Path::new("work"), free), out: (Path::new("out"), free), are_one: true }
    }

    #[test]
    fn both_solutions_fit_in_their_tables_and_4_gb() {
        for rules in Rules::ALL {
            let layers = (0..=Layer::MAX_DEPTH).map(|depth| Layer { rules, depth });
            let tables: u64 = layers.map(|layer| Sizes::of(layer, &layer.units()).tables).sum();
            let (disk, layer) = (disk(tables + 4 * GB), Layer { rules, depth: 10 });
            let (units, room) = (layer.units(), disk.room_for_a_part(tables));
            assert!(
                disk.check(tables, Sizes::of(layer, &units).work(), "").is_err()
                    && disk.check(tables, room, "").is_ok()
            );
            let runs = split(layer, &units, room, 1);
            assert!((10..100).contains(&runs.len()) && runs.concat() == units, "{}", runs.len());
            assert!(runs.iter().all(|run| disk.check(tables, Sizes::of(layer, run).work() * 3 / 2, "").is_ok()));
        }
    }

    #[test]
    fn two_disks_are_each_asked_for_their_own_share() {
        let two = Disk { work: (Path::new("work"), 2 * GB), are_one: false, ..disk(5 * GB) };
        let refused = |tables, work| two.check(tables * GB, work * GB, "").err().map(|error| error.path().to_owned());
        assert_eq!([refused(4, 1), refused(5, 1), refused(4, 2)], [None, Some("out".into()), Some("work".into())]);
    }
}
