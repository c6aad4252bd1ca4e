//! A batch of boards turned on its side: which of them each set of pieces completes each line on.

use super::{
    EMPTY,
    lines::{OpenLine, UnitLines},
    tree::{FIELD, Lineup, SUBSETS},
};
use crate::vector::{Bits, Block, Bytes};

/// The most boards in a batch, on any instruction set.
pub(super) const MOST_LANES: usize = 512;
/// Room for any index that a lineup can give, so that no look-up needs a bounds check. Only a little of it is touched.
const INDICES: usize = 1 << FIELD;
const ROOM: usize = INDICES + 256;

/// By line and set of pieces: the boards on which those pieces complete it.
pub(super) struct Completions<B>(Box<[B; ROOM]>);

impl<B: Bits> Completions<B> {
    #[inline(always)]
    pub fn new() -> Self {
        Completions(vec![B::none(); ROOM].try_into().unwrap_or_else(|_| unreachable!("the lengths are the same")))
    }

    /// `traits` has, for each of the seven pieces left, its traits on each board.
    #[inline(always)]
    pub fn fill<V: Bytes<Bits = B>>(
        &mut self,
        lines: &UnitLines,
        arrangements: &[u64],
        traits: &[[u8; MOST_LANES]; EMPTY],
    ) {
        // By set of pieces and trait: the boards on which they all have it.
        let mut common = [[B::all(); 8]; SUBSETS];
        for set in (1..SUBSETS).filter(|set| set.count_ones() <= 4) {
            let (lowest, others) = (set & set.wrapping_neg(), set & (set - 1));
            if others == 0 {
                common[set] = by_trait::<V>(&traits[lowest.ilog2() as usize]);
                continue;
            }
            let (mut both, others) = (common[lowest], common[others]);
            for (both, other) in both.iter_mut().zip(others) {
                *both = *both & other;
            }
            common[set] = both;
        }
        for (line, completions) in lines.lines.iter().zip(self.0.chunks_mut(SUBSETS)) {
            let shared = by_trait::<V>(&line.shared(arrangements));
            for set in (0..SUBSETS).filter(|set| set.count_ones() == line.gaps.count_ones()) {
                let mut boards = B::none();
                for bit in 0..8 {
                    boards = boards | shared[bit] & common[set][bit];
                }
                completions[set] = boards;
            }
        }
    }

    /// The completions that include each of some sets of pieces.
    #[inline(always)]
    pub fn with<const N: usize>(&self, sets: [u8; N]) -> With<'_, B, N> {
        // Such a set has no piece in common with a lineup, so adding the two gives their union.
        With(sets.map(|set| self.0[usize::from(set)..].first_chunk().expect("there is room for any byte")))
    }
}

pub(super) struct With<'a, B, const N: usize>([&'a [B; INDICES]; N]);

impl<B: Bits, const N: usize> With<'_, B, N> {
    /// For each set: the boards on which it completes any of the lines, together with the lineup.
    #[inline(always)]
    pub fn any(&self, lines: &[OpenLine], lineup: Lineup) -> [B; N] {
        let mut boards = [B::none(); N];
        for &line in lines {
            let index = lineup.pieces_plus(line);
            for (boards, completions) in boards.iter_mut().zip(self.0) {
                *boards = *boards | completions[index];
            }
        }
        boards
    }
}

/// From a byte of traits for each board, to the boards that have each trait.
#[inline(always)]
fn by_trait<V: Bytes>(traits: &[u8; MOST_LANES]) -> [V::Bits; 8] {
    let mut boards = [V::Bits::none(); 8];
    for (bit, boards) in boards.iter_mut().enumerate() {
        let mut block = Block::default();
        for (index, &sixteen) in traits[..V::Bits::LANES].as_chunks().0.iter().enumerate() {
            let having = (V::from_array(sixteen) & V::splat(1 << bit)).nonzero_lanes();
            block.0[index / 2] |= u32::from(having) << (index % 2 * 16);
        }
        *boards = V::Bits::from_block(&block);
    }
    boards
}
