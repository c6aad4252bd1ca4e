//! A row as its *shape*, which says how often each outcome occurs, and its *rank* among the rows of that shape.
//!
//! A board's outcomes go together, so few shapes are common; which piece has which outcome is close to random.

use super::{Row, row::Merit};

/// A count in the nibble of each outcome but the immediate wins. A row of one outcome counts it once, whatever its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape(pub u64);

const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// By divisor: 2^64 over it, rounded up. For the numbers here, the product's high half is the exact quotient.
const RECIPROCALS: [u128; 32] = {
    let (mut reciprocals, mut divisor) = ([0; 32], 1);
    while divisor < 32 {
        reciprocals[divisor] = (1u128 << 64).div_ceil(divisor as u128);
        divisor += 1;
    }
    reciprocals
};

/// The divisor is from 1 to 16, and the dividend is below 2^59.
#[inline]
fn divided(dividend: u64, divisor: u64) -> u64 {
    ((u128::from(dividend) * RECIPROCALS[divisor as usize % 32]) >> 64) as u64
}

/// How many of a shape's entries are smaller than an outcome that it has, and how many are equal to it.
#[inline]
fn smaller_and_equal(shape: u64, outcome: u8) -> (u64, u64) {
    ((shape << 4).wrapping_mul(LOW_BITS) >> (4 * outcome) & 15, shape >> (4 * outcome) & 15)
}

impl Shape {
    /// Every piece wins at once.
    pub(super) const ALL_IMMEDIATE: Shape = Shape(1 << (4 * Row::IMMEDIATE_WIN));
    /// Stands for an arrangement that is finished or not canonical. No row has it.
    pub(super) const NO_BOARD: Shape = Shape(2 << (4 * Row::IMMEDIATE_WIN));

    /// The shape and rank of the first `length` entries of a row.
    pub(super) fn of(row: Row, length: usize) -> (Shape, u64) {
        // From the last entry back: `orders` is the number of ways to order the entries seen so far.
        let (mut shape, mut orders, mut rank, mut seen, mut outcomes) = (0u64, 1, 0, 0, 0u16);
        for entry in (0..length).rev().map(|index| row.entry(index)).filter(|&entry| entry != Row::IMMEDIATE_WIN) {
            (shape, seen, outcomes) = (shape.wrapping_add(1 << (4 * entry)), seen + 1, outcomes | 1 << entry);
            let (smaller, equal) = smaller_and_equal(shape, entry);
            rank += divided(orders * smaller, equal);
            orders = divided(orders * seen, equal);
        }
        match outcomes.count_ones() {
            0 => (Shape::ALL_IMMEDIATE, 0),
            1 => (Shape(1 << (4 * outcomes.ilog2())), 0),
            _ => (Shape(shape), rank),
        }
    }
}

/// A shape, with what reading its rows needs.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub shape: Shape,
    /// The entries in ascending order, from the lowest nibble.
    sorted: u64,
    /// How many rows have the shape.
    orders: u64,
    length: u8,
    rank_bits: u8,
    pub merit: Merit,
}

impl Symbol {
    /// `None` if no row is that long, or that short.
    pub fn new(shape: Shape) -> Option<Symbol> {
        let (mut sorted, mut orders, mut length, mut merit) = (0, 1u64, 0u8, Merit::WORST);
        for outcome in (0..16).rev() {
            for equal in 1..=shape.0 >> (4 * outcome) & 15 {
                length = Some(length + 1).filter(|&length| length <= 16)?;
                (sorted, orders) = (sorted << 4 | u64::from(outcome), orders * u64::from(length) / equal);
                merit = merit.max(Merit::of_giving(outcome));
            }
        }
        let rank_bits = orders.next_power_of_two().ilog2() as u8;
        (length > 0).then_some(Symbol { shape, sorted, orders, length, rank_bits, merit })
    }

    #[inline]
    pub fn rank_bits(&self) -> u32 {
        self.rank_bits.into()
    }

    /// `None` if the length or the rank does not fit.
    #[inline(always)]
    fn unranking(&self, rank: u64, length: usize) -> Option<Unranking> {
        let Symbol { shape: Shape(shape), sorted, orders, .. } = *self;
        let has_immediate_wins = shape >> (4 * Row::IMMEDIATE_WIN) & 15 != 0;
        let fits = if has_immediate_wins {
            self.shape == Shape::ALL_IMMEDIATE && length == 0
        } else {
            (rank < orders) & ((self.length == 1) | (length == usize::from(self.length)))
        };
        fits.then_some(Unranking { shape, sorted, orders, rank, remaining: length as u64 })
    }

    /// The entries of the row of this rank: the inverse of [`Shape::of`]. `None` if the length or the rank does not fit.
    #[inline]
    pub fn entries(&self, rank: u64, length: usize) -> Option<impl Iterator<Item = u8>> {
        let mut row = self.unranking(rank, length)?;
        Some((0..length).map(move |_| if row.orders == 1 { row.sorted as u8 & 15 } else { row.take() }))
    }

    /// One of [`Symbol::entries`], with no branch that depends on those before it.
    #[inline(always)]
    pub fn entry(&self, rank: u64, length: usize, index: usize) -> Option<u8> {
        let mut row = self.unranking(rank, length).filter(|_| index < length)?;
        if self.length == 1 {
            return Some(self.sorted as u8);
        }
        (0..index).for_each(|_| _ = row.take());
        Some(row.take())
    }
}

/// What is left of a row whose first entries have been read. The fields are those of a [`Symbol`].
struct Unranking {
    shape: u64,
    sorted: u64,
    orders: u64,
    rank: u64,
    remaining: u64,
}

impl Unranking {
    #[inline(always)]
    fn take(&mut self) -> u8 {
        let Unranking { shape, sorted, orders, rank, remaining } = *self;
        // Each outcome starts its share of the rows, so the rank points into the sorted entries.
        let place = 4 * (rank * remaining / orders);
        let entry = (sorted >> place) as u8 & 15;
        let (smaller, equal) = smaller_and_equal(shape, entry);
        *self = Unranking {
            shape: shape - (1 << (4 * entry)),
            sorted: sorted & ((1 << place) - 1) | sorted >> 4 >> place << place,
            orders: divided(orders * equal, remaining),
            rank: rank - divided(orders * smaller, remaining),
            remaining: remaining - 1,
        };
        entry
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
            let slow: Vec<u8> = entries.into_iter().filter(|&entry| entry != Row::IMMEDIATE_WIN).collect();
            let symbol = Symbol::new(shape).unwrap();
            prop_assert!(symbol.entries(symbol.orders, slow.len()).is_none() || slow.is_empty());
            let mut decoded = Vec::new();
            symbol.entries(rank, slow.len()).unwrap().for_each(|entry| decoded.push(entry));
            let one_by_one: Option<Vec<u8>> = (0..slow.len()).map(|index| symbol.entry(rank, slow.len(), index)).collect();
            prop_assert_eq!(one_by_one.as_ref(), Some(&slow));
            prop_assert_eq!(decoded, slow);
        }
    }
}
