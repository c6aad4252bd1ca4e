//! The one board that stands for all of a board's symmetric copies.
//!
//! It has the least occupancy mask, then the least set of pieces, then the least arrangement. So it lies in its work
//! unit's own frame, and a unit lists its boards in key order.

use super::{
    Unit,
    maps::Map,
    orbits::{Located, Orbits},
};
use crate::{
    game::{Board, Piece, PieceSet, Position, Rules},
    vector::{Backend, Bytes, Task},
};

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
        Backend::chosen().run(Least { board, rules, tie_break: |_: &Canonical| () })
    }

    /// What a piece of the original board is called on the canonical one.
    #[inline]
    pub fn piece(&self, piece: Piece) -> Piece {
        let [first, second] = self.piece_maps;
        Piece::from_nibble(second.of(first.of(piece.index() as u8)).into())
    }

    /// How many of some pieces of the original board come before another, by their names on the canonical one.
    #[inline(always)]
    pub fn rank<V: Bytes>(&self, piece: Piece, among: PieceSet) -> usize {
        let [first, second] = self.piece_maps;
        let names = second.lanes::<V>().pick(first.lanes());
        let differences = names.plus(V::splat((self.piece(piece).index() as u8).wrapping_neg()));
        (among & PieceSet((differences & V::splat(0x80)).nonzero_lanes())).len()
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
    pub fn canonical<V: Bytes>(self) -> Canonical {
        self.least::<V, ()>(|_| ())
    }

    /// Tries every transform into the unit's frame. Where arrangements tie, the least `tie_break` wins.
    #[inline(always)]
    fn least<V: Bytes, T: Ord>(self, tie_break: impl Fn(&Canonical) -> T) -> Canonical {
        let Classified { board, placed, squares, pieces, .. } = self;
        let (unit, nibbles) = (Unit::of_classes(squares.class, pieces.class), 15 * Map::low_bits(placed));
        let candidate =
            |(arrangement, renaming)| Canonical { key: unit.key(arrangement), piece_maps: [pieces.to_least, renaming] };
        let in_frame = pieces.to_least.lanes::<V>().pick(board.lanes::<V>().pick(squares.from_least.lanes()));
        // No arrangement repeats a piece, so the first candidate replaces this one.
        let mut best = (u64::MAX, pieces.to_least);
        for &order in &squares.class.orders {
            let moved = in_frame.pick(V::from_array(order));
            for renaming in &pieces.class.stabiliser {
                let [even, odd] = renaming.lanes::<V>().pick(moved).halves();
                let rival = ((even | odd << 4) & nibbles, renaming);
                let is_less = (rival.0, tie_break(&candidate(rival))) < (best.0, tie_break(&candidate(best)));
                best = std::hint::select_unpredictable(is_less, rival, best);
            }
        }
        candidate(best)
    }
}

/// [`Classified::least`], for callers that have no vector code of their own.
struct Least<F> {
    board: Board,
    rules: Rules,
    tie_break: F,
}

impl<T: Ord, F: Fn(&Canonical) -> T> Task for Least<F> {
    type Output = Canonical;

    fn run<V: Bytes>(self) -> Canonical {
        V::outlined(
            #[inline(always)]
            || Classified::of(self.board, self.rules).least::<V, T>(self.tie_break),
        )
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
        let canonical = Backend::chosen().run(Least { board: self.board(), rules: self.rules(), tie_break: hand });
        Position::trusted(canonical.key.board(), hand(&canonical), self.rules())
    }
}
