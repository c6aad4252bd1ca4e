//! Seeded damage to valid messages, for the parsers' fuzz tests.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const DEFAULT_ROUNDS: usize = 500;

/// Copies of `valid` with a few edits each: as many as `QUARTOBASE_FUZZ_ROUNDS` says.
pub(super) fn mutants(valid: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let rounds = std::env::var("QUARTOBASE_FUZZ_ROUNDS").map_or(DEFAULT_ROUNDS, |text| text.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    (0..rounds).map(move |_| {
        let mut bytes = valid.to_vec();
        for _ in 0..random.random_range(1..=3) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + random.random_range(0..=2));
            let from = random.random_range(0..valid.len());
            let patch = match random.random_range(0..4) {
                0 => vec![],
                1 => vec![random.random()],
                2 => vec![valid[from]],
                _ => valid[from..].iter().copied().take(random.random_range(1..=12)).collect(),
            };
            bytes.splice(start..end, patch);
        }
        bytes
    })
}
