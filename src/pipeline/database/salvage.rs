//! Reads what can still be read of one SST file, apart from the database that it was in.

use std::{collections::BTreeSet, fs, path::Path};

use rocksdb::{DB, DBRawIterator, Options};

use super::{
    Marker, Solved,
    keys::{key_after, read_section},
    store::{WRITER_OPEN_FILES, families, options},
};
use crate::{
    game::Rules,
    pipeline::shard::{decode_unit, row_bytes},
    storage::{At, FileError, create_folder, temporary},
    symmetry::{Layer, Unit},
    table::ImmediateWins,
};

/// Hands each whole unit of a file to `found`, in ascending order, and returns whether the file has nothing else. The
/// file is not changed: a copy is opened, in a scratch database beside it.
pub(super) fn read_units(
    file: &Path,
    mut found: impl FnMut(Solved) -> Result<(), FileError>,
) -> Result<bool, FileError> {
    let (scratch, mut options) = (temporary(&file.with_file_name("scratch")), options(WRITER_OPEN_FILES));
    options.create_if_missing(true);
    let mut is_whole = false;
    if let Some((db, names)) = open_alone(file, &scratch, &options)? {
        let (mut units, mut has_all) = (0, true);
        for family in names.iter().filter_map(|name| db.cf_handle(name)) {
            has_all &= scan_units(db.raw_iterator_cf(family), &mut |solved| {
                units += 1;
                found(solved)
            })?;
        }
        is_whole = has_all && units > 0;
    }
    fs::remove_dir_all(&scratch).at(&scratch)?;
    Ok(is_whole)
}

/// A database of one file, and its column families.
fn open_alone(file: &Path, scratch: &Path, options: &Options) -> Result<Option<(DB, Vec<String>)>, FileError> {
    let start_afresh = || {
        fs::remove_dir_all(scratch).ok();
        create_folder(scratch)
    };
    // Ingestion takes a file with damaged blocks, but not one that RocksDB wrote while compacting. Its repair is the reverse.
    start_afresh()?;
    if DB::open(options, scratch).at(scratch)?.ingest_external_file(vec![file]).is_err() {
        start_afresh()?;
        fs::copy(file, scratch.join("000010.sst")).at(file)?;
        if DB::repair(options, scratch).is_err() {
            return Ok(None);
        }
    }
    let Ok(families) = families(scratch, options) else { return Ok(None) };
    let names = families.iter().map(|(name, _)| name.clone()).collect();
    Ok(DB::open_cf_with_opts_for_read_only(options, scratch, families, false).ok().map(|db| (db, names)))
}

/// Returns whether every key was part of a whole unit.
fn scan_units(
    mut scan: DBRawIterator,
    found: &mut impl FnMut(Solved) -> Result<(), FileError>,
) -> Result<bool, FileError> {
    let (mut from, mut is_whole, mut every_unit) = (Vec::new(), true, None);
    loop {
        scan.seek(&from);
        if let Some(unit) = scan.key().and_then(|key| key.first_chunk()).copied().map(Unit::from_bytes) {
            match Marker::at(&scan).and_then(|(_, marker)| Some((marker, read_section(&mut scan, unit, marker)?))) {
                Some((marker, section)) => found(Solved { unit, marker, section })?,
                None => is_whole = false,
            }
            from = key_after(unit);
        } else if !scan.valid() && scan.status().is_ok() {
            return Ok(is_whole);
        } else {
            // A scan cannot step over a damaged block, so try one possible marker after another.
            let keys: &BTreeSet<Vec<u8>> = every_unit.get_or_insert_with(every_marker_key);
            let Some(next) = keys.range(from.clone()..).find(|&key| *key != from) else { return Ok(false) };
            (from, is_whole) = (next.clone(), false);
        }
    }
}

fn every_marker_key() -> BTreeSet<Vec<u8>> {
    let layers =
        Rules::ALL.into_iter().flat_map(|rules| (1..=Layer::MAX_DEPTH).map(move |depth| Layer { rules, depth }));
    layers.flat_map(Layer::units).map(|unit| unit.to_bytes().to_vec()).collect()
}

/// The layer that a unit is of, if it can be of these rules. A file does not say which column family it was in.
pub(super) fn layer_of(solved: &Solved, rules: Rules) -> Option<Layer> {
    let layer = Layer::of_boards(rules, solved.unit.squares.len());
    let start = Layer { rules, depth: 0 };
    let layer = if layer.depth == 1 && solved.section.len() == 1 + row_bytes(start) { start } else { layer };
    (layer.depth <= Layer::MAX_DEPTH && layer.has(solved.unit)).then_some(layer)
}

/// The rules of a unit, if its boards and their immediate wins fit only one set.
pub(super) fn rules_of(solved: &Solved) -> Option<Rules> {
    let Solved { unit, marker, ref section } = *solved;
    let fits = |&rules: &Rules| {
        layer_of(solved, rules).and_then(|layer| decode_unit(layer, unit, marker.boards, section)).is_some_and(
            |records| {
                let immediate = ImmediateWins::new(rules, unit);
                records.iter().map(|record| record.arrangement).eq(unit.arrangements(rules))
                    && records.iter().all(|record| record.row.immediate_wins() == immediate.of(record.arrangement))
            },
        )
    };
    match Rules::ALL.into_iter().filter(fits).collect::<Vec<_>>()[..] {
        [rules] => Some(rules),
        _ => None,
    }
}
