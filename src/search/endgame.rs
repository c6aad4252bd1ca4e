//! Four empty squares, solved without a branch.
//!
//! Whatever a line does to the rest of the game depends only on which squares it lacks and on which sets of the
//! remaining pieces complete it. A table gives, for each such case, a bit for every event in the game tree where that
//! line is complete. The union over the lines describes the whole tree, and a few shifts take its minimax.
//!
//! Lane `4 * p + x` is the position after the giver gives the `p`-th piece, and the opponent puts it on the `x`-th
//! square. The opponent then gives back `q`, one of three pieces, which the giver puts on `y`, one of three squares.
//! The lane's bits are:
//!
//! | Bits | Set when |
//! |---|---|
//! | `3 * y + q`, `9 + 3 * y + q` | after `q` on `y`, the first or the second remaining piece wins somewhere |
//! | `18 + q` | `q` wins somewhere |
//! | 21 to 25, 26 to 30 | a full board is won: the three even and the three odd orders, each repeated as a window |
//! | 31 | `p` itself wins somewhere |

use std::array::from_fn;

use super::{
    node::{LINES_PER_VECTOR, Lanes, Node, by_set},
    score::Score,
};
use crate::{
    game::{PieceSet, Rules, SquareSet},
    vector::{Block, Bytes, Words},
};

const SECOND_PIECE: u32 = 9;
const WINS_NEXT: u32 = 18;
const EVEN_ORDERS: u32 = 21;
const ODD_ORDERS: u32 = 26;
const WINS_AT_ONCE: u32 = 31;

/// The subsets of four things, by size. A *family* has a bit for each subset of one size that completes a line.
const SUBSETS: [&[u8]; 5] = [&[], &[1, 2, 4, 8], &[3, 5, 6, 9, 10, 12], &[7, 11, 13, 14], &[15]];
/// The sets of four squares, or of four pieces, rounded up so that a mask replaces a bounds check.
const QUARTETS: usize = 2048;
/// Where a family starts in the two bytes that [`PieceQuartet`] looks up: sizes 1 and 3 in one, 2 and 4 in the other.
const FAMILY_SHIFT: [usize; 5] = [0, 0, 0, 4, 6];

/// By nibble of a line's traits: the families that it gives.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PieceQuartet {
    odd_sizes: [Lanes; 2],
    even_sizes: [Lanes; 2],
}

/// By line: which family applies, and where the line's events start.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct SquareQuartet {
    /// Selects sizes 1 and 3.
    odd_mask: Lanes,
    /// Selects sizes 2 and 4.
    even_mask: Lanes,
    first_event: [u16; LINES_PER_VECTOR],
}

pub(super) struct Endgame<const N: usize> {
    /// By set of four: its place in the next two tables.
    ranks: Box<[u16; 1 << 16]>,
    pieces: Box<[PieceQuartet; QUARTETS]>,
    squares: Box<[[SquareQuartet; N]; QUARTETS]>,
    /// By the gaps of a line, then by family. The first is empty, for full lines and spare lanes.
    events: Box<[Block; 1024]>,
}

impl<const N: usize> Endgame<N> {
    pub fn new(rules: Rules) -> Self {
        let mut events = vec![Block::default()];
        let mut first_event = [0; 16];
        for gaps in 1..16u8 {
            first_event[usize::from(gaps)] = events.len() as u16;
            events.extend(events_by_family(gaps));
        }
        let quartets = || (0..=u16::MAX).filter(|set| set.count_ones() == 4);
        let mut ranks = by_set(0);
        let (mut pieces, mut squares) = (Vec::with_capacity(QUARTETS), Vec::with_capacity(QUARTETS));
        for (rank, set) in quartets().enumerate() {
            ranks[usize::from(set)] = rank as u16;
            pieces.push(PieceQuartet::new(PieceSet(set)));
            squares.push(from_fn(|vector| SquareQuartet::new(SquareSet(set), rules, vector, &first_event)));
        }
        Endgame { ranks, pieces: padded(pieces), squares: padded(squares), events: padded(events) }
    }

