//! Drives the real binary, as a user would.

mod adapters;
mod agents;
mod arena;
mod bot_support;
mod contest_support;
mod damage;
mod ecam;
mod engine;
mod entrants;
mod eval;
mod forms;
mod grade;
mod interruption;
mod library;
mod linking;
mod memory;
mod pipeline;
mod play;
mod recovery;
mod review;
mod serve;
mod solution;
mod support;
mod tournament;
mod twente;
mod workshop;
