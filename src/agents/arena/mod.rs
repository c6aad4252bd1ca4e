//! Matches between agents: built in, the caller's own, or other programs.

mod contest;
mod external;
mod player;
mod record;
mod result;

pub use contest::Match;
pub use player::Player;
pub use record::{GameRecord, Side};
pub use result::{Estimate, Forfeit, MatchResult};

#[cfg(test)]
mod tests;
