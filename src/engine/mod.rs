//! Tables plus search: values, analysis and review.

mod analysis;
mod oracle;
mod review;

pub use analysis::{Analysis, MoveValue};
pub use oracle::{Engine, EngineBuilder};
pub use review::ReviewedMove;

#[cfg(test)]
mod tests;
