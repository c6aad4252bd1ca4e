use std::{fmt, str::FromStr};

use super::{InputError, Piece};

/// Something that the pieces of a line can have in common. Each piece has one trait of each pair.
///
/// ```
/// use quartobase::{Piece, Trait};
///
/// let piece: Piece = "5".parse()?;
/// assert_eq!(Trait::of(piece), [Trait::Dark, Trait::Short, Trait::Square, Trait::Solid]);
/// assert!(piece.has(Trait::Dark) && !piece.has("tall".parse()?));
/// # Ok::<(), quartobase::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trait {
    /// The piece's number lacks 1.
    Light,
    /// The piece's number has 1.
    Dark,
    /// The piece's number lacks 2.
    Short,
    /// The piece's number has 2.
    Tall,
    /// The piece's number lacks 4.
    Round,
    /// The piece's number has 4.
    Square,
    /// The piece's number lacks 8.
    Solid,
    /// The piece's number has 8.
    Hollow,
}

impl Trait {
    /// The eight traits, pair by pair.
    pub const ALL: [Trait; 8] = [
        Trait::Light,
        Trait::Dark,
        Trait::Short,
        Trait::Tall,
        Trait::Round,
        Trait::Square,
        Trait::Solid,
        Trait::Hollow,
    ];

    /// A piece's shade, height, shape and filling.
    pub fn of(piece: Piece) -> [Trait; 4] {
        std::array::from_fn(|pair| Trait::ALL[2 * pair + (piece.index() >> pair & 1)])
    }

    fn name(self) -> &'static str {
        ["light", "dark", "short", "tall", "round", "square", "solid", "hollow"][self as usize]
    }

    /// Its place in [`Piece::traits`].
    fn bit(self) -> u8 {
        let (pair, is_set) = (self as u8 / 2, self as u8 % 2 == 1);
        1 << if is_set { pair } else { pair + 4 }
    }

    /// The names in a set like [`Piece::traits`].
    pub(crate) fn names(traits: u8) -> Vec<&'static str> {
        Trait::ALL.into_iter().filter(|one| traits & one.bit() != 0).map(Trait::name).collect()
    }
}

impl Piece {
    /// Whether the piece has a trait. [`Trait::of`] lists all four.
    pub fn has(self, one: Trait) -> bool {
        self.traits() & one.bit() != 0
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Trait {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Trait, InputError> {
        let found = Trait::ALL.into_iter().find(|one| one.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| InputError::is_not(text, &format!("a trait: {}", Trait::names(u8::MAX).join(", "))))
    }
}
