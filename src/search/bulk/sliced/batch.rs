//! One batch: a pass down the tree finds the states that any board can reach, and a pass up scores them.
//!
//! With `e` squares empty a giver has `e + 1` possible scores. They are kept as `e` *planes*: the `k`-th, from 0, has
//! the boards whose score is better than the `k`-th worst. So the first has those with a safe gift.

use std::{array::from_fn, cell::RefCell};

use super::{
    EMPTY, LANES,
    lines::{OpenLine, SUBSETS, UnitLines, View},
    tree::{LEVELS, State, levels, members},
};
use crate::{
    search::vector::{Block, Bytes, Task, Words},
    table::Row,
};

/// A row's entry, by how many planes the holder's best placement is in: L2, L4, L6, D, W7, W5, W3.
const ENTRIES: [u8; EMPTY] = [2, 4, 6, 0, 7, 5, 3];
const UNREACHED: u16 = u16::MAX;

/// What is known of one level's states. Only those that are reached get a slot, which keeps them in the cache.
#[derive(Default)]
struct Reached {
    slots: Vec<u16>,
    count: usize,
    /// By slot: the boards that get here without an earlier win.
    boards: Vec<Block>,
    /// By slot and piece: those of them for which the piece is safe.
    safe: Vec<Block>,
    planes: Vec<Block>,
}

#[derive(Default)]
struct Scratch {
    /// By line and set of pieces: the boards on which those pieces complete it.
    completes: Vec<[Block; SUBSETS]>,
    levels: [Reached; LEVELS + 1],
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

pub(super) struct Batch<'a> {
    pub lines: &'a UnitLines,
    /// At most [`LANES`].
    pub arrangements: &'a [u64],
}

impl Task for Batch<'_> {
    type Output = Vec<Row>;

    fn run<V: Bytes>(self) -> Vec<Row> {
        SCRATCH.with_borrow_mut(|Scratch { completes, levels: reached }| {
            V::outlined(
                #[inline(always)]
                || {
                    self.slice::<V>(completes);
                    let pass = Pass { lines: self.lines, completes };
                    let [root, one, two, three, four] = reached;
                    root.start(0);
                    root.reach::<V::Words>(0, V::Words::load(&first_lanes(self.arrangements.len())), true);
                    pass.descend::<V::Words, 7>(root, one);
                    pass.descend::<V::Words, 6>(one, two);
                    pass.descend::<V::Words, 5>(two, three);
                    pass.descend::<V::Words, 4>(three, four);
                    pass.score_last_three::<V::Words>(four);
                    ascend::<V::Words, 4>(three, four);
                    ascend::<V::Words, 5>(two, three);
                    ascend::<V::Words, 6>(one, two);
                    self.rows::<V::Words>(root, one)
                },
            )
        })
    }
}

fn first_lanes(count: usize) -> Block {
    Block(from_fn(|word| u32::MAX.unbounded_shr(32 - count.saturating_sub(32 * word).min(32) as u32)))
}

impl Batch<'_> {
    /// Turns the boards on their side.
    #[inline(always)]
    fn slice<V: Bytes>(&self, completes: &mut Vec<[Block; SUBSETS]>) {
        completes.resize(self.lines.lines.len(), [Block::default(); SUBSETS]);
        for (line, completes) in self.lines.lines.iter().zip(completes) {
            let shared: [u8; LANES] = line.shared_by_board(self.arrangements);
            let mut by_trait = [Block::default(); 8];
            for (index, sixteen) in shared.as_chunks().0.iter().enumerate() {
                for (bit, boards) in by_trait.iter_mut().enumerate() {
                    let having = (V::from_array(*sixteen) & V::splat(1 << bit)).nonzero_lanes();
                    boards.0[index / 2] |= u32::from(having) << (index % 2 * 16);
                }
            }
            for set in (0..SUBSETS).filter(|set| set.count_ones() == line.gaps.count_ones()) {
                let mut boards = V::Words::splat(0);
                for bit in members(self.lines.common_traits[set]) {
                    boards = boards | V::Words::load(&by_trait[bit]);
                }
                completes[set] = boards.store();
            }
        }
    }

    #[inline(always)]
    fn rows<W: Words>(&self, root: &Reached, one: &Reached) -> Vec<Row> {
        let mut rows = vec![Row::default(); self.arrangements.len()];
        for (piece, children) in levels()[0].children.chunks(EMPTY).enumerate() {
            let safe = root.safe[piece];
            let mut best = [Block::default(); EMPTY - 1];
            if W::load(&safe).is_any() {
                let planes = best_placement::<W, EMPTY>(one, children);
                for (best, plane) in best.iter_mut().zip(planes) {
                    *best = plane.store();
                }
            }
            for (lane, row) in rows.iter_mut().enumerate() {
                let bit = |block: &Block| block.0[lane / 32 % 16] >> (lane % 32) & 1;
                let entry = if bit(&safe) == 0 {
                    Row::IMMEDIATE_WIN
                } else {
                    ENTRIES[best.iter().map(bit).sum::<u32>() as usize]
                };
                *row = row.with_entry(piece, entry);
            }
        }
        rows
    }
}

