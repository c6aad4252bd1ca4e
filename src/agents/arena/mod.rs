//! Matches, tournaments and grades for agents: built in, the caller's own, or other programs.

mod conditions;
mod contest;
mod estimate;
mod exchange;
mod external;
mod grade;
mod grading;
mod openings;
mod player;
mod record;
mod referee;
mod result;
mod saved;
mod workers;

pub(crate) use conditions::Conditions;
pub use contest::Match;
pub use estimate::Estimate;
pub use grade::{Blunder, DepthGrade, Grade};
pub use grading::Grading;
pub use openings::Openings;
pub use player::Player;
pub use record::{GameRecord, Side};
pub use result::{Forfeit, MatchResult};
pub(crate) use saved::{Caption, saved_line};

#[cfg(test)]
mod tests;
