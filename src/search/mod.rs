//! The exact solver. A [`Solver`] works on canonical boards near the root, and hands the rest to the vector kernel.

mod bulk;
mod endgame;
mod frame;
mod kernel;
mod memo;
mod node;
mod opening;
mod opening_memo;
mod score;
mod solver;
mod vector;

pub(crate) use kernel::nodes_on_this_thread;
pub(crate) use solver::Solver;
pub(crate) use vector::Backend;

#[cfg(test)]
mod tests;
