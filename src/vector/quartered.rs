//! A grid made of four 16-byte vectors, for instruction sets that have nothing wider.

use super::{Bytes, Grid, bit_operators};

#[derive(Clone, Copy)]
pub(super) struct Quartered<V>([V; 4]);

impl<V: Bytes> Quartered<V> {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(V, V) -> V) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Quartered([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

bit_operators!([V: Bytes] for Quartered<V>, |a, b| a.zip(b, V::bitand), a.zip(b, V::bitor));

impl<V: Bytes> Grid<V> for Quartered<V> {
    #[inline(always)]
    fn from_array(cells: [u8; 64]) -> Self {
        Quartered(std::array::from_fn(|quarter| V::from_array(cells.as_chunks().0[quarter])))
    }

    #[inline(always)]
    fn to_rows(self) -> [[u8; 8]; 8] {
        let quarters = self.0.map(V::to_array);
        std::array::from_fn(|row| quarters.as_flattened().as_chunks().0[row])
    }

    #[inline(always)]
    fn table(entries: V) -> Self {
        Quartered([entries; 4])
    }

    #[inline(always)]
    fn rows(row: V) -> Self {
        Quartered([V::from_halves([row.halves()[0]; 2]); 4])
    }

    #[inline(always)]
    fn pick(self, indices: Self) -> Self {
        self.zip(indices, V::pick)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, V::plus)
    }

    #[inline(always)]
    fn without_bytes(self, other: Self) -> Self {
        self.zip(other, V::without)
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        Quartered(self.0.map(V::high_nibbles))
    }

    #[inline(always)]
    fn nonzero_cells(self) -> u64 {
        self.0.into_iter().rev().fold(0, |cells, quarter| cells << 16 | u64::from(quarter.nonzero_lanes()))
    }

    #[inline(always)]
    fn row_sums(self) -> V {
        V::sums_of_halves(self.0)
    }
}
