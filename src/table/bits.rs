//! Bit strings, most significant bit first.

#[derive(Default)]
pub(super) struct BitWriter {
    bytes: Vec<u8>,
    /// Its low bits, fewer than 64, follow the bytes.
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    /// Appends the low `bits` of `value`: at most 57.
    #[inline]
    pub fn push(&mut self, value: u64, bits: u32) {
        let (spare, value) = (64 - self.pending_bits, u128::from(value));
        if bits < spare {
            (self.pending, self.pending_bits) = (self.pending << bits | value as u64, self.pending_bits + bits);
        } else {
            let all = u128::from(self.pending) << bits | value;
            self.bytes.extend(((all >> (bits - spare)) as u64).to_be_bytes());
            (self.pending, self.pending_bits) = (all as u64, bits - spare);
        }
    }

    /// Pads the last byte with zeros, and returns the number of bytes so far.
    pub fn end_byte(&mut self) -> usize {
        self.push(0, self.pending_bits.wrapping_neg() % 8);
        self.bytes.len() + self.pending_bits as usize / 8
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        let length = self.end_byte();
        self.bytes.extend(self.pending.unbounded_shl(64 - self.pending_bits).to_be_bytes());
        self.bytes.truncate(length);
        self.bytes
    }
}

/// At least 57 bits from `position` on, at the top of the word.
#[inline]
pub(super) fn peek(bytes: &[u8], position: usize) -> Option<u64> {
    Some(u64::from_be_bytes(*bytes.get(position / 8..position / 8 + 8)?.first_chunk()?) << (position % 8))
}

/// The first `bits` of a word, which may be none.
#[inline]
pub(super) fn top(word: u64, bits: u32) -> u64 {
    word >> 1 >> (63 - bits)
}
