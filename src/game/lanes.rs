//! A board in a vector register, for code that has one at hand. The methods of [`Board`] are the definitions.

use super::{Board, Piece, PieceSet, Rules};
use crate::vector::{Bytes, NOWHERE};

/// The traits of each piece.
const TRAITS: [u8; 16] = {
    let (mut traits, mut piece) = ([0; 16], 0);
    while piece < 16 {
        traits[piece] = Piece::ALL[piece].traits();
        piece += 1;
    }
    traits
};

/// For each sixteen lines: the first square of each, and so on to the fourth.
type LineSquares = [[[u8; 16]; 4]; 2];

const fn line_squares(rules: Rules) -> LineSquares {
    let (mut all, mut line) = ([[[NOWHERE; 16]; 4]; 2], 0);
    while line < rules.lines().len() {
        let (mut squares, mut nth) = (rules.lines()[line].0, 0);
        while nth < 4 {
            all[line / 16][nth][line % 16] = squares.trailing_zeros() as u8;
            (squares, nth) = (squares & (squares - 1), nth + 1);
        }
        line += 1;
    }
    all
}

static LINE_SQUARES: [LineSquares; Rules::ALL.len()] = [line_squares(Rules::Classic), line_squares(Rules::Squares)];

impl Board {
    /// The piece on each square, or zero.
    #[inline(always)]
    pub fn lanes<V: Bytes>(self) -> V {
        const INTERLEAVED: [u8; 16] = [0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15];
        V::from_halves([self.nibbles(), self.nibbles() >> 4]).low_nibbles().pick(V::from_array(INTERLEAVED))
    }

    /// [`Board::safe_pieces`], or `None` if it [is won](Board::is_won).
    #[inline(always)]
    pub fn safe_pieces_unless_won<V: Bytes>(self, rules: Rules) -> Option<PieceSet> {
        if !V::HAS_SHUFFLE {
            return (!self.is_won(rules)).then(|| self.safe_pieces(rules));
        }
        // An empty square agrees with any trait, and counts as minus one.
        let empty = V::lanes(self.empty().0);
        let traits = V::from_array(TRAITS).pick(self.lanes()) | empty;
        let (mut won, mut winning) = (V::splat(0), V::splat(0));
        for lines in &LINE_SQUARES[rules as usize][..rules.lines().len().div_ceil(16)] {
            let (mut shared, mut gaps) = (V::splat(u8::MAX), V::splat(0));
            for &squares in lines {
                let squares = V::from_array(squares);
                (shared, gaps) = (shared & traits.pick(squares), gaps.plus(empty.pick(squares)));
            }
            (won, winning) = (won | shared & gaps.is(0), winning | shared & gaps.is(u8::MAX));
        }
        let having = (V::from_array(TRAITS) & (winning | winning.others())).nonzero_lanes();
        (won.nonzero_lanes() == 0).then_some(self.left() & PieceSet(!having))
    }
}
