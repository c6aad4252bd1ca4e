//! The one board that stands for all of a board's symmetric copies.
//!
//! It has the least occupancy mask, then the least set of pieces, then the least arrangement. So it lies in its work
//! unit's own frame, and a unit lists its boards in key order.

use super::{
    Unit,
    maps::Map,
    orbits::{Located, Orbits},
};
use crate::game::{Board, Piece, PieceSet, Position, Rules, Square};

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
    pub fn of(board: Board, rules: Rules) -> Canonical {
        Classified::of(board, rules).canonical()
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
}

/// A board whose unit is known. That is the first half of making it canonical, and enough to find its table.
#[derive(Clone, Copy)]
pub(crate) struct Classified {
    board: Board,
    placed: usize,
    squares: Located<'static>,
    pieces: Located<'static>,
    /// As [`Layer::number_of`](super::Layer::number_of) gives it.
    pub unit_number: usize,
}

impl Classified {
    #[inline(always)]
    pub fn of(board: Board, rules: Rules) -> Classified {
        let placed = board.placed();
        let (of_squares, of_pieces) = (Orbits::of_squares(rules, placed), Orbits::of_pieces(placed));
        let (squares, pieces) = (of_squares.locate(board.occupied().0), of_pieces.locate(board.used().0));
        Classified {
            board,
            placed,
            squares,
            pieces,
            unit_number: squares.number * of_pieces.classes.len() + pieces.number,
        }
    }

    #[inline(always)]
    pub fn canonical(self) -> Canonical {
        self.least(|_| ())
    }

    /// Tries every transform into the unit's frame. Where arrangements tie, the least `tie_break` wins.
    #[inline(always)]
    fn least<T: Ord>(self, tie_break: impl Fn(&Canonical) -> T) -> Canonical {
        let Classified { board, placed, squares, pieces, .. } = self;
        let (unit, low_bits) = (Unit::of_classes(squares.class, pieces.class), Map::low_bits(placed));
        let candidate =
            |(arrangement, renaming)| Canonical { key: unit.key(arrangement), piece_maps: [pieces.to_least, renaming] };
        let (identity, renamings) = pieces.class.stabiliser.split_first().expect("a stabiliser has the identity");
        // No arrangement repeats a piece, so the first candidate replaces this one.
        let mut best = (u64::MAX, identity);
        for order in &squares.class.orders {
            let moved = order[..placed].iter().fold(0, |all, &square| {
                all << 4 | board.on(Square::from_nibble(squares.from_least.of(square).into())).index() as u64
            });
            let in_frame = pieces.to_least.of_pieces(moved, low_bits);
            let mut consider = |rival: (u64, &'static Map)| {
                let is_less = (rival.0, tie_break(&candidate(rival))) < (best.0, tie_break(&candidate(best)));
                best = std::hint::select_unpredictable(is_less, rival, best);
            };
            consider((in_frame, identity));
            renamings.iter().for_each(|map| consider((map.of_pieces(in_frame, low_bits), map)));
        }
        candidate(best)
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
        let canonical = Classified::of(self.board(), self.rules()).least(hand);
        Position::trusted(canonical.key.board(), hand(&canonical), self.rules())
    }
}
