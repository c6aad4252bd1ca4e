//! The Strangler's opinion of a position.

use std::ops::Neg;

use crate::game::{Board, Piece, Rules, Threats};

const SAFETY_WEIGHT: i16 = 221;
const TRAP_WEIGHT: i16 = 37;
/// Beyond any sum of the weights.
const DECIDED: i16 = 10_000;

/// In hundredths, for the player who holds the piece. Even a decided score is no proof, for the search prunes by guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score(pub i16);

impl Score {
    pub const DRAW: Score = Score(0);
    pub const INFINITE: Score = Score(i16::MAX);

    /// A win by a placement on a board with so many empty squares: sooner is better.
    pub fn win(empty: usize) -> Score {
        Score(DECIDED + empty as i16)
    }

    pub fn is_decided(self) -> bool {
        self.0.abs() >= DECIDED
    }

    /// The least score above this one.
    pub fn next(self) -> Score {
        Score(self.0 + 1)
    }

    /// 2.21 for each safe square of `hand`, which wins nowhere, and 0.37 for each other piece that has none.
    pub fn estimate(board: Board, threats: &Threats, hand: Piece, rules: Rules) -> Score {
        let safety = threats.safe_squares(hand).count();
        let is_trap = |&piece: &Piece| {
            threats.safe_squares(piece).next().is_none() && !board.winning_pieces(rules).contains(piece)
        };
        let traps = board.left().without(hand).filter(is_trap).count();
        Score(SAFETY_WEIGHT * safety as i16 + TRAP_WEIGHT * traps as i16)
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}
