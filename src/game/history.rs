use std::fmt;

use super::{InputError, Move, Position};

/// A first position and the legal moves that followed it.
///
/// ```
/// use quartobase::Game;
///
/// let game: Game = "1. :5, 2. B3:C".parse()?;
/// assert_eq!(game.to_string(), ":5 b3:c");
/// assert_eq!(game.position().to_string(), "..../..../.5../....:c");
/// # Ok::<(), quartobase::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    first: Position,
    moves: Vec<Move>,
    last: Position,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(first: Position) -> Game {
        Game { first, moves: Vec::new(), last: first }
    }

    /// Adds a move. A gift that follows a bare placement joins it, so that the game is made of whole turns.
    ///
    /// # Errors
    /// If the move is illegal; the game is then unchanged.
    pub fn play(&mut self, turn: Move) -> Result<(), InputError> {
        self.last = self.last.play(turn)?;
        if let (Some(previous), Move::Give(piece)) = (self.moves.last_mut(), turn)
            && let Move::Place(square) = *previous
        {
            *previous = Move::PlaceAndGive(square, piece);
        } else {
            self.moves.push(turn);
        }
        Ok(())
    }

    /// Takes back the last of [`Game::moves`], if there is one.
    ///
    /// ```
    /// let mut game: quartobase::Game = ":5 b3:c".parse()?;
    /// assert_eq!(game.undo(), Some("b3:c".parse()?));
    /// assert_eq!(game, ":5".parse()?);
    /// # Ok::<(), quartobase::InputError>(())
    /// ```
    pub fn undo(&mut self) -> Option<Move> {
        self.last = self.steps().last()?.0;
        self.moves.pop()
    }

    /// The position before the first move.
    pub fn first_position(&self) -> Position {
        self.first
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.last
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move, with the position that it was made in.
    pub fn steps(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves.iter().scan(self.first, |position, &turn| {
            let next = position.after(turn);
            Some((std::mem::replace(position, next), turn))
        })
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((opening, rest)) = self.moves.split_first() else {
            return self.first.fmt(f);
        };
        if self.first != Position::start(self.first.rules()) {
            write!(f, "{} moves ", self.first)?;
        }
        write!(f, "{opening}")?;
        rest.iter().try_for_each(|turn| write!(f, " {turn}"))
    }
}
