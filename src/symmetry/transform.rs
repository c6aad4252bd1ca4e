//! One symmetry, as the library's users meet it.

use super::maps::{Map, piece_maps, square_maps};
use crate::game::{InputError, InputErrorKind, Move, Piece, Position, Rules, Square};

/// A way to move the squares and rename the pieces that changes no value.
///
/// ```
/// use quartobase::{Engine, Position};
///
/// let (engine, position): (_, Position) = (Engine::new(), "6.c./.5.0/89../12d.:e".parse()?);
/// let symmetry = position.canonical_symmetry();
/// assert_eq!(symmetry.position(&position)?, position.canonical());
///
/// // A move that was found for the canonical position maps back.
/// let best = engine.best_move(&position.canonical())?.unwrap();
/// assert_eq!(symmetry.inverse().turn(best.turn).to_string(), "c3:3");
/// # Ok::<(), quartobase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    squares: Map,
    pieces: Map,
}

impl Symmetry {
    /// Every symmetry of the rules, the identity first: 12,288 for `classic`, and 3,072 for `squares`.
    pub fn all(rules: Rules) -> Vec<Symmetry> {
        square_maps(rules).iter().flat_map(Symmetry::with_each_renaming).collect()
    }

    fn with_each_renaming(&squares: &Map) -> impl Iterator<Item = Symmetry> + use<> {
        piece_maps().iter().map(move |&pieces| Symmetry { squares, pieces })
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Symmetry {
        Symmetry { squares: self.squares.inverse(), pieces: self.pieces.inverse() }
    }

    /// Where a square goes.
    pub fn square(&self, square: Square) -> Square {
        Square::from_nibble(self.squares.of(square.index() as u8).into())
    }

    /// What a piece becomes.
    pub fn piece(&self, piece: Piece) -> Piece {
        Piece::from_nibble(self.pieces.of(piece.index() as u8).into())
    }

    /// What a move becomes.
    pub fn turn(&self, turn: Move) -> Move {
        match turn {
            Move::Give(piece) => Move::Give(self.piece(piece)),
            Move::Place(square) => Move::Place(self.square(square)),
            Move::PlaceAndGive(square, piece) => Move::PlaceAndGive(self.square(square), self.piece(piece)),
        }
    }

    /// What a position becomes.
    ///
    /// # Errors
    /// If this is a symmetry of other rules, which would break up the position's lines.
    pub fn position(&self, position: &Position) -> Result<Position, InputError> {
        if !square_maps(position.rules()).contains(&self.squares) {
            let message = format!("this symmetry does not keep the lines of the {} rules", position.rules());
            return Err(InputError::new(InputErrorKind::BadRules, message));
        }
        Ok(position.transformed(&self.squares, &self.pieces))
    }
}

impl Position {
    /// A symmetry that takes this position to [`Position::canonical`].
    pub fn canonical_symmetry(&self) -> Symmetry {
        let (goal, board) = (self.canonical(), self.board());
        let fits = |symmetry: &Symmetry| {
            self.hand().map(|hand| symmetry.piece(hand)) == goal.hand()
                && board.occupied().all(|at| goal.board().on(symmetry.square(at)) == symmetry.piece(board.on(at)))
        };
        square_maps(self.rules())
            .iter()
            .filter(|squares| squares.of_set(board.occupied().0) == goal.board().occupied().0)
            .flat_map(Symmetry::with_each_renaming)
            .find(fits)
            .expect("the canonical position is a copy of this one")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_game, cases};

    proptest! {
        #![proptest_config(cases(100))]

        #[test]
        fn moves_map_to_the_canonical_position_and_back(game in any_game(0..=17)) {
            for (position, turn) in game.steps() {
                let symmetry = position.canonical_symmetry();
                let next = position.canonical().play(symmetry.turn(turn)).unwrap();
                prop_assert_eq!(symmetry.position(&position).unwrap(), position.canonical());
                prop_assert_eq!(symmetry.inverse().position(&next).unwrap(), position.after(turn));
            }
        }
    }

    #[test]
    fn only_the_symmetries_of_its_own_rules_apply_to_a_position() {
        let (classic, start) = (Symmetry::all(Rules::Classic), Position::start(Rules::Squares));
        assert_eq!((classic.len(), Symmetry::all(Rules::Squares).len()), (12_288, 3_072));
        assert_eq!(classic.iter().filter(|symmetry| symmetry.position(&start).is_ok()).count(), 3_072);
    }
}
