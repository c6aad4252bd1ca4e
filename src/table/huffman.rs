//! Canonical Huffman codes. Symbols are numbered in order of code length, so the lengths alone describe a code.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::bits::top;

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

/// By length, in one array, so that decoding follows no pointer.
pub(super) struct Code {
    /// The first string of 32 bits that starts with no code of that length or less.
    limits: [u64; MAX_LENGTH + 1],
    /// What takes a code of that length to its symbol, wrapping.
    offsets: [u32; MAX_LENGTH + 1],
}

impl Code {
    /// `None` unless the lengths ascend and make a prefix code.
    pub fn new(lengths: &[u8]) -> Option<Code> {
        let mut code = Code { limits: [0; MAX_LENGTH + 1], offsets: [0; MAX_LENGTH + 1] };
        let (mut next_word, mut symbols) = (0u64, 0);
        for length in 0..=MAX_LENGTH {
            let count = lengths[symbols..].iter().take_while(|&&own| usize::from(own) == length).count();
            code.offsets[length] = (symbols as u32).wrapping_sub(next_word as u32);
            next_word = Some(next_word + count as u64).filter(|&end| end <= 1 << length)?;
            code.limits[length] = next_word << (MAX_LENGTH - length);
            (next_word, symbols) = (next_word << 1, symbols + count);
        }
        (symbols == lengths.len()).then_some(code)
    }

    /// Each symbol's code and its length.
    pub fn words(&self) -> impl Iterator<Item = (u64, u32)> {
        (0..=MAX_LENGTH).flat_map(|length| {
            let (first, spare) = (length.checked_sub(1).map_or(0, |shorter| self.limits[shorter]), MAX_LENGTH - length);
            (first >> spare..self.limits[length] >> spare).map(move |word| (word, length as u32))
        })
    }

    /// The symbol at the top of `bits`, and its code's length, which is known to be `least` or more.
    #[inline]
    pub fn decode(&self, bits: u64, least: usize) -> Option<(usize, u32)> {
        let length = (least..=MAX_LENGTH).find(|&length| bits >> (64 - MAX_LENGTH) < self.limits[length])?;
        Some((self.offsets[length].wrapping_add(top(bits, length as u32) as u32) as usize, length as u32))
    }
}
