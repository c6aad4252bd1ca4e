//! One thread of the Strangler: negamax with principal variation search and late move reductions.
//!
//! An estimate always favours the player who holds the piece, so scores from odd and even depths cannot be compared.
//! That is why a reduction takes off two turns, and the table only settles a node from a depth of the same parity.

use std::{
    collections::BinaryHeap,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{
    ordering::{Ordering, Ranked, Turn},
    score::Score,
    table::{Bound, Entry, Table},
    zobrist::{Hashes, Zobrist},
};
use crate::{
    game::{Board, Move, Piece, Position, Rules, Square, Threats},
    stop::{Stop, Stopped},
};

/// So many turns of a node are searched to the full depth before any is reduced.
const UNREDUCED: usize = 4;
const REDUCTION: u8 = 2;

/// How far a search may go.
#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    pub depth: u8,
    /// Whether late turns are searched less deeply. Without that, the scores are those of plain negamax.
    pub reduces: bool,
    pub nodes: u64,
    pub stop: &'a Stop,
}

/// A position whose piece in hand wins nowhere.
struct Node<'a> {
    board: Board,
    hand: Piece,
    threats: &'a Threats,
    hashes: &'a Hashes,
}

pub(super) struct Search<'a> {
    rules: Rules,
    zobrist: &'static Zobrist,
    table: &'a Table,
    budget: Budget<'a>,
    /// Set once another thread has finished.
    done: &'a AtomicBool,
    ordering: Ordering,
    nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(rules: Rules, table: &'a Table, budget: Budget<'a>, done: &'a AtomicBool) -> Self {
        let (zobrist, ordering) = (Zobrist::of(rules), Ordering::new());
        Search { rules, zobrist, table, budget, done, ordering, nodes: 0 }
    }

    /// Deepens a turn at a time, moving each better move to the front. Returns the last whole depth and its score.
    ///
    /// There is at least one move, and each has a safe gift.
    pub fn deepen(&mut self, position: &Position, moves: &mut [Move]) -> (u8, Score) {
        let mut reached = (0, Score::DRAW);
        for depth in 1..=self.budget.depth {
            match self.root(position, moves, depth) {
                Ok(score) => reached = (depth, score),
                Err(Stopped) => break,
            }
            if reached.1.is_decided() {
                break;
            }
        }
        reached
    }

    fn root(&mut self, position: &Position, moves: &mut [Move], depth: u8) -> Result<Score, Stopped> {
        let mut best = -Score::INFINITE;
        for index in 0..moves.len() {
            let score = self.score(position, moves[index], depth, best, index)?;
            if score > best {
                best = score;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(best)
    }

    /// The score of a move with a safe gift, which is the `index`th to be searched: exact if it is above `alpha`.
    pub fn score(
        &mut self,
        position: &Position,
        turn: Move,
        depth: u8,
        alpha: Score,
        index: usize,
    ) -> Result<Score, Stopped> {
        let (board, hand) = (position.after(turn).board(), turn.gift().expect("the move has a safe gift"));
        let (threats, hashes) = (&Threats::of(board, self.rules), &self.zobrist.hashes(board));
        self.child(&Node { board, hand, threats, hashes }, depth - 1, alpha, Score::INFINITE, index)
    }

    /// A child's score for its parent. Cheaper searches first try to show that it is no better than `alpha`.
    fn child(&mut self, node: &Node, depth: u8, alpha: Score, beta: Score, index: usize) -> Result<Score, Stopped> {
        if self.budget.reduces && index >= UNREDUCED && depth >= REDUCTION && !alpha.is_decided() {
            let score = -self.negamax(node, depth - REDUCTION, -alpha.next(), -alpha)?;
            if score <= alpha {
                return Ok(score);
            }
        }
        if index > 0 && depth > 0 && beta > alpha.next() {
            let score = -self.negamax(node, depth, -alpha.next(), -alpha)?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.negamax(node, depth, -beta, -alpha)?)
    }

    /// Exact between `alpha` and `beta`, and otherwise a bound.
    fn negamax(&mut self, node: &Node, depth: u8, alpha: Score, beta: Score) -> Result<Score, Stopped> {
        self.nodes += 1;
        let empty = node.board.empty().len();
        if empty == 1 {
            return Ok(Score::DRAW);
        }
        if depth == 0 {
            return Ok(Score::estimate(node.board, node.threats, node.hand, self.rules));
        }
        if self.nodes > self.budget.nodes || self.done.load(Relaxed) {
            return Err(Stopped);
        }
        self.budget.stop.check()?;

        let key = self.zobrist.key(node.hashes, node.hand);
        let entry = self.table.find(key);
        if let Some(entry) = entry.filter(|entry| settles(entry, depth, alpha, beta)) {
            return Ok(entry.score);
        }
        let mut children = Children::default();
        let table_turn = entry.map(|entry| entry.turn);
        let mut turns = self.turns(node, depth, table_turn, &mut children);
        let mut best: Option<(Score, Turn)> = None;
        for (index, turn) in std::iter::from_fn(|| turns.pop()).map(Ranked::turn).enumerate() {
            let (board, threats) = self.placed(node, turn.square, &mut children);
            // A leaf is never looked up, so it needs no hashes of its own.
            let hashes = if depth > 1 { &self.zobrist.with(node.hashes, turn.square, node.hand) } else { node.hashes };
            let floor = best.map_or(alpha, |(score, _)| score.max(alpha));
            let score = self.child(&Node { board, hand: turn.gift, threats, hashes }, depth - 1, floor, beta, index)?;
            if best.is_none_or(|(best, _)| score > best) {
                best = Some((score, turn));
            }
            if score >= beta {
                self.ordering.reward(node.board.placed(), turn, depth);
                break;
            }
        }
        let Some((score, turn)) = best else {
            return Ok(-Score::win(empty - 1));
        };
        let bound = match score {
            _ if score >= beta => Bound::AtLeast,
            _ if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        self.table.store(key, Entry { score, bound, depth, turn });
        Ok(score)
    }

    /// The turns with a safe gift. A heap, because a cut-off usually leaves most of them unsorted.
    fn turns(&self, node: &Node, depth: u8, table_turn: Option<Turn>, children: &mut Children) -> BinaryHeap<Ranked> {
        let (placed, empty) = (node.board.placed(), node.board.empty());
        // Just above the leaves, a gift's safety costs as much as searching it.
        let by_safety = depth > 1;
        let mut turns = Vec::with_capacity(empty.len() * empty.len());
        for square in empty {
            for gift in node.threats.safe_gifts(square, node.hand) {
                let safety =
                    if by_safety { self.placed(node, square, children).1.safe_squares(gift).count() } else { 0 };
                turns.push(self.ordering.rank(placed, Turn { square, gift }, table_turn, safety));
            }
        }
        turns.into()
    }

    #[inline]
    fn placed<'c>(&self, node: &Node, square: Square, children: &'c mut Children) -> (Board, &'c Threats) {
        let board = node.board.with(square, node.hand);
        (board, children[square.index()].get_or_insert_with(|| Threats::of(board, self.rules)))
    }
}

/// By square: the threats once a node's piece is there, which all its gifts share.
type Children = [Option<Threats>; 16];

fn settles(entry: &Entry, depth: u8, alpha: Score, beta: Score) -> bool {
    entry.depth >= depth
        && entry.depth % 2 == depth % 2
        && match entry.bound {
            Bound::AtLeast => entry.score >= beta,
            Bound::AtMost => entry.score <= alpha,
            Bound::Exact => true,
        }
}
