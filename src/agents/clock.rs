//! The time that is left for one move.

use std::time::{Duration, Instant};

/// When thinking must stop, if ever.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock(Option<Instant>);

/// Ends a search whose clock or node budget has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OutOfTime;

impl Clock {
    pub const UNLIMITED: Clock = Clock(None);

    /// Keeps back a fifth of the time, for the step that is under way when the clock runs out.
    pub fn start(time: Option<Duration>) -> Clock {
        Clock(time.and_then(|time| Instant::now().checked_add(time - time / 5)))
    }

    pub fn is_running(self) -> bool {
        self.0.is_some()
    }

    /// Whether a step of this length would end in time.
    pub fn allows(self, step: Duration) -> bool {
        self.0.is_none_or(|end| end.saturating_duration_since(Instant::now()) > step)
    }

    pub fn check(self) -> Result<(), OutOfTime> {
        if self.allows(Duration::ZERO) { Ok(()) } else { Err(OutOfTime) }
    }
}
