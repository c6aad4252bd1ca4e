//! Shards: a section for each unit, holding its records in key order.

use std::{collections::BTreeMap, path::Path};

use binout::{Serializer, VByte};

use crate::{
    game::{Piece, PieceSet, Rules},
    storage::{At, Cause, Container, FileError, Kind, Section, files_of},
    symmetry::{Layer, Unit},
    table::{Record, Row},
};

/// The bytes that a layer's rows take, at two entries a byte.
pub(super) fn row_bytes(layer: Layer) -> usize {
    layer.row_length().div_ceil(2)
}

/// The inverse of writing the first [`row_bytes`] of a row.
pub(super) fn read_row(bytes: &[u8]) -> Row {
    Row(bytes.iter().rev().fold(0, |row, &byte| row << 8 | u64::from(byte)))
}

/// Each record is the step from the arrangement before, then the row.
pub(super) fn encode_unit(layer: Layer, records: &[Record]) -> Vec<u8> {
    let (mut bytes, mut previous) = (Vec::with_capacity(records.len() * 7), 0);
    for record in records {
        VByte::write(&mut bytes, record.arrangement.wrapping_sub(previous)).expect("a Vec takes every write");
        bytes.extend(&record.row.0.to_le_bytes()[..row_bytes(layer)]);
        previous = record.arrangement;
    }
    bytes
}

fn decode_unit(layer: Layer, unit: Unit, boards: u32, mut bytes: &[u8]) -> Option<Vec<Record>> {
    let (mut records, mut arrangement) = (Vec::with_capacity(bytes.len().min(boards as usize)), 0u64);
    while !bytes.is_empty() {
        let step: u64 = VByte::read(&mut bytes).ok().filter(|&step| step > 0 || records.is_empty())?;
        arrangement = arrangement.checked_add(step)?;
        let pieces: PieceSet = (0..layer.placed()).map(|slot| Piece::from_nibble(arrangement >> (4 * slot))).collect();
        if pieces != unit.pieces || arrangement >> (4 * layer.placed()) != 0 {
            return None;
        }
        records.push(Record { arrangement, row: read_row(bytes.split_off(..row_bytes(layer))?) });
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
            return Err(Cause::Other("there are no .shard files in this folder".into()).at(folder));
        }
        Ok(shards)
    }

    pub(super) fn open_any(folder: &Path) -> Result<Shards, FileError> {
        let mut shards = Shards::default();
        for path in files_of(Kind::Shard, folder)? {
            let file = Container::open(Kind::Shard, &path)?;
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

    /// The units of one of [`Shards::layers`] in ascending order, each with its number of boards.
    pub fn units(&self, layer: Layer) -> Vec<(Unit, u32)> {
        self.places[&layer].iter().map(|(&unit, &place)| (unit, self.section(place).boards)).collect()
    }

    /// The records of one of [`Shards::units`].
    pub fn records(&self, layer: Layer, unit: Unit) -> Result<Vec<Record>, FileError> {
        let place = self.places[&layer][&unit];
        let file = &self.files[place.0];
        let records = decode_unit(layer, unit, self.section(place).boards, file.read(place.1)?);
        records.ok_or(Cause::Corrupt("a unit's records are malformed")).at(&file.path)
    }

    /// [`Shards::records`], checked to be the unit's very boards: a table would answer for a missing one all the same.
    pub(super) fn whole_unit(&self, layer: Layer, unit: Unit) -> Result<Vec<Record>, FileError> {
        let records = self.records(layer, unit)?;
        let is_whole = records.iter().map(|record| record.arrangement).eq(unit.arrangements(layer.rules));
        let path = &self.files[self.places[&layer][&unit].0].path;
        is_whole.then_some(records).ok_or(Cause::Corrupt("a unit has other boards than its own")).at(path)
    }
}

pub(super) fn mixed_rules(path: &Path, rules: Rules, other: &Path, other_rules: Rules) -> FileError {
    Cause::Other(format!("mixed rules: this is {rules}, but {} is {other_rules}", other.display())).at(path)
}
