//! Whole units at a time: depth 10 in bit slices, and the others from the depth below, or by search where it is missing.

mod derived;
mod ranks;
mod sliced;

use rayon::prelude::*;

use super::{Solver, opening::Opening, solver::holder_value};
use crate::{
    game::{Board, Position},
    storage::FileError,
    symmetry::{Layer, Unit},
    table::{Merit, Record, Row, Tables},
    vector::Backend,
};

/// The fullest boards whose units gain from the shared memo, through the children that they have in common.
const BULK_MEMO_PLACED: usize = 7;

/// Some units that are quickest solved together.
#[derive(Clone, Copy)]
pub(crate) struct UnitTask<'a> {
    pub units: &'a [Unit],
    /// Whether the tables hold all their children.
    is_derived: bool,
    /// Whether idle threads may join in. That costs a little, so it is for the end of a job, when there are some.
    pub is_shared: bool,
}

impl Solver {
    /// Whether solving a layer uses the shared memo.
    pub fn needs_memo(tables: &Tables, layer: Layer) -> bool {
        layer.placed() <= BULK_MEMO_PLACED && !tables.is_complete(layer.below())
    }

    /// Cuts some of a layer's units, which ascend, into tasks.
    pub fn tasks<'a>(&self, layer: Layer, mut units: &'a [Unit]) -> Vec<UnitTask<'a>> {
        let (below, tables, mut tasks) = (layer.below(), self.tables(), Vec::new());
        let is_complete = tables.is_complete(below);
        let is_derived = |unit: &Unit| {
            (1..Layer::MAX_DEPTH).contains(&layer.depth)
                && (is_complete || unit.children(layer.rules).all(|child| tables.holds(below, child)))
        };
        while let Some(first) = units.first() {
            // Units on the same squares have the same children.
            let derived = units.iter().take_while(|unit| unit.squares == first.squares && is_derived(unit)).count();
            let (taken, rest) = units.split_at(derived.max(1));
            tasks.push(UnitTask { units: taken, is_derived: derived > 0, is_shared: false });
            units = rest;
        }
        tasks.iter_mut().rev().take(2 * rayon::current_num_threads()).for_each(|task| task.is_shared = true);
        tasks
    }

    /// Solves a task, and hands each unit's records to `finish`, in order.
    pub fn solve_task<T>(
        &self,
        layer: Layer,
        task: UnitTask,
        mut finish: impl FnMut(Unit, Vec<Record>) -> T,
    ) -> Result<Vec<T>, FileError> {
        if task.is_derived {
            // In a build, the offers need the memory that depth 10 has left in use.
            sliced::free_batches();
            return derived::solve(self.tables(), layer, task.units, task.is_shared, finish);
        }
        let solved = |&unit: &Unit| {
            let records = self.search_boards(layer, unit, &unit.arrangements(layer.rules), task.is_shared)?;
            Ok(finish(unit, records))
        };
        task.units.iter().map(solved).collect()
    }

    /// The records of some boards of a unit, on all threads, by search. It probes the tables that there are.
    pub fn solve(&self, layer: Layer, unit: Unit, arrangements: &[u64]) -> Result<Vec<Record>, FileError> {
        self.search_boards(layer, unit, arrangements, true)
    }

    fn search_boards(
        &self,
        layer: Layer,
        unit: Unit,
        boards: &[u64],
        is_shared: bool,
    ) -> Result<Vec<Record>, FileError> {
        if layer.row_length() == sliced::EMPTY {
            return Ok(sliced::solve(Backend::chosen(), layer.rules, unit, boards, is_shared));
        }
        let opening = self.opening(layer.rules, Solver::needs_memo(self.tables(), layer), boards.len() == 1);
        let record =
            |&arrangement: &u64| Ok(Record { arrangement, row: self.row(&opening, layer, unit.board(arrangement))? });
        if is_shared { boards.par_iter().map(record).collect() } else { boards.iter().map(record).collect() }
    }

    fn row(&self, opening: &Opening, layer: Layer, board: Board) -> Result<Row, FileError> {
        if layer.depth == 0 {
            let depth_1 = self.tables().scanner().records(layer.below(), Unit::default())?.unwrap_or_default();
            let gifts =
                depth_1.iter().flat_map(|record| (0..16).map(|piece| Merit::of_giving(record.row.entry(piece))));
            let value =
                gifts.max().map_or_else(|| self.search(&Position::start(layer.rules)), |best| Ok(best.value()))?;
            return Ok(Row::default().with_value(0, value));
        }
        let mut hands = board.left().enumerate();
        hands.try_fold(Row::default(), |row, (index, hand)| {
            Ok(row.with_value(index, holder_value(opening, board, hand).map_err(crate::Error::of_table)?))
        })
    }
}

#[cfg(test)]
mod tests;
