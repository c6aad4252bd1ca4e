//! Which files of a database's folder are whose.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::storage::{Cause, FileError, entries};

/// Where files wait to be read into the database again. While it exists, a repair is under way.
pub(super) const SALVAGE: &str = "salvage";
/// Names the MANIFEST, which lists the SST files.
pub(super) const CURRENT: &str = "CURRENT";
pub(super) const FAMILY_PREFIX: &str = "depth-";

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// The extension of a file whose name is otherwise a number, as most of RocksDB's are.
fn numbered(path: &Path) -> Option<&str> {
    let (number, extension) = name_of(path).split_once('.')?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(extension)
}

fn files_where(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, FileError> {
    Ok(entries(folder)?.into_iter().filter(|path| is_wanted(path) && path.is_file()).collect())
}

pub(super) fn sst_files(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    files_where(folder, |path| numbered(path) == Some("sst"))
}

/// What says which SST files there are: `CURRENT`, and then the rest. None of it holds a value.
pub(super) fn bookkeeping(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut files = files_where(folder, |path| name_of(path) == CURRENT)?;
    files.extend(files_where(folder, |path| name_of(path).starts_with("MANIFEST-") || numbered(path) == Some("log"))?);
    Ok(files)
}

/// Whether a folder without a ledger is a database of ours all the same. RocksDB lists the column families in its options.
pub(super) fn has_our_families(folder: &Path) -> Result<bool, FileError> {
    let heading = format!("[CFOptions \"{FAMILY_PREFIX}");
    let options = files_where(folder, |path| name_of(path).starts_with("OPTIONS-"))?;
    Ok(options.iter().any(|path| fs::read_to_string(path).is_ok_and(|text| text.contains(&heading))))
}

/// RocksDB takes any file with a name like its own for its own, and deletes it. We write no such file but empty logs.
pub(super) fn refuse_strangers(folder: &Path) -> Result<(), FileError> {
    let is_stranger = |path: &Path| {
        matches!(numbered(path), Some("log" | "blob" | "ldb")) && path.metadata().is_ok_and(|file| file.len() > 0)
    };
    match files_where(folder, is_stranger)?.first() {
        Some(path) => {
            Err(Cause::Other("RocksDB would delete a file of this name; move it out of the database".into()).at(path))
        }
        None => Ok(()),
    }
}
