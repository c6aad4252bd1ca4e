//! Exact values under a clock. An exact search cannot be interrupted, so one that may not finish is never started.

use std::time::Duration;

use super::{Choice, clock::Clock};
use crate::{
    engine::Engine,
    game::{Move, Position, Status, Value},
    storage::FileError,
};

/// With this many empty squares or fewer, a whole proof takes so little time that no clock prevents it.
const ALWAYS_SOLVED: usize = 8;

/// The time allowed for one search without tables, in milliseconds, by pieces placed. Each is several times what the
/// slowest searches take on one thread; up to five pieces, the first search must also fault in the shared memo.
const SEARCH_MS: [u64; 16 - ALWAYS_SOLVED] = [60_000, 60_000, 15_000, 2_000, 600, 300, 10, 2];

#[derive(Clone, Copy)]
pub(super) struct Prover<'e> {
    pub engine: &'e Engine,
    pub clock: Clock,
}

pub(super) enum Proof {
    /// No move is better.
    Best(Move, Value),
    /// The clock ran out, but this move does not lose.
    Sound(Move, Value),
    /// The clock ran out. These moves, in their order, are not known to lose.
    Open(Vec<Move>),
}

impl Prover<'_> {
    /// Whether a search of an ongoing position can be trusted to end in time.
    pub fn can_search(self, position: &Position) -> bool {
        let allowed = SEARCH_MS.get(position.board().placed());
        allowed.is_none_or(|&ms| self.clock.allows(Duration::from_millis(ms))) || position.has_immediate_win()
    }

    fn can_value(self, position: &Position) -> Result<bool, FileError> {
        Ok(self.can_search(position)
            || position.status() != Status::Ongoing
            || self.engine.tables().probe(position)?.is_some())
    }

    /// `None` if no table has the value, and there is no time to search for it.
    pub fn value(self, position: &Position) -> Result<Option<Value>, FileError> {
        self.can_value(position)?.then(|| self.engine.value(position)).transpose()
    }

    fn move_value(self, position: &Position, turn: Move) -> Result<Option<Value>, FileError> {
        self.can_value(&position.after(turn))?.then(|| self.engine.move_value(position, turn)).transpose()
    }

    /// Looks for the first of the best `moves`, which are all the legal ones.
    pub fn prove(self, position: &Position, moves: &[Move]) -> Result<Proof, FileError> {
        if let Some(&win) = moves.iter().find(|&&turn| position.after(turn).status() == Status::Won) {
            return Ok(Proof::Best(win, Value::Win(1)));
        }
        let target = self.value(position)?;
        let (mut best, mut open) = (None::<(Move, Value)>, Vec::new());
        for &turn in moves {
            match self.move_value(position, turn)? {
                Some(value) if Some(value) == target => return Ok(Proof::Best(turn, value)),
                Some(value) if best.is_none_or(|(_, best)| value > best) => best = Some((turn, value)),
                Some(_) => {}
                None => open.push(turn),
            }
        }
        Ok(match best {
            Some((turn, value)) if open.is_empty() => Proof::Best(turn, value),
            Some((turn, value)) if value >= Value::Draw => Proof::Sound(turn, value),
            _ => Proof::Open(open),
        })
    }
}

impl Proof {
    /// The proven move, or else a guess among the open ones.
    pub fn or_guess(self, guess: impl FnOnce(&[Move]) -> Move) -> Choice {
        match self {
            Proof::Best(turn, value) | Proof::Sound(turn, value) => Choice::proven(turn, value),
            Proof::Open(moves) => Choice::guess(guess(&moves)),
        }
    }
}
