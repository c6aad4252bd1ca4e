//! A position's symmetric copies.

use rand::{Rng, RngExt};

use super::maps::{Map, piece_maps, square_maps};
use crate::game::{Board, Piece, Position, Square};

impl Position {
    pub(super) fn transformed(&self, squares: &Map, pieces: &Map) -> Position {
        let piece = |piece: Piece| Piece::from_nibble(pieces.of(piece.index() as u8).into());
        let board = self.board().occupied().fold(Board::default(), |board, square| {
            board.with(Square::from_nibble(squares.of(square.index() as u8).into()), piece(self.board().on(square)))
        });
        Position::trusted(board, self.hand().map(piece), self.rules())
    }

    /// The position under any one of its symmetries.
    pub(crate) fn random_copy(&self, random: &mut impl Rng) -> Position {
        let [squares, pieces] =
            [square_maps(self.rules()), piece_maps()].map(|maps| &maps[random.random_range(0..maps.len())]);
        self.transformed(squares, pieces)
    }
}
