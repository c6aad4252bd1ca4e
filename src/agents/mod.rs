//! Players, from random to perfect.

mod agent;
mod baseline;
mod clock;
mod kind;
mod level;
mod minimax;
mod perfect;

pub(crate) use agent::{Agent, Choice};
pub(crate) use kind::AgentKind;
