//! What the search computes, without any of its tricks. The tests compare the real search with this.

use super::score::Score;
use crate::game::{Board, PieceSet, Rules};

/// Whether the player who must give one of `gifts` on an unwon board scores `target` or more.
pub(super) fn reaches(rules: Rules, board: Board, mut gifts: PieceSet, target: Score) -> bool {
    let empty = board.empty().len() as Score;
    if empty == 0 {
        return 0 >= target;
    }
    // The giver needs one gift that holds up wherever the opponent puts it.
    gifts.any(|gift| {
        board.empty().map(|square| board.with(square, gift)).all(|next| {
            if next.is_won(rules) {
                return -empty >= target;
            }
            // The opponent gives next. Our score is minus theirs, so we reach `target` unless they reach `1 - target`.
            !reaches(rules, next, next.left(), 1 - target)
        })
    })
}
