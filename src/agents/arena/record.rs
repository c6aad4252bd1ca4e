//! One finished game of a match.

use std::time::Duration;

use serde::Serialize;

use crate::game::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    A,
    B,
}

impl Side {
    pub fn other(self) -> Side {
        match self {
            Side::A => Side::B,
            Side::B => Side::A,
        }
    }
}

pub(crate) struct Record {
    /// From 1.
    pub number: u32,
    /// Who gave the first piece.
    pub first: Side,
    /// Its legal moves; a forfeit leaves it unfinished.
    pub game: Game,
    pub winner: Option<Side>,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<String>,
    /// By side: how long each move took.
    pub times: [Vec<Duration>; 2],
}
