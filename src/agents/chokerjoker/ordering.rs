//! Which turn to search first: the table's, the killers, then by history, then the gift with the fewest safe squares.

use crate::game::{Piece, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub square: Square,
    pub gift: Piece,
}

impl Turn {
    fn index(self) -> usize {
        self.square.index() << 4 | self.gift.index()
    }
}

/// A turn and its promise, in one word that sorts. From the top: 2 bits of precedence, 17 of history, 5 of the squares
/// that are unsafe for the gift, and the turn's 8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ranked(u32);

const MOST_HISTORY: u32 = (1 << 17) - 1;

impl Ranked {
    pub fn turn(self) -> Turn {
        Turn { square: Square::from_nibble((self.0 >> 4).into()), gift: Piece::from_nibble(self.0.into()) }
    }
}

/// What one thread has learnt about the turns that cause cut-offs.
pub(super) struct Ordering {
    /// By pieces placed: the last two.
    killers: [[Option<Turn>; 2]; 16],
    /// By side, then by turn.
    history: [[u32; 256]; 2],
}

impl Ordering {
    pub fn new() -> Ordering {
        Ordering { killers: [[None; 2]; 16], history: [[0; 256]; 2] }
    }

    #[inline]
    pub fn rank(&self, placed: usize, turn: Turn, table_turn: Option<Turn>, safe_squares: usize) -> Ranked {
        let [newer, older] = self.killers[placed];
        let precedence =
            [older, newer, table_turn].iter().rposition(|&first| first == Some(turn)).map_or(0, |at| at + 1);
        let history = self.history[placed % 2][turn.index()];
        Ranked((precedence as u32) << 30 | history << 13 | (16 - safe_squares as u32) << 8 | turn.index() as u32)
    }

    /// Notes that a turn caused a cut-off.
    pub fn reward(&mut self, placed: usize, turn: Turn, depth: u8) {
        let [newer, _] = self.killers[placed];
        if newer != Some(turn) {
            self.killers[placed] = [Some(turn), newer];
        }
        let history = &mut self.history[placed % 2][turn.index()];
        *history = (*history + u32::from(depth * depth)).min(MOST_HISTORY);
    }
}
