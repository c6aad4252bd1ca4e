//! A pool of threads that survives `fork`.

use std::{
    mem, process,
    sync::{Mutex, PoisonError},
};

use pyo3::Python;
use quartobase::Error;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Each process starts its own pool, when it first needs one.
pub struct Threads {
    /// 0 asks for one a core.
    pub count: usize,
    /// Locked only under the GIL, which `fork` holds, so no child finds it locked.
    pool: Mutex<Option<OwnedPool>>,
}

struct OwnedPool {
    pool: Option<ThreadPool>,
    owner: u32,
}

impl Threads {
    pub fn new(count: usize) -> Threads {
        Threads { count, pool: Mutex::new(None) }
    }

    /// Starts a job, whose parallel parts run on this pool too. If it panics, it is only dropped.
    pub fn spawn(&self, _gil: Python<'_>, job: impl FnOnce() + Send + 'static) -> Result<(), Error> {
        let mut slot = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        let ours = slot.as_ref().filter(|owned| owned.owner == process::id());
        if let Some(pool) = ours.and_then(|owned| owned.pool.as_ref()) {
            pool.spawn(job);
            return Ok(());
        }
        let pool =
            ThreadPoolBuilder::new().num_threads(self.count).panic_handler(drop).build().map_err(Error::other)?;
        pool.spawn(job);
        *slot = Some(OwnedPool { pool: Some(pool), owner: process::id() });
        Ok(())
    }
}

impl Drop for OwnedPool {
    fn drop(&mut self) {
        // A child has none of the threads, and waking them could wait for ever on a lock that one held.
        if self.owner != process::id() {
            mem::forget(self.pool.take());
        }
    }
}
