//! The single-threaded exact search: null-window tests on the reduced state.

use std::{array::from_fn, cell::RefCell, marker::PhantomData, sync::OnceLock};

use super::{
    endgame::Endgame,
    frame::{self, Frame},
    memo::Memo,
    node::{Geometry, Lanes, Node},
    score::{Score, settled_by_distance},
    vector::{Backend, Bytes, Task},
};
use crate::game::{Board, Piece, PieceSet, Rules, Square};

/// What the search looks up, for one set of rules.
struct Lookups<const N: usize> {
    geometry: Geometry<N>,
    endgame: Endgame<N>,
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
            endgame: Endgame::new(rules),
            having: from_fn(|half| from_fn(|nibble| having(half, nibble))),
        }
    }
}

thread_local! {
    static KERNEL: RefCell<Kernel> = RefCell::new(Kernel::new(Backend::chosen()));
}

/// [`Kernel::reaches`], on this thread's kernel.
pub(super) fn reaches(rules: Rules, board: Board, gifts: PieceSet, target: Score) -> bool {
    KERNEL.with_borrow_mut(|kernel| kernel.reaches(rules, board, gifts, target))
}

/// The nodes that this thread has expanded. The same questions in the same order give the same count on every backend.
pub(crate) fn nodes_on_this_thread() -> u64 {
    KERNEL.with_borrow(|kernel| kernel.nodes)
}

/// One thread's search, with its memos.
pub(super) struct Kernel {
    backend: Backend,
    classic: Option<Memo<1>>,
    squares: Option<Memo<2>>,
    pub nodes: u64,
}

impl Kernel {
    pub fn new(backend: Backend) -> Kernel {
        Kernel { backend, classic: None, squares: None, nodes: 0 }
    }

    /// Whether giving one of `gifts` scores `target` or more. The gifts are all safe, and there is at least one.
    pub fn reaches(&mut self, rules: Rules, board: Board, gifts: PieceSet, target: Score) -> bool {
        static CLASSIC: OnceLock<Lookups<1>> = OnceLock::new();
        static SQUARES: OnceLock<Lookups<2>> = OnceLock::new();
        let nodes = &mut self.nodes;
        match rules {
            Rules::Classic => {
                let (lookups, memo) =
                    (CLASSIC.get_or_init(|| Lookups::new(rules)), self.classic.get_or_insert_with(Memo::new));
                self.backend.run(Test { lookups, memo, nodes, board, gifts, target })
            }
            Rules::Squares => {
                let (lookups, memo) =
                    (SQUARES.get_or_init(|| Lookups::new(rules)), self.squares.get_or_insert_with(Memo::new));
                self.backend.run(Test { lookups, memo, nodes, board, gifts, target })
            }
        }
    }
}

struct Test<'a, const N: usize> {
    lookups: &'a Lookups<N>,
    memo: &'a mut Memo<N>,
    nodes: &'a mut u64,
    board: Board,
    gifts: PieceSet,
    target: Score,
}

impl<const N: usize> Task for Test<'_, N> {
    type Output = bool;

    fn run<V: Bytes>(self) -> bool {
        let Test { lookups, memo, nodes, board, gifts, target } = self;
        let mut search = Search::<V, N> { lookups, memo, nodes: 0, vector: PhantomData };
        let holds = V::outlined(
            #[inline(always)]
            || {
                let node = Node::new(board, &lookups.geometry);
                settled_by_distance(node.empty.len(), target).unwrap_or_else(|| search.search(&node, gifts, target))
            },
        );
        *nodes += search.nodes;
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
    memo: &'a mut Memo<N>,
    nodes: u64,
    vector: PhantomData<V>,
}

impl<V: Bytes, const N: usize> Search<'_, V, N> {
    /// Whether giving one of `gifts`, all of them safe, scores `target` or more. A root may be limited to some of its
    /// gifts, so this leaves the memo alone.
    fn search(&mut self, node: &Node<V, N>, gifts: PieceSet, target: Score) -> bool {
        V::outlined(
            #[inline(always)]
            || {
                if !(5..=frame::SIZE).contains(&node.empty.len()) {
                    return self.expand(node, gifts, target);
                }
                let (holds, nodes) = Frame::search(&self.lookups.geometry, &self.lookups.endgame, node, gifts, target);
                self.nodes += nodes;
                holds
            },
        )
    }

    /// Whether the giver scores `target` or more. `gifts` holds all the safe pieces, at least one.
    #[inline(always)]
    fn reaches(&mut self, mut node: Node<V, N>, gifts: PieceSet, target: Score) -> bool {
        if let Some(holds) = settled_by_distance(node.empty.len(), target) {
            return holds;
        }
        if !node.forget_hopeless_traits(&self.lookups.geometry) {
            return target <= 0;
        }
        let slot = self.memo.find(&node);
        if let Some(holds) = slot.bounds.reaches(target) {
            return holds;
        }
        let holds = self.search(&node, gifts, target);
        self.memo.record(slot, target, holds);
        holds
    }

    /// Whether giving one of `gifts`, all of them safe, scores `target` or more.
    #[inline(always)]
    fn expand(&mut self, node: &Node<V, N>, gifts: PieceSet, target: Score) -> bool {
        self.nodes += 1;
        let Lookups { geometry, having, .. } = self.lookups;
        let (empty, lines_at) = (V::lanes(node.empty.0), geometry.lines_at());
        let standing_threats = (node.traits_by_square(1, &lines_at) & empty).others();
        let pairs = node.traits_by_square(2, &lines_at);

        let mut replies = [Replies { safe: [[0; 16]; 2] }; 16];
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
            if playable == 0 {
                return true;
            }
            replies[count % 16].safe = [safe[0].to_array(), safe[1].to_array()];
            let counts = safe[0].count_bits().plus(safe[1].count_bits());
            order[count % 16] =
                (counts.sum() + 3 * playable.count_ones()) << 8 | (count as u32) << 4 | piece.index() as u32;
            count += 1;
        }
        if target > 0 && target > node.empty.len() as Score - 3 {
            return false;
        }

        // Gifts that leave the fewest replies go first, and so do replies that leave the fewest gifts.
        'gifts: for turn in 0..count {
            for later in turn + 1..count {
                let (a, b) = (order[turn % 16], order[later % 16]);
                (order[turn % 16], order[later % 16]) = (a.min(b), a.max(b));
            }
            let piece = Piece::from_nibble(order[turn % 16].into());
            let safe = &replies[(order[turn % 16] >> 4) as usize % 16].safe;
            let counts = V::from_array(safe[0]).count_bits().plus(V::from_array(safe[1]).count_bits());
            let times_16 = V::from_array(from_fn(|count| (count as u8).wrapping_sub(1) << 4));
            let mut ranks = times_16.pick(counts) | V::from_array(from_fn(|square| square as u8)) | counts.is(0);
            loop {
                let best = ranks.least();
                if best == u8::MAX {
                    return true;
                }
                let square = Square::from_nibble(best.into());
                let gifts = PieceSet(u16::from_le_bytes([safe[0][square.index()], safe[1][square.index()]]));
                if self.reaches(node.place(square, piece, geometry), gifts, 1 - target) {
                    continue 'gifts;
                }
                ranks = ranks | ranks.is(best);
            }
        }
        false
    }
}
