use std::{fmt, str::FromStr};

use super::{InputError, Piece, Square};

/// A turn, or half of one. Moves sort by square, then by piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// `:5` gives a piece, when none is in hand.
    Give(Piece),
    /// `b3` only places: it wins, fills the board, or stops halfway through a turn.
    Place(Square),
    /// `b3:5` places the piece in hand, then gives another.
    PlaceAndGive(Square, Piece),
}

impl Move {
    /// Where the piece in hand goes.
    pub fn square(self) -> Option<Square> {
        match self {
            Move::Give(_) => None,
            Move::Place(square) | Move::PlaceAndGive(square, _) => Some(square),
        }
    }

    /// The piece that the opponent receives.
    pub fn gift(self) -> Option<Piece> {
        match self {
            Move::Place(_) => None,
            Move::Give(piece) | Move::PlaceAndGive(_, piece) => Some(piece),
        }
    }
}

impl Ord for Move {
    fn cmp(&self, other: &Move) -> std::cmp::Ordering {
        (self.square(), self.gift()).cmp(&(other.square(), other.gift()))
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Move) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Give(piece) => write!(f, ":{piece}"),
            Move::Place(square) => write!(f, "{square}"),
            Move::PlaceAndGive(square, piece) => write!(f, "{square}:{piece}"),
        }
    }
}

impl FromStr for Move {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Move, InputError> {
        let parsed = || match text.trim().split_once(':') {
            None => text.parse().map(Move::Place),
            Some(("", gift)) => gift.parse().map(Move::Give),
            Some((square, gift)) => Ok(Move::PlaceAndGive(square.parse()?, gift.parse()?)),
        };
        parsed().map_err(|_| InputError::bad_move(text))
    }
}
