//! Players, from random to perfect.

mod agent;
pub(crate) mod arena;
mod baseline;
mod chokerjoker;
mod clock;
mod kind;
mod minimax;
mod perfect;
mod prover;
mod safe_moves;
mod traps;

pub(crate) use agent::{Agent, Choice};
pub(crate) use kind::AgentKind;

#[cfg(test)]
mod tests;
