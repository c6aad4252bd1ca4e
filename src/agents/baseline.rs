//! The two players that do not search.

use rand::seq::IteratorRandom;

use super::{
    Agent, Choice, Limits,
    agent::{Generator, shuffled_moves},
};
use crate::{
    error::Error,
    game::{Position, Value},
};

/// Any empty square, then any piece.
pub(super) struct Random(pub Generator);

impl Agent for Random {
    fn choose(&mut self, position: &Position, _: &Limits) -> Result<Choice, Error> {
        // The square comes first: a winning square has one move and the others many, yet all are as likely.
        let square = position.hand().and_then(|_| position.board().empty().choose(&mut self.0));
        let turn = shuffled_moves(position, &mut self.0).into_iter().find(|turn| turn.square() == square);
        Ok(Choice::guess(turn.expect("every empty square has a move")))
    }
}

/// Wins at once if it can, and otherwise gives no immediate win if it can.
pub(super) struct Greedy(pub Generator);

impl Agent for Greedy {
    fn choose(&mut self, position: &Position, _: &Limits) -> Result<Choice, Error> {
        let turn = position.greedy_move(&shuffled_moves(position, &mut self.0));
        Ok(Choice { turn, value: position.wins(turn).then_some(Value::Win(1)) })
    }
}
