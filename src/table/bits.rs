//! Bit strings, most significant bit first.

#[derive(Default)]
pub(super) struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    /// Appends the low `bits` of `value`: at most 56.
    pub fn push(&mut self, value: u64, bits: u32) {
        self.pending = self.pending << bits | value;
        self.pending_bits += bits;
        while self.pending_bits >= 8 {
            self.pending_bits -= 8;
            self.bytes.push((self.pending >> self.pending_bits) as u8);
        }
    }

    pub fn position(&self) -> usize {
        self.bytes.len() * 8 + self.pending_bits as usize
    }

    /// Pads the end, so that [`peek`] works at every position.
    pub fn finish(mut self) -> Vec<u8> {
        self.push(0, 7);
        self.bytes.extend([0; 8]);
        self.bytes
    }
}

/// At least 57 bits from `position` on, at the top of the word.
#[inline]
pub(super) fn peek(bytes: &[u8], position: usize) -> Option<u64> {
    Some(u64::from_be_bytes(*bytes.get(position / 8..)?.first_chunk()?) << (position % 8))
}

/// The first `bits` of a word, which may be none.
#[inline]
pub(super) fn top(word: u64, bits: u32) -> u64 {
    word >> 1 >> (63 - bits)
}
