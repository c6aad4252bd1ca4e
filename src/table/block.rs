//! A block: a perfect hash of its boards, then their rows in slot order.
//!
//! Immediate wins are left out of the rows. A probe works them out again from the board.

use super::{
    Record, Row,
    perfect_hash::PerfectHash,
    row_code::{RowDecoder, encode_rows},
    shape::Shape,
};
use crate::{
    game::{Piece, PieceSet},
    storage::Cause,
    symmetry::{Key, Layer, Unit},
};

/// A bit for each entry of a board's row that is an immediate win.
#[inline]
pub(super) fn immediate_entries(left: PieceSet, winning: impl Iterator<Item = Piece>) -> u16 {
    winning.fold(0, |entries, piece| entries | 1 << left.rank(piece))
}

pub(super) fn immediate_entries_of(layer: Layer, key: Key) -> u16 {
    let board = key.board();
    immediate_entries(board.left(), board.winning_pieces(layer.rules))
}

/// The bytes of a block. Each record is an arrangement of its unit's pieces, so distinct keys pack distinctly.
pub(crate) fn encode_block(layer: Layer, units: &[(Unit, Vec<Record>)]) -> Result<Vec<u8>, Cause> {
    let records = || {
        units.iter().flat_map(|(unit, records)| records.iter().map(|record| (unit.key(record.arrangement), record.row)))
    };
    if !records().map(|(key, _)| key).is_sorted_by(|a, b| a < b) {
        return Err(Cause::Corrupt("a board is repeated or out of order"));
    }
    let keys: Vec<u64> = records().map(|(key, _)| key.packed()).collect();
    let mut rows = vec![Shape::of(Row::default(), 0); PerfectHash::slots(keys.len())];
    let hash = PerfectHash::new(keys);
    let mut bytes = Vec::new();
    hash.write(&mut bytes)?;
    for (key, row) in records() {
        let immediate = immediate_entries_of(layer, key);
        let (mut rest, mut length) = (Row::default(), 0);
        for index in 0..layer.row_length() {
            let is_immediate = immediate >> index & 1 != 0;
            if is_immediate != (row.entry(index) == Row::IMMEDIATE_WIN) {
                return Err(Cause::Corrupt("a row disagrees with its board about an immediate win"));
            }
            rest = rest.with_entry(length, if is_immediate { 0 } else { row.entry(index) });
            length += usize::from(!is_immediate);
        }
        rows[hash.slot(key.packed())] = Shape::of(rest, length);
    }
    encode_rows(&rows, &mut bytes)?;
    Ok(bytes)
}

/// A [`Block`] takes under four bits a board.
#[cfg(feature = "pipeline")]
pub(crate) const BOARDS_PER_BYTE: u64 = 2;

/// What a block needs in memory.
pub(super) struct Block {
    hash: PerfectHash,
    rows: RowDecoder,
    slots: usize,
}

impl Block {
    /// `None` if the bytes are malformed.
    pub fn read(bytes: &[u8], boards: usize) -> Option<Block> {
        let mut rest = bytes;
        let (hash, slots) = (PerfectHash::read(&mut rest)?, PerfectHash::slots(boards));
        Some(Block { hash, rows: RowDecoder::new(bytes, bytes.len() - rest.len(), slots)?, slots })
    }

    /// In bytes, rounded up: the perfect hash, and a dictionary of the usual size.
    #[cfg(feature = "pipeline")]
    pub fn memory(&self) -> u64 {
        self.slots as u64 / BOARDS_PER_BYTE + (32 << 10)
    }

    /// The row of a board that is in the block, given its [`immediate_entries`]. `None` if the block is malformed.
    #[inline]
    pub fn row(&self, bytes: &[u8], key: Key, length: usize, immediate: u16) -> Option<Row> {
        self.rows.prefetch(bytes, PerfectHash::likely_slots(key.packed(), self.slots));
        let slot = Some(self.hash.slot(key.packed())).filter(|&slot| slot < self.slots)?;
        let Row(mut rest) = self.rows.row(bytes, slot, length - immediate.count_ones() as usize)?;
        let mut row = Row::default();
        for index in 0..length {
            let is_immediate = immediate >> index & 1 != 0;
            row = row.with_entry(index, if is_immediate { Row::IMMEDIATE_WIN } else { rest as u8 & 15 });
            rest >>= if is_immediate { 0 } else { 4 };
        }
        Some(row)
    }
}
