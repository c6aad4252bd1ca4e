//! The player that never gives up value.

use super::{
    Agent, Choice, Limits,
    agent::{Generator, shuffled_moves},
    minimax::look_ahead,
    prover::{Proof, prove},
    traps::best_trap,
};
use crate::{
    engine::Engine,
    error::Error,
    game::{Position, Value},
};

/// For each move, with or without a clock. The proof of the move's value is outside it.
const TRAP_BUDGET: usize = 100_000;
/// How many turns a guess looks ahead, when there is no time for a proof.
const GUESS_TURNS: u8 = 4;
/// The proof's share of a clock. The rest is for that guess.
const PROOF_SHARE: f64 = 0.9;

pub(super) struct Perfect {
    pub engine: Engine,
    pub random: Generator,
}

impl Agent for Perfect {
    fn choose(&mut self, position: &Position, limits: &Limits) -> Result<Choice, Error> {
        let (proving, thinking) = (limits.after_share(PROOF_SHARE), limits.after_share(1.0));
        let moves = shuffled_moves(position, &mut self.random);
        Ok(match prove(self.engine.until(&proving), position, &moves)? {
            Proof::Best(turn, value @ (Value::Draw | Value::Loss(_))) => {
                let engine = self.engine.until(&thinking);
                let trap = best_trap(engine, position, value, &position.safe_moves(), TRAP_BUDGET, &mut self.random)?;
                Choice::proven(trap.unwrap_or(turn), value)
            }
            proof => proof.or_guess(|moves| look_ahead(position, moves, GUESS_TURNS, &thinking).turn),
        })
    }
}
