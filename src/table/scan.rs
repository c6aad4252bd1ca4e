//! Reads whole units, which is far quicker than probing each of their boards.

use std::{borrow::Cow, sync::Arc};

use super::{
    ImmediateWins, Record, Tables,
    block::{Block, MALFORMED},
    dictionary::Dictionary,
    flat_block::FlatBlock,
    row::Merit,
    set::Place,
};
use crate::{
    storage::{At, FileError},
    symmetry::{GROUP, Group, Layer, Unit},
};

/// A block that was read whole, and checked.
enum Loaded<'a> {
    Grouped(Block, &'a Dictionary, Cow<'a, [u8]>),
    Flat(Arc<FlatBlock>),
}

/// Keeps the last block that it read, because the next unit is often in it too.
pub(crate) struct Scanner<'a> {
    tables: &'a Tables,
    last: Option<(Place, Loaded<'a>)>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(tables: &'a Tables) -> Scanner<'a> {
        Scanner { tables, last: None }
    }

    fn load(&mut self, place: Place) -> Result<&Loaded<'a>, FileError> {
        let (table, section) = self.tables.at(place);
        let loaded = match self.last.take() {
            Some((last, loaded)) if last == place => loaded,
            _ if table.file.is_paged => {
                let bytes = table.file.read(section)?;
                let block = Block::read(&bytes, table.file.span(section)).ok_or(MALFORMED).at(&table.file.path)?;
                Loaded::Grouped(block, table.dictionary()?, bytes)
            }
            _ => Loaded::Flat(self.tables.scanned_blocks.with(place, || table.flat_block(section), Arc::clone)?),
        };
        Ok(&self.last.insert((place, loaded)).1)
    }

    /// All of a unit's records, if a table holds it. The unit must be one of the layer's.
    pub fn records(&mut self, layer: Layer, unit: Unit) -> Result<Option<Vec<Record>>, FileError> {
        self.records_of(layer, unit, &unit.arrangements(layer.rules))
    }

    /// The records of some of a unit's own boards, if a table holds it. It is quickest if they ascend.
    pub fn records_of(
        &mut self,
        layer: Layer,
        unit: Unit,
        arrangements: &[u64],
    ) -> Result<Option<Vec<Record>>, FileError> {
        self.tables.locate(layer, unit).map(|place| self.records_in(place, unit, arrangements)).transpose()
    }

    pub(super) fn records_in(
        &mut self,
        place: Place,
        unit: Unit,
        arrangements: &[u64],
    ) -> Result<Vec<Record>, FileError> {
        let (table, _) = self.tables.at(place);
        let (layer, loaded) = (table.file.layer, self.load(place)?);
        let (immediate, mut records) = (ImmediateWins::new(layer.rules, unit), Vec::with_capacity(arrangements.len()));
        // The group that is being read, its next place, and the bit position of that.
        let (mut stem, mut place, mut position) = (u64::MAX, 0, 0);
        let mut read = |&arrangement: &u64| {
            let stored = match loaded {
                Loaded::Flat(block) => block.row(unit.key(arrangement))?,
                Loaded::Grouped(block, dictionary, bytes) => {
                    let wanted = Group::place_of(arrangement);
                    if stem != Group::stem_of(arrangement) || wanted < place {
                        stem = Group::stem_of(arrangement);
                        (place, position) = (0, block.find(bytes, unit, stem)??);
                    }
                    dictionary.row_after(bytes, &mut position, wanted - std::mem::replace(&mut place, wanted + 1))?
                }
            };
            records.push(Record { arrangement, row: stored.with(immediate.of(arrangement), layer.row_length())? });
            Some(())
        };
        arrangements.iter().try_for_each(&mut read).ok_or(MALFORMED).at(&table.file.path)?;
        Ok(records)
    }

    /// Visits each wanted group of a unit that a table holds, with the merit of each arrangement. One that is not a
    /// canonical unfinished board has the worst.
    pub fn merits(
        &mut self,
        layer: Layer,
        unit: Unit,
        is_wanted: impl Fn(Group) -> bool,
        mut visit: impl FnMut(Group, &[Merit; GROUP]),
    ) -> Result<(), FileError> {
        let place = self.tables.locate(layer, unit).expect("the caller knows that the unit is held");
        let (table, _) = self.tables.at(place);
        let mut groups = unit.groups().iter().copied().filter(|&group| is_wanted(group));
        let outcome = match self.load(place)? {
            Loaded::Grouped(block, dictionary, bytes) => {
                let found = groups.filter_map(|group| {
                    block.find(bytes, unit, group.stem).map_or(Some(None), |at| at.map(|at| Some((group, at))))
                });
                found.collect::<Option<Vec<_>>>().and_then(|found| {
                    found.chunks(ABREAST).try_for_each(|some| {
                        let merits = merits_abreast(dictionary, bytes, some, Group::size(layer.placed()))?;
                        some.iter().zip(&merits).for_each(|(&(group, _), merits)| visit(group, merits));
                        Some(())
                    })
                })
            }
            Loaded::Flat(block) => {
                let (arrangements, immediate) =
                    (unit.arrangements_in(layer.rules, &is_wanted), ImmediateWins::new(layer.rules, unit));
                let by_slot = block.merits();
                arrangements.chunk_by(|&a, &b| Group::stem_of(a) == Group::stem_of(b)).try_for_each(|boards| {
                    let mut merits = [Merit::WORST; GROUP];
                    // Version 1 stores a row of immediate wins alone as one of draws.
                    let has_safe_gift =
                        |&&board: &&u64| (immediate.of(board).0.count_ones() as usize) < layer.row_length();
                    for &board in boards.iter().filter(has_safe_gift) {
                        merits[Group::place_of(board)] = by_slot?[block.slot(unit.key(board))?];
                    }
                    visit(groups.find(|group| group.stem == Group::stem_of(boards[0]))?, &merits);
                    Some(())
                })
            }
        };
        outcome.ok_or(MALFORMED).at(&table.file.path)
    }
}

/// Each row's place depends on the one before, so several groups are read in step, to keep the processor busy.
const ABREAST: usize = 4;

/// The merits of up to [`ABREAST`] groups of this size, each given with its bit position.
#[inline(never)]
fn merits_abreast(
    dictionary: &Dictionary,
    bytes: &[u8],
    groups: &[(Group, usize)],
    size: usize,
) -> Option<[[Merit; GROUP]; ABREAST]> {
    let mut positions: [usize; ABREAST] = std::array::from_fn(|nth| groups[nth.min(groups.len() - 1)].1);
    let mut merits = [[Merit::WORST; GROUP]; ABREAST];
    for place in 0..size.min(GROUP) {
        for (merits, position) in merits.iter_mut().zip(&mut positions) {
            merits[place] = dictionary.next(bytes, position)?.0.merit;
        }
    }
    Some(merits)
}
