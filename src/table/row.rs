use crate::{
    game::{PieceSet, Position, Value},
    symmetry::{Layer, Unit},
};

/// A board's outcome for each piece that could be in hand, in ascending order of piece, from the lowest nibble.
///
/// An entry is 0 for a draw, and otherwise the placements left: odd if the holder wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row(pub u64);

impl Row {
    pub const IMMEDIATE_WIN: u8 = 1;

    #[inline]
    pub fn entry(self, index: usize) -> u8 {
        (self.0 >> (4 * index)) as u8 & 15
    }

    #[inline]
    pub fn with_entry(self, index: usize, entry: u8) -> Row {
        Row(self.0 | u64::from(entry) << (4 * index))
    }

    /// The row with its other entries made zero.
    #[inline]
    pub fn immediate_wins(self) -> Row {
        Row(self.0 & !(self.0 >> 1 | self.0 >> 2 | self.0 >> 3) & 0x1111_1111_1111_1111)
    }

    #[inline]
    pub fn value(self, index: usize) -> Value {
        Row::value_of(self.entry(index))
    }

    #[inline]
    pub fn value_of(entry: u8) -> Value {
        match entry {
            0 => Value::Draw,
            placements if placements % 2 == 1 => Value::Win(placements),
            placements => Value::Loss(placements),
        }
    }

    pub fn with_value(self, index: usize, value: Value) -> Row {
        let entry = match value {
            Value::Draw => 0,
            Value::Win(placements) | Value::Loss(placements) => placements,
        };
        assert!(entry < 16, "only the empty board has 16 placements left, and it is a draw under all our rules");
        self.with_entry(index, entry)
    }
}

/// How good a board is for the player who has just placed a piece, and must now give one. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Merit(u8);

impl Merit {
    /// Every gift wins at once.
    pub const WORST: Merit = Merit(0);
    const DRAW: Merit = Merit(16);

    /// For giving the piece that has this entry.
    #[inline]
    pub fn of_giving(entry: u8) -> Merit {
        match entry {
            0 => Merit::DRAW,
            _ if entry % 2 == 1 => Merit(entry - 1),
            _ => Merit(32 - entry),
        }
    }

    /// The entry of the best gift.
    #[inline]
    fn gift_entry(self) -> u8 {
        [1, 3, 5, 7, 9, 11, 13, 15, 0, 14, 12, 10, 8, 6, 4, 2][usize::from(self.0 / 2) % 16]
    }

    #[inline]
    pub fn value(self) -> Value {
        Row::value_of(self.gift_entry()).flipped()
    }

    /// The entry, one placement earlier, of the piece whose best placement has this merit.
    #[inline]
    pub fn entry_before(self) -> u8 {
        self.gift_entry() + u8::from(self != Merit::DRAW)
    }
}

/// One board of a unit, and its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub arrangement: u64,
    pub row: Row,
}

impl Record {
    /// Each position that the record answers for.
    pub fn positions(self, layer: Layer, unit: Unit) -> impl Iterator<Item = (Position, Value)> {
        let board = unit.board(self.arrangement);
        let mut hands = if layer.depth == 0 { PieceSet::default() } else { board.left() };
        (0..layer.row_length())
            .map(move |index| (Position::trusted(board, hands.next(), layer.rules), self.row.value(index)))
    }
}
