//! What a placement would leave safe to give, without making the placement.

use crate::game::{Board, Piece, PieceSet, Rules, Square};

pub(super) struct Threats {
    board: Board,
    /// By square: the traits that win on any of the other squares.
    standing: [u8; 16],
    /// By square: the traits of the lines that lack only it and one more.
    pairs: [u8; 16],
}

impl Threats {
    pub fn of(board: Board, rules: Rules) -> Threats {
        let (mut winning, mut pairs) = ([0; 16], [0; 16]);
        for &line in rules.lines() {
            let (mut gaps, shared) = (line & board.empty(), board.shared(line));
            let (alone, paired) = (shared * u8::from(gaps.len() == 1), shared * u8::from(gaps.len() == 2));
            let (first, second) = (gaps.pop_or_any().index(), gaps.pop_or_any().index());
            winning[first] |= alone;
            pairs[first] |= paired;
            pairs[second] |= paired;
        }
        let (once, twice) =
            winning.into_iter().fold((0, 0), |(once, twice), traits: u8| (once | traits, twice | once & traits));
        Threats { board, standing: winning.map(|own| twice | once & !own), pairs }
    }

    /// The pieces that can be given safely after a placement that does not win.
    #[inline]
    pub fn safe_after(&self, square: Square, piece: Piece) -> PieceSet {
        let threats = self.standing[square.index()] | self.pairs[square.index()] & piece.traits();
        self.board.left().without(piece) & !PieceSet::having(threats)
    }

    /// A guess at the work of searching a safe gift's replies: zero if they all lose at once.
    pub fn effort(&self, gift: Piece) -> usize {
        self.board.empty().map(|square| effort(self.safe_after(square, gift))).sum()
    }
}

/// A guess at the work of searching one reply, which leaves these safe gifts.
#[inline]
pub(super) fn effort(safe: PieceSet) -> usize {
    safe.len() + 3 * usize::from(!safe.is_empty())
}
