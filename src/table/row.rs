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

    #[inline]
    pub fn value(self, index: usize) -> Value {
        match self.entry(index) {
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

    /// The value of the same board with nothing in hand, for the player who chooses among the first `length` entries.
    pub fn best_gift(self, length: usize) -> Value {
        (0..length).map(|index| self.value(index).flipped()).max().unwrap_or(Value::Draw)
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
