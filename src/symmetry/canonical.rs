//! The one board that stands for all of a board's symmetric copies.
//!
//! It has the least occupancy mask, then the least set of pieces, then the least arrangement. So it lies in its work
//! unit's own frame, and a unit lists its boards in key order.

use super::{Unit, maps::Map, orbits::Orbits};
use crate::game::{Board, Piece, PieceSet, Position, Rules, Square, SquareSet};

/// A canonical board. Keys sort by unit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub unit: Unit,
    /// The piece on each of the unit's squares, a nibble each, with the first square's highest.
    pub arrangement: u64,
}

impl Key {
    pub fn board(self) -> Board {
        let last = self.unit.squares.len().wrapping_sub(1);
        self.unit.squares.enumerate().fold(Board::default(), |board, (index, square)| {
            board.with(square, Piece::from_nibble(self.arrangement >> (4 * (last - index))))
        })
    }

    /// The whole key in 52 bits, for boards of up to nine pieces: the arrangement implies the set of pieces.
    #[inline]
    pub fn packed(self) -> u64 {
        debug_assert!(self.unit.squares.len() <= 9);
        u64::from(self.unit.squares.0) << 36 | self.arrangement
    }
}

/// A board's key, with the map that takes its pieces there.
#[derive(Clone, Copy)]
pub(crate) struct Canonical {
    pub key: Key,
    piece_maps: [&'static Map; 2],
}

impl Canonical {
    #[inline]
    pub fn of(board: Board, rules: Rules) -> Canonical {
        Canonical::least(board, rules, |_| ())
    }

    /// What a piece of the original board is called on the canonical one.
    #[inline]
    pub fn piece(&self, piece: Piece) -> Piece {
        let [first, second] = self.piece_maps;
        Piece::from_nibble(second.of(first.of(piece.index() as u8)).into())
    }

    /// The pieces left that have none of some traits of the original board, by their names on the canonical one.
    #[inline]
    pub fn pieces_lacking(&self, traits: u8) -> PieceSet {
        let [first, second] = self.piece_maps;
        !self.key.unit.pieces & !PieceSet::having(second.of_traits(first.of_traits(traits)))
    }

    /// Tries every transform into the unit's frame. Where arrangements tie, the least `tie_break` wins.
    #[inline]
    fn least<T: Ord>(board: Board, rules: Rules, tie_break: impl Fn(&Canonical) -> T) -> Canonical {
        let placed = board.placed();
        let (squares, from_frame, _) = Orbits::of_squares(rules, placed).locate(board.occupied().0);
        let (pieces, _, to_frame) = Orbits::of_pieces(placed).locate(board.used().0);
        let unit = Unit { squares: SquareSet(squares.least), pieces: PieceSet(pieces.least) };
        // No arrangement repeats a piece, so the first candidate replaces this one.
        let mut best = Canonical { key: Key { unit, arrangement: u64::MAX }, piece_maps: [to_frame; 2] };
        let low_bits = Map::low_bits(placed);
        for square_map in &squares.stabiliser {
            let moved = squares.members[..placed].iter().fold(0, |all, &square| {
                all << 4 | board.on(Square::from_nibble(from_frame.of(square_map.of(square)).into())).index() as u64
            });
            let in_frame = to_frame.of_pieces(moved, low_bits);
            let mut consider = |piece_map, arrangement| {
                let candidate = Canonical { key: Key { unit, arrangement }, piece_maps: [to_frame, piece_map] };
                let is_less = (arrangement, tie_break(&candidate)) < (best.key.arrangement, tie_break(&best));
                best = std::hint::select_unpredictable(is_less, candidate, best);
            };
            consider(&pieces.stabiliser[0], in_frame);
            pieces.stabiliser[1..].iter().for_each(|map| consider(map, map.of_pieces(in_frame, low_bits)));
        }
        best
    }
}

impl Position {
    /// The one position that stands for all those that are the same under symmetry. It has the same value.
    ///
    /// ```
    /// use quartobase::Position;
    ///
    /// let corner: Position = "...f/..../..../....:e".parse()?;
    /// let centre: Position = "..../.3../..../....:7".parse()?;
    /// assert_eq!(corner.canonical(), centre.canonical());
    /// # Ok::<(), quartobase::InputError>(())
    /// ```
    pub fn canonical(&self) -> Position {
        let hand = |canonical: &Canonical| self.hand().map(|piece| canonical.piece(piece));
        let canonical = Canonical::least(self.board(), self.rules(), hand);
        Position::trusted(canonical.key.board(), hand(&canonical), self.rules())
    }
}
