use std::{
    io,
    path::{Path, PathBuf},
};

use crate::symmetry::{Layer, Unit};

/// A file or folder could not be used. It displays as the path and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", .0.0.display(), .0.1)]
pub struct FileError(Box<(PathBuf, Cause)>);

impl FileError {
    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        &self.0.0
    }

    pub(crate) fn conflict(path: &Path, other: &Path, layer: Layer, unit: Unit) -> FileError {
        Cause::Other(format!("conflicting values: unit {unit} of {layer} differs in {}", other.display())).at(path)
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a quartobase {0}")]
    Foreign(&'static str),
    #[error("unknown {0} {1}: the file is corrupt, or needs a newer quartobase")]
    Unknown(&'static str, u32),
    #[error("corrupt: {0}")]
    Corrupt(&'static str),
    #[error("{0}")]
    Other(String),
}

impl Cause {
    pub fn at(self, path: &Path) -> FileError {
        FileError(Box::new((path.to_owned(), self)))
    }
}

/// Names the file that an error is about.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T, FileError>;
}

impl<T, E: Into<Cause>> At<T> for Result<T, E> {
    #[inline]
    fn at(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|cause| cause.into().at(path))
    }
}
