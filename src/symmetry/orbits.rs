//! The classes that a group of maps makes of the sets of one size.

use std::sync::OnceLock;

use super::{
    Group,
    maps::{Map, piece_maps, square_maps},
};
use crate::game::Rules;

pub(super) struct Class {
    /// The least set of the class, which stands for it.
    pub least: u16,
    /// Its members, in ascending order.
    pub members: [u8; 16],
    /// The maps that take that set to itself, the identity first.
    pub stabiliser: Vec<Map>,
    /// For a class of pieces: its groups, once they are asked for.
    pub groups: OnceLock<Vec<Group>>,
}

pub(super) struct Orbits {
    /// In ascending order.
    pub classes: Vec<Class>,
    /// By set: its class, counted from 1, and a map that takes the class's least set to it.
    members: Vec<[u16; 2]>,
    /// Each map of the group, with its inverse.
    maps: Vec<[Map; 2]>,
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
        let mut classes = Vec::new();
        let mut members = vec![[0; 2]; 1 << 16];
        for least in (0..=u16::MAX).filter(|set| set.count_ones() as usize == size) {
            if members[usize::from(least)][0] != 0 {
                continue;
            }
            let mut stabiliser = Vec::new();
            for (index, map) in group.iter().enumerate().rev() {
                let image = map.of_set(least);
                members[usize::from(image)] = [classes.len() as u16 + 1, index as u16];
                if image == least {
                    stabiliser.push(*map);
                }
            }
            stabiliser.reverse();
            let mut own = (0..16).filter(|member| least >> member & 1 != 0);
            classes.push(Class {
                least,
                members: std::array::from_fn(|_| own.next().unwrap_or(0)),
                stabiliser,
                groups: OnceLock::new(),
            });
        }
        Orbits { classes, members, maps: group.iter().map(|map| [*map, map.inverse()]).collect() }
    }

    /// The number of the class that a set stands for, if it is the least of one.
    #[inline]
    pub fn class_led_by(&self, set: u16) -> Option<usize> {
        // Only a least set has the identity for its map.
        let [class, map] = self.members[usize::from(set)];
        usize::from(class).checked_sub(1).filter(|_| map == 0)
    }

    /// The class of a set of this size, a map from the class's least set to it, and the map back.
    #[inline]
    pub fn locate(&self, set: u16) -> (&Class, &Map, &Map) {
        let [class, map] = self.members[usize::from(set)];
        let [from_least, to_least] = &self.maps[usize::from(map)];
        (&self.classes[usize::from(class) - 1], from_least, to_least)
    }
}
