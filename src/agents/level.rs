//! Opponents for people. They err as people do, by seeing only so far ahead.

use super::{agent::Generator, minimax::Minimax};

/// The turns that each level sees.
const SIGHT: [u8; 5] = [1, 2, 3, 4, 6];

pub(super) fn level(level: u8, random: Generator) -> Minimax {
    Minimax { turns: SIGHT[usize::from(level.clamp(1, 5) - 1)], random }
}
