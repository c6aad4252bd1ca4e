//! Zobrist keys that are the same for boards that are the same under a symmetry of the squares.

use std::{array::from_fn, sync::OnceLock};

use rand::{Rng, SeedableRng};

use crate::{
    agents::agent::Generator,
    game::{Board, Piece, Rules, Square},
    symmetry::{Map, square_maps},
};

/// One for each symmetry. Rules with fewer repeat theirs, so that the loops keep one length.
const LANES: usize = 32;

/// A board's hash under each symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hashes([u64; LANES]);

/// A position's least hash, and the symmetry that gave it, in whose frame the table keeps moves.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub hash: u64,
    maps: &'static [Map; 2],
}

pub(super) struct Zobrist {
    /// By square, then by piece.
    placements: Vec<[Hashes; 16]>,
    hands: [u64; 16],
    /// Each symmetry, and its inverse.
    maps: [[Map; 2]; LANES],
}

impl Zobrist {
    pub fn of(rules: Rules) -> &'static Zobrist {
        static ALL: [OnceLock<Zobrist>; Rules::ALL.len()] = [const { OnceLock::new() }; Rules::ALL.len()];
        ALL[rules as usize].get_or_init(|| {
            let mut random = Generator::seed_from_u64(rules as u64);
            let words: [[u64; 16]; 16] = from_fn(|_| from_fn(|_| random.next_u64()));
            let symmetries = square_maps(rules);
            let maps = from_fn(|lane| symmetries[lane % symmetries.len()]).map(|map| [map, map.inverse()]);
            let placement =
                |square, piece: usize| Hashes(maps.map(|[map, _]| words[usize::from(map.of(square))][piece]));
            let placements = (0..16).map(|square| from_fn(|piece| placement(square, piece))).collect();
            Zobrist { placements, hands: from_fn(|_| random.next_u64()), maps }
        })
    }

    pub fn hashes(&self, board: Board) -> Hashes {
        board.occupied().fold(Hashes([0; LANES]), |hashes, square| self.with(&hashes, square, board.on(square)))
    }

    #[inline]
    pub fn with(&self, hashes: &Hashes, square: Square, piece: Piece) -> Hashes {
        let change = &self.placements[square.index()][piece.index()];
        Hashes(from_fn(|lane| hashes.0[lane] ^ change.0[lane]))
    }

    #[inline]
    pub fn key(&'static self, hashes: &Hashes, hand: Piece) -> Key {
        let lane = (0..LANES).min_by_key(|&lane| hashes.0[lane]).unwrap_or(0);
        Key { hash: hashes.0[lane] ^ self.hands[hand.index()], maps: &self.maps[lane] }
    }
}

impl Key {
    pub fn encode(self, square: Square) -> u8 {
        self.maps[0].of(square.index() as u8)
    }

    pub fn decode(self, square: u8) -> Square {
        Square::from_nibble(self.maps[1].of(square).into())
    }
}
