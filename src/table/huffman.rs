//! Canonical Huffman codes. Symbols are numbered in order of code length, so the lengths alone describe a code.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::bits::top;
use crate::storage::prefetch;

/// A code this long takes over five million rows, which is more than a block holds.
const MAX_LENGTH: usize = 32;

/// The optimal code length for each weight. A lone symbol takes no bits.
pub(super) fn code_lengths(weights: &[u64]) -> Vec<u8> {
    let mut heap: BinaryHeap<_> = weights.iter().copied().zip(0..).map(Reverse).collect();
    let mut parents = vec![0; weights.len()];
    while let (Some(Reverse((light, a))), Some(Reverse((heavy, b)))) = (heap.pop(), heap.pop()) {
        (parents[a], parents[b]) = (parents.len(), parents.len());
        heap.push(Reverse((light + heavy, parents.len())));
        parents.push(0);
    }
    let mut lengths = vec![0; parents.len()];
    for node in (0..parents.len().saturating_sub(1)).rev() {
        lengths[node] = lengths[parents[node]] + 1;
    }
    lengths.truncate(weights.len());
    lengths
}

/// The symbols of one length, which have consecutive codes.
struct Tier {
    length: u32,
    first_code: u64,
    first_symbol: usize,
    symbols: usize,
}

pub(super) struct Code(Vec<Tier>);

impl Code {
    /// `None` unless the lengths ascend and make a prefix code.
    pub fn new(lengths: &[u8]) -> Option<Code> {
        let mut tiers = Vec::new();
        let (mut next_code, mut previous, mut first_symbol) = (0u64, 0, 0);
        for tier in lengths.chunk_by(|a, b| a == b) {
            let length = Some(u32::from(tier[0])).filter(|&length| length as usize <= MAX_LENGTH)?;
            let first_code = next_code << length.checked_sub(previous)?;
            next_code = Some(first_code + tier.len() as u64).filter(|&end| end <= 1 << length)?;
            tiers.push(Tier { length, first_code, first_symbol, symbols: tier.len() });
            (previous, first_symbol) = (length, first_symbol + tier.len());
        }
        Some(Code(tiers))
    }

    /// Each symbol's code and its length.
    pub fn words(&self) -> impl Iterator<Item = (u64, u32)> {
        self.0.iter().flat_map(|tier| (0..tier.symbols as u64).map(|index| (tier.first_code + index, tier.length)))
    }

    #[inline]
    pub fn prefetch(&self) {
        prefetch(&self.0);
    }

    /// The symbol at the top of `bits`, and its code's length.
    #[inline]
    pub fn decode(&self, bits: u64) -> Option<(usize, u32)> {
        self.0.iter().find_map(|tier| {
            let index = top(bits, tier.length).wrapping_sub(tier.first_code);
            (index < tier.symbols as u64).then(|| (tier.first_symbol + index as usize, tier.length))
        })
    }
}
