//! A row as its *shape*, which says how often each outcome occurs, and its *rank* among the rows of that shape.
//!
//! A board's outcomes go together, so few shapes are common; which piece has which outcome is close to random.

use super::Row;

/// A count in the nibble of each outcome. A row of one outcome counts it once, whatever its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape(pub u64);

const FACTORIALS: [u64; 17] = {
    let mut factorials = [1; 17];
    let mut n = 1;
    while n < 17 {
        factorials[n] = factorials[n - 1] * n as u64;
        n += 1;
    }
    factorials
};

/// Each outcome that occurs, with its count, in ascending order.
#[inline]
fn counts(mut shape: u64) -> impl Iterator<Item = (u8, u64)> {
    std::iter::from_fn(move || {
        let outcome = (shape != 0).then(|| shape.trailing_zeros() / 4)?;
        let count = shape >> (4 * outcome) & 15;
        shape &= !(15 << (4 * outcome));
        Some((outcome as u8, count))
    })
}

impl Shape {
    /// The shape and rank of the first `length` entries of a row.
    pub fn of(row: Row, length: usize) -> (Shape, u64) {
        if (1..length).all(|index| row.entry(index) == row.entry(0)) {
            return (Shape(1 << (4 * row.entry(0))), 0);
        }
        // From the last entry back: `orders` is the number of ways to order the entries seen so far.
        let (mut shape, mut orders, mut rank) = (0, 1, 0);
        for (seen, entry) in (0..length).rev().map(|index| row.entry(index)).enumerate() {
            shape += 1 << (4 * entry);
            let equal = shape >> (4 * entry) & 15;
            let smaller: u64 = counts(shape & ((1 << (4 * entry)) - 1)).map(|(_, count)| count).sum();
            rank += orders * smaller / equal;
            orders = orders * (seen as u64 + 1) / equal;
        }
        (Shape(shape), rank)
    }

    fn length(self) -> usize {
        counts(self.0).map(|(_, count)| count as usize).sum()
    }

    /// How many rows have this shape; `None` if no row is that long.
    pub fn orders(self) -> Option<u64> {
        let all = *FACTORIALS.get(self.length()).filter(|_| self.0 != 0)?;
        Some(all / counts(self.0).map(|(_, count)| FACTORIALS[count as usize]).product::<u64>())
    }

    /// The inverse of [`Shape::of`], given [`Shape::orders`]. `None` if the length or the rank does not fit the shape.
    #[inline]
    pub fn row(self, mut orders: u64, mut rank: u64, length: usize) -> Option<Row> {
        if orders == 1 {
            return Some(Row(u64::from(self.0.trailing_zeros() / 4) * 0x1111_1111_1111_1111));
        }
        if length != self.length() {
            return None;
        }
        let (mut shape, mut row) = (self.0, Row::default());
        for index in 0..length {
            let all = orders;
            let (entry, _) = counts(shape).find(|&(_, count)| {
                orders = all * count / (length - index) as u64;
                rank.checked_sub(orders).map(|rest| rank = rest).is_none()
            })?;
            shape -= 1 << (4 * entry);
            row = row.with_entry(index, entry);
        }
        Some(row)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::cases(2000))]

        #[test]
        fn rows_round_trip(entries in (1..=16u8).prop_flat_map(|kinds| prop::collection::vec(0..kinds, 0..=16))) {
            let row = entries.iter().enumerate().fold(Row::default(), |row, (index, &entry)| row.with_entry(index, entry));
            let (shape, rank) = Shape::of(row, entries.len());
            let orders = shape.orders().unwrap();
            prop_assert!(rank < orders);
            let decoded = shape.row(orders, rank, entries.len()).unwrap();
            prop_assert_eq!((0..entries.len()).map(|index| decoded.entry(index)).collect::<Vec<_>>(), entries);
        }
    }
}
