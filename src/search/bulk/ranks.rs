//! Numbers all the arrangements of a unit, canonical or not, without gaps.

use std::sync::LazyLock;

use crate::{
    game::Piece,
    symmetry::{GROUP, Group, Map, Unit},
};

/// The most pieces on a board.
pub(super) const DIGITS: usize = 8;
pub(super) const DIGIT_BITS: u32 = 3;
const HALF_BITS: u32 = 4 * DIGIT_BITS;

/// An arrangement's *code* has a digit for each piece, which is its place among the unit's pieces. So a code is a sum,
/// of a term for each piece, and two look-ups turn it into a rank. Fewer than eight pieces get leading digits 0, 1, 2...
pub(super) struct Ranks {
    by_first_half: [u16; 1 << HALF_BITS],
    by_second_half: [u8; 1 << HALF_BITS],
}

pub(super) static RANKS: LazyLock<Ranks> = LazyLock::new(|| {
    let digits = |half: usize| [9, 6, 3, 0].map(|shift| half >> shift & 7);
    let first_half = |half: usize| {
        let digits = digits(half);
        let unused_below =
            |nth: usize| digits[nth].saturating_sub(digits[..nth].iter().filter(|&&used| used < digits[nth]).count());
        (0..4).fold(0, |rank, nth| rank * (DIGITS - nth) + unused_below(nth)) * GROUP
    };
    let second_half = |half: usize| Group::place_of(digits(half).iter().fold(0, |all, &digit| all << 4 | digit as u64));
    Ranks {
        by_first_half: std::array::from_fn(|half| first_half(half) as u16),
        by_second_half: std::array::from_fn(|half| second_half(half) as u8),
    }
});

impl Ranks {
    #[inline]
    pub fn of(&self, code: u32) -> usize {
        let half = |bits: u32| bits as usize % (1 << HALF_BITS);
        usize::from(self.by_first_half[half(code >> HALF_BITS)]) + usize::from(self.by_second_half[half(code)])
    }
}

/// The part of a code that is the same for every board of so many pieces.
pub(super) fn leading_digits(placed: usize) -> u32 {
    (0..DIGITS - placed).map(|nth| (nth as u32) << (DIGIT_BITS * (DIGITS - 1 - nth) as u32)).sum()
}

/// By piece: the digit of what it is renamed to. Pieces that do not land in the unit get any digit.
pub(super) fn digits(unit: Unit, renaming: &Map) -> [u32; 16] {
    renaming.0.map(|name| (DIGITS - unit.pieces.len() + unit.pieces.rank(Piece::from_nibble(name.into()))) as u32 % 8)
}

/// What a digit counts for, at the place of the nibble that is this far up an arrangement.
pub(super) fn weight(shift: u32) -> u32 {
    1 << (shift / 4 * DIGIT_BITS)
}
