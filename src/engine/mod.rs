//! Tables plus search: values, analysis and review.

mod analysis;
mod builder;
mod handle;
mod oracle;
mod review;
mod traps;

pub use analysis::{Analysis, MoveValue};
pub use builder::EngineBuilder;
pub use handle::{Engine, Handle, MAX_THREADS, Stoppable};
pub use oracle::Source;
pub use review::ReviewedMove;
pub use traps::Trap;

#[cfg(test)]
mod tests;
