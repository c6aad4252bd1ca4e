//! Tables plus search: values, analysis and review.
//!
//! The work is done by [`Stoppable`]. Each method of [`Engine`] is the same one under a stop that never comes.

mod analysis;
mod builder;
mod handle;
mod oracle;
mod review;

pub use analysis::{Analysis, MoveValue};
pub use builder::EngineBuilder;
pub use handle::{Engine, Stoppable};
pub use oracle::Source;
pub use review::ReviewedMove;

#[cfg(test)]
mod tests;
