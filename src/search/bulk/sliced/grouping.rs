//! Puts boards that play alike next to each other, because a state is skipped only if no board of its batch reaches it.
//!
//! What a board can reach depends most on which pieces are a threat on which square. The tree does not care what the
//! pieces are called, so each board numbers its own, the harmless ones first. That makes many more boards alike.

use super::{EMPTY, lines::UnitLines};
use crate::vector::{Bytes, Task};

/// A board's place in its unit fits in this many bits: there are at most 9!.
const INDEX_BITS: u32 = 19;
/// The threats that are compared, at a bit for each piece. More would not fit beside the index.
const THREATS: usize = 6;
const CHUNK: usize = 64;
/// The comparisons that sort any seven things.
const SORTING_NETWORK: [(usize, usize); 21] = {
    let (mut pairs, mut count, mut round) = ([(0, 0); 21], 0, 0);
    while round < EMPTY {
        let mut first = round % 2;
        while first + 1 < EMPTY {
            pairs[count] = (first, first + 1);
            (count, first) = (count + 1, first + 2);
        }
        round += 1;
    }
    pairs
};

/// A board that has a safe piece. They sort by their threats.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member(u64);

impl Member {
    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 & ((1 << INDEX_BITS) - 1)) as usize
    }
}

pub(super) struct Grouped {
    pub members: Vec<Member>,
    /// By board: a nibble for each of its own numbers, from the lowest, with that piece's place among those left.
    pub numberings: Vec<u32>,
}

pub(super) struct Grouping<'a> {
    pub lines: &'a UnitLines,
    pub arrangements: &'a [u64],
}

impl Task for Grouping<'_> {
    type Output = Grouped;

    fn run<V: Bytes>(self) -> Grouped {
        let boards = self.arrangements.len();
        let mut grouped = Grouped { members: Vec::with_capacity(boards), numberings: Vec::with_capacity(boards) };
        for arrangements in self.arrangements.chunks(CHUNK) {
            V::outlined(
                #[inline(always)]
                || add_chunk(self.lines, arrangements, &mut grouped),
            );
        }
        grouped.members.sort_unstable();
        grouped
    }
}

/// The loops run across the boards, so that the compiler turns them into vector code.
#[inline(always)]
fn add_chunk(lines: &UnitLines, arrangements: &[u64], grouped: &mut Grouped) {
    // A threat is a set of traits: those that win on a square, or one of those that a line with two gaps shares.
    let (mut threats, mut winning, mut count) = ([[0; CHUNK]; THREATS + 1], [0; CHUNK], 0);
    for same_gaps in lines.lines.chunk_by(|a, b| a.gaps == b.gaps).take_while(|same| same[0].gaps.count_ones() <= 2) {
        let (threat, is_last_gap) = (&mut threats[count.min(THREATS)], same_gaps[0].gaps.is_power_of_two());
        for line in same_gaps {
            let shared: [u8; CHUNK] = line.shared(arrangements);
            for lane in 0..CHUNK {
                threat[lane] |= if is_last_gap { shared[lane] } else { shared[lane] & shared[lane].wrapping_neg() };
                winning[lane] |= if is_last_gap { shared[lane] } else { 0 };
            }
        }
        count += 1;
    }
    // By piece and board: a bit for each threat that it is part of, and then its place.
    let (mut pieces, mut has_safe) = ([[0u16; CHUNK]; EMPTY], [false; CHUNK]);
    for (place, (piece, traits)) in pieces.iter_mut().zip(lines.traits_left).enumerate() {
        for lane in 0..CHUNK {
            let bits = (0..THREATS).fold(0, |bits, nth| bits << 1 | u16::from(threats[nth][lane] & traits != 0));
            piece[lane] = bits << 4 | place as u16;
            has_safe[lane] |= winning[lane] & traits == 0;
        }
    }
    for (a, b) in SORTING_NETWORK {
        let [a, b] = pieces.get_disjoint_mut([a, b]).expect("the network compares two of the pieces");
        a.iter_mut().zip(b).for_each(|(a, b)| (*a, *b) = ((*a).min(*b), (*a).max(*b)));
    }
    let (mut keys, mut numberings) = ([0; CHUNK], [0; CHUNK]);
    for lane in 0..CHUNK {
        numberings[lane] = (0..EMPTY).fold(0, |all, nth| all | u32::from(pieces[nth][lane] & 15) << (4 * nth));
    }
    for bit in (4..4 + THREATS).rev() {
        for lane in 0..CHUNK {
            let threat = (0..EMPTY).fold(0, |set, nth| set << 1 | pieces[nth][lane] >> bit & 1);
            keys[lane] = keys[lane] << EMPTY | u64::from(threat);
        }
    }
    let first = grouped.numberings.len();
    let lanes = (0..arrangements.len()).filter(|&lane| has_safe[lane]);
    grouped.members.extend(lanes.map(|lane| Member(keys[lane] << INDEX_BITS | (first + lane) as u64)));
    grouped.numberings.extend(&numberings[..arrangements.len()]);
}
