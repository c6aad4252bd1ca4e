use super::{Merit, Row, shape::Shape, stored_row::StoredRow};
use crate::{
    game::{PieceSet, Position, Value},
    symmetry::{Canonical, Layer},
    vector::Bytes,
};

/// What a position asks of its board's row.
#[derive(Clone, Copy)]
pub(super) enum Question {
    /// Nothing is in hand.
    BestGift { has_safe_gift: bool },
    /// The piece in hand wins at once. The row is read all the same, so that a damaged table never answers.
    Immediate,
    /// One of the entries that are no immediate win.
    Entry { index: u8, length: u8 },
}

impl Question {
    #[inline(always)]
    pub fn of<V: Bytes>(position: &Position, safe: PieceSet, canonical: &Canonical, layer: Layer) -> Question {
        match position.hand() {
            Some(hand) if safe.contains(hand) => {
                Question::Entry { index: canonical.rank::<V>(hand, safe) as u8, length: safe.len() as u8 }
            }
            Some(_) => Question::Immediate,
            None if layer.depth == 0 => Question::Entry { index: 0, length: 1 },
            None => Question::BestGift { has_safe_gift: !safe.is_empty() },
        }
    }

    /// `None` if the row cannot be the board's.
    #[inline(always)]
    pub fn answer(self, row: StoredRow) -> Option<Value> {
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
