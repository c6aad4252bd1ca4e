//! What a column family holds: for each solved unit, a marker and then its records.
//!
//! A marker's key is its unit, big-endian. The records are the unit's section in a shard, cut into pieces, and a
//! piece's key is the unit and its number. Version 1 had a key for each record, and a database may have units of both.

use std::{collections::BTreeMap, path::Path};

use binout::{Serializer, VByte};
use rocksdb::{DBRawIterator, Options, SstFileWriter};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    game::Rules,
    pipeline::{
        published::differs,
        shard_format::{encode_unit, row_bytes},
    },
    symmetry::{Layer, Unit},
    table::Record,
};

/// A scan of the markers reads a piece or two beside each.
const PIECE_BYTES: usize = 16 << 10;
/// What follows the unit in a key of version 1: an arrangement, big-endian.
const ARRANGEMENT_BYTES: usize = 5;

/// Says that a unit is done, and what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marker {
    pub boards: u32,
    /// Of the unit's section in a shard, so that databases and shards compare without being read.
    pub checksum: u64,
}

pub(crate) type Markers = BTreeMap<Unit, Marker>;

impl Marker {
    fn to_bytes(self) -> Vec<u8> {
        [&self.boards.to_le_bytes()[..], &self.checksum.to_le_bytes()].concat()
    }

    /// The unit and marker that a scan is at, if it is at one.
    pub(super) fn at(scan: &DBRawIterator) -> Option<(Unit, Marker)> {
        let (key, value) = scan.item()?;
        let (boards, checksum) = value.split_first_chunk()?;
        let marker =
            Marker { boards: u32::from_le_bytes(*boards), checksum: u64::from_le_bytes(checksum.try_into().ok()?) };
        Some((Unit::from_bytes(key.try_into().ok()?), marker))
    }
}

/// A unit that is ready to be stored.
pub(crate) struct Solved {
    pub unit: Unit,
    pub marker: Marker,
    pub section: Vec<u8>,
}

impl Solved {
    pub fn new(layer: Layer, unit: Unit, records: &[Record]) -> Solved {
        let section = encode_unit(layer, records);
        Solved { unit, marker: Marker { boards: records.len() as u32, checksum: xxh3_64(&section) }, section }
    }

    /// The layer that the unit is of, if it can be right under these rules. A file does not name its column family.
    pub(super) fn layer(&self, rules: Rules) -> Option<Layer> {
        let (layer, start) = (Layer::of_boards(rules, self.unit.squares.len()), Layer { rules, depth: 0 });
        let layer = if layer.depth == 1 && self.section.len() == 1 + row_bytes(start) { start } else { layer };
        let fits =
            layer.depth <= Layer::MAX_DEPTH && layer.has(self.unit) && !differs(layer, self.unit, self.marker.checksum);
        fits.then_some(layer)
    }

    /// The rules of the unit, if it fits only one set.
    pub(super) fn rules(&self) -> Option<Rules> {
        let mut fitting = Rules::ALL.into_iter().filter(|&rules| self.layer(rules).is_some());
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

/// A key that is after all of a unit's, and before any other's.
pub(super) fn key_after(unit: Unit) -> Vec<u8> {
    [&unit.to_bytes()[..], &[u8::MAX; ARRANGEMENT_BYTES + 1]].concat()
}

/// A unit's section, unless it does not match the marker. The caller checks the scan's status.
pub(super) fn read_section(scan: &mut DBRawIterator, unit: Unit, marker: Marker) -> Option<Vec<u8>> {
    let (prefix, mut section, mut previous) = (unit.to_bytes(), Vec::new(), 0);
    scan.seek([&prefix[..], &[0]].concat());
    while let Some((key, value)) = scan.item()
        && let Some(rest) = key.strip_prefix(&prefix)
    {
        if rest.len() == ARRANGEMENT_BYTES {
            let arrangement = rest.iter().fold(0, |all, &byte| all << 8 | u64::from(byte));
            VByte::write(&mut section, arrangement - std::mem::replace(&mut previous, arrangement)).ok()?;
        }
        section.extend_from_slice(value);
        scan.next();
    }
    (xxh3_64(&section) == marker.checksum).then_some(section)
}

/// The units ascend, and there is at least one.
pub(super) fn write_sst(options: &Options, path: &Path, units: &[Solved]) -> Result<(), rocksdb::Error> {
    let mut writer = SstFileWriter::create(options);
    writer.open(path)?;
    for Solved { unit, marker, section } in units {
        writer.put(unit.to_bytes(), marker.to_bytes())?;
        for (piece, number) in section.chunks(PIECE_BYTES).zip(0u16..) {
            writer.put([&unit.to_bytes()[..], &number.to_be_bytes()].concat(), piece)?;
        }
    }
    writer.finish()
}
