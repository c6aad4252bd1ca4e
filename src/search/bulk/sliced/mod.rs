//! Whole units of depth 10, 512 boards at a time.
//!
//! A unit's boards have the same seven empty squares and the same seven pieces left, so they have the same game tree,
//! and differ only in which placements complete a line. Each board takes one bit of a [`Block`](crate::search::vector::Block),
//! and one pass over the tree, with its transpositions merged, solves them all.

mod batch;
mod lines;
mod tree;

use rayon::prelude::*;

use self::{batch::Batch, lines::UnitLines};
use crate::search::Backend;
use crate::{
    game::Rules,
    symmetry::Unit,
    table::{Record, Row},
};

/// The empty squares of every board, and its pieces left.
pub(super) const EMPTY: usize = 7;
const LANES: usize = 512;
/// A board's place in its unit fits in this many bits: there are at most 9!.
const INDEX_BITS: u32 = 19;

pub(super) fn solve(backend: Backend, rules: Rules, unit: Unit, arrangements: &[u64]) -> Vec<Record> {
    let lines = UnitLines::new(rules, unit);
    let all_win_at_once = (0..EMPTY).fold(Row::default(), |row, index| row.with_entry(index, Row::IMMEDIATE_WIN));
    let mut records: Vec<Record> =
        arrangements.iter().map(|&arrangement| Record { arrangement, row: all_win_at_once }).collect();

    // A branch is skipped only when no board of the batch can take it, so boards with the same threats go together.
    let ranked = |(&arrangement, index): (&u64, u64)| Some(lines.threats(arrangement)? << INDEX_BITS | index);
    let mut order: Vec<u64> = arrangements.iter().zip(0..).filter_map(ranked).collect();
    order.sort_unstable();
    let index_of = |ranked: &u64| (ranked & ((1 << INDEX_BITS) - 1)) as usize;

    let solve_batch = |members: &[u64]| {
        let boards: Vec<u64> = members.iter().map(|ranked| arrangements[index_of(ranked)]).collect();
        backend.run(Batch { lines: &lines, arrangements: &boards })
    };
    let rows: Vec<Vec<Row>> = order.par_chunks(LANES).map(solve_batch).collect();
    for (ranked, row) in order.iter().zip(rows.into_iter().flatten()) {
        records[index_of(ranked)].row = row;
    }
    records
}
