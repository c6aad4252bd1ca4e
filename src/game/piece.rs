use std::fmt;

/// One of the 16 pieces, written as a hex digit: 1 dark, 2 tall, 4 square, 8 hollow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u8);

/// The name of each bit of [`Piece::traits`].
const TRAIT_NAMES: [&str; 8] = ["dark", "tall", "square", "hollow", "light", "short", "round", "solid"];

impl Piece {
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

    /// The names of a set of traits, in the order of the attributes.
    pub(crate) fn trait_names(traits: u8) -> Vec<&'static str> {
        [0, 4, 1, 5, 2, 6, 3, 7].into_iter().filter(|bit| traits >> bit & 1 != 0).map(|bit| TRAIT_NAMES[bit]).collect()
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", self.0)
    }
}
