//! Whole units at a time.

mod sliced;

use rayon::prelude::*;

use super::{Backend, Solver, opening::Opening, solver::holder_value};
use crate::{
    game::{Board, Position},
    storage::FileError,
    symmetry::{Canonical, Layer, Unit},
    table::{Record, Row, Tables},
};

/// The fullest boards whose units gain from the shared memo, through the children that they have in common.
const BULK_MEMO_PLACED: usize = 7;

impl Solver {
    /// Whether solving a layer uses the shared memo.
    pub fn needs_memo(tables: &Tables, layer: Layer) -> bool {
        let below = layer.below();
        layer.placed() <= BULK_MEMO_PLACED && tables.units(below).len() < below.unit_count()
    }

    /// The records of some boards of a unit, on all threads.
    pub fn solve(&self, layer: Layer, unit: Unit, arrangements: &[u64]) -> Result<Vec<Record>, FileError> {
        if layer.row_length() == sliced::EMPTY {
            return Ok(sliced::solve(Backend::chosen(), layer.rules, unit, arrangements));
        }
        let opening = self.opening(layer.rules, Solver::needs_memo(self.tables(), layer), arrangements.len() == 1);
        let record =
            |&arrangement: &u64| Ok(Record { arrangement, row: self.row(&opening, layer, unit.board(arrangement))? });
        arrangements.par_iter().map(record).collect()
    }

    fn row(&self, opening: &Opening, layer: Layer, board: Board) -> Result<Row, FileError> {
        if layer.depth == 0 {
            let start = Position::start(layer.rules);
            let from_depth_1 = self.tables().row(layer.rules, board, &Canonical::of(board, layer.rules))?;
            let value = from_depth_1.map_or_else(|| self.search(&start), |row| Ok(row.best_gift(16)))?;
            return Ok(Row::default().with_value(0, value));
        }
        let mut hands = board.left().enumerate();
        hands.try_fold(Row::default(), |row, (index, hand)| {
            Ok(row.with_value(index, holder_value(opening, board, hand).map_err(crate::Error::of_table)?))
        })
    }
}
