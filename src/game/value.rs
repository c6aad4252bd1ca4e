use std::{cmp::Ordering, fmt, str::FromStr};

use super::{InputError, Move};

/// A proven result for the player to act. Better values compare greater.
///
/// The number counts the placements left in the game, when the winner hurries and the loser delays.
///
/// ```
/// use quartobase::Value;
///
/// assert!(Value::Win(1) > Value::Win(3) && Value::Draw > Value::Loss(6) && Value::Loss(6) > Value::Loss(2));
/// assert_eq!(Value::Win(3).to_string(), "W3");
/// assert_eq!("L2".parse(), Ok(Value::Loss(2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The player to act wins. `Win(0)` is a finished board.
    Win(u8),
    /// Neither player can force a win.
    Draw,
    /// The opponent wins.
    Loss(u8),
}

impl Value {
    /// The same result, seen by the other player.
    pub(crate) fn flipped(self) -> Value {
        match self {
            Value::Win(placements) => Value::Loss(placements),
            Value::Draw => Value::Draw,
            Value::Loss(placements) => Value::Win(placements),
        }
    }

    /// The same result, counted from one placement earlier.
    pub(crate) fn before_placing(self) -> Value {
        match self {
            Value::Win(placements) => Value::Win(placements + 1),
            Value::Draw => Value::Draw,
            Value::Loss(placements) => Value::Loss(placements + 1),
        }
    }

    /// A move's value for the mover, from the value of the position that it leads to.
    pub(crate) fn before(self, turn: Move) -> Value {
        match turn {
            Move::Give(_) => self.flipped(),
            Move::Place(_) => self.before_placing(),
            Move::PlaceAndGive(..) => self.flipped().before_placing(),
        }
    }

    fn merit(self) -> i32 {
        match self {
            Value::Win(placements) => 256 - i32::from(placements),
            Value::Draw => 0,
            Value::Loss(placements) => i32::from(placements) - 256,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Win(placements) => write!(f, "W{placements}"),
            Value::Draw => f.write_str("D"),
            Value::Loss(placements) => write!(f, "L{placements}"),
        }
    }
}

impl FromStr for Value {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Value, InputError> {
        let placements = |digits: &str| digits.parse().ok().filter(|&count| count <= 16 && !digits.starts_with('+'));
        let value = match text.trim().split_at_checked(1) {
            Some(("D" | "d", "")) => Some(Value::Draw),
            Some(("W" | "w", digits)) => placements(digits).map(Value::Win),
            Some(("L" | "l", digits)) => placements(digits).map(Value::Loss),
            _ => None,
        };
        value.ok_or_else(|| InputError::is_not(text, "a value: write D, or W or L and up to 16 placements, like W3"))
    }
}
