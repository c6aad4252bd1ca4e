//! What to try first. The order changes the number of nodes, and never an answer.
//!
//! A gift that holds must be proved against every reply, so the gift whose replies take the least effort goes first.
//! One reply that holds refutes a gift, and the one that leaves the fewest safe gifts is the likeliest and the cheapest.
//! So is one that makes many *pairs*, which are traits that its piece shares with the only other piece on a line:
//! they soon become threats, and leave both players fewer safe gifts.

/// What a reply costs by itself, counted in the safe gifts that it leaves.
pub(super) const EFFORT_PER_REPLY: usize = 3;

/// So many more pairs make up for one more safe gift.
const PAIRS_PER_GIFT: usize = 4;
/// Further pairs are not counted, so that a frame's rank fits in five bits.
const MOST_PAIRS: usize = 6;

/// A guess at the work of searching a placement that leaves so many safe gifts. With none, it is no reply at all.
#[inline(always)]
pub(super) const fn effort(safe_gifts: usize) -> usize {
    safe_gifts + EFFORT_PER_REPLY * (safe_gifts != 0) as usize
}

/// A reply's *rank* is this plus [`rank_by_pairs`], and the least goes first.
#[inline(always)]
pub(super) const fn rank_by_gifts(safe_gifts: usize) -> usize {
    safe_gifts.saturating_sub(1) * PAIRS_PER_GIFT
}

#[inline(always)]
pub(super) const fn rank_by_pairs(pairs: usize) -> usize {
    MOST_PAIRS.saturating_sub(pairs)
}
