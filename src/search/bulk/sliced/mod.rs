//! Whole units of depth 10, hundreds of boards at a time.
//!
//! A unit's boards have the same seven empty squares and seven pieces left, so they have the same game tree, and differ
//! only in which placements complete a line. Each board takes one bit of a vector register, and one pass over the tree,
//! with its transpositions merged, solves them all.

mod batch;
mod completions;
mod grouping;
mod last_three;
mod lines;
mod planes;
mod reached;
mod tree;

use std::{any::Any, cell::RefCell};

use rayon::prelude::*;

use self::{
    batch::Batches,
    grouping::{Grouped, Grouping, Member},
    lines::UnitLines,
    planes::{MOST_LANES, arrangement_planes, to_planes, to_words, traits},
    tree::members,
};
use crate::{
    game::Rules,
    symmetry::Unit,
    table::{Record, Row},
    vector::{Backend, Bits, Bytes, Task},
};

/// The empty squares of every board, and its pieces left.
pub(super) const EMPTY: usize = 7;
/// A few milliseconds of work, which an idle thread can take over.
const BOARDS_PER_TASK: usize = 8 * MOST_LANES;

/// Idle threads may join in if it `is_shared`.
pub(super) fn solve(backend: Backend, rules: Rules, unit: Unit, arrangements: &[u64], is_shared: bool) -> Vec<Record> {
    let lines = UnitLines::new(rules, unit);
    let Grouped { members, numberings } = backend.run(Grouping { lines: &lines, arrangements });
    let solve = |members| backend.run(Solve { lines: &lines, arrangements, numberings: &numberings, members });
    let rows: Vec<Vec<u32>> = if is_shared {
        members.par_chunks(BOARDS_PER_TASK).with_max_len(1).map(solve).collect()
    } else {
        vec![solve(&members)]
    };
    let all_win_at_once = (0..EMPTY).fold(Row::default(), |row, index| row.with_entry(index, Row::IMMEDIATE_WIN));
    let mut by_board = numberings;
    by_board.fill(all_win_at_once.0 as u32);
    for (member, row) in members.into_iter().zip(rows.into_iter().flatten()) {
        by_board[member.index()] = row;
    }
    arrangements.iter().zip(by_board).map(|(&arrangement, row)| Record { arrangement, row: Row(row.into()) }).collect()
}

thread_local! {
    /// The thread's [`Batches`], whose type depends on the instruction set.
    static BATCHES: RefCell<Box<dyn Any>> = RefCell::new(Box::new(()));
}

/// Frees the megabytes that this thread keeps from one unit to the next.
pub(super) fn free_batches() {
    BATCHES.set(Box::new(()));
}

#[cfg(test)]
pub(super) fn has_batches() -> bool {
    BATCHES.with_borrow(|batches| !batches.is::<()>())
}

struct Solve<'a> {
    lines: &'a UnitLines,
    arrangements: &'a [u64],
    numberings: &'a [u32],
    members: &'a [Member],
}

impl Task for Solve<'_> {
    /// The members' rows.
    type Output = Vec<u32>;

    fn run<V: Bytes>(self) -> Vec<u32> {
        BATCHES.with_borrow_mut(|batches| {
            if !batches.is::<Batches<V>>() {
                *batches = Box::new(Batches::<V>::new());
            }
            let batches: &mut Batches<V> = batches.downcast_mut().expect("it was just made");
            V::outlined(
                #[inline(always)]
                || self.solve(batches),
            )
        })
    }
}

impl Solve<'_> {
    #[inline(always)]
    fn solve<V: Bytes>(&self, batches: &mut Batches<V>) -> Vec<u32> {
        let mut rows = Vec::with_capacity(self.members.len());
        for batch in self.members.chunks(V::Bits::LANES) {
            let mut arrangements = [0; MOST_LANES];
            for (arrangement, member) in arrangements.iter_mut().zip(batch) {
                *arrangement = self.arrangements[member.index()];
            }
            let placed = arrangement_planes(&arrangements[..batch.len()]);
            let left = to_planes(batch, |member| self.numberings[member.index()]);
            let entries = batches.solve(self.lines, placed.as_flattened(), &left);
            // Back from each board's own order of the pieces to the ascending one.
            let mut row = [[V::Bits::none(); 4]; EMPTY];
            for (nth, entry) in entries.iter().enumerate() {
                let traits = traits(&left, nth);
                for (ascending, piece) in row.iter_mut().zip(self.lines.left) {
                    let mut boards = V::Bits::all();
                    for bit in members(piece.traits()) {
                        boards = boards & traits[bit];
                    }
                    for (plane, &own) in ascending.iter_mut().zip(entry) {
                        *plane = *plane | own & boards;
                    }
                }
            }
            rows.extend(&to_words(row.as_flattened())[..batch.len()]);
        }
        rows
    }
}
