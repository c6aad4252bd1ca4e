use std::{fmt, str::FromStr};

use super::{InputError, all_sixteen};

/// A square, from `a1` (top left, 0) row by row to `d4` (15).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// Every square, row by row.
    pub const ALL: [Square; 16] = all_sixteen!(Square);

    /// The square with this number, from 0 to 15.
    pub fn new(number: u8) -> Option<Square> {
        (number < 16).then_some(Square(number))
    }

    /// The square's number, from 0 to 15.
    pub const fn index(self) -> usize {
        (self.0 & 15) as usize
    }

    /// From 0 at the top to 3.
    pub const fn row(self) -> usize {
        self.index() / 4
    }

    /// From 0 at the left to 3.
    pub const fn column(self) -> usize {
        self.index() % 4
    }

    pub(crate) const fn from_nibble(bits: u64) -> Square {
        Square(bits as u8 & 15)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 4), self.0 / 4 + 1)
    }
}

impl FromStr for Square {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Square, InputError> {
        match *text.trim().as_bytes() {
            [column @ (b'a'..=b'd' | b'A'..=b'D'), row @ b'1'..=b'4'] => {
                Ok(Square((row - b'1') * 4 + column.to_ascii_lowercase() - b'a'))
            }
            _ => Err(InputError::is_not(text, "a square: write a1 to d4")),
        }
    }
}
