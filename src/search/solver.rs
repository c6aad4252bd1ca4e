//! From a position and its value to the questions that the search answers.

use std::sync::OnceLock;

use super::{
    opening::{Opening, PARALLEL_PLACED},
    opening_memo::OpeningMemo,
    score::{pin_down, to_value},
};
use crate::{
    error::Error,
    game::{Board, Piece, PieceSet, Position, Rules, Status, Value},
    stop::Stop,
    storage::FileError,
    table::Tables,
};

/// The fullest lone position whose search gains from the shared memo.
const LONE_MEMO_PLACED: usize = 5;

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

    pub(super) fn opening(&self, rules: Rules, with_memo: bool, parallel: bool) -> Opening<'_> {
        let memo = with_memo.then(|| self.memos[rules as usize].get_or_init(|| OpeningMemo::new(self.memo_bytes)));
        Opening { rules, tables: &self.tables, memo: memo.and_then(Option::as_ref), parallel, stop: &Stop::NEVER }
    }

    /// The value of an ongoing position. It does not look the position itself up.
    pub fn search(&self, position: &Position) -> Result<Value, FileError> {
        self.search_until(position, &Stop::NEVER).map_err(Error::of_table)
    }

    /// Whether a search of this position may spread over the current pool.
    pub fn may_use_threads(position: &Position) -> bool {
        position.placed() <= PARALLEL_PLACED
    }

    /// [`Solver::search`], unless it is stopped.
    pub fn search_until(&self, position: &Position, stop: &Stop) -> Result<Value, Error> {
        debug_assert_eq!(position.status(), Status::Ongoing);
        let opening = Opening { stop, ..self.opening(position.rules(), position.placed() <= LONE_MEMO_PLACED, true) };
        match position.hand() {
            Some(hand) => holder_value(&opening, position.board(), hand),
            None => giver_value(&opening, position.board(), PieceSet::ALL),
        }
    }
}

/// To hold a piece is to be the opponent of a giver who has no other choice.
pub(super) fn holder_value(opening: &Opening, board: Board, hand: Piece) -> Result<Value, Error> {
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
fn giver_value(opening: &Opening, board: Board, choices: PieceSet) -> Result<Value, Error> {
    let (gifts, empty) = (board.safe_pieces(opening.rules) & choices, board.empty().len());
    if gifts.is_empty() {
        return Ok(Value::Loss(1));
    }
    Ok(to_value(pin_down(empty, |target| opening.reaches_by_lookups(board, gifts, target))?, empty))
}
