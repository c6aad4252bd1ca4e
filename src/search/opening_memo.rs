//! Bounds on the scores of canonical boards, shared by all threads without locks.
//!
//! An entry is one word, so it is never torn, and a race can only lose a bound. It has the whole key, so a hit is never
//! false. Zero is a free slot.
//!
//! ```text
//! 63              48 47         12 11         6 5           0
//! | occupied squares | arrangement | low + BIAS | high + BIAS |
//! ```

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{
    AtomicWords,
    score::{Bounds, Score},
};
use crate::{storage::prefetch, symmetry::Key};

/// One cache line.
const BUCKET: usize = 8;
/// Makes every stored bound positive, so that no entry is zero.
const BIAS: Score = 32;

pub(super) struct OpeningMemo(AtomicWords);

impl OpeningMemo {
    /// `None` if the system will not lend the memory; the search is then only slower.
    pub fn new(bytes: usize) -> Option<OpeningMemo> {
        AtomicWords::new((bytes / size_of::<[u64; BUCKET]>()).max(1) * BUCKET).map(OpeningMemo)
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64] {
        let hash = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        // The high half of the product is below the number of buckets, which need not be a power of two.
        let index = (u128::from(hash) * (self.0.len() / BUCKET) as u128) >> 64;
        &self.0[index as usize * BUCKET..][..BUCKET]
    }

    /// Starts to fetch a key's cache line, so that the misses of many keys overlap.
    #[inline]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key.packed()));
    }

    #[inline]
    pub fn bounds(&self, key: Key) -> Bounds {
        let key = key.packed();
        let found =
            self.bucket(key).iter().map(|slot| slot.load(Relaxed)).find(|&entry| entry >> 12 == key && entry != 0);
        found.map_or(Bounds::UNKNOWN, |entry| Bounds {
            low: (entry >> 6 & 63) as Score - BIAS,
            high: (entry & 63) as Score - BIAS,
        })
    }

    pub fn record(&self, key: Key, target: Score, holds: bool) {
        let Bounds { low, high } = self.bounds(key).narrowed(target, holds);
        let key = key.packed();
        let bucket = self.bucket(key);
        // Our own slot, then a free one, then the fullest board, which is the cheapest to search again.
        let eagerness = |slot: usize| match bucket[slot].load(Relaxed) {
            0 => 17,
            entry if entry >> 12 == key => 18,
            entry => (entry >> 48).count_ones(),
        };
        // Ties start from a slot that depends on the key, so that no one slot takes every eviction.
        let slot =
            (0..BUCKET).map(|turn| (turn + key as usize) % BUCKET).max_by_key(|&slot| eagerness(slot)).unwrap_or(0);
        bucket[slot].store(key << 12 | ((low + BIAS) as u64) << 6 | (high + BIAS) as u64, Relaxed);
    }
}
