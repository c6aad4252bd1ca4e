//! Shares out the time for one move.

use std::time::Duration;

use super::Limits;
use crate::stop::Stop;

/// A fifth of the time is kept back, up to this much, for the step that is under way and for the scheduler.
const MOST_KEPT_BACK: Duration = Duration::from_millis(50);

impl Limits {
    /// Due once `share` of the time for thinking has passed, counted from now, or at the caller's own stop.
    pub(super) fn after_share(&self, share: f64) -> Stop {
        let thinking = self.time.map(|time| time - (time / 5).min(MOST_KEPT_BACK));
        let part = thinking.and_then(|time| Duration::try_from_secs_f64(time.as_secs_f64() * share).ok());
        part.into_iter().fold(self.stop.clone(), Stop::or_after)
    }
}
