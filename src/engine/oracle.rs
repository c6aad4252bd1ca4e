//! The engine, and the value of one position.

use std::path::PathBuf;

use crate::{
    game::{Position, Status, Value},
    search::Solver,
    storage::FileError,
    table::Tables,
};

/// Enough to prove the empty board a draw without tables. Only a search that no table shortens touches it.
const MEMO_BYTES: usize = 64 << 20;

/// Answers any position exactly, under either rules: from a table where one covers it, and otherwise by search.
///
/// Share one engine among threads. An analysis spreads its work over the current [`rayon`] pool.
///
/// ```
/// use quartobase::{Engine, Position, Value};
///
/// let engine = Engine::new();
/// let position: Position = "6.c./.5.0/89../12d.:e".parse()?;
/// std::thread::scope(|scope| {
///     for _ in 0..2 {
///         scope.spawn(|| assert_eq!(engine.value(&position).unwrap(), Value::Win(3)));
///     }
/// });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    solver: Solver,
}

/// Chooses the tables of an [`Engine`].
///
/// ```no_run
/// let engine = quartobase::Engine::builder().tables("./tables").open()?;
/// # Ok::<(), quartobase::FileError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct EngineBuilder {
    folders: Vec<PathBuf>,
    built_in: bool,
}

impl EngineBuilder {
    /// Adds the tables in a folder.
    pub fn tables(mut self, folder: impl Into<PathBuf>) -> EngineBuilder {
        self.folders.push(folder.into());
        self
    }

    /// Whether to use the tables that ship inside the library, which is the default.
    pub fn built_in_tables(self, built_in: bool) -> EngineBuilder {
        EngineBuilder { built_in, ..self }
    }

    /// Opens the tables.
    ///
    /// # Errors
    /// If a folder cannot be read or has no tables, or a table is damaged.
    pub fn open(self) -> Result<Engine, FileError> {
        Ok(Engine { solver: Solver::new(Tables::open(&self.folders, self.built_in)?, MEMO_BYTES) })
    }
}

/// Where a value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Rules,
    Table,
    Search,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Source::Rules => "rules",
            Source::Table => "table",
            Source::Search => "search",
        }
    }
}

impl Engine {
    /// An engine with the built-in tables.
    pub fn new() -> Engine {
        Engine::builder().open().expect("the built-in tables are checked by the tests")
    }

    /// Starts an engine with other tables.
    pub fn builder() -> EngineBuilder {
        EngineBuilder { folders: Vec::new(), built_in: true }
    }

    pub(crate) fn tables(&self) -> &Tables {
        self.solver.tables()
    }

    /// The proven value of a position, for the player to act.
    ///
    /// # Errors
    /// If a table that the position needs is corrupt.
    pub fn value(&self, position: &Position) -> Result<Value, FileError> {
        self.sourced_value(position).map(|(value, _)| value)
    }

    pub(crate) fn sourced_value(&self, position: &Position) -> Result<(Value, Source), FileError> {
        Ok(match position.status() {
            Status::Won => (Value::Win(0), Source::Rules),
            Status::Drawn => (Value::Draw, Source::Rules),
            Status::Ongoing => match self.tables().probe(position)? {
                Some(value) => (value, Source::Table),
                None => (self.solver.search(position)?, Source::Search),
            },
        })
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("tables", &self.tables().files().count()).finish_non_exhaustive()
    }
}
