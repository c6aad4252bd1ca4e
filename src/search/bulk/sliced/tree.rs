//! Every way to put up to four of seven pieces on seven squares. It is the same for every unit.

use std::{collections::HashMap, sync::OnceLock};

use super::EMPTY;

/// The placements that are stored; the last three are a closed form.
pub(super) const LEVELS: usize = 4;

/// A byte for each square, with the bit of the piece on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct State {
    /// First, so that states with the same squares sort together and their branches predict well.
    pub free_squares: u8,
    pub free_pieces: u8,
    cells: u64,
}

impl State {
    /// The pieces on some squares, given as a mask of whole bytes.
    #[inline(always)]
    pub fn pieces_on(self, squares: u64) -> usize {
        ((self.cells & squares).wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }

    /// By piece, then by square.
    fn children(self) -> impl Iterator<Item = State> {
        members(self.free_pieces).flat_map(move |piece| {
            members(self.free_squares).map(move |square| State {
                free_squares: self.free_squares & !(1 << square),
                free_pieces: self.free_pieces & !(1 << piece),
                cells: self.cells | 1 << (8 * square + piece),
            })
        })
    }
}

/// The bits of a set, in ascending order.
#[inline(always)]
pub(super) fn members(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

pub(super) struct Level {
    pub states: Vec<State>,
    /// For each state, piece and square: a state of the next level.
    pub children: Vec<u16>,
}

/// By number of placements.
pub(super) fn levels() -> &'static [Level] {
    static TREE: OnceLock<Vec<Level>> = OnceLock::new();
    TREE.get_or_init(|| {
        let all = (1 << EMPTY) - 1;
        let (mut levels, mut states) = (Vec::new(), vec![State { free_squares: all, free_pieces: all, cells: 0 }]);
        for _ in 0..LEVELS {
            let children: Vec<State> = states.iter().flat_map(|state| state.children()).collect();
            let mut next = children.clone();
            next.sort_unstable();
            next.dedup();
            let places: HashMap<State, u16> = next.iter().copied().zip(0..).collect();
            levels.push(Level { states, children: children.iter().map(|child| places[child]).collect() });
            states = next;
        }
        levels.push(Level { states, children: Vec::new() });
        levels
    })
}
