//! Shards: a section for each unit, holding its records in key order.

use std::{collections::BTreeMap, path::Path};

use binout::{Serializer, VByte};

use super::Source;
use crate::{
    game::{Piece, PieceSet, Rules},
    storage::{Access, At, Cause, Container, FileError, Kind, Section, files_of},
    symmetry::{Layer, Unit},
    table::{Record, Row},
};

/// The bytes that a layer's rows take, at two entries a byte.
pub(super) fn row_bytes(layer: Layer) -> usize {
    layer.row_length().div_ceil(2)
}

/// Each record is the step from the arrangement before, as a varint, and then the row.
pub(super) fn encode_unit(layer: Layer, records: &[Record]) -> Vec<u8> {
    let (mut bytes, mut previous, spare) =
        (Vec::with_capacity(records.len() * (row_bytes(layer) + 2) + 8), 0, 8 - row_bytes(layer));
    for record in records {
        VByte::write(&mut bytes, record.arrangement.wrapping_sub(previous)).expect("a Vec takes every write");
        // Copying a fixed length and taking some back is far quicker than copying a varying one.
        bytes.extend(record.row.0.to_le_bytes());
        bytes.truncate(bytes.len() - spare);
        previous = record.arrangement;
    }
    bytes
}

/// `None` unless there are that many records, in ascending order, each an arrangement of the unit's pieces.
pub(crate) fn decode_unit(layer: Layer, unit: Unit, boards: u32, mut bytes: &[u8]) -> Option<Vec<Record>> {
    let (mut records, mut arrangement) = (Vec::with_capacity(bytes.len().min(boards as usize)), 0u64);
    let row_mask = u64::MAX >> (64 - 8 * row_bytes(layer));
    while !bytes.is_empty() {
        let step: u64 = VByte::read(&mut bytes).ok().filter(|&step| step > 0 || records.is_empty())?;
        arrangement = arrangement.checked_add(step)?;
        let pieces: PieceSet = (0..layer.placed()).map(|slot| Piece::from_nibble(arrangement >> (4 * slot))).collect();
        if pieces != unit.pieces || arrangement >> (4 * layer.placed()) != 0 {
            return None;
        }
        let row = match bytes.first_chunk() {
            Some(&eight) => u64::from_le_bytes(eight),
            None => bytes.iter().rev().fold(0, |row, &byte| row << 8 | u64::from(byte)),
        };
        bytes = bytes.get(row_bytes(layer)..)?;
        records.push(Record { arrangement, row: Row(row & row_mask) });
    }
    (records.len() == boards as usize).then_some(records)
}

/// The shards of a folder, all of one rule set. They may overlap, where they agree.
#[derive(Default)]
pub(crate) struct Shards {
    files: Vec<Container>,
    /// The file and section of each unit.
    places: BTreeMap<Layer, BTreeMap<Unit, (usize, usize)>>,
}

impl Shards {
    /// A folder without shards is an error.
    pub fn open(folder: &Path) -> Result<Shards, FileError> {
        let shards = Shards::open_any(folder)?;
        if shards.files.is_empty() {
            return Err(Cause::Missing("shard").at(folder));
        }
        Ok(shards)
    }

    pub(super) fn open_any(folder: &Path) -> Result<Shards, FileError> {
        let mut shards = Shards::default();
        for path in files_of(Kind::Shard, folder)? {
            let file = Container::open(Kind::Shard, &path, Access::Whole)?;
            file.check_units()?;
            shards.check_rules(file.layer, &path)?;
            shards.places.entry(file.layer).or_default();
            for (index, section) in file.sections.iter().enumerate() {
                let [unit] = section.units[..] else {
                    return Err(Cause::Corrupt("a section must hold one unit").at(&path));
                };
                shards.check_agrees(file.layer, unit, section.checksum, &path)?;
                shards.places.entry(file.layer).or_default().insert(unit, (shards.files.len(), index));
            }
            shards.files.push(file);
        }
        Ok(shards)
    }

    /// Refuses a newcomer, from `source`, that is of other rules than these shards.
    pub(super) fn check_rules(&self, layer: Layer, source: &Path) -> Result<(), FileError> {
        match self.files.first().filter(|first| first.layer.rules != layer.rules) {
            Some(first) => Err(mixed_rules(source, layer.rules, &first.path, first.layer.rules)),
            None => Ok(()),
        }
    }

    /// Refuses a newcomer's unit whose records differ from those here.
    pub(super) fn check_agrees(&self, layer: Layer, unit: Unit, checksum: u64, source: &Path) -> Result<(), FileError> {
        match self.places.get(&layer).and_then(|places| places.get(&unit)) {
            Some(&place) if self.section(place).checksum != checksum => {
                Err(FileError::conflict(source, &self.files[place.0].path, layer, unit))
            }
            _ => Ok(()),
        }
    }

    fn section(&self, (file, section): (usize, usize)) -> &Section {
        &self.files[file].sections[section]
    }

    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        self.places.keys().copied()
    }

    /// The units of a layer in ascending order, each with its number of boards.
    pub fn units(&self, layer: Layer) -> Vec<(Unit, u32)> {
        self.places
            .get(&layer)
            .into_iter()
            .flatten()
            .map(|(&unit, &place)| (unit, self.section(place).boards))
            .collect()
    }
}

/// For one of [`Shards::units`].
impl Source for Shards {
    fn records(&self, layer: Layer, unit: Unit) -> Result<Vec<Record>, FileError> {
        let place = self.places[&layer][&unit];
        let file = &self.files[place.0];
        let records = decode_unit(layer, unit, self.section(place).boards, &file.read(place.1)?);
        records.ok_or(Cause::Corrupt("a unit's records are malformed")).at(&file.path)
    }

    fn path_of(&self, layer: Layer, unit: Unit) -> &Path {
        &self.files[self.places[&layer][&unit].0].path
    }
}

pub(super) fn mixed_rules(path: &Path, rules: Rules, other: &Path, other_rules: Rules) -> FileError {
    Cause::Other(format!("mixed rules: this is {rules}, but {} is {other_rules}", other.display())).at(path)
}
