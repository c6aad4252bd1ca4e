//! Work units: one class of occupancies times one class of piece sets.

use std::fmt;

use super::{
    Key,
    maps::Map,
    orbits::{Class, Orbits},
};
use crate::game::{Board, PieceSet, Rules, Square, SquareSet};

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

    /// How far up an arrangement the piece on one of the unit's squares is.
    #[inline]
    pub fn shift_of(self, square: Square) -> u32 {
        4 * (self.squares.len() - 1 - self.squares.rank(square)) as u32
    }

    /// The maps that take the unit's squares to themselves, the identity first.
    pub(super) fn square_maps(self, rules: Rules) -> &'static [Map] {
        &Orbits::of_squares(rules, self.squares.len()).locate(self.squares.0).class.stabiliser
    }

    /// The maps that take the unit's pieces to themselves, the identity first.
    pub(super) fn renamings(self) -> &'static [Map] {
        &self.piece_class().stabiliser
    }

    pub(super) fn piece_class(self) -> &'static Class {
        Orbits::of_pieces(self.pieces.len()).locate(self.pieces.0).class
    }

    /// The unit of the boards that have these pieces on these squares, and maps that take both there.
    pub fn of(rules: Rules, squares: SquareSet, pieces: PieceSet) -> (Unit, &'static Map, &'static Map) {
        let squares = Orbits::of_squares(rules, squares.len()).locate(squares.0);
        let pieces = Orbits::of_pieces(pieces.len()).locate(pieces.0);
        (Unit::of_classes(squares.class, pieces.class), squares.to_least, pieces.to_least)
    }

    #[inline]
    pub(super) fn of_classes(squares: &Class, pieces: &Class) -> Unit {
        Unit { squares: SquareSet(squares.least), pieces: PieceSet(pieces.least) }
    }

    /// The units that one more placement leads to, some of them several times.
    pub fn children(self, rules: Rules) -> impl Iterator<Item = Unit> {
        (!self.squares).flat_map(move |square| {
            (!self.pieces).map(move |piece| Unit::of(rules, self.squares.with(square), self.pieces.with(piece)).0)
        })
    }

    /// Roughly how many boards the unit has, without listing them.
    pub fn estimated_boards(self, rules: Rules) -> u64 {
        let orders: u64 = (1..=self.squares.len() as u64).product();
        orders.div_ceil((self.square_maps(rules).len() * self.renamings().len()) as u64)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04x}{:04x}", self.squares.0, self.pieces.0)
    }
}
