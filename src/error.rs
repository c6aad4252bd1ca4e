//! The error of whatever can fail in more than one way.

use crate::{game::InputError, stop::Stopped, storage::FileError};

/// Why a search, an agent or a match gave no answer. Both narrower errors convert into it.
///
/// ```
/// use quartobase::{Engine, Error, FileErrorKind};
///
/// match Engine::builder().tables("no/such/folder").open().map_err(Error::from) {
///     Err(Error::File(error)) => assert_eq!(error.kind(), FileErrorKind::Missing),
///     other => panic!("{other:?}"),
/// }
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A text, a move or an argument was refused.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A table could not be used.
    #[error(transparent)]
    File(#[from] FileError),
    /// The [`Stop`](crate::Stop) was due before the answer was proven. The engine is as usable as before.
    #[error("the search was stopped")]
    Stopped,
    /// The system refused a thread or a process, or your own agent or callback failed.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Wraps a message, or an error of your own, which [`Error::Other`] gives back.
    pub fn other(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        Error::Other(error.into())
    }

    /// The name that the JSON protocol gives it: an [`InputError::code`], `bad_table`, `stopped` or `internal`.
    pub fn code(&self) -> &'static str {
        match self {
            Error::Input(error) => error.code(),
            Error::File(_) => "bad_table",
            Error::Stopped => "stopped",
            Error::Other(_) => "internal",
        }
    }

    /// For a search under [`Stop::NEVER`](crate::Stop::NEVER), which only a table can fail.
    pub(crate) fn of_table(self) -> FileError {
        match self {
            Error::File(error) => error,
            other => unreachable!("a search that cannot be stopped failed with: {other}"),
        }
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Error {
        Error::Stopped
    }
}