    /// Whether the giver scores `target` or more, with four squares empty.
    #[inline(always)]
    pub fn reaches_at_once<V: Bytes>(&self, node: &Node<V, N>, target: Score) -> bool {
        debug_assert_eq!(node.empty.len(), 4);
        let tree = self.tree(node);
        // Bit `3 * y + q`: once the giver has put `q` on `y`, both pieces left win, so the giver loses with -2.
        let both_win = tree & tree.shifted(SECOND_PIECE);
        let wins_next = tree.shifted(WINS_NEXT);
        // The low three bits say, for each piece that the opponent could give back, whether it refutes the target.
        let refutes = match target {
            // Any safe gift scores this.
            ..=-2 => V::Words::splat(0),
            // The giver never scores -1. `q` refutes a draw if it wins nowhere, and loses on all three squares.
            -1 | 0 => (both_win & both_win.shifted(3) & both_win.shifted(6)).without(wins_next),
            // The giver beats `q` by winning with it, or by a square that leaves a safe gift and a won last placement.
            1 => {
                let mut beaten = wins_next;
                for y in 0..3 {
                    let both_orders_win = tree.shifted(EVEN_ORDERS + 2 - y) & tree.shifted(ODD_ORDERS + y);
                    beaten = beaten | both_orders_win.without(both_win.shifted(3 * y));
                }
                V::Words::splat(7).without(beaten)
            }
            // The giver never scores 2, and scores 3 only if every piece that could come back wins.
            2 | 3 => V::Words::splat(7).without(wins_next),
            _ => return false,
        };
        let failed = (refutes & V::Words::splat(7) | tree & V::Words::splat(1 << WINS_AT_ONCE)).lanes_with(u32::MAX);
        // Some gift must fail on none of its four squares: a nibble of zero. Subtracting 1 from each nibble sets
        // the top bit of the lowest such nibble, and of none below it that did not have it already.
        failed.wrapping_sub(0x1111) & !failed & 0x8888 != 0
    }

    /// The union of every line's events.
    #[inline(always)]
    fn tree<V: Bytes>(&self, node: &Node<V, N>) -> V::Words {
        let pieces = &self.pieces[usize::from(self.ranks[usize::from(node.left.0)]) % QUARTETS];
        let squares = &self.squares[usize::from(self.ranks[usize::from(node.empty.0)]) % QUARTETS];
        let mut tree = V::Words::splat(0);
        for (vector, lines) in squares.iter().enumerate() {
            let (low, high) = (node.shared[vector].low_nibbles(), node.shared[vector].high_nibbles());
            let odd = pieces.odd_sizes[0].load::<V>().pick(low) | pieces.odd_sizes[1].load::<V>().pick(high);
            let even = pieces.even_sizes[0].load::<V>().pick(low) | pieces.even_sizes[1].load::<V>().pick(high);
            let odd = odd & lines.odd_mask.load();
            let families = (odd.low_nibbles() | odd.high_nibbles() | even & lines.even_mask.load()).to_array();
            // The second vector has nine lines.
            for (&first, family) in lines.first_event[..LINES_PER_VECTOR - vector].iter().zip(families) {
                let event = usize::from(first) + usize::from(family);
                tree = tree | V::Words::load(&self.events[event % 1024]);
            }
        }
        tree
    }
}

fn padded<T: Copy, const LENGTH: usize>(mut entries: Vec<T>) -> Box<[T; LENGTH]> {
    assert!(entries.len() <= LENGTH);
    entries.resize(LENGTH, entries[0]);
    entries.try_into().unwrap_or_else(|_| unreachable!("the lengths are the same"))
}

