//! Looks positions up.
//!
//! In a large table, nearly every step of a probe waits for memory. So a run of probes takes each step together, in a
//! loop so short that the waits overlap.

use super::{
    Merit, Row, Tables,
    block::{Block, Extent, MALFORMED},
    file::Table,
    set::Place,
    shape::Shape,
};
use crate::{
    game::{PieceSet, Position, Value},
    storage::{At, FileError},
    symmetry::{Canonical, Key, Layer},
};

/// The probes whose waits overlap.
const RUN: usize = 16;

#[derive(Clone, Copy)]
enum Question {
    /// Nothing is in hand.
    BestGift { has_safe_gift: bool },
    /// The piece in hand wins at once.
    Immediate,
    /// One of the entries that are no immediate win.
    Entry { index: u8, length: u8 },
}

/// A probe that is under way.
#[derive(Clone, Copy)]
struct Probe<'a> {
    table: &'a Table,
    section: usize,
    place: Place,
    key: Key,
    question: Question,
    /// These are filled in on the way, unless the table is of version 1.
    block: Option<&'a Block>,
    likely_pages: [usize; 6],
    extent: Extent,
}

/// Takes some probes as far as their groups.
#[inline(always)]
fn advance(probes: &mut [Option<Probe>]) -> Result<(), FileError> {
    for probe in probes.iter_mut().flatten().filter(|probe| probe.table.file.is_paged) {
        probe.block = Some(probe.table.block(probe.section)?);
    }
    for probe in probes.iter_mut().flatten() {
        probe.likely_pages = probe.block.map_or([0; 6], |block| block.likely_pages(probe.key));
    }
    for probe in probes.iter().flatten() {
        probe.likely_pages.iter().for_each(|&page| probe.table.file.prefetch(probe.section, page, 1));
    }
    for probe in probes.iter_mut().flatten() {
        if let Some(block) = probe.block {
            probe.table.dictionary()?.prefetch();
            probe.extent = block.find_in_file(&probe.table.file, probe.section, probe.key)?;
        }
    }
    probes.iter().flatten().for_each(|probe| probe.extent.prefetch(&probe.table.file, probe.section));
    Ok(())
}

impl Tables {
    /// The value of an ongoing position, if a table covers it.
    pub fn probe(&self, position: &Position) -> Result<Option<Value>, FileError> {
        let mut probe = [self.begin(position)?];
        advance(&mut probe)?;
        probe[0].as_ref().map(|probe| self.finish(probe)).transpose()
    }

    /// [`Tables::probe`] for each position that `is_wanted`, and quicker. The others get `None`.
    pub fn probe_all(
        &self,
        positions: &[Position],
        is_wanted: impl Fn(&Position) -> bool,
    ) -> Result<Vec<Option<Value>>, FileError> {
        let (mut values, mut probes) = (Vec::with_capacity(positions.len()), [None; RUN]);
        for run in positions.chunks(RUN) {
            let probes = &mut probes[..run.len()];
            for (probe, position) in probes.iter_mut().zip(run) {
                *probe = if is_wanted(position) { self.begin(position)? } else { None };
            }
            advance(probes)?;
            for probe in probes {
                values.push(probe.as_ref().map(|probe| self.finish(probe)).transpose()?);
            }
        }
        Ok(values)
    }

    #[inline(always)]
    fn begin(&self, position: &Position) -> Result<Option<Probe<'_>>, FileError> {
        let (rules, board) = (position.rules(), position.board());
        let is_depth_0 = *position == Position::start(rules) && !self.units(Layer { rules, depth: 0 }).is_empty();
        let layer = if is_depth_0 { Layer { rules, depth: 0 } } else { Layer::of_boards(rules, board.placed()) };
        if self.units(layer).is_empty() {
            return Ok(None);
        }
        let canonical = Canonical::of(board, rules);
        let Some(place) = self.locate(layer, canonical.key.unit) else { return Ok(None) };
        let (table, section) = self.at(place);
        let safe: PieceSet = canonical.pieces_lacking(board.winning_traits(rules));
        let question = match position.hand().map(|hand| canonical.piece(hand)) {
            None if is_depth_0 => Question::Entry { index: 0, length: 1 },
            None => Question::BestGift { has_safe_gift: !safe.is_empty() },
            Some(hand) if safe.contains(hand) => {
                Question::Entry { index: safe.rank(hand) as u8, length: safe.len() as u8 }
            }
            Some(_) => Question::Immediate,
        };
        Ok(Some(Probe {
            table,
            section,
            place,
            key: canonical.key,
            question,
            block: None,
            likely_pages: [0; 6],
            extent: Extent::default(),
        }))
    }

    #[inline(always)]
    fn finish(&self, &Probe { table, section, place, key, question, extent, .. }: &Probe) -> Result<Value, FileError> {
        let row = if table.file.is_paged {
            extent.row(&table.file, section, table.dictionary()?, key)?
        } else {
            self.probed_blocks.with(place, || table.flat_block(section), |block| block.row(key))?
        };
        let value = row.filter(|row| row.symbol.shape != Shape::NO_BOARD).and_then(|row| match question {
            // Version 1 stores a row of immediate wins alone as one of draws.
            Question::BestGift { has_safe_gift } => {
                Some(if has_safe_gift { row.symbol.merit } else { Merit::WORST }.value())
            }
            Question::Immediate => Some(Value::Win(1)),
            Question::Entry { index, length } => row.entry(index.into(), length.into()).map(Row::value_of),
        });
        value.ok_or(MALFORMED).at(&table.file.path)
    }
}
