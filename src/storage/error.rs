use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use crate::symmetry::{Layer, Unit};

/// A file or folder could not be used. It displays as the path and the cause.
///
/// Where the system reported the fault, its [`source`](std::error::Error::source) is that [`io::Error`].
#[derive(Debug)]
pub struct FileError(Box<(PathBuf, Cause)>);

/// What kind of fault a [`FileError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// There is no such file or folder, or the folder has no tables.
    Missing,
    /// The system would not read or write it.
    Io,
    /// It is another kind of file, or its header names a format that this release does not know.
    Unrecognised,
    /// It is damaged, or its values disagree with those of another table.
    Corrupt,
    /// Anything else.
    Other,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path().display(), self.0.1)
    }
}

impl std::error::Error for FileError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Cause::Io(error) = &self.0.1 { Some(error) } else { None }
    }
}

impl FileError {
    /// The file or folder at fault.
    pub fn path(&self) -> &Path {
        &self.0.0
    }

    /// The kind of fault.
    pub fn kind(&self) -> FileErrorKind {
        match &self.0.1 {
            Cause::Io(error) if error.kind() == io::ErrorKind::NotFound => FileErrorKind::Missing,
            Cause::Missing(_) => FileErrorKind::Missing,
            Cause::Io(_) => FileErrorKind::Io,
            Cause::Foreign(_) | Cause::Unknown(..) => FileErrorKind::Unrecognised,
            Cause::Corrupt(_) | Cause::Conflict(_) => FileErrorKind::Corrupt,
            Cause::Other(_) => FileErrorKind::Other,
        }
    }

    pub(crate) fn conflict(path: &Path, other: &Path, layer: Layer, unit: Unit) -> FileError {
        Cause::Conflict(format!("unit {unit} of {layer} differs in {}", other.display())).at(path)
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
    #[error("conflicting values: {0}")]
    Conflict(String),
    #[error("there are no .{0} files in this folder")]
    Missing(&'static str),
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
