use super::{Row, shape::Symbol};

/// A row as it is stored, without its immediate wins.
#[derive(Clone, Copy)]
pub(super) struct StoredRow<'a> {
    pub symbol: &'a Symbol,
    pub rank: u64,
}

impl StoredRow<'_> {
    /// The whole row. `immediate` has the immediate wins. `None` if they do not fit, or there is no such board.
    #[inline]
    pub fn with(self, immediate: Row, length: usize) -> Option<Row> {
        let mut entries = self.symbol.entries(self.rank, length - immediate.0.count_ones() as usize)?;
        let slow = (0..length).filter(|&index| immediate.entry(index) == 0);
        Some(slow.zip(&mut entries).fold(immediate, |row, (index, entry)| row.with_entry(index, entry)))
    }

    /// One of the `length` entries that are no immediate win.
    #[inline(always)]
    pub fn entry(self, index: usize, length: usize) -> Option<u8> {
        self.symbol.entry(self.rank, length, index)
    }
}
