use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{At, Cause, FileError, Kind, atomic::is_temporary};

pub(crate) fn create_folder(folder: &Path) -> Result<(), FileError> {
    let plainly = |error: io::Error| {
        if error.kind() == ErrorKind::AlreadyExists { ErrorKind::NotADirectory.into() } else { error }
    };
    fs::create_dir_all(folder).map_err(plainly).at(folder)
}

/// Everything in a folder, in name order.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = fs::read_dir(folder)
        .at(folder)?
        .map(|entry| Ok(entry.at(folder)?.path()))
        .collect::<Result<Vec<_>, FileError>>()?;
    paths.sort();
    Ok(paths)
}

/// A folder's shards or tables. Hidden files are left out: macOS puts a `._` twin beside each file that it copies.
pub(crate) fn files_of(kind: Kind, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let mut paths = entries(folder)?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == kind.noun()) && !is_hidden(path));
    Ok(paths)
}

/// Removes the half-written files of a run that was killed. The caller holds the folder's lock.
pub(crate) fn remove_temporaries(folder: &Path) -> Result<(), FileError> {
    entries(folder)?
        .iter()
        .filter(|path| is_temporary(path) && path.is_file())
        .try_for_each(|path| fs::remove_file(path).at(path))
}

/// Whether a folder holds nothing that anyone could miss.
#[cfg(feature = "pipeline")]
pub(crate) fn is_vacant(folder: &Path) -> Result<bool, FileError> {
    Ok(entries(folder)?
        .iter()
        .all(|path| is_temporary(path) || path.ends_with("lost+found") || path.ends_with(".DS_Store")))
}

/// Keeps other processes out of a folder. It leaves no file behind, and ends with the process, however that ends.
pub(crate) struct Lock {
    _held: File,
}

impl Lock {
    pub fn exclusive(folder: &Path) -> Result<Lock, FileError> {
        create_folder(folder)?;
        Lock::take(folder, File::try_lock)
    }

    #[cfg(feature = "pipeline")]
    pub fn shared(folder: &Path) -> Result<Lock, FileError> {
        Lock::take(folder, File::try_lock_shared)
    }

    fn take(folder: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> Result<Lock, FileError> {
        let handle = File::open(folder).at(folder)?;
        match try_lock(&handle) {
            Err(TryLockError::WouldBlock) => {
                Err(Cause::Other("in use by another quartobase process, or given as both input and output".into())
                    .at(folder))
            }
            // NFS cannot lock a folder, and a cluster must still be able to work there.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Lock { _held: handle }),
        }
    }
}
