//! Drives the real binary, as a user would.

mod engine;
mod eval;
mod support;
