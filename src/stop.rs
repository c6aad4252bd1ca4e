//! When a search must give up.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

// The standard clock, except in a browser, where that one panics.
#[cfg(not(quartobase_site))]
use web_time::Instant;

#[cfg(quartobase_site)]
use crate::imported_clock::Instant;

/// When to give up: at a deadline, at a flag, or when a function says so. Clones share their flag or function.
///
/// [`Engine::until`](crate::Engine::until) applies it to searches, and [`Limits`](crate::Limits) to agents.
///
/// ```
/// use std::sync::{Arc, atomic::{AtomicBool, Ordering}};
/// use std::time::Duration;
///
/// let cancelled = Arc::new(AtomicBool::new(false));
/// let stop = quartobase::Stop::on(cancelled.clone()).or_after(Duration::from_secs(3600));
/// assert!(!stop.is_due());
/// cancelled.store(true, Ordering::Relaxed);
/// assert!(stop.is_due());
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Stop {
    deadline: Option<Instant>,
    condition: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

/// A search gave up: its [`Stop`] was due, or its budget was spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

impl Stop {
    /// Lets the work run to its end. It is the default.
    pub const NEVER: Stop = Stop { deadline: None, condition: None };

    /// Due once this much time has passed, counted from now.
    pub fn after(time: Duration) -> Stop {
        Stop::NEVER.or_after(time)
    }

    /// Due once the flag is set, by any thread or by a signal handler.
    pub fn on(flag: Arc<AtomicBool>) -> Stop {
        Stop::when(move || flag.load(Relaxed))
    }

    /// Due from the first time that `condition` holds. Each searching thread calls it thousands of times a second.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Stop {
        let has_held = AtomicBool::new(false);
        let latched = move || {
            if !has_held.load(Relaxed) && condition() {
                has_held.store(true, Relaxed);
            }
            has_held.load(Relaxed)
        };
        Stop { deadline: None, condition: Some(Arc::new(latched)) }
    }

    /// Also due once this much time has passed, counted from now.
    pub fn or_after(self, time: Duration) -> Stop {
        Stop { deadline: self.deadline.into_iter().chain(Instant::now().checked_add(time)).min(), ..self }
    }

    /// Whether it is time to give up. Once true, it stays true.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.condition.as_ref().is_some_and(|condition| condition())
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.is_due() { Err(Stopped) } else { Ok(()) }
    }

    /// Due once the guard is dropped, which is how work learns that nobody waits for it any more.
    pub(crate) fn on_drop() -> (Stop, StopGuard) {
        let flag = Arc::new(AtomicBool::new(false));
        (Stop::on(flag.clone()), StopGuard(flag))
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stop").field("deadline", &self.deadline).finish_non_exhaustive()
    }
}

pub(crate) struct StopGuard(Arc<AtomicBool>);

impl Drop for StopGuard {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_earliest_cause_counts_and_lasts() {
        assert!(!Stop::after(Duration::MAX).is_due());
        assert!(Stop::after(Duration::ZERO).or_after(Duration::from_secs(3600)).or_after(Duration::MAX).is_due());
        let flag = Arc::new(AtomicBool::new(true));
        let stop = Stop::on(flag.clone());
        assert!(stop.is_due());
        flag.store(false, Relaxed);
        assert!(stop.clone().is_due());
    }
}
