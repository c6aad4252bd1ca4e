//! A match's totals, for side A.

use std::time::Duration;

use serde::Serialize;

use super::{Record, Side};

/// The standard normal deviate for 95% confidence.
const Z: f64 = 1.959_964;

#[derive(Default)]
pub(crate) struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// By side.
    pub times: [Times; 2],
    pub forfeits: Vec<Forfeit>,
}

#[derive(Default)]
pub(crate) struct Times {
    moves: u32,
    total: Duration,
    pub longest: Duration,
}

#[derive(Serialize)]
pub(crate) struct Forfeit {
    pub game: u32,
    pub side: Side,
    pub reason: String,
}

/// A share from 0 to 1, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Tally {
    pub fn add(&mut self, record: &Record) {
        match record.winner {
            Some(Side::A) => self.wins += 1,
            Some(Side::B) => self.losses += 1,
            None => self.draws += 1,
        }
        for (times, moves) in self.times.iter_mut().zip(&record.times) {
            times.moves += moves.len() as u32;
            times.total += moves.iter().sum();
            times.longest = moves.iter().copied().fold(times.longest, Duration::max);
        }
        if let (Some(winner), Some(reason)) = (record.winner, &record.forfeit) {
            self.forfeits.push(Forfeit { game: record.number, side: winner.other(), reason: reason.clone() });
        }
    }

    pub fn win_rate(&self) -> Estimate {
        self.share(self.wins.into())
    }

    /// A draw counts half. Draws lessen the variance, so this interval errs on the wide side.
    pub fn score(&self) -> Estimate {
        self.share(f64::from(self.wins) + f64::from(self.draws) / 2.0)
    }

    fn share(&self, points: f64) -> Estimate {
        let games = f64::from(self.wins + self.draws + self.losses);
        let mean = points / games;
        let centre = points + Z * Z / 2.0;
        let spread = Z * (points * (1.0 - mean) + Z * Z / 4.0).sqrt();
        let [low, high] = [centre - spread, centre + spread].map(|end| end / (games + Z * Z));
        // Rounding must not push an end past the mean or out of range.
        Estimate { mean, low: low.clamp(0.0, mean), high: high.clamp(mean, 1.0) }
    }
}

impl Times {
    pub fn mean(&self) -> Duration {
        self.total.checked_div(self.moves).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_solve_the_equation_that_defines_them() {
        for (wins, draws, losses) in [(81, 100, 82), (0, 0, 20), (1, 0, 0), (998, 2, 0)] {
            let games = f64::from(wins + draws + losses);
            let Estimate { mean, low, high } = Tally { wins, draws, losses, ..Tally::default() }.win_rate();
            assert!(low < high && mean == f64::from(wins) / games);
            for end in [low, high] {
                assert!(((mean - end).powi(2) - Z * Z * end * (1.0 - end) / games).abs() < 1e-12, "{wins}: {end}");
            }
        }
        assert_eq!(Tally { wins: 1, draws: 2, losses: 5, ..Tally::default() }.score().mean, 0.25);
    }
}
