//! Waiting for other threads without the GIL, and with an ear for Ctrl-C.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::Duration,
};

use pyo3::prelude::*;
use quartobase::Stop;

use crate::errors::EngineError;

/// Python runs a signal's handler only when its main thread asks.
const SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// The caller's end of work on other threads. Dropping it, as an exception does, stops the work.
pub struct Waiter<T> {
    messages: Receiver<T>,
    abandoned: Arc<AtomicBool>,
}

impl<T: Send> Waiter<T> {
    /// Also gives the work's stop, which is due once `closed` is set too.
    pub fn new(messages: Receiver<T>, closed: Arc<AtomicBool>) -> (Waiter<T>, Stop) {
        let abandoned = Arc::new(AtomicBool::new(false));
        let waiter = Waiter { messages, abandoned: abandoned.clone() };
        (waiter, Stop::when(move || abandoned.load(Relaxed) || closed.load(Relaxed)))
    }

    /// The next message, or what a signal's handler raised.
    pub fn next(&mut self, py: Python<'_>) -> PyResult<T> {
        loop {
            let messages = &mut self.messages;
            match py.detach(move || messages.recv_timeout(SIGNAL_CHECKS)) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => return Err(EngineError::new_err("the engine panicked")),
            }
        }
    }
}

impl<T> Drop for Waiter<T> {
    fn drop(&mut self) {
        self.abandoned.store(true, Relaxed);
    }
}
