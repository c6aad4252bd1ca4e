//! What every player has in common.

use std::time::Duration;

use rand::seq::SliceRandom;

use crate::{
    game::{Move, Position, Value},
    storage::FileError,
};

/// The generator behind every agent's choices. Its output is the same on every platform.
pub(super) type Generator = rand_chacha::ChaCha8Rng;

/// A player. It may remember things from move to move, so make a fresh one for each game that must be repeatable.
pub(crate) trait Agent: Send {
    /// A legal whole turn in a position, which must be ongoing.
    ///
    /// Without `time`, the agent thinks on a node budget and its seed fixes the choice. With it, the agent answers
    /// within that time, and sooner if it has nothing left to think about.
    fn choose(&mut self, position: &Position, time: Option<Duration>) -> Result<Choice, FileError>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub turn: Move,
    /// The move's value for the mover, only where the agent has proved it.
    pub value: Option<Value>,
}

impl Choice {
    pub(super) fn guess(turn: Move) -> Choice {
        Choice { turn, value: None }
    }

    pub(super) fn proven(turn: Move, value: Value) -> Choice {
        Choice { turn, value: Some(value) }
    }
}

/// Every legal turn in a random order, so that taking the first of the best breaks ties fairly.
pub(super) fn shuffled_moves(position: &Position, random: &mut Generator) -> Vec<Move> {
    let mut moves = position.moves();
    assert!(!moves.is_empty(), "an agent was asked to move in a finished game");
    moves.shuffle(random);
    moves
}
