//! The two players that do not search.

use std::time::Duration;

use rand::seq::IteratorRandom;

use super::{
    Agent, Choice,
    agent::{Generator, shuffled_moves},
};
use crate::{
    game::{Move, Position, Status, Value},
    storage::FileError,
};

/// Any empty square, then any piece.
pub(super) struct Random(pub Generator);

impl Agent for Random {
    fn choose(&mut self, position: &Position, _: Option<Duration>) -> Result<Choice, FileError> {
        // The square comes first: a winning square has one move and the others many, yet all are as likely.
        let square = position.hand().and_then(|_| position.board().empty().choose(&mut self.0));
        let turn = shuffled_moves(position, &mut self.0).into_iter().find(|turn| turn.square() == square);
        Ok(Choice::guess(turn.expect("every empty square has a move")))
    }
}

/// Wins at once if it can, and otherwise gives no immediate win if it can.
pub(super) struct Greedy(pub Generator);

impl Agent for Greedy {
    fn choose(&mut self, position: &Position, _: Option<Duration>) -> Result<Choice, FileError> {
        let moves = shuffled_moves(position, &mut self.0);
        let first = |test: fn(Position) -> bool| moves.iter().copied().find(|&turn: &Move| test(position.after(turn)));
        Ok(match first(|next| next.status() == Status::Won) {
            Some(win) => Choice::proven(win, Value::Win(1)),
            None => Choice::guess(first(|next| !next.has_immediate_win()).unwrap_or(moves[0])),
        })
    }
}
