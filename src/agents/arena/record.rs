//! One finished game of a match.

use std::time::Duration;

use serde::Serialize;

use crate::game::Game;

/// One of the two players of a match, in the order that they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Starts the odd games. Results are for this side.
    A,
    /// Starts the even games.
    B,
}

impl Side {
    /// The opponent.
    #[must_use]
    pub fn other(self) -> Side {
        match self {
            Side::A => Side::B,
            Side::B => Side::A,
        }
    }
}

/// One finished game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameRecord {
    /// From 1.
    pub number: u32,
    /// Who gave the first piece.
    pub first: Side,
    /// Its legal moves; a forfeit leaves it unfinished.
    pub game: Game,
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<String>,
    /// For A and for B: how long each move took.
    pub times: [Vec<Duration>; 2],
}
