//! The search from eight empty squares down to five, in a [`Frame`].

use std::array::from_fn;

use super::{
    endgame::Endgame,
    frame::{Frame, Framed, SIZE},
    node::{Geometry, Node},
    ordering::{effort, rank_by_gifts, rank_by_pairs},
    score::{Score, best_without_forcing, settled_by_distance},
};
use crate::{
    game::PieceSet,
    vector::{Bytes, Grid, outlined},
};

/// By the safe gifts that a placement leaves: its effort, and its rank but for the square, which takes the low three
/// bits. A placement that leaves none is no reply, and ranks last.
const BY_SAFE_GIFTS: [[u8; 16]; 2] = {
    let (mut efforts, mut ranks, mut gifts) = ([0; 16], [u8::MAX; 16], 1);
    while gifts < SIZE {
        (efforts[gifts], ranks[gifts]) = (effort(gifts) as u8, (rank_by_gifts(gifts) * SIZE) as u8);
        gifts += 1;
    }
    [efforts, ranks]
};

/// By the pairs that a placement makes: what is added to its rank.
const BY_PAIRS: [u8; 16] = {
    let (mut ranks, mut pairs) = ([0; 16], 0);
    while pairs < ranks.len() {
        ranks[pairs] = (rank_by_pairs(pairs) * SIZE) as u8;
        pairs += 1;
    }
    ranks
};
/// With fewer empty squares, counting the pairs costs more than it saves.
const PAIRS_FROM: usize = 7;

pub(super) struct FrameSearch<'a, V: Bytes, const N: usize> {
    frame: Frame<V, N>,
    endgame: &'a Endgame,
    nodes: u64,
}

impl<'a, V: Bytes, const N: usize> FrameSearch<'a, V, N> {
    /// Whether giving one of `gifts`, all of them safe, scores `target` or more, with five to eight squares empty.
    /// Also returns the number of nodes searched.
    #[inline(always)]
    pub fn reaches_renumbered(
        geometry: &Geometry<N>,
        endgame: &'a Endgame,
        node: &Node<V, N>,
        gifts: PieceSet,
        target: Score,
    ) -> (bool, u64) {
        debug_assert!((5..=SIZE).contains(&node.empty.len()));
        let (frame, root, gifts) = Frame::new(geometry, node, gifts);
        let mut search = FrameSearch { frame, endgame, nodes: 0 };
        let holds = match node.empty.len() {
            5 => search.reaches_outlined::<5>(&root, gifts, target),
            6 => search.reaches_outlined::<6>(&root, gifts, target),
            7 => search.reaches_outlined::<7>(&root, gifts, target),
            _ => search.reaches_outlined::<8>(&root, gifts, target),
        };
        (holds, search.nodes)
    }

    /// Each number of empty squares has its own copy of the code, and so its own branch history.
    #[inline(always)]
    fn reaches_outlined<const EMPTY: usize>(&mut self, at: &Framed<V, N>, gifts: u8, target: Score) -> bool {
        outlined!(V, self.reaches_by_grid::<EMPTY>(at, gifts, target))
    }

    /// Whether giving one of `gifts`, all of them safe, scores `target` or more.
    #[inline(always)]
    fn reaches_by_grid<const EMPTY: usize>(&mut self, at: &Framed<V, N>, gifts: u8, target: Score) -> bool {
        debug_assert!(at.empty.count_ones() as usize == EMPTY && gifts != 0 && gifts & !at.left == 0);
        debug_assert!(settled_by_distance(EMPTY, target).is_none());
        self.nodes += 1;
        let safe = self.frame.safe_replies(at);
        let playable = safe.nonzero_cells();
        // After a gift without a reply the opponent must give a winning piece back, which is the best that there is.
        if gifts & !V::from_halves([playable, 0]).nonzero_lanes() as u8 != 0 {
            return true;
        }
        match EMPTY {
            _ if target > best_without_forcing(EMPTY) => false,
            5 if target == 0 => self.reaches_by_endgames::<true>(at, playable, gifts, target),
            5 => self.reaches_by_endgames::<false>(at, playable, gifts, target),
            _ => self.reaches_in_order::<EMPTY>(at, safe, playable, gifts, target),
        }
    }

    /// Every gift has a reply. `playable` has a byte for each gift, with the squares of its replies.
    #[inline(always)]
    fn reaches_in_order<const EMPTY: usize>(
        &mut self,
        at: &Framed<V, N>,
        safe: V::Grid,
        playable: u64,
        mut gifts: u8,
        target: Score,
    ) -> bool {
        let counts = safe.count_bits();
        let efforts = V::Grid::table(V::from_array(BY_SAFE_GIFTS[0])).pick(counts).row_sums();
        let mut reply_ranks = V::Grid::table(V::from_array(BY_SAFE_GIFTS[1])).pick(counts);
        if EMPTY >= PAIRS_FROM {
            let pairs = self.frame.shared_with_gift(at, 3).count_bits();
            // What is no reply must stay last, and an empty `safe` picks zero here.
            let is_reply = V::Grid::table(V::from_halves([!0xff, u64::MAX])).pick(counts);
            reply_ranks = reply_ranks.plus(V::Grid::table(V::from_array(BY_PAIRS)).pick(pairs) & is_reply);
        }
        let reply_ranks = (reply_ranks | V::Grid::from_array(from_fn(|cell| (cell % SIZE) as u8))).to_rows();
        let safe = safe.to_rows();

        'gifts: while gifts != 0 {
            let gift = efforts.least_word_among(gifts) % SIZE;
            gifts ^= 1 << gift;
            let mut replies = (playable >> (SIZE * gift)) as u8;
            let mut ranks = V::from_halves([u64::from_le_bytes(reply_ranks[gift]), u64::MAX]);
            while replies != 0 {
                let square = usize::from(ranks.least()) % SIZE;
                // All ones is the last rank, so the square is not chosen again.
                (replies, ranks) = (replies ^ 1 << square, ranks | V::from_halves([0xff << (8 * square), 0]));
                let (child, gifts, target) = (self.frame.place(at, square, gift), safe[gift][square], 1 - target);
                let is_refuted = match (settled_by_distance(EMPTY - 1, target), EMPTY) {
                    (Some(holds), _) => holds,
                    (None, 8) => self.reaches_outlined::<7>(&child, gifts, target),
                    (None, 7) => self.reaches_outlined::<6>(&child, gifts, target),
                    (None, 6) => self.reaches_by_grid::<5>(&child, gifts, target),
                    _ => unreachable!("five empty squares take no order"),
                };
                if is_refuted {
                    continue 'gifts;
                }
            }
            return true;
        }
        false
    }

    /// The same with five empty squares. A closed form costs the same for every reply, so no order is worth finding.
    #[inline(always)]
    fn reaches_by_endgames<const LAST: bool>(
        &mut self,
        at: &Framed<V, N>,
        playable: u64,
        mut gifts: u8,
        target: Score,
    ) -> bool {
        'gifts: while gifts != 0 {
            let gift = gifts.trailing_zeros() as usize;
            gifts &= gifts - 1;
            let mut replies = (playable >> (SIZE * gift)) as u8;
            while replies != 0 {
                let child = self.frame.last_four(&self.frame.place(at, replies.trailing_zeros() as usize, gift));
                (replies, self.nodes) = (replies & (replies - 1), self.nodes + 1);
                if self.endgame.reaches_at_once::<V, N, LAST>(&child, 1 - target) {
                    continue 'gifts;
                }
            }
            return true;
        }
        false
    }
}
