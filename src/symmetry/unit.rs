//! Work units: one class of occupancies times one class of piece sets.

use std::fmt;

use super::{Key, maps::Map, orbits::Orbits};
use crate::game::{Board, Piece, PieceSet, Rules, SquareSet};

/// All the canonical boards that have these pieces on these squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Unit {
    pub squares: SquareSet,
    pub pieces: PieceSet,
}

impl Unit {
    /// Big-endian, so that byte order is unit order.
    pub fn to_bytes(self) -> [u8; 4] {
        (u32::from(self.squares.0) << 16 | u32::from(self.pieces.0)).to_be_bytes()
    }

    pub fn from_bytes(bytes: [u8; 4]) -> Unit {
        let both = u32::from_be_bytes(bytes);
        Unit { squares: SquareSet((both >> 16) as u16), pieces: PieceSet(both as u16) }
    }

    pub fn key(self, arrangement: u64) -> Key {
        Key { unit: self, arrangement }
    }

    pub fn board(self, arrangement: u64) -> Board {
        self.key(arrangement).board()
    }

    fn stabilisers(self, rules: Rules) -> (&'static [Map], &'static [Map]) {
        let size = self.squares.len();
        let (squares, ..) = Orbits::of_squares(rules, size).locate(self.squares.0);
        let (pieces, ..) = Orbits::of_pieces(size).locate(self.pieces.0);
        (&squares.stabiliser, &pieces.stabiliser)
    }

    /// Roughly how many boards the unit has, without listing them.
    pub fn estimated_boards(self, rules: Rules) -> u64 {
        let (square_maps, piece_maps) = self.stabilisers(rules);
        let orders: u64 = (1..=self.squares.len() as u64).product();
        orders.div_ceil((square_maps.len() * piece_maps.len()) as u64)
    }

    /// The unit's canonical unfinished boards, in ascending order.
    pub fn arrangements(self, rules: Rules) -> Vec<u64> {
        let (square_maps, piece_maps) = self.stabilisers(rules);
        let slots = |squares: SquareSet| squares.map(|square| self.squares.rank(square));
        let source_slots = |map: &Map| {
            let sources = self.squares.map(|square| SquareSet(map.of_set(SquareSet::only(square).0)));
            sources.flat_map(slots).collect()
        };
        let full_lines = rules.lines().iter().filter(|&&line| line & self.squares == line);
        let mut listing = Listing {
            reorderings: square_maps[1..].iter().map(source_slots).collect(),
            piece_maps,
            full_lines: full_lines.map(|&line| slots(line).collect()).collect(),
            pieces: Vec::new(),
            found: Vec::new(),
        };
        listing.extend(self.pieces, 0, &piece_maps[1..]);
        listing.found
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04x}{:04x}", self.squares.0, self.pieces.0)
    }
}

/// Walks the orders of a unit's pieces, and keeps each that no symmetry of the unit makes smaller.
struct Listing {
    /// For each square map but the identity: the slot that each slot takes its piece from.
    reorderings: Vec<Vec<usize>>,
    piece_maps: &'static [Map],
    full_lines: Vec<Vec<usize>>,
    pieces: Vec<u8>,
    found: Vec<u64>,
}

impl Listing {
    /// `undecided` are the piece maps, the identity aside, that fix every piece so far.
    fn extend(&mut self, left: PieceSet, arrangement: u64, undecided: &[Map]) {
        if left.is_empty() && !self.is_won() && !self.has_smaller_reordering() {
            self.found.push(arrangement);
        }
        for piece in left {
            let number = piece.index() as u8;
            if undecided.iter().all(|map| map.of(number) >= number) {
                let still: Vec<Map> = undecided.iter().filter(|map| map.of(number) == number).copied().collect();
                self.pieces.push(number);
                self.extend(left.without(piece), arrangement << 4 | u64::from(number), &still);
                self.pieces.pop();
            }
        }
    }

    fn is_won(&self) -> bool {
        let traits = |slot: usize| Piece::from_nibble(self.pieces[slot].into()).traits();
        self.full_lines.iter().any(|line| line.iter().fold(u8::MAX, |shared, &slot| shared & traits(slot)) != 0)
    }

    fn has_smaller_reordering(&self) -> bool {
        self.reorderings.iter().any(|sources| {
            let image = |map: &'static Map| sources.iter().map(move |&slot| map.of(self.pieces[slot]));
            self.piece_maps.iter().any(|map| image(map).lt(self.pieces.iter().copied()))
        })
    }
}