impl Reached {
    fn start(&mut self, level: usize) {
        let (states, empty) = (levels()[level].states.len(), EMPTY - level);
        self.slots.clear();
        self.slots.resize(states, UNREACHED);
        self.count = 0;
        self.planes.resize(states * empty, Block::default());
        if level < LEVELS {
            self.boards.resize(states, Block::default());
            self.safe.resize(states * empty, Block::default());
        }
    }

    /// The last level needs only to know that a state is reached, not by which boards.
    #[inline(always)]
    fn reach<W: Words>(&mut self, state: usize, boards: W, keeps_boards: bool) {
        let is_new = self.slots[state] == UNREACHED;
        let slot = self.count.min(self.slots[state].into());
        self.slots[state] = slot as u16;
        self.count += usize::from(is_new);
        if keeps_boards {
            let before = W::load(&self.boards[slot]) & W::splat(u32::from(is_new).wrapping_sub(1));
            self.boards[slot] = (before | boards).store();
        }
    }
}

/// Each reached state, with its slot.
#[inline(always)]
fn reached_states(slots: &[u16]) -> impl Iterator<Item = (usize, usize)> {
    slots.iter().enumerate().filter(|&(_, &slot)| slot != UNREACHED).map(|(state, &slot)| (state, slot.into()))
}

struct Pass<'a> {
    lines: &'a UnitLines,
    completes: &'a [[Block; SUBSETS]],
}

