//! Databases to shards. Each database is a sorted run of whole units, so the merge goes unit by unit.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::{Coverage, JobError, Part, Shards, publish::Publisher, shard::mixed_rules, store::Store};
use crate::{
    storage::{Cause, FileError, Kind},
    symmetry::{Layer, Unit},
};

/// The open files of all the databases together stay well under the usual limit of 1,024.
const OPEN_FILES: usize = 400;

/// Merges a part of every depth of the databases, or of one, into shards. There must be at least one database.
pub(crate) fn export(
    databases: &[PathBuf],
    out: &Path,
    depth: Option<u8>,
    part: Part,
) -> Result<Vec<Coverage>, JobError> {
    // RocksDB keeps some files of each database open whatever it is told, so hundreds need more. If the system says
    // no, the open that fails will say so.
    rlimit::increase_nofile_limit(OPEN_FILES as u64 + 32 * databases.len() as u64).ok();
    let stores = databases.iter().map(|folder| Store::read(folder, OPEN_FILES / databases.len()));
    let stores = stores.collect::<Result<Vec<_>, _>>()?;
    let (first, rules) = (&stores[0], stores[0].ledger.rules);
    if let Some(other) = stores.iter().find(|store| store.ledger.rules != rules) {
        return Err(mixed_rules(other.folder(), other.ledger.rules, first.folder(), rules).into());
    }
    let mut depths: BTreeSet<u8> = stores.iter().flat_map(|store| store.ledger.depths()).collect();
    depths.retain(|&found| depth.is_none_or(|depth| depth == found));
    if depths.is_empty() {
        let what = depth.map_or("anything".into(), |depth| format!("depth {depth}"));
        return Err(Cause::Other(format!("no database has begun to solve {what}")).at(first.folder()).into());
    }

    let publisher = Publisher::open(Kind::Shard, out)?;
    let existing = Shards::open_any(out)?;
    let mut coverage = Vec::new();
    for layer in depths.into_iter().map(|depth| Layer { rules, depth }) {
        existing.check_rules(layer, first.folder())?;
        let mut sources = BTreeMap::new();
        for store in &stores {
            for (unit, marker) in store.units(layer)?.into_iter().filter(|&(unit, _)| part.holds(unit)) {
                existing.check_agrees(layer, unit, marker.checksum, store.folder())?;
                let (earlier, earlier_marker) = *sources.entry(unit).or_insert((store, marker));
                if earlier_marker != marker {
                    return Err(FileError::conflict(store.folder(), earlier.folder(), layer, unit).into());
                }
            }
        }
        let units: Vec<_> = sources.iter().map(|(&unit, (_, marker))| (unit, marker.boards)).collect();
        coverage.push(publisher.publish(layer, &units, |units: &[Unit]| {
            let (store, marker) = sources[&units[0]];
            store.shard_section(layer, units[0], marker)
        })?);
    }
    Ok(coverage)
}
