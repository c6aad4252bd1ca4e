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

mod agents;
mod bot;
mod cli;
mod engine;
mod game;
mod lines;
mod pipeline;
mod progress;
mod protocol;
mod search;
mod storage;
mod symmetry;
mod table;
#[cfg(test)]
mod testing;
mod web;

#[doc(hidden)]
pub use cli::run as run_command_line;
pub use engine::{Analysis, Engine, EngineBuilder, MoveValue, ReviewedMove};
pub use game::{Game, InputError, Move, Piece, Position, Quarto, Rules, Square, Status, Value};
pub use storage::FileError;
