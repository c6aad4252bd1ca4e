//! The immediate wins of a unit's boards. Tables leave them out, because the board says what they are.

use super::Row;
use crate::{
    game::{Piece, Rules},
    symmetry::Unit,
};

pub(crate) struct ImmediateWins {
    /// For each line with one gap: where its pieces are in an arrangement.
    lines: Vec<[u32; 3]>,
    /// By whether the traits are set bits or clear ones, and by traits: the pieces left that have any of them.
    rows: [[u64; 16]; 2],
}

impl ImmediateWins {
    pub fn new(rules: Rules, unit: Unit) -> ImmediateWins {
        let lines = rules.lines().iter().map(|&line| line & unit.squares).filter(|filled| filled.len() == 3);
        let having = |traits: u8| {
            let entries = (!unit.pieces).map(|piece| u8::from(Piece::traits(piece) & traits != 0));
            entries.enumerate().fold(Row::default(), |row, (index, entry)| row.with_entry(index, entry)).0
        };
        ImmediateWins {
            lines: lines.map(|mut filled| std::array::from_fn(|_| unit.shift_of(filled.pop_or_any()))).collect(),
            rows: [0, 4].map(|shift| std::array::from_fn(|traits| having((traits as u8) << shift))),
        }
    }

    /// A row that has a board's immediate wins, and zero elsewhere.
    #[inline]
    pub fn of(&self, arrangement: u64) -> Row {
        let (mut set, mut clear) = (0, 0);
        for line in &self.lines {
            let [a, b, c] = line.map(|shift| arrangement >> shift);
            (set, clear) = (set | a & b & c, clear | !(a | b | c));
        }
        Row(self.rows[0][set as usize % 16] | self.rows[1][clear as usize % 16])
    }
}
