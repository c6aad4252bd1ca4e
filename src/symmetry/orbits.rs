//! The classes that a group of maps makes of the sets of one size.

use std::{array, mem, sync::OnceLock};

use super::{
    Group,
    maps::{Map, piece_maps, square_maps},
};
use crate::game::Rules;

pub(super) struct Class {
    /// The least set of the class, which stands for it.
    pub least: u16,
    /// The maps that take that set to itself, the identity first.
    pub stabiliser: Vec<Map>,
    /// For each of those: the image of the member that each nibble of an arrangement is for. The even nibbles come
    /// first, from the lowest, and then the odd ones.
    pub orders: Vec<[u8; 16]>,
    /// For a class of pieces: its groups, once they are asked for.
    pub groups: OnceLock<Vec<Group>>,
}

pub(super) struct Orbits {
    /// In ascending order.
    pub classes: Vec<Class>,
    ranks: Ranks,
    /// By rank of set: its class, and a map that takes the class's least set to it.
    members: Vec<[u16; 2]>,
    /// Each map of the group, with its inverse.
    maps: Vec<[Map; 2]>,
}

/// Numbers the sets of one size in ascending order, so that a table of them is small enough to stay in the cache.
struct Ranks {
    size: usize,
    /// How many sets have a smaller high byte.
    by_high_byte: [u16; 256],
    /// How many smaller bytes have as many bits.
    by_low_byte: [u8; 256],
}

impl Ranks {
    fn new(size: usize) -> Ranks {
        let (mut with_bits, mut sets) = ([0; 17], 0);
        let by_low_byte = array::from_fn(|byte| {
            let seen = &mut with_bits[byte.count_ones() as usize];
            mem::replace(seen, *seen + 1)
        });
        let by_high_byte = array::from_fn(|byte| {
            let low_bytes = size.checked_sub(byte.count_ones() as usize).map_or(0, |bits| u16::from(with_bits[bits]));
            let next = sets + low_bytes;
            mem::replace(&mut sets, next)
        });
        Ranks { size, by_high_byte, by_low_byte }
    }

    #[inline]
    fn of(&self, set: u16) -> usize {
        debug_assert_eq!(set.count_ones() as usize, self.size);
        let [low, high] = set.to_le_bytes().map(usize::from);
        usize::from(self.by_high_byte[high]) + usize::from(self.by_low_byte[low])
    }
}

/// Where a set lies among the orbits.
#[derive(Clone, Copy)]
pub(super) struct Located<'a> {
    pub class: &'a Class,
    /// The class's place in [`Orbits::classes`].
    pub number: usize,
    /// A map from the class's least set to this one, and the map back.
    pub from_least: &'a Map,
    pub to_least: &'a Map,
}

type BySize = [OnceLock<Orbits>; 17];

impl Orbits {
    #[inline]
    pub fn of_squares(rules: Rules, size: usize) -> &'static Orbits {
        static ORBITS: [BySize; Rules::ALL.len()] = [const { [const { OnceLock::new() }; _] }; _];
        ORBITS[rules as usize][size].get_or_init(|| Orbits::new(square_maps(rules), size))
    }

    #[inline]
    pub fn of_pieces(size: usize) -> &'static Orbits {
        static ORBITS: BySize = [const { OnceLock::new() }; _];
        ORBITS[size].get_or_init(|| Orbits::new(piece_maps(), size))
    }

    fn new(group: &[Map], size: usize) -> Orbits {
        const UNSEEN: [u16; 2] = [u16::MAX; 2];
        let sets: Vec<u16> = (0..=u16::MAX).filter(|set| set.count_ones() as usize == size).collect();
        let (ranks, mut classes, mut members) = (Ranks::new(size), Vec::new(), vec![UNSEEN; sets.len()]);
        for least in sets {
            if members[ranks.of(least)] != UNSEEN {
                continue;
            }
            let mut stabiliser = Vec::new();
            for (index, map) in group.iter().enumerate().rev() {
                let image = map.of_set(least);
                members[ranks.of(image)] = [classes.len() as u16, index as u16];
                if image == least {
                    stabiliser.push(*map);
                }
            }
            stabiliser.reverse();
            let order = |map: &Map| {
                let mut order = [0; 16];
                for (nibble, member) in (0..16).rev().filter(|member| least >> member & 1 != 0).enumerate() {
                    order[nibble % 2 * 8 + nibble / 2] = map.of(member);
                }
                order
            };
            let orders = stabiliser.iter().map(order).collect();
            classes.push(Class { least, stabiliser, orders, groups: OnceLock::new() });
        }
        Orbits { classes, ranks, members, maps: group.iter().map(|map| [*map, map.inverse()]).collect() }
    }

    /// The number of the class that a set of any size stands for, if it is the least of one.
    pub fn class_led_by(&self, set: u16) -> Option<usize> {
        let found = (set.count_ones() as usize == self.ranks.size).then(|| self.locate(set))?;
        (found.class.least == set).then_some(found.number)
    }

    /// The set must be of this size.
    #[inline]
    pub fn locate(&self, set: u16) -> Located<'_> {
        let [number, map] = self.members[self.ranks.of(set)].map(usize::from);
        let [from_least, to_least] = &self.maps[map];
        Located { class: &self.classes[number], number, from_least, to_least }
    }
}
