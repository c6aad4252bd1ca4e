//! The Strangler's transposition table, which threads share without locks.
//!
//! An entry is one word, so it is never torn, and a race can only lose one:
//!
//! ```text
//! 63     35 34        29 28   27 26   24 23    20 19  16 15    0
//! |  check | generation | bound | depth | square | gift | score |
//! ```

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{ordering::Turn, score::Score, zobrist::Key};
use crate::{game::Piece, search::AtomicWords};

const BUCKET: usize = 4;
const CHECK_SHIFT: u32 = 35;
const GENERATIONS: u64 = 64;

/// What a score says of the true one. None is zero, so no entry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: Score,
    pub bound: Bound,
    /// Below 8.
    pub depth: u8,
    pub turn: Turn,
}

pub(super) struct Table {
    words: AtomicWords,
    generation: u64,
}

impl Table {
    /// `entries` is a power of two.
    pub fn new(entries: usize) -> Table {
        Table { words: AtomicWords::new(entries).expect("out of memory"), generation: 0 }
    }

    pub fn entries(&self) -> usize {
        self.words.len()
    }

    /// Starts a new move. What is stored stays readable, but is the first to be replaced.
    pub fn age(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    fn bucket(&self, key: Key) -> &[AtomicU64] {
        &self.words[key.hash as usize & (self.words.len() - BUCKET)..][..BUCKET]
    }

    pub fn find(&self, key: Key) -> Option<Entry> {
        let word = self.bucket(key).iter().map(|slot| slot.load(Relaxed)).find(|&word| is_for(word, key))?;
        let bound = match word >> 27 & 3 {
            1 => Bound::AtLeast,
            2 => Bound::AtMost,
            _ => Bound::Exact,
        };
        let turn = Turn { square: key.decode((word >> 20 & 15) as u8), gift: Piece::from_nibble(word >> 16) };
        Some(Entry { score: Score(word as i16), bound, depth: depth_of(word), turn })
    }

    pub fn store(&self, key: Key, Entry { score, bound, depth, turn }: Entry) {
        // Its own slot, then a free one, then an old one, then the shallowest.
        let worth = |slot: &&AtomicU64| {
            let word = slot.load(Relaxed);
            (!is_for(word, key), word != 0, (word >> 29) % GENERATIONS == self.generation, depth_of(word))
        };
        let word = key.hash >> CHECK_SHIFT << CHECK_SHIFT
            | self.generation << 29
            | (bound as u64) << 27
            | u64::from(depth) << 24
            | u64::from(key.encode(turn.square)) << 20
            | (turn.gift.index() as u64) << 16
            | u64::from(score.0 as u16);
        if let Some(slot) = self.bucket(key).iter().min_by_key(worth) {
            slot.store(word, Relaxed);
        }
    }
}

fn is_for(word: u64, key: Key) -> bool {
    word != 0 && (word ^ key.hash) >> CHECK_SHIFT == 0
}

fn depth_of(word: u64) -> u8 {
    (word >> 24 & 7) as u8
}
