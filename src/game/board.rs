use super::{Piece, PieceSet, Rules, Square, SquareSet};

/// The pieces on the squares. It knows nothing of turns, and checks nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// A nibble a square, with `a1` lowest; zero where the square is empty.
    cells: u64,
    occupied: SquareSet,
    used: PieceSet,
}

impl Board {
    #[inline]
    pub fn with(self, square: Square, piece: Piece) -> Board {
        Board {
            cells: self.cells | (piece.index() as u64) << (4 * square.index()),
            occupied: self.occupied.with(square),
            used: self.used.with(piece),
        }
    }

    pub fn get(self, square: Square) -> Option<Piece> {
        self.occupied.contains(square).then(|| self.on(square))
    }

    /// The piece on a square that is known to be occupied.
    #[inline]
    pub fn on(self, square: Square) -> Piece {
        Piece::from_nibble(self.cells >> (4 * square.index()))
    }

    pub fn occupied(self) -> SquareSet {
        self.occupied
    }

    pub fn empty(self) -> SquareSet {
        !self.occupied
    }

    pub fn used(self) -> PieceSet {
        self.used
    }

    /// The pieces that are not on the board.
    pub fn left(self) -> PieceSet {
        !self.used
    }

    pub fn placed(self) -> usize {
        self.occupied.len()
    }

    /// The traits common to the pieces on a line: all eight where there are none.
    #[inline]
    pub fn shared(self, line: SquareSet) -> u8 {
        // Always four steps, and no branch.
        let (mut squares, mut shared) = (line, u8::MAX);
        for _ in 0..4 {
            let square = squares.pop_or_any();
            shared &= self.on(square).traits() | u8::from(self.occupied.contains(square)).wrapping_sub(1);
        }
        shared
    }

    /// The full lines whose pieces share a trait.
    pub fn quartos(self, rules: Rules) -> impl Iterator<Item = SquareSet> {
        rules.lines().iter().copied().filter(move |&line| (line & self.empty()).is_empty() && self.shared(line) != 0)
    }

    pub fn is_won(self, rules: Rules) -> bool {
        self.quartos(rules).next().is_some()
    }

    /// The unplaced pieces that complete a line somewhere.
    #[inline]
    pub fn winning_pieces(self, rules: Rules) -> PieceSet {
        let has_one_gap = |line: SquareSet| (line & self.empty()).0.is_power_of_two();
        let threats =
            rules.lines().iter().filter(|&&line| has_one_gap(line)).fold(0, |all, &line| all | self.shared(line));
        PieceSet::having(threats) & self.left()
    }

    /// The unplaced pieces that can be given without losing at once.
    pub fn safe_pieces(self, rules: Rules) -> PieceSet {
        self.left() & !self.winning_pieces(rules)
    }
}
