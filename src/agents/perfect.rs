//! The player that never gives up value.

use std::time::Duration;

use super::{
    Agent, Choice,
    agent::{Generator, shuffled_moves},
    clock::Clock,
    minimax::look_ahead,
};
use crate::{engine::Engine, game::Position, storage::FileError};

/// From this many pieces on, an exact search takes about a millisecond.
const QUICK_PLACED: usize = 6;

pub(super) struct Perfect<'e> {
    pub engine: &'e Engine,
    pub random: Generator,
}

impl Agent for Perfect<'_> {
    fn choose(&mut self, position: &Position, time: Option<Duration>) -> Result<Choice, FileError> {
        let (moves, clock) = (shuffled_moves(position, &mut self.random), Clock::start(time));
        let placed = position.board().placed();
        if time.is_none() || placed + 1 >= QUICK_PLACED || self.engine.tables().has_boards(position.rules(), placed + 1)
        {
            let value = self.engine.value(position)?;
            for &turn in moves.iter().take_while(|_| clock.check().is_ok()) {
                if self.engine.move_value(position, turn)? == value {
                    return Ok(Choice::proven(turn, value));
                }
            }
        }
        Ok(look_ahead(position, &moves, 4, clock))
    }
}
