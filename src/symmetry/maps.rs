//! The two groups: maps of the squares that keep the lines, and maps of the pieces that keep the traits.

use std::{array, sync::OnceLock};

use crate::{game::Rules, vector::Bytes};

/// A permutation of 0 to 15.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Map(pub [u8; 16]);

impl Map {
    #[inline]
    pub fn of(&self, member: u8) -> u8 {
        self.0[usize::from(member & 15)]
    }

    #[inline(always)]
    pub(super) fn lanes<V: Bytes>(&self) -> V {
        V::from_array(self.0)
    }

    /// For one of [`piece_maps`]: the image of each nibble that `low_bits` marks. Such a map only moves and flips bits,
    /// so all the nibbles go together, an attribute at a time.
    #[inline]
    pub(super) fn of_pieces(&self, nibbles: u64, low_bits: u64) -> u64 {
        let flips = self.of(0);
        let moved = |bit: u8| (nibbles >> bit & low_bits) * u64::from(self.of(1 << bit) ^ flips);
        (0..4).fold(low_bits * u64::from(flips), |image, bit| image ^ moved(bit))
    }

    /// The lowest bit of each of the first nibbles, for [`Map::of_pieces`].
    #[inline]
    pub(super) fn low_bits(nibbles: usize) -> u64 {
        0x1111_1111_1111_1111_u64.unbounded_shr(64 - 4 * nibbles as u32)
    }

    pub fn of_set(&self, set: u16) -> u16 {
        (0..16).fold(0, |image, member| image | (set >> member & 1) << self.of(member))
    }

    pub fn inverse(&self) -> Map {
        let mut inverse = Map::default();
        for member in 0..16 {
            inverse.0[usize::from(self.of(member))] = member;
        }
        inverse
    }
}

/// The 24 orders of four things, the identity first.
fn orders() -> impl Iterator<Item = [u8; 4]> {
    (0..=u8::MAX)
        .map(|code| [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3])
        .filter(|order| (0..4).all(|thing| order.contains(&thing)))
}

/// Every reordering of the rows and of the columns, transposed or not, that takes lines to lines. The identity is first.
pub(crate) fn square_maps(rules: Rules) -> &'static [Map] {
    static MAPS: [OnceLock<Vec<Map>>; Rules::ALL.len()] = [const { OnceLock::new() }; _];
    MAPS[rules as usize].get_or_init(|| {
        let orders: Vec<_> = orders().collect();
        let is_line = |squares: u16| rules.lines().iter().any(|line| line.0 == squares);
        let mut maps = Vec::new();
        for (rows, columns) in orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns))) {
            for (row_step, column_step) in [(4, 1), (1, 4)] {
                let map = Map(array::from_fn(|square| rows[square / 4] * row_step + columns[square % 4] * column_step));
                if rules.lines().iter().rev().all(|line| is_line(map.of_set(line.0))) {
                    maps.push(map);
                }
            }
        }
        maps
    })
}

/// Every reordering of the four attributes, with any of them flipped. The identity is first.
pub(super) fn piece_maps() -> &'static [Map] {
    static MAPS: OnceLock<Vec<Map>> = OnceLock::new();
    MAPS.get_or_init(|| {
        let reordered =
            |order: [u8; 4], piece: u8| (0..4).fold(0, |image, bit| image | (piece >> bit & 1) << order[bit]);
        orders()
            .flat_map(|order| {
                (0..16).map(move |flips| Map(array::from_fn(|piece| reordered(order, piece as u8) ^ flips)))
            })
            .collect()
    })
}
