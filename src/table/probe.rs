//! Looks positions up.
//!
//! In a large table, nearly every step of a probe waits for memory. So each step asks for what the next will read, and
//! then does whatever work it can meanwhile. A run of probes takes each step together, so that their waits overlap.

use super::{
    Merit, Row, Tables,
    block::{Block, Extent, MALFORMED},
    dictionary::Dictionary,
    perfect_hash::Hashed,
    set::Place,
    shape::Shape,
    stored_row::StoredRow,
};
use crate::{
    game::{Position, Value},
    storage::{At, FileError, Pages},
    symmetry::{Canonical, Classified, Group, Layer},
};

/// The probes whose waits overlap.
const RUN: usize = 16;

/// What a position asks of its board's row.
#[derive(Clone, Copy)]
enum Question {
    /// Nothing is in hand.
    BestGift { has_safe_gift: bool },
    /// The piece in hand wins at once. The row is read all the same, so that a damaged table never answers.
    Immediate,
    /// One of the entries that are no immediate win.
    Entry { index: u8, length: u8 },
}

impl Question {
    #[inline(always)]
    fn of(position: &Position, canonical: &Canonical, layer: Layer) -> Question {
        let safe = canonical.pieces_lacking(position.board().winning_traits(layer.rules));
        match position.hand().map(|hand| canonical.piece(hand)) {
            Some(hand) if safe.contains(hand) => {
                Question::Entry { index: safe.rank(hand) as u8, length: safe.len() as u8 }
            }
            Some(_) => Question::Immediate,
            None if layer.depth == 0 => Question::Entry { index: 0, length: 1 },
            None => Question::BestGift { has_safe_gift: !safe.is_empty() },
        }
    }

    /// `None` if the row cannot be the board's.
    #[inline(always)]
    fn answer(self, row: StoredRow) -> Option<Value> {
        match self {
            _ if row.symbol.shape == Shape::NO_BOARD => None,
            // Version 1 stores a row of immediate wins alone as one of draws.
            Question::BestGift { has_safe_gift } => {
                Some(if has_safe_gift { row.symbol.merit } else { Merit::WORST }.value())
            }
            Question::Immediate => Some(Value::Win(1)),
            Question::Entry { index, length } => row.entry(index.into(), length.into()).map(Row::value_of),
        }
    }
}

/// A probe of a table of version 2 that has asked for its first pages.
#[derive(Clone, Copy)]
struct Probe<'a> {
    pages: Pages<'a>,
    block: &'a Block,
    dictionary: &'a Dictionary,
    group: Hashed,
    place_in_group: usize,
    question: Question,
}

#[derive(Clone, Copy)]
enum Begun<'a> {
    Done(Option<Value>),
    UnderWay(Probe<'a>),
}

impl Probe<'_> {
    #[inline(always)]
    fn find(&self) -> Result<Extent, FileError> {
        let extent = self.block.find_in_file(&self.pages, self.group)?;
        self.dictionary.prefetch();
        Ok(extent)
    }

    #[inline(always)]
    fn finish(&self, extent: Extent) -> Result<Value, FileError> {
        let row = extent.row(&self.pages, self.dictionary, self.place_in_group)?;
        row.and_then(|row| self.question.answer(row)).ok_or_else(|| MALFORMED.at(&self.pages.file.path))
    }
}

impl Tables {
    /// The value of an ongoing position, if a table covers it.
    pub fn probe(&self, position: &Position) -> Result<Option<Value>, FileError> {
        match self.begin(position)? {
            Begun::Done(value) => Ok(value),
            Begun::UnderWay(probe) => probe.finish(probe.find()?).map(Some),
        }
    }

    /// [`Tables::probe`] for each position that `is_wanted`, and quicker. The others get `None`.
    pub fn probe_all(
        &self,
        positions: &[Position],
        is_wanted: impl Fn(&Position) -> bool,
    ) -> Result<Vec<Option<Value>>, FileError> {
        let (mut values, mut probes) = (vec![None; positions.len()], Vec::with_capacity(RUN));
        for (values, run) in values.chunks_mut(RUN).zip(positions.chunks(RUN)) {
            for (value, position) in values.iter_mut().zip(run).filter(|(_, position)| is_wanted(position)) {
                match self.begin(position)? {
                    Begun::Done(found) => *value = found,
                    Begun::UnderWay(probe) => probes.push((value, probe, Extent::default())),
                }
            }
            for (_, probe, extent) in &mut probes {
                *extent = probe.find()?;
            }
            for (value, probe, extent) in probes.drain(..) {
                *value = Some(probe.finish(extent)?);
            }
        }
        Ok(values)
    }

    #[inline(always)]
    fn begin(&self, position: &Position) -> Result<Begun<'_>, FileError> {
        let (rules, board) = (position.rules(), position.board());
        let is_depth_0 = *position == Position::start(rules) && !self.units(Layer { rules, depth: 0 }).is_empty();
        let layer = if is_depth_0 { Layer { rules, depth: 0 } } else { Layer::of_boards(rules, board.placed()) };
        let Some(holdings) = self.holdings(layer) else { return Ok(Begun::Done(None)) };
        let classified = Classified::of(board, rules);
        let Some(place) = holdings.place(classified.unit_number) else { return Ok(Begun::Done(None)) };
        let (table, section) = self.at(place);
        if !table.file.is_paged {
            return self.probe_flat(position, layer, place).map(|value| Begun::Done(Some(value)));
        }
        let (block, dictionary) = (table.block(section)?, table.dictionary()?);
        let (pages, canonical) = (table.file.pages(block.span), classified.canonical());
        let (group, place_in_group) =
            (block.approach(&pages, canonical.key), Group::place_of(canonical.key.arrangement));
        let question = Question::of(position, &canonical, layer);
        Ok(Begun::UnderWay(Probe { pages, block, dictionary, group, place_in_group, question }))
    }

    /// The whole of a probe of a table of version 1.
    #[inline(never)]
    fn probe_flat(&self, position: &Position, layer: Layer, place: Place) -> Result<Value, FileError> {
        let ((table, section), canonical) = (self.at(place), Canonical::of(position.board(), layer.rules));
        let (question, load) = (Question::of(position, &canonical, layer), || table.flat_block(section));
        let value = self.probed_blocks.with(place, load, |block| question.answer(block.row(canonical.key)?))?;
        value.ok_or(MALFORMED).at(&table.file.path)
    }
}
