//! Exact answers for the board game Quarto.
//!
//! An [`Engine`] gives the proven [`Value`] of any [`Position`] and of each of its [`Move`]s, from built-in tablebases
//! in the opening and by search after that.
//!
//! ```
//! use quartobase::{Engine, Position, Rules, Status, Value};
//!
//! let engine = Engine::new();
//! let mut position = Position::parse("6.c./.5.0/89../12d.:e", Rules::Classic)?;
//! assert_eq!(engine.value(&position)?, Value::Win(3));
//! while let Some(best) = engine.best_move(&position)? {
//!     position = position.play(best.turn)?;
//! }
//! assert_eq!(position.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Read, play and inspect positions | [`Position`], [`Game`], [`Move`], [`Piece`], [`Square`], [`Trait`] |
//! | Read files of games, and other programs' boards | [`input::Reader`], [`Notation`] |
//! | Value positions, moves and games | [`Engine::value`], [`Engine::values`], [`Engine::analyze`], [`Engine::review`] |
//! | Get a winner's whole strategy, or every position of a depth | [`Engine::prove`], [`Engine::classes`] |
//! | Choose tables, memory and threads | [`EngineBuilder`], [`Engine::with_threads`] |
//! | Give up a long search | [`Stop`], [`Engine::until`] |
//! | Play, with a built-in agent or your own | [`AgentKind`], [`Agent`], [`Match`] |
//! | Count an agent's blunders, or rate several | [`Grading`], [`Tournament`] |
//! | Use symmetry | [`Position::canonical`], [`Symmetry`] |
//! | Draw a position | [`Position::diagram`] |
//! | Speak the JSON protocol | [`Engine::reply`] |
//! | Tell failures apart | [`Error`], [`InputErrorKind`], [`FileErrorKind`] |

// Without the program, what only it uses is unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod agents;
mod arena;
#[cfg(not(target_family = "wasm"))]
mod bot;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod diagram;
mod engine;
mod error;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod game;
#[cfg(quartobase_site)]
mod imported_clock;
pub mod input;
#[cfg(not(target_family = "wasm"))]
mod pipeline;
#[cfg(not(target_family = "wasm"))]
mod progress;
mod proof;
mod protocol;
mod quoting;
mod search;
#[cfg(not(target_family = "wasm"))]
mod serve;
mod stop;
mod storage;
mod symmetry;
mod table;
#[cfg(test)]
mod testing;
mod vector;

pub use agents::{Agent, AgentKind, Choice, Limits};
pub use arena::{
    Baseline, Blunder, DepthGrade, Estimate, Forfeit, GameRecord, Grade, Grading, Match, MatchResult, Openings,
    Pairing, Player, Side, Sprt, Standing, Standings, Tournament,
};
#[cfg(not(target_family = "wasm"))]
pub use cli::run_with as run_command_line_with;
pub use engine::{
    Analysis, Engine, EngineBuilder, Handle, MAX_THREADS, MoveValue, ReviewedMove, Source, Stoppable, Trap,
};
pub use error::Error;
pub use game::{Game, InputError, InputErrorKind, Move, Piece, Position, Quarto, Rules, Square, Status, Trait, Value};
pub use input::Notation;
pub use proof::{Classes, Strategy};
pub use protocol::MAX_TIME_MS;
pub use stop::Stop;
pub use storage::{FileError, FileErrorKind};
pub use symmetry::Symmetry;