impl Pass<'_> {
    #[inline(always)]
    fn view(&self, state: State) -> &View {
        &self.lines.views[usize::from(state.free_squares) % SUBSETS]
    }

    /// For each set of more pieces: the boards on which it completes any of the lines.
    #[inline(always)]
    fn completed<W: Words, const N: usize>(&self, state: State, lines: &[OpenLine], more: [usize; N]) -> [W; N] {
        let mut boards = [W::splat(0); N];
        for line in lines {
            let (completes, placed) = (&self.completes[line.index], state.pieces_on(line.gap_bytes));
            for nth in 0..N {
                boards[nth] = boards[nth] | W::load(&completes[(placed | more[nth]) % SUBSETS]);
            }
        }
        boards
    }

    /// From the states with `E` squares empty to the next level.
    #[inline(always)]
    fn descend<W: Words, const E: usize>(&self, here: &mut Reached, below: &mut Reached) {
        let level = &levels()[EMPTY - E];
        below.start(EMPTY - E + 1);
        for (index, slot) in reached_states(&here.slots) {
            let state = level.states[index];
            let winning = self.completed::<W, E>(state, &self.view(state).one_gap, piece_bits(state));
            for (nth, children) in level.children[index * E * E..][..E * E].chunks(E).enumerate() {
                let safe = W::load(&here.boards[slot]).without(winning[nth]);
                here.safe[slot * E + nth] = safe.store();
                if safe.is_any() {
                    for &child in children {
                        below.reach(child.into(), safe, E > 4);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn score_last_three<W: Words>(&self, last: &mut Reached) {
        let states = &levels()[LEVELS].states;
        for (index, slot) in reached_states(&last.slots) {
            let state = states[index];
            let (lines, one, all) = (&self.view(state).by_gaps, piece_bits::<3>(state), usize::from(state.free_pieces));
            let two = [all ^ one[0], all ^ one[1], all ^ one[2]];
            let alone = [
                self.completed(state, &lines[1], one),
                self.completed(state, &lines[2], one),
                self.completed(state, &lines[4], one),
            ];
            let rest = [
                self.completed(state, &lines[6], two),
                self.completed(state, &lines[5], two),
                self.completed(state, &lines[3], two),
            ];
            let planes = last_three::<W>(alone, rest, self.completed(state, &lines[7], [all])[0]);
            last.planes[slot * 3..][..3].copy_from_slice(&[planes[0].store(), planes[1].store(), planes[2].store()]);
        }
    }
}

#[inline(always)]
fn piece_bits<const N: usize>(state: State) -> [usize; N] {
    let (mut bits, mut left) = ([0; N], usize::from(state.free_pieces));
    for bit in &mut bits {
        *bit = left & left.wrapping_neg();
        left ^= *bit;
    }
    bits
}

/// The planes of three empty squares. By square and piece: `alone` is where that placement completes a line by itself,
/// and `rest` where the other two pieces complete one on the other two squares. `whole` needs all three.
#[inline(always)]
fn last_three<W: Words>(alone: [[W; 3]; 3], rest: [[W; 3]; 3], whole: W) -> [W; 3] {
    // Whether the full board is won, with the first piece on square `i` and the others after it, or before it.
    let (mut forwards, mut backwards) = ([whole; 3], [whole; 3]);
    for square in 0..3 {
        for piece in 0..3 {
            let (either, i, j) =
                (alone[square][piece] | rest[square][piece], (square + 3 - piece) % 3, (square + piece) % 3);
            (forwards[i], backwards[j]) = (forwards[i] | either, backwards[j] | either);
        }
    }
    let (mut no_gift, mut loses, mut wins) = (W::splat(u32::MAX), W::splat(u32::MAX), W::splat(0));
    for piece in 0..3 {
        let (a, b) = ((piece + 1) % 3, (piece + 2) % 3);
        let at_once = alone[0][piece] | alone[1][piece] | alone[2][piece];
        let (mut always_trapped, mut beaten) = (W::splat(u32::MAX), at_once);
        for square in 0..3 {
            let (y, z) = ((square + 1) % 3, (square + 2) % 3);
            let a_wins = (alone[y][a] | alone[z][a]) | (rest[y][b] | rest[z][b]);
            let b_wins = (alone[y][b] | alone[z][b]) | (rest[y][a] | rest[z][a]);
            let trapped = a_wins & b_wins;
            always_trapped = always_trapped & trapped;
            beaten = beaten | (forwards[(square + 3 - piece) % 3] & backwards[(square + piece) % 3]).without(trapped);
        }
        (no_gift, loses, wins) = (no_gift & at_once, loses & beaten, wins | always_trapped.without(at_once));
    }
    [W::splat(u32::MAX).without(no_gift), W::splat(u32::MAX).without(loses), wins]
}

/// The planes of the best of a piece's `E` placements, for the one who places it. The last is spare.
#[inline(always)]
fn best_placement<W: Words, const E: usize>(below: &Reached, children: &[u16]) -> [W; E] {
    let mut best = [W::splat(0); E];
    for &child in children {
        let planes = &below.planes[usize::from(below.slots[usize::from(child)]) * (E - 1)..][..E - 1];
        for (best, plane) in best.iter_mut().zip(planes) {
            *best = *best | W::load(plane);
        }
    }
    best
}

/// Scores the states with `E` squares empty. The giver's order of scores is the opponent's, reversed.
#[inline(always)]
fn ascend<W: Words, const E: usize>(here: &mut Reached, below: &Reached) {
    let level = &levels()[EMPTY - E];
    for (index, slot) in reached_states(&here.slots) {
        let mut planes = [W::splat(0); E];
        for (nth, children) in level.children[index * E * E..][..E * E].chunks(E).enumerate() {
            let safe = W::load(&here.safe[slot * E + nth]);
            if safe.is_any() {
                let opponent = best_placement::<W, E>(below, children);
                for k in 0..E {
                    planes[k] = planes[k] | safe.without(opponent[E - 1 - k]);
                }
            }
        }
        for (stored, plane) in here.planes[slot * E..][..E].iter_mut().zip(planes) {
            *stored = plane.store();
        }
    }
}
