use std::fmt;

/// A square, from `a1` (top left, 0) row by row to `d4` (15).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this number, from 0 to 15.
    pub fn new(number: u8) -> Option<Square> {
        (number < 16).then_some(Square(number))
    }

    /// The square's number, from 0 to 15.
    pub const fn index(self) -> usize {
        (self.0 & 15) as usize
    }

    pub(crate) const fn from_nibble(bits: u64) -> Square {
        Square(bits as u8 & 15)
    }

    pub(crate) fn from_name(name: &str) -> Option<Square> {
        match *name.as_bytes() {
            [column @ (b'a'..=b'd' | b'A'..=b'D'), row @ b'1'..=b'4'] => {
                Some(Square((row - b'1') * 4 + column.to_ascii_lowercase() - b'a'))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 4), self.0 / 4 + 1)
    }
}
