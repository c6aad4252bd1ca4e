//! The one way for a command to write a file that a flag names.

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use super::{
    At, Cause, FileError, Kind,
    atomic::AtomicFile,
    files_of,
    lock::{is_named, open_locked},
};

/// A file that the user named. Claim it before the work starts, as a whole file or as a log.
///
/// One that is not empty is replaced only by force, and never if another run is writing it or this one reads it.
/// A link is followed. A pipe, a terminal or our own stdout is simply written to.
pub(crate) struct Output {
    path: PathBuf,
    force: bool,
    inputs: Vec<PathBuf>,
}

/// A claim to write a file whole. Until [`WholeFile::write`] succeeds, the disk is as it was.
pub(crate) struct WholeFile {
    output: Output,
    stream: Option<File>,
    /// The path without its links.
    target: PathBuf,
}

impl Output {
    pub fn new(path: &Path, force: bool) -> Output {
        Output { path: path.to_owned(), force, inputs: Vec::new() }
    }

    /// Names files that the command reads, and folders whose tables it reads. What does not exist is ignored.
    pub fn reading(mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Output {
        for input in inputs {
            self.inputs.extend(files_of(Kind::Table, input.as_ref()).unwrap_or_else(|_| vec![input.as_ref().into()]));
        }
        self
    }

    /// For a result that is written at the end, and appears whole or not at all.
    pub fn whole(self) -> Result<WholeFile, FileError> {
        let (stream, mut target) = (self.stream()?, self.path.clone());
        if stream.is_none() {
            let is_new = !self.path.exists();
            self.hold(self.force)?;
            target = self.path.canonicalize().at(&self.path)?;
            if is_new {
                fs::remove_file(&target).at(&self.path)?;
            }
            AtomicFile::create(&target)?;
        }
        Ok(WholeFile { output: self, stream, target })
    }

    /// For a log that starts from nothing. Others can read it, but not claim it, until it is closed.
    pub fn log(self) -> Result<File, FileError> {
        self.stream()?.map_or_else(|| self.hold_log(self.force), Ok)
    }

    /// Like [`Output::log`], but without force the file keeps what it has, and is open at its start. The caller reads
    /// that, and resumes it or refuses it. A stream has nothing to resume, and comes with `false`.
    pub fn resumable_log(self) -> Result<(File, bool), FileError> {
        self.stream()?.map_or_else(|| Ok((self.hold_log(true)?, true)), |stream| Ok((stream, false)))
    }

    fn hold_log(&self, may_be_filled: bool) -> Result<File, FileError> {
        let file = self.hold(may_be_filled)?;
        if self.force {
            file.set_len(0).at(&self.path)?;
        }
        Ok(file)
    }

    fn hold(&self, may_be_filled: bool) -> Result<File, FileError> {
        let refusal = |reason: &str| Err(Cause::Other(reason.into()).at(&self.path));
        if standard_stream(0, &self.path).is_some() || self.inputs.iter().any(|input| are_one_file(input, &self.path)) {
            return refusal("this command reads that file, so it cannot also write it; name another");
        }
        let Some(file) = open_locked(&self.path).at(&self.path)? else {
            return refusal("another process is writing this file; name another");
        };
        if !may_be_filled && file.metadata().at(&self.path)?.len() > 0 {
            return refusal("this file is not empty; name another, or replace it with --force");
        }
        Ok(file)
    }

    /// The open stream, unless the path names a file to keep.
    fn stream(&self) -> Result<Option<File>, FileError> {
        let standard = standard_stream(1, &self.path).or_else(|| standard_stream(2, &self.path));
        let is_file = self.path.metadata().map_or_else(|error| error.kind() == ErrorKind::NotFound, |it| it.is_file());
        if standard.is_some() || is_file {
            return Ok(standard);
        }
        #[cfg(unix)]
        if self.path.metadata().is_ok_and(|it| std::os::unix::fs::FileTypeExt::is_block_device(&it.file_type())) {
            return Err(Cause::Other("this is a disk, not a file".into()).at(&self.path));
        }
        File::options().append(true).open(&self.path).map(Some).at(&self.path)
    }
}

impl WholeFile {
    /// Buffers what `fill` writes, and then puts the file in place.
    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
        let Output { path, force, .. } = &self.output;
        if let Some(mut stream) = self.stream.map(BufWriter::new) {
            return fill(&mut stream).and_then(|()| stream.flush()).at(path);
        }
        let mut file = AtomicFile::create(&self.target)?;
        fill(&mut file.writer).at(path)?;
        // Someone may have taken the name while we worked.
        if path.exists() {
            let old = self.output.hold(*force)?.metadata().at(path)?;
            // Some disks have no permissions.
            file.writer.get_ref().set_permissions(old.permissions()).ok();
        }
        file.commit()
    }
}

fn are_one_file(a: &Path, b: &Path) -> bool {
    // Opening a pipe would wait for its writer.
    a.is_file() && File::open(a).is_ok_and(|a| is_named(&a, b))
        || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Stream 0, 1 or 2, if the path is a name of it. Opening that name again would write over what `>>` keeps.
#[cfg(unix)]
fn standard_stream(number: usize, path: &Path) -> Option<File> {
    use std::os::fd::AsFd;

    let stream = [io::stdin().as_fd(), io::stdout().as_fd(), io::stderr().as_fd()][number].try_clone_to_owned();
    // Only Linux is known to give these names the identity of the file behind them.
    let names = [format!("/dev/std{}", ["in", "out", "err"][number]), format!("/dev/fd/{number}")];
    let is_usual_name = names.iter().any(|name| path == Path::new(name));
    stream.ok().map(File::from).filter(|stream| is_usual_name || is_named(stream, path))
}

#[cfg(not(unix))]
fn standard_stream(_number: usize, _path: &Path) -> Option<File> {
    None
}
