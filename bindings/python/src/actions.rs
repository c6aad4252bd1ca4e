//! Moves and values as numbers. An action is 16 times a square, plus a gift.

use pyo3::{intern, prelude::*, types::PyString};
use quartobase::{Move, Piece, Position, Square, Status, Value};

use crate::errors::{exception, refusal};

pub const ACTIONS: usize = 256;
/// The value of an action that is no legal move.
pub const ILLEGAL: i8 = i8::MIN;

/// A move that only gives has square 0, and one that only places has the piece in hand for its gift.
pub fn action_of(position: &Position, turn: Move) -> usize {
    16 * turn.square().map_or(0, Square::index) + turn.gift().or(position.hand()).map_or(0, Piece::index)
}

/// The reverse of [`action_of`]. Any other action gives a move that the position refuses, with the cause.
pub fn move_of(position: &Position, action: u8) -> Move {
    let (square, gift) = (Square::ALL[usize::from(action / 16)], Piece::ALL[usize::from(action % 16)]);
    let ends_game = || position.play(Move::Place(square)).is_ok_and(|next| next.status() != Status::Ongoing);
    match position.hand() {
        None if square.index() == 0 => Move::Give(gift),
        Some(hand) if hand == gift && ends_game() => Move::Place(square),
        _ => Move::PlaceAndGive(square, gift),
    }
}

/// A move from its text, its action or a `Move`. It may be illegal.
pub fn read_move(position: &Position, given: &Bound<'_, PyAny>) -> PyResult<Move> {
    if let Ok(action) = given.extract() {
        return Ok(move_of(position, action));
    }
    let text = given.getattr_opt(intern!(given.py(), "text"))?;
    match text.as_ref().unwrap_or(given).cast::<PyString>() {
        Ok(text) => text.to_string_lossy().parse().map_err(exception),
        Err(_) => {
            let forms = "a text like b3:5, a Move, or an action from 0 to 255";
            Err(refusal("bad_move", format!("{:.60} is not a move: give {forms}", given.repr()?.to_string())))
        }
    }
}

/// n for a win in n placements, -n for a loss, and 0 for a draw.
pub fn signed(value: Value) -> i8 {
    match value {
        Value::Win(placements) => placements.cast_signed(),
        Value::Draw => 0,
        Value::Loss(placements) => -placements.cast_signed(),
    }
}
