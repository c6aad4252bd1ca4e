//! One thread's search, on the reduced state of [`Node`]. It keeps nothing from one question to the next.

use std::{array::from_fn, cell::Cell, marker::PhantomData, sync::OnceLock};

use super::{
    endgame::Endgame,
    frame,
    frame_search::FrameSearch,
    node::{Geometry, Lanes, Node},
    ordering::{EFFORT_PER_REPLY, rank_by_gifts, rank_by_pairs},
    score::{Score, best_without_forcing, settled_by_distance},
};
use crate::{
    game::{Board, Piece, PieceSet, Rules, Square},
    stop::{Stop, Stopped},
    vector::{Backend, Bytes, Task, outlined},
};

/// So many nodes pass between two looks at the stop: under a tenth of a millisecond, with vector instructions.
const NODES_PER_LOOK: u64 = 1024;

/// Whether giving one of `gifts` scores `target` or more.
#[derive(Clone, Copy)]
pub(super) struct Question {
    rules: Rules,
    board: Board,
    gifts: PieceSet,
    target: Score,
}

impl Question {
    /// The board is not won, the gifts are all safe, and there is at least one.
    pub fn new(rules: Rules, board: Board, gifts: PieceSet, target: Score) -> Question {
        debug_assert!(!board.is_won(rules) && !gifts.is_empty() && gifts & board.safe_pieces(rules) == gifts);
        Question { rules, board, gifts, target }
    }
}

/// What the search looks up, for one set of rules.
struct Lookups<const N: usize> {
    geometry: Geometry<N>,
    endgame: Endgame,
    /// By half of a set of pieces, and by nibble of the traits: the pieces that have any of them.
    having: [[Lanes; 2]; 2],
}

impl<const N: usize> Lookups<N> {
    fn new(rules: Rules) -> Self {
        let having = |half: usize, nibble: usize| {
            Lanes(from_fn(|traits| PieceSet::having((traits as u8) << (4 * nibble)).0.to_le_bytes()[half]))
        };
        Lookups {
            geometry: Geometry::new(rules),
            endgame: Endgame::new(),
            having: from_fn(|half| from_fn(|nibble| having(half, nibble))),
        }
    }
}

thread_local! {
    static NODES: Cell<u64> = const { Cell::new(0) };
}

/// The nodes that this thread has expanded. A question takes the same number on every backend.
pub(crate) fn nodes_on_this_thread() -> u64 {
    NODES.get()
}

/// Chooses the code for the rules and the instruction set.
pub(super) fn reaches_on_this_thread(backend: Backend, question: Question, stop: &Stop) -> Result<bool, Stopped> {
    static CLASSIC: OnceLock<Lookups<1>> = OnceLock::new();
    static SQUARES: OnceLock<Lookups<2>> = OnceLock::new();
    match question.rules {
        rules @ Rules::Classic => {
            backend.run(Job { lookups: CLASSIC.get_or_init(|| Lookups::new(rules)), question, stop })
        }
        rules @ Rules::Squares => {
            backend.run(Job { lookups: SQUARES.get_or_init(|| Lookups::new(rules)), question, stop })
        }
    }
}

/// `N` is the number of vectors that the rules' lines take.
struct Job<'a, const N: usize> {
    lookups: &'a Lookups<N>,
    question: Question,
    stop: &'a Stop,
}

impl<const N: usize> Task for Job<'_, N> {
    type Output = Result<bool, Stopped>;

    fn run<V: Bytes>(self) -> Self::Output {
        let Job { lookups, question: Question { board, gifts, target, .. }, stop } = self;
        let mut search = Search::<V, N> { lookups, nodes: 0, stop, next_look: NODES_PER_LOOK, vector: PhantomData };
        let holds = outlined!(V, search.reaches(&Node::new(board, &lookups.geometry), gifts, target));
        NODES.set(NODES.get() + search.nodes);
        holds
    }
}

/// What the opponent can do with one gift.
#[derive(Clone, Copy)]
struct Replies {
    /// By square: the low and the high half of the pieces that can then be given back safely.
    safe: [[u8; 16]; 2],
}

struct Search<'a, V, const N: usize> {
    lookups: &'a Lookups<N>,
    nodes: u64,
    stop: &'a Stop,
    /// The count of nodes at which to look at the stop.
    next_look: u64,
    vector: PhantomData<V>,
}

