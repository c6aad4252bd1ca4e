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
        let piece = |digit: &str| digit.trim().parse().ok().and_then(Piece::from_digit);
        let parsed = match text.trim().split_once(':') {
            None => Square::from_name(text.trim()).map(Move::Place),
            Some(("", gift)) => piece(gift).map(Move::Give),
            Some((square, gift)) => {
                Square::from_name(square.trim()).zip(piece(gift)).map(|(square, gift)| Move::PlaceAndGive(square, gift))
            }
        };
        parsed.ok_or_else(|| InputError::bad_move(text))
    }
}
