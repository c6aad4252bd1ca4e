//! Scores, which the search compares, and how null-window tests pin one down.
//!
//! A score is for the player who must give: `+e` wins, and `-e` loses, by a placement made with `e` squares empty.
//! Unlike a value, it stays the same along the best line.

use crate::game::Value;

pub(super) type Score = i32;

pub(super) fn to_value(score: Score, empty: usize) -> Value {
    let placements = (empty as Score + 1 - score.abs()) as u8;
    match score {
        0 => Value::Draw,
        1.. => Value::Win(placements),
        _ => Value::Loss(placements),
    }
}

pub(super) fn from_value(value: Value, empty: usize) -> Score {
    match value {
        Value::Draw => 0,
        Value::Win(placements) => empty as Score + 1 - Score::from(placements),
        Value::Loss(placements) => Score::from(placements) - empty as Score - 1,
    }
}

/// What is known of `score >= target` for a giver who has a safe piece, and so cannot lose for three placements.
#[inline(always)]
pub(super) fn settled_by_distance(empty: usize, target: Score) -> Option<bool> {
    let empty = empty as Score;
    if target <= (2 - empty).min(0) { Some(true) } else { (target >= empty).then_some(false) }
}

/// The exact score of a giver who has a safe piece. `reaches` says whether it is at least some target.
pub(super) fn pin_down<E>(empty: usize, mut reaches: impl FnMut(Score) -> Result<bool, E>) -> Result<Score, E> {
    let mut holds = |target| settled_by_distance(empty, target).map_or_else(|| reaches(target), Ok);
    // The opponent places next, so the parity of the empty squares says who makes the last placement.
    let (slowest_loss, slowest_win) = if empty % 2 == 1 { (-1, 2) } else { (-2, 1) };
    let mut score = 0;
    if !holds(0)? {
        score = slowest_loss;
        while !holds(score)? {
            score -= 2;
        }
    } else if holds(slowest_win)? {
        score = slowest_win;
        while holds(score + 2)? {
            score += 2;
        }
    }
    Ok(score)
}

/// What is proven of a score.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub low: Score,
    pub high: Score,
}

impl Bounds {
    pub const UNKNOWN: Bounds = Bounds { low: -16, high: 16 };

    /// Whether the score is `target` or more, if the bounds say.
    #[inline(always)]
    pub fn reaches(self, target: Score) -> Option<bool> {
        (self.low >= target || self.high < target).then_some(self.low >= target)
    }

    #[inline(always)]
    pub fn narrowed(self, target: Score, holds: bool) -> Bounds {
        if holds {
            Bounds { low: self.low.max(target), ..self }
        } else {
            Bounds { high: self.high.min(target - 1), ..self }
        }
    }
}
