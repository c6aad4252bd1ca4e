use std::{fmt, str::FromStr};

use super::{InputError, all_sixteen};

/// One of the 16 pieces, written as a hex digit: 1 dark, 2 tall, 4 square, 8 hollow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u8);

impl Piece {
    /// Every piece, from `0` to `f`.
    pub const ALL: [Piece; 16] = all_sixteen!(Piece);

    /// The piece with this number, from 0 to 15.
    pub fn new(number: u8) -> Option<Piece> {
        (number < 16).then_some(Piece(number))
    }

    /// The piece's number, from 0 to 15.
    pub const fn index(self) -> usize {
        (self.0 & 15) as usize
    }

    pub(crate) const fn from_nibble(bits: u64) -> Piece {
        Piece(bits as u8 & 15)
    }

    pub(crate) fn from_digit(digit: char) -> Option<Piece> {
        digit.to_digit(16).map(|number| Piece(number as u8))
    }

    /// A trait is one value of one attribute. A piece has four of the eight: its bits, then their complements.
    pub(crate) const fn traits(self) -> u8 {
        self.0 | !self.0 << 4
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", self.0)
    }
}

impl FromStr for Piece {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Piece, InputError> {
        let piece = text.trim().parse().ok().and_then(Piece::from_digit);
        piece.ok_or_else(|| InputError::is_not(text, "a piece: write one hex digit, from 0 to f"))
    }
}
