//! Players, from random to perfect.

mod agent;
mod arena;
mod baseline;
mod chokerjoker;
mod clock;
mod kind;
mod minimax;
mod perfect;
mod prover;
mod traps;

pub use agent::{Agent, Choice, Limits};
pub(crate) use agent::{check_ongoing, without_panic};
pub use arena::{
    Blunder, DepthGrade, Estimate, Forfeit, GameRecord, Grade, Grading, Match, MatchResult, Openings, Pairing, Player,
    Side, Standing, Standings, Tournament,
};
pub(crate) use arena::{Caption, Conditions, Logbook, Tally, saved_line};
pub use kind::AgentKind;

#[cfg(test)]
mod tests;
