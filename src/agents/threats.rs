//! Which gifts stay safe after each placement on a board, worked out once for them all.

use crate::game::{Board, Move, Piece, PieceSet, Position, Rules, Square};

#[derive(Clone, Copy)]
pub(super) struct Threats {
    board: Board,
    /// By empty square: the traits that win on some other square.
    elsewhere: [u8; 16],
    /// By empty square: the traits shared on its half-full lines, which become threats if the piece placed has them.
    latent: [u8; 16],
}

impl Threats {
    pub fn of(board: Board, rules: Rules) -> Threats {
        let (mut winning, mut latent) = ([0; 16], [0; 16]);
        for &line in rules.lines() {
            let gaps = line & board.empty();
            let by_square = match gaps.len() {
                1 => &mut winning,
                2 => &mut latent,
                _ => continue,
            };
            let shared = board.shared(line);
            gaps.for_each(|gap| by_square[gap.index()] |= shared);
        }
        let (anywhere, twice) = winning.iter().fold((0, 0), |(once, twice), here| (once | here, twice | once & here));
        Threats { board, elsewhere: winning.map(|here| anywhere & !here | twice), latent }
    }

    /// The pieces that can be given without losing at once, after `piece` goes on `square`.
    #[inline]
    pub fn safe_gifts(&self, square: Square, piece: Piece) -> PieceSet {
        let threats = self.elsewhere[square.index()] | self.latent[square.index()] & piece.traits();
        self.board.left().without(piece) & !PieceSet::having(threats)
    }

    /// The squares where `piece` leaves a safe gift.
    #[inline]
    pub fn safe_squares(&self, piece: Piece) -> impl Iterator<Item = Square> {
        self.board.empty().filter(move |&square| !self.safe_gifts(square, piece).is_empty())
    }
}

/// The moves with a safe gift, in a position whose piece in hand wins nowhere.
pub(super) fn safe_moves(position: &Position) -> Vec<Move> {
    let (board, rules) = (position.board(), position.rules());
    let Some(hand) = position.hand() else {
        return board.safe_pieces(rules).map(Move::Give).collect();
    };
    let threats = Threats::of(board, rules);
    let gifts = |square| threats.safe_gifts(square, hand).map(move |gift| Move::PlaceAndGive(square, gift));
    board.empty().flat_map(gifts).collect()
}