impl PieceQuartet {
    fn new(pieces: PieceSet) -> Self {
        let mut members = pieces;
        let traits: [u8; 4] = from_fn(|_| members.next().map_or(0, |piece| piece.traits()));
        // By trait: the subsets whose pieces all have it.
        let mut families = [[0u8; 8]; 2];
        for size in 1..=4 {
            for (bit, subset) in SUBSETS[size].iter().enumerate() {
                let shared = (0..4).filter(|i| subset >> i & 1 != 0).fold(u8::MAX, |shared, i| shared & traits[i]);
                for (index, family) in families[size % 2].iter_mut().enumerate() {
                    *family |= (shared >> index & 1) << (FAMILY_SHIFT[size] + bit);
                }
            }
        }
        let by_nibble = |by_trait: &[u8]| {
            let mut lanes = [0; 16];
            for nibble in 1..16usize {
                lanes[nibble] = lanes[nibble & (nibble - 1)] | by_trait[nibble.trailing_zeros() as usize];
            }
            Lanes(lanes)
        };
        let [even_sizes, odd_sizes] = families.map(|by_trait| [by_nibble(&by_trait[..4]), by_nibble(&by_trait[4..])]);
        PieceQuartet { odd_sizes, even_sizes }
    }
}

impl SquareQuartet {
    fn new(empty: SquareSet, rules: Rules, vector: usize, first_event: &[u16; 16]) -> Self {
        let local = |line: SquareSet| {
            empty.enumerate().fold(0, |gaps, (i, square)| gaps | u8::from(line.contains(square)) << i)
        };
        let gaps = Lanes::by_line(rules, vector, 0, local).0;
        let mask = |by_size: [u8; 5]| Lanes(gaps.map(|gaps| by_size[gaps.count_ones() as usize]));
        SquareQuartet {
            odd_mask: mask([0, 0x0f, 0, 0xf0, 0]),
            even_mask: mask([0, 0, 0x3f, 0, 0x40]),
            first_event: from_fn(|line| first_event[usize::from(gaps[line])]),
        }
    }
}

/// The events of a line that lacks `gaps`, for each family in turn.
fn events_by_family(gaps: u8) -> Vec<Block> {
    let size = gaps.count_ones() as usize;
    // The one family of size 4 is looked up where it lies, above those of size 2.
    let mut events = vec![Block::default(); if size == 4 { 1 << FAMILY_SHIFT[4] } else { 1 }];
    for &pieces in SUBSETS[size] {
        let own = Block(from_fn(|lane| lane_events(gaps, pieces, lane / 4, lane % 4)));
        let with_own: Vec<Block> = events.iter().map(|&block| block | own).collect();
        events.extend(with_own);
    }
    events
}

/// One lane, for a line that is complete when `gaps` hold exactly `pieces`.
fn lane_events(gaps: u8, pieces: u8, p: usize, x: usize) -> u32 {
    let completes = |placements: &[(usize, usize)]| {
        let on_line = placements.iter().filter(|(_, square)| gaps >> square & 1 != 0);
        u32::from(on_line.fold(0, |set, (piece, _)| set | 1 << piece) == pieces)
    };
    // The `i`-th of the three pieces or squares that are left, counting round.
    let piece = |i: usize| i % 3 + usize::from(i % 3 >= p);
    let square = |i: usize| i % 3 + usize::from(i % 3 >= x);
    let mut word = (0..4).fold(0, |wins, anywhere| wins | completes(&[(p, anywhere)])) << WINS_AT_ONCE;
    for (q, y) in (0..9).map(|cell| (cell % 3, cell / 3)) {
        let next = (piece(q), square(y));
        word |= completes(&[(p, x), next]) << (WINS_NEXT as usize + q);
        for (other, first_bit) in [(q + 1, 0), (q + 2, SECOND_PIECE as usize)] {
            let wins_on = |z: usize| completes(&[(p, x), next, (piece(other), square(z))]);
            word |= (wins_on(y + 1) | wins_on(y + 2)) << (first_bit + 3 * y + q);
        }
        let full = |step: usize| {
            completes(&[(p, x), next, (piece(q + 1), square(y + step)), (piece(q + 2), square(y + 2 * step))])
        };
        word |= full(1) << (EVEN_ORDERS as usize + 2 - y + q) | full(2) << (ODD_ORDERS as usize + y + q);
    }
    word
}
