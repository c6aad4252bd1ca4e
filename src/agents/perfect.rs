//! The player that never gives up value.

use std::time::Duration;

use super::{
    Agent, Choice,
    agent::{Generator, shuffled_moves},
    clock::Clock,
    minimax::look_ahead,
    prover::{Proof, Prover},
    safe_moves::safe_moves,
    traps::best_trap,
};
use crate::{
    engine::Engine,
    game::{Position, Value},
    storage::FileError,
};

/// For each move, with or without a clock. The proof of the move's value is outside it.
const TRAP_BUDGET: usize = 100_000;
/// How many turns a guess looks ahead, when there is no time for a proof.
const GUESS_TURNS: u8 = 4;

pub(super) struct Perfect<'e> {
    pub engine: &'e Engine,
    pub random: Generator,
}

impl Agent for Perfect<'_> {
    fn choose(&mut self, position: &Position, time: Option<Duration>) -> Result<Choice, FileError> {
        let prover = Prover { engine: self.engine, clock: Clock::start(time) };
        Ok(match prover.prove(position, &shuffled_moves(position, &mut self.random))? {
            Proof::Best(turn, value @ (Value::Draw | Value::Loss(_))) => {
                let trap = best_trap(prover, position, value, &safe_moves(position), TRAP_BUDGET, &mut self.random)?;
                Choice::proven(trap.unwrap_or(turn), value)
            }
            proof => proof.or_guess(|moves| look_ahead(position, moves, GUESS_TURNS, prover.clock).turn),
        })
    }
}
