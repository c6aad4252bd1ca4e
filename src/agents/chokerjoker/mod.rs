//! ChokerJoker: a heuristic search, the Strangler, until the exact solver, the God Engine, can take over.

mod ordering;
mod player;
mod score;
mod search;
mod strangler;
mod table;
mod zobrist;

pub(super) use player::ChokerJoker;

#[cfg(test)]
mod tests;
