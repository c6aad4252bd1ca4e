//! The value of every move, and the best line.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::Engine;
use crate::{
    game::{Move, Position, Value},
    storage::FileError,
};

/// On a fuller board, all the moves take less time than waking another thread.
const PARALLEL_PLACED: usize = 8;

/// A legal move and its value for the mover, counted from before the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub turn: Move,
    /// Its value.
    pub value: Value,
}

/// All that there is to know about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The value for the player to act.
    pub value: Value,
    /// Every legal whole turn, best first; then by square, then by piece.
    pub moves: Vec<MoveValue>,
    /// Best play to the end of the game, starting with the first of `moves`.
    pub line: Vec<Move>,
}

impl Engine {
    /// Every legal whole turn with its value, best first; then by square, then by piece.
    ///
    /// ```
    /// use quartobase::{Engine, Value};
    ///
    /// let moves = Engine::new().moves(&".8.e/73../.59./b4.1:a".parse()?)?;
    /// assert_eq!(moves[0].value, Value::Win(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a table that the position needs is corrupt.
    pub fn moves(&self, position: &Position) -> Result<Vec<MoveValue>, FileError> {
        let valued = |turn| Ok(MoveValue { turn, value: self.move_value(position, turn)? });
        let mut moves: Vec<MoveValue> = if position.board().placed() <= PARALLEL_PLACED {
            position.moves().into_par_iter().with_max_len(2).map(valued).collect::<Result<_, FileError>>()?
        } else {
            position.moves().into_iter().map(valued).collect::<Result<_, FileError>>()?
        };
        moves.sort_by_key(|valued| Reverse(valued.value));
        Ok(moves)
    }

    /// The position's value, every move's value, and the best line.
    ///
    /// ```
    /// let analysis = quartobase::Engine::new().analyze(&"6.c./.5.0/89../12d.:e".parse()?)?;
    /// assert_eq!((analysis.value.to_string(), analysis.line.len()), ("W3".to_owned(), 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a table that the position needs is corrupt.
    pub fn analyze(&self, position: &Position) -> Result<Analysis, FileError> {
        let moves = self.moves(position)?;
        let Some(best) = moves.first().copied() else {
            return Ok(Analysis { value: self.value(position)?, moves, line: Vec::new() });
        };
        let (mut line, mut reached) = (vec![best.turn], position.after(best.turn));
        while let Some(next) = self.best_move(&reached)? {
            line.push(next.turn);
            reached = reached.after(next.turn);
        }
        Ok(Analysis { value: best.value, moves, line })
    }

    /// The first of [`Engine::moves`], found without valuing the rest. `None` when the game is over.
    ///
    /// # Errors
    /// If a table that the position needs is corrupt.
    pub fn best_move(&self, position: &Position) -> Result<Option<MoveValue>, FileError> {
        let value = self.value(position)?;
        for turn in position.moves() {
            if self.move_value(position, turn)? == value {
                return Ok(Some(MoveValue { turn, value }));
            }
        }
        Ok(None)
    }

    /// The value of a legal move for the mover, counted from before it.
    pub(crate) fn move_value(&self, position: &Position, turn: Move) -> Result<Value, FileError> {
        let after = self.value(&position.after(turn))?;
        Ok(match turn {
            Move::Give(_) => after.flipped(),
            Move::Place(_) => after.before_placing(),
            Move::PlaceAndGive(..) => after.flipped().before_placing(),
        })
    }
}
