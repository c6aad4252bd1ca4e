//! A match's totals, for side A.

use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::{GameRecord, Match, Side};

/// The standard normal deviate for 95% confidence.
const Z: f64 = 1.959_964;

/// A match's totals, for side A. It serialises as the object that `quartobase arena --json` prints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchResult {
    /// The games that A won, by forfeit or not.
    pub wins: u32,
    /// The games that were drawn.
    pub draws: u32,
    /// The games that B won, by forfeit or not.
    pub losses: u32,
    /// The games that were forfeited, in order.
    pub forfeits: Vec<Forfeit>,
    /// By side.
    pub(crate) times: [Times; 2],
    pub(crate) contest: Match,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Times {
    moves: u32,
    total: Duration,
    longest: Duration,
}

/// A game that was lost by breaking the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// Its number, from 1.
    pub game: u32,
    /// Who forfeited.
    pub side: Side,
    /// Why, in words.
    pub reason: String,
}

/// A share from 0 to 1, with its 95% Wilson interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The share that was seen.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl MatchResult {
    pub(super) fn new(contest: Match) -> MatchResult {
        MatchResult { wins: 0, draws: 0, losses: 0, forfeits: Vec::new(), times: Default::default(), contest }
    }

    pub(super) fn add(&mut self, record: &GameRecord) {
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

    /// The share of the games that A won.
    pub fn win_rate(&self) -> Estimate {
        self.share(self.wins.into())
    }

    /// A's share of the points, with half for a draw. Draws lessen the variance, so this interval errs on the wide side.
    pub fn score(&self) -> Estimate {
        self.share(f64::from(self.wins) + f64::from(self.draws) / 2.0)
    }

    fn share(&self, points: f64) -> Estimate {
        let games = f64::from(self.wins + self.draws + self.losses);
        let mean = points / games.max(1.0);
        let centre = points + Z * Z / 2.0;
        let spread = Z * (points * (1.0 - mean) + Z * Z / 4.0).sqrt();
        let [low, high] = [centre - spread, centre + spread].map(|end| end / (games + Z * Z));
        // Rounding must not push an end past the mean or out of range.
        Estimate { mean, low: low.clamp(0.0, mean), high: high.clamp(mean, 1.0) }
    }
}

impl Times {
    /// The mean and the longest time of a move, in milliseconds.
    pub fn milliseconds(&self) -> [f64; 2] {
        [self.total.checked_div(self.moves).unwrap_or_default(), self.longest].map(|time| time.as_micros() as f64 / 1e3)
    }
}

impl Serialize for MatchResult {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let contest = &self.contest;
        let [a, b] = contest.players.each_ref().map(ToString::to_string);
        let [a_time, b_time] =
            self.times.each_ref().map(Times::milliseconds).map(|[mean, max]| json!({"mean": mean, "max": max}));
        let object = json!({
            "a": a, "b": b, "rules": contest.rules, "games": contest.games, "seed": contest.seed,
            "repeatable": contest.is_repeatable(),
            "wins": self.wins, "draws": self.draws, "losses": self.losses,
            "win_rate": self.win_rate(), "score": self.score(),
            "move_ms": {"a": a_time, "b": b_time},
            "forfeits": self.forfeits,
        });
        object.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agents::AgentKind;

    fn result(wins: u32, draws: u32, losses: u32) -> MatchResult {
        let contest = Match::new(AgentKind::RANDOM.into(), AgentKind::RANDOM.into());
        MatchResult { wins, draws, losses, ..MatchResult::new(contest) }
    }

    #[test]
    fn intervals_solve_the_equation_that_defines_them() {
        for (wins, draws, losses) in [(81, 100, 82), (0, 0, 20), (1, 0, 0), (998, 2, 0)] {
            let games = f64::from(wins + draws + losses);
            let Estimate { mean, low, high } = result(wins, draws, losses).win_rate();
            assert!(low < high && mean == f64::from(wins) / games);
            for end in [low, high] {
                assert!(((mean - end).powi(2) - Z * Z * end * (1.0 - end) / games).abs() < 1e-12, "{wins}: {end}");
            }
        }
        assert_eq!(result(1, 2, 5).score().mean, 0.25);
    }
}
