//! The symmetries that take a unit's squares and pieces to themselves, as they act on its arrangements.

use super::{
    Group, Unit,
    maps::{Map, piece_maps, square_maps},
};
use crate::game::{Piece, Rules, Square};

/// The most pieces that a stored board has.
const MOST_PLACED: usize = 9;

/// A map of the squares, as it moves an arrangement's nibbles.
pub(crate) struct Reordering {
    /// For each nibble of the image, from the highest: how far up it is in the original.
    sources: [u32; MOST_PLACED],
    placed: usize,
}

impl Reordering {
    #[inline]
    pub fn of(&self, arrangement: u64) -> u64 {
        self.sources[..self.placed].iter().fold(0, |image, shift| image << 4 | arrangement >> shift & 15)
    }

    #[inline]
    pub(super) fn first_piece(&self, arrangement: u64) -> Piece {
        Piece::from_nibble(arrangement >> self.sources[0])
    }

    /// For each nibble of the image, from the highest: how far up it is in the original.
    pub fn sources(&self) -> &[u32] {
        &self.sources[..self.placed]
    }
}

/// Any of the reorderings goes with any of the renamings. Each list has the identity first.
pub(crate) struct Stabiliser {
    pub reorderings: Vec<Reordering>,
    pub renamings: &'static [Map],
    /// The lowest bit of each nibble of an arrangement.
    low_bits: u64,
    first_shift: usize,
    all_symmetries: u64,
}

impl Stabiliser {
    pub fn of(unit: Unit, rules: Rules) -> Stabiliser {
        let placed = unit.squares.len();
        let reordering = |map: &Map| {
            let mut sources = [0; MOST_PLACED];
            for (source, square) in sources.iter_mut().zip(unit.squares) {
                *source = unit.shift_of(Square::from_nibble(map.of(square.index() as u8).into()));
            }
            Reordering { sources, placed }
        };
        Stabiliser {
            reorderings: unit.square_maps(rules).iter().map(reordering).collect(),
            renamings: unit.renamings(),
            low_bits: Map::low_bits(placed),
            first_shift: 4 * placed.saturating_sub(1),
            all_symmetries: (square_maps(rules).len() * piece_maps().len()) as u64,
        }
    }

    /// Whether any renaming but the identity leaves a stem as it is, so that the tail decides what is canonical.
    #[inline]
    pub(super) fn fixes_stem(&self, stem: u64) -> bool {
        self.renamings[1..].iter().any(|map| map.of_pieces(stem, Group::stem_of(self.low_bits)) == stem)
    }

    /// Whether some renaming of `moved` is less than `arrangement`.
    #[inline]
    pub(super) fn has_smaller(&self, moved: u64, arrangement: u64) -> bool {
        let (first, rival) = ((arrangement >> self.first_shift) as u8, (moved >> self.first_shift) as u8);
        self.renamings.iter().any(|map| map.of(rival) <= first && map.of_pieces(moved, self.low_bits) < arrangement)
    }

    /// The renaming of each symmetry that leaves a board as it is. Most boards have only the identity.
    #[inline]
    pub fn fixing(&self, arrangement: u64, found: &mut Vec<&'static Map>) {
        found.clear();
        let first = (arrangement >> self.first_shift) as u8;
        for reordering in &self.reorderings {
            let rival = reordering.first_piece(arrangement).index() as u8;
            found.extend(self.renamings.iter().filter(|map| {
                self.low_bits == 0
                    || map.of(rival) == first && map.of_pieces(reordering.of(arrangement), self.low_bits) == arrangement
            }));
        }
    }

    /// How many boards are the same as one that this many symmetries leave as it is.
    pub fn copies(&self, fixing: usize) -> u64 {
        self.all_symmetries / fixing as u64
    }
}
