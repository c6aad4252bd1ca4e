//! Shares a game's time among its turns.

use std::time::Duration;

/// The time that we have left in one game.
pub(super) struct Clock {
    left: Duration,
}

impl Clock {
    pub fn new(time: Duration) -> Clock {
        Clock { left: time }
    }

    /// The most that this turn may take. Time that a turn leaves unused goes to the later ones.
    pub fn allowance(&self, empty_squares: usize) -> Duration {
        // One share is never handed out: it pays for the network and the scheduler.
        let own_turns = empty_squares as u32 / 2 + 1;
        self.left / (own_turns + 1)
    }

    pub fn charge(&mut self, time: Duration) {
        self.left = self.left.saturating_sub(time);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_uses_every_allowance_over_a_slow_network_has_time_left() {
        let first: &[usize] = &[16, 15, 13, 11, 9, 7, 5, 3, 1];
        for turns in [first, &[16, 14, 12, 10, 8, 6, 4, 2]] {
            let mut clock = Clock::new(Duration::from_secs(120));
            for &empty_squares in turns {
                let allowance = clock.allowance(empty_squares);
                assert!(allowance > Duration::from_secs(8));
                clock.charge(allowance + Duration::from_millis(500));
            }
            assert!(clock.left > Duration::from_secs(8));
        }
    }
}
