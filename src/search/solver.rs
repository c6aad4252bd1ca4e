use std::sync::OnceLock;

use rayon::prelude::*;

use super::{
    opening::Opening,
    opening_memo::OpeningMemo,
    score::{pin_down, to_value},
    sliced,
    vector::Backend,
};
use crate::{
    game::{Board, Piece, PieceSet, Position, Rules, Value},
    storage::FileError,
    symmetry::{Canonical, Layer, Unit},
    table::{Record, Row, Tables},
};

/// The fullest lone position whose search gains from the shared memo.
const LONE_MEMO_PLACED: usize = 5;
/// The same for whole units, whose boards have children in common.
const BULK_MEMO_PLACED: usize = 7;

/// Exact values by search, cut off wherever a table covers a child. Any number of threads may share it.
pub(crate) struct Solver {
    tables: Tables,
    memo_bytes: usize,
    memos: [OnceLock<Option<OpeningMemo>>; Rules::ALL.len()],
}

impl Solver {
    /// The memo is only taken once a search starts near the root.
    pub fn new(tables: Tables, memo_bytes: usize) -> Solver {
        Solver { tables, memo_bytes, memos: Default::default() }
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    #[cfg(feature = "pipeline")]
    pub fn tables_mut(&mut self) -> &mut Tables {
        &mut self.tables
    }

    /// Whether solving a layer uses the shared memo.
    pub fn needs_memo(tables: &Tables, layer: Layer) -> bool {
        let below = layer.below();
        layer.placed() <= BULK_MEMO_PLACED && tables.units(below).len() < below.unit_count()
    }

    fn opening(&self, rules: Rules, with_memo: bool, parallel: bool) -> Opening<'_> {
        let memo = with_memo.then(|| self.memos[rules as usize].get_or_init(|| OpeningMemo::new(self.memo_bytes)));
        Opening { rules, tables: &self.tables, memo: memo.and_then(Option::as_ref), parallel }
    }

    /// The value of an ongoing position. It does not look the position itself up.
    pub fn search(&self, position: &Position) -> Result<Value, FileError> {
        let opening = self.opening(position.rules(), position.board().placed() <= LONE_MEMO_PLACED, true);
        match position.hand() {
            Some(hand) => holder_value(&opening, position.board(), hand),
            None => giver_value(&opening, position.board(), PieceSet::ALL),
        }
    }

    /// The records of some boards of a unit, on all threads.
    pub fn solve(&self, layer: Layer, unit: Unit, arrangements: &[u64]) -> Result<Vec<Record>, FileError> {
        if layer.row_length() == sliced::EMPTY {
            return Ok(sliced::solve(Backend::chosen(), layer.rules, unit, arrangements));
        }
        let opening = self.opening(layer.rules, Solver::needs_memo(&self.tables, layer), arrangements.len() == 1);
        let record =
            |&arrangement: &u64| Ok(Record { arrangement, row: self.row(&opening, layer, unit.board(arrangement))? });
        arrangements.par_iter().map(record).collect()
    }

    fn row(&self, opening: &Opening, layer: Layer, board: Board) -> Result<Row, FileError> {
        if layer.depth == 0 {
            let start = Position::start(layer.rules);
            let from_depth_1 = self.tables.row(layer.rules, board, &Canonical::of(board, layer.rules))?;
            let value = from_depth_1.map_or_else(|| self.search(&start), |row| Ok(row.best_gift(16)))?;
            return Ok(Row::default().with_value(0, value));
        }
        let mut hands = board.left().enumerate();
        hands.try_fold(Row::default(), |row, (index, hand)| {
            Ok(row.with_value(index, holder_value(opening, board, hand)?))
        })
    }
}

fn holder_value(opening: &Opening, board: Board, hand: Piece) -> Result<Value, FileError> {
    if opening.tables.has_boards(opening.rules, board.placed() + 1)
        && !board.winning_pieces(opening.rules).contains(hand)
        && let Some(value) = best_placement_in_tables(opening, board, hand)?
    {
        return Ok(value);
    }
    giver_value(opening, board, PieceSet::only(hand)).map(Value::flipped)
}

/// One probe a square, where the tables cover them all. The piece must win nowhere.
fn best_placement_in_tables(opening: &Opening, board: Board, hand: Piece) -> Result<Option<Value>, FileError> {
    let mut best = None;
    for square in board.empty() {
        let Some(value) = opening.tables.probe(&Position::trusted(board.with(square, hand), None, opening.rules))?
        else {
            return Ok(None);
        };
        best = best.max(Some(value.before_placing()));
    }
    Ok(best)
}

/// The value for a giver who is limited to `choices`.
fn giver_value(opening: &Opening, board: Board, choices: PieceSet) -> Result<Value, FileError> {
    let (gifts, empty) = (board.safe_pieces(opening.rules) & choices, board.empty().len());
    if gifts.is_empty() {
        return Ok(Value::Loss(1));
    }
    Ok(to_value(pin_down(empty, |target| opening.reaches(board, gifts, target))?, empty))
}
