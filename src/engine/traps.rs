//! Which draws are hardest to hold.

use serde::Serialize;

use super::{Engine, Handle};
use crate::game::{Move, Position, Value};

/// A drawing move, and how many ways it leaves the opponent to go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Trap {
    /// The move.
    #[serde(rename = "move")]
    pub turn: Move,
    /// How many replies look safe, because the piece that they give wins nowhere at once.
    pub replies: usize,
    /// How many of those lose.
    pub losing: usize,
}

impl<H: Handle> Engine<H> {
    /// Every drawing move, from the one whose safe-looking replies lose most often; then by square, then by piece.
    ///
    /// ```
    /// let traps = quartobase::Engine::new().traps(&":5 b3:c a1:0 d2:b".parse::<quartobase::Game>()?.position())?;
    /// assert!(0 < traps[0].losing && traps[0].losing < traps[0].replies);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a table that the position needs is corrupt, or disagrees with another.
    pub fn traps(&self, position: &Position) -> Result<Vec<Trap>, H::Error> {
        let mut traps = Vec::new();
        for draw in self.moves(position)?.into_iter().filter(|valued| valued.value == Value::Draw) {
            let reached = position.after(draw.turn);
            let replies: Vec<_> = reached.safe_moves().into_iter().map(|reply| reached.after(reply)).collect();
            let losing = self.values(&replies)?.into_iter().filter(|&value| value > Value::Draw).count();
            traps.push(Trap { turn: draw.turn, replies: replies.len(), losing });
        }
        // Shares are compared across, so that nothing is rounded.
        traps.sort_by(|a, b| (b.losing * a.replies.max(1)).cmp(&(a.losing * b.replies.max(1))));
        Ok(traps)
    }
}
