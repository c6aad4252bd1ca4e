//! A unit's lines, in terms of its seven empty squares and seven pieces left.

use std::array::from_fn;

use super::{EMPTY, LANES, tree::members};
use crate::{
    game::{Piece, Rules},
    symmetry::Unit,
};

pub(super) const SUBSETS: usize = 1 << EMPTY;

/// A line that still has an empty square.
pub(super) struct Line {
    /// Where its pieces are in an arrangement.
    shifts: Vec<u32>,
    pub gaps: u8,
}

impl Line {
    /// The traits that the line's pieces share on one board.
    #[inline(always)]
    fn shared(&self, arrangement: u64) -> u8 {
        self.shifts.iter().fold(u8::MAX, |shared, &shift| shared & Piece::from_nibble(arrangement >> shift).traits())
    }

    /// [`Line::shared`] for each board of a batch, in a form that the compiler turns into vector code.
    #[inline(always)]
    pub fn shared_by_board(&self, arrangements: &[u64]) -> [u8; LANES] {
        let mut by_board = [u8::MAX; LANES];
        for &shift in &self.shifts {
            for (shared, &arrangement) in by_board.iter_mut().zip(arrangements) {
                *shared &= Piece::from_nibble(arrangement >> shift).traits();
            }
        }
        by_board
    }
}

/// A line as seen from some state of the tree.
#[derive(Clone, Copy)]
pub(super) struct OpenLine {
    pub index: usize,
    /// The line's gaps at the root, a byte each.
    pub gap_bytes: u64,
}

/// The lines that are not yet full, when some set of squares is free.
#[derive(Default)]
pub(super) struct View {
    pub one_gap: Vec<OpenLine>,
    /// Where three squares are free: the lines, by which of the three they lack.
    pub by_gaps: [Vec<OpenLine>; 8],
}

pub(super) struct UnitLines {
    pub lines: Vec<Line>,
    /// By set of pieces: the traits that they all have.
    pub common_traits: [u8; SUBSETS],
    /// By set of free squares.
    pub views: [View; SUBSETS],
    /// By set of traits: the pieces that have any.
    having: [u8; 256],
}

impl UnitLines {
    pub fn new(rules: Rules, unit: Unit) -> UnitLines {
        let (empty, traits): (_, Vec<u8>) = (!unit.squares, (!unit.pieces).map(Piece::traits).collect());
        let last = unit.squares.len() - 1;
        let lines = rules.lines().iter().map(|&line| Line {
            shifts: (line & unit.squares).map(|square| 4 * (last - unit.squares.rank(square)) as u32).collect(),
            gaps: (line & empty).fold(0, |gaps, square| gaps | 1 << empty.rank(square)),
        });
        let mut lines: Vec<Line> = lines.filter(|line| line.gaps != 0).collect();
        lines.sort_by_key(|line| line.gaps.count_ones());
        UnitLines {
            common_traits: from_fn(|set| members(set as u8).fold(u8::MAX, |common, piece| common & traits[piece])),
            views: from_fn(|free| View::new(&lines, free as u8)),
            having: from_fn(|any| {
                (0..EMPTY).fold(0, |set, piece| set | u8::from(traits[piece] & any as u8 != 0) << piece)
            }),
            lines,
        }
    }

    /// A board's winning pieces, then those of its first lines, in 42 bits. `None` if every piece wins at once.
    #[inline]
    pub fn threats(&self, arrangement: u64) -> Option<u64> {
        let (mut winning, mut by_line) = (0, 0);
        for (index, line) in self.lines.iter().take_while(|line| line.gaps.is_power_of_two()).enumerate() {
            let pieces = u64::from(self.having[usize::from(line.shared(arrangement))]);
            winning |= pieces;
            by_line |= pieces << (4 * EMPTY) >> (index * EMPTY).min(63);
        }
        (winning as usize != SUBSETS - 1).then_some(winning << (5 * EMPTY) | by_line)
    }
}

impl View {
    fn new(lines: &[Line], free: u8) -> View {
        let mut view = View::default();
        for (index, line) in lines.iter().enumerate() {
            let open =
                OpenLine { index, gap_bytes: members(line.gaps).fold(0, |bytes, square| bytes | 0xff << (8 * square)) };
            if (line.gaps & free).is_power_of_two() {
                view.one_gap.push(open);
            }
            if free.count_ones() == 3 {
                let gaps =
                    members(free).enumerate().fold(0, |gaps, (nth, square)| gaps | (line.gaps >> square & 1) << nth);
                view.by_gaps[usize::from(gaps)].push(open);
            }
        }
        view
    }
}
