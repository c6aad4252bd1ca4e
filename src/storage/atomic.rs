//! A file that appears whole or not at all.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{At, FileError};

const TEMPORARY_EXTENSION: &str = "quartobase-tmp";

/// The name under which a file is written.
pub(crate) fn temporary(path: &Path) -> PathBuf {
    path.with_extension(TEMPORARY_EXTENSION)
}

/// Whether a path is one of our half-written files.
pub(super) fn is_temporary(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == TEMPORARY_EXTENSION)
}

/// Written under a temporary name, which is removed if the file is dropped before [`AtomicFile::commit`].
pub(crate) struct AtomicFile {
    path: PathBuf,
    temporary: PathBuf,
    file: BufWriter<File>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<AtomicFile, FileError> {
        let temporary = temporary(path);
        let file = BufWriter::new(File::create(&temporary).at(path)?);
        Ok(AtomicFile { path: path.to_owned(), temporary, file })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.file.write_all(bytes).at(&self.path)
    }

    pub fn commit(mut self) -> Result<(), FileError> {
        self.file.flush().and_then(|()| self.file.get_ref().sync_all()).at(&self.path)?;
        fs::rename(&self.temporary, &self.path).at(&self.path)?;
        // The new name survives a power cut only once its folder is synced.
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if cfg!(unix) { File::open(folder).and_then(|folder| folder.sync_all()).at(folder) } else { Ok(()) }
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        fs::remove_file(&self.temporary).ok();
    }
}
