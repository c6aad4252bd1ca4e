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
mod tree;

use std::{any::Any, cell::RefCell};

use rayon::prelude::*;

use self::{
    batch::Batches,
    completions::MOST_LANES,
    grouping::{Grouped, Grouping, Member},
    lines::UnitLines,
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
        let mut traits_left = [0; 16];
        traits_left[..EMPTY].copy_from_slice(&self.lines.traits_left);
        let mut rows = Vec::with_capacity(self.members.len());
        for members in self.members.chunks(V::Bits::LANES) {
            let (mut arrangements, mut numberings) = ([0; MOST_LANES], [0; MOST_LANES]);
            for (lane, member) in members.iter().enumerate() {
                (arrangements[lane], numberings[lane]) =
                    (self.arrangements[member.index()], self.numberings[member.index()]);
            }
            let place = |numbering: u32, nth: usize| numbering >> (4 * nth) & 7;
            let mut traits = [[0; MOST_LANES]; EMPTY];
            for (nth, traits) in traits.iter_mut().enumerate() {
                for (traits, numberings) in
                    traits[..V::Bits::LANES].as_chunks_mut().0.iter_mut().zip(numberings.as_chunks().0)
                {
                    let places = V::from_array(numberings.map(|numbering| place(numbering, nth) as u8));
                    *traits = V::from_array(traits_left).pick(places).to_array();
                }
            }
            let entries = batches.solve(self.lines, &arrangements[..members.len()], &traits);
            let row = |lane: usize| {
                (0..EMPTY).fold(0, |row, nth| row | u32::from(entries[nth][lane]) << (4 * place(numberings[lane], nth)))
            };
            rows.extend((0..members.len()).map(row));
        }
        rows
    }
}
