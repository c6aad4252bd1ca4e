//! The game itself: pieces, boards, rules, validated positions, moves, values and their notation.

mod board;
mod error;
mod history;
mod moves;
mod notation;
mod piece;
mod position;
mod random;
mod rules;
mod set;
mod square;
mod threats;
mod value;

pub(crate) use board::Board;
pub use error::InputError;
pub use history::Game;
pub use moves::Move;
pub(crate) use notation::without_comment;
pub use piece::Piece;
pub use position::{Position, Quarto, Status};
pub use rules::Rules;
pub(crate) use set::{PieceSet, SquareSet};
pub use square::Square;
pub(crate) use threats::Threats;
pub use value::Value;

/// Serialises a type as the text that it displays.
macro_rules! serialize_as_text {
    ($($kind:ty),*) => {$(
        impl serde::Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}
serialize_as_text!(Piece, Square, Move, Position, Rules, Value);

#[cfg(test)]
mod tests;
