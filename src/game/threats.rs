//! What a placement would leave safe to give, without making the placement.

use super::{Board, Piece, PieceSet, Rules, Square};

#[derive(Clone, Copy)]
pub(crate) struct Threats {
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
    pub fn safe_gifts(&self, square: Square, piece: Piece) -> PieceSet {
        let threats = self.standing[square.index()] | self.pairs[square.index()] & piece.traits();
        self.board.left().without(piece) & !PieceSet::having(threats)
    }

    /// The squares where `piece` leaves a safe gift.
    #[inline]
    pub fn safe_squares(&self, piece: Piece) -> impl Iterator<Item = Square> {
        self.board.empty().filter(move |&square| !self.safe_gifts(square, piece).is_empty())
    }
}
