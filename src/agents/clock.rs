//! The time that is left for one move.

use std::time::{Duration, Instant};

/// When thinking must stop, if ever.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock(Option<Instant>);

/// Ends a search whose clock has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OutOfTime;

impl Clock {
    pub const UNLIMITED: Clock = Clock(None);

    /// Keeps back a fifth of the time, for the step that is under way when the clock runs out.
    pub fn start(time: Option<Duration>) -> Clock {
        Clock(time.and_then(|time| Instant::now().checked_add(time - time / 5)))
    }

    pub fn check(self) -> Result<(), OutOfTime> {
        if self.0.is_some_and(|end| Instant::now() >= end) { Err(OutOfTime) } else { Ok(()) }
    }
}