impl<V: Bytes, const N: usize> Search<'_, V, N> {
    /// Whether giving one of `gifts`, all of them safe, scores `target` or more.
    #[inline(always)]
    fn reaches(&mut self, node: &Node<V, N>, gifts: PieceSet, target: Score) -> Result<bool, Stopped> {
        if let Some(holds) = settled_by_distance(node.empty.len(), target) {
            return Ok(holds);
        }
        if self.nodes >= self.next_look {
            self.next_look = self.nodes + NODES_PER_LOOK;
            self.stop.check()?;
        }
        if !(5..=frame::SIZE).contains(&node.empty.len()) {
            return outlined!(V, self.reaches_by_expanding(node, gifts, target));
        }
        let Lookups { geometry, endgame, .. } = self.lookups;
        let (holds, nodes) = outlined!(V, FrameSearch::reaches_renumbered(geometry, endgame, node, gifts, target));
        self.nodes += nodes;
        Ok(holds)
    }

    /// Whether giving one of `gifts`, all of them safe, scores `target` or more.
    #[inline(always)]
    fn reaches_by_expanding(&mut self, node: &Node<V, N>, gifts: PieceSet, target: Score) -> Result<bool, Stopped> {
        debug_assert!(!gifts.is_empty() && gifts & node.left == gifts);
        debug_assert!(settled_by_distance(node.empty.len(), target).is_none());
        self.nodes += 1;
        let Lookups { geometry, having, .. } = self.lookups;
        let (empty, lines_at) = (V::lanes(node.empty.0), geometry.lines_at());
        // By square. A placement blocks the threats on its own square, and leaves the others. It makes a new one of each
        // line with two gaps whose traits the piece shares.
        let standing_threats = (node.lines.traits_by_square(1, &lines_at) & empty).others();
        let pairs = node.lines.traits_by_square(2, &lines_at);

        let mut replies = [Replies { safe: [[0; 16]; 2] }; 16];
        // A word a gift, which sorts by effort: `effort << 8 | place in replies << 4 | piece`. Every index is below 16,
        // and `% 16` only spares the bounds check.
        let mut order = [u32::MAX; 16];
        let mut count = 0;
        for piece in gifts {
            let threats = standing_threats | pairs & V::splat(piece.traits());
            let (low, high) = (threats.low_nibbles(), threats.high_nibbles());
            let left = node.left.without(piece).0.to_le_bytes();
            let mut safe = [empty; 2];
            for half in 0..2 {
                let winning = having[half][0].load::<V>().pick(low) | having[half][1].load::<V>().pick(high);
                safe[half] = (empty & V::splat(left[half])).without(winning);
            }
            let playable = (safe[0] | safe[1]).nonzero_lanes();
            // The opponent must give a winning piece back, which is the best score that there is.
            if playable == 0 {
                return Ok(true);
            }
            replies[count % 16].safe = [safe[0].to_array(), safe[1].to_array()];
            let counts = safe[0].count_bits().plus(safe[1].count_bits());
            let effort = counts.sum() + EFFORT_PER_REPLY as u32 * playable.count_ones();
            order[count % 16] = effort << 8 | (count as u32) << 4 | piece.index() as u32;
            count += 1;
        }
        if target > best_without_forcing(node.empty.len()) {
            return Ok(false);
        }

        let lone_pieces = node.lines.traits_by_square(3, &lines_at);
        'gifts: for turn in 0..count {
            // One pass of a selection sort, since the first gift usually decides.
            for later in turn + 1..count {
                let (a, b) = (order[turn % 16], order[later % 16]);
                (order[turn % 16], order[later % 16]) = (a.min(b), a.max(b));
            }
            let piece = Piece::from_nibble(order[turn % 16].into());
            let safe = &replies[(order[turn % 16] >> 4) as usize % 16].safe;
            let counts = V::from_array(safe[0]).count_bits().plus(V::from_array(safe[1]).count_bits());
            let by_gifts = V::from_array(from_fn(|gifts| rank_by_gifts(gifts) as u8));
            let by_pairs = V::from_array(from_fn(|pairs| rank_by_pairs(pairs) as u8));
            let new_pairs = (lone_pieces & V::splat(piece.traits())).count_bits();
            // A byte a square. All ones is no reply, or one tried.
            let mut ranks = by_gifts.pick(counts).plus(by_pairs.pick(new_pairs)) | counts.is(0);
            loop {
                let best = ranks.least();
                // No reply refutes the gift.
                if best == u8::MAX {
                    return Ok(true);
                }
                let square = Square::from_nibble(ranks.is(best).nonzero_lanes().trailing_zeros().into());
                let gifts = PieceSet(u16::from_le_bytes([safe[0][square.index()], safe[1][square.index()]]));
                if self.reaches(&node.place(square, piece, geometry), gifts, 1 - target)? {
                    continue 'gifts;
                }
                ranks = ranks | V::from_array(from_fn(|lane| lane as u8)).is(square.index() as u8);
            }
        }
        Ok(false)
    }
}
