//! Matches between agents, built in or not.

mod contest;
mod entrant;
mod external;
mod record;
mod tally;

pub(crate) use contest::Contest;
pub(crate) use entrant::Entrant;
pub(crate) use record::{Record, Side};
pub(crate) use tally::{Estimate, Tally};
