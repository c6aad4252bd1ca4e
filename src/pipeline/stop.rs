//! How a long job ends early: by an error, or by a signal.

use std::{
    io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

use crate::storage::FileError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum JobError {
    #[error(transparent)]
    File(#[from] FileError),
    /// A database is at fault, in a way that a repair mends.
    #[cfg(feature = "pipeline")]
    #[error(
        "{0}\nThe database is damaged. Run the same `build` again, or `quartobase solve --repair` with this --db: either \
         keeps all that can still be read, and solves the rest again."
    )]
    Damaged(FileError),
    #[error("stopped by a signal; finished work is kept, and the same command goes on from here")]
    Stopped,
}

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C and SIGTERM stop the job at its next unit. A second signal ends the process at once, which is safe too.
pub(crate) fn stop_on_signals() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, Arc::clone(&STOP))?;
        flag::register(signal, Arc::clone(&STOP))?;
    }
    Ok(())
}

pub(super) fn unless_stopped() -> Result<(), JobError> {
    if STOP.load(Ordering::Relaxed) { Err(JobError::Stopped) } else { Ok(()) }
}
