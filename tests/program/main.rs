//! Drives the real binary, as a user would.

mod adapters;
mod agents;
mod arena;
mod bot_support;
mod ecam;
mod engine;
mod eval;
mod play;
mod serve;
mod support;
mod twente;
