//! Reads positions and games as people type them, and as programs print them.
//!
//! The forms never overlap: where a text could mean two positions, one of them needs another [`Notation`].

mod cells;
mod ecam;
mod escapade;
mod excerpt;
mod grid;
mod hand;
mod object;
mod shape;
mod sheet;
mod text;
mod turns;

use std::{fmt, str::FromStr};

pub(crate) use excerpt::Excerpt;
pub(crate) use hand::{HandName, is_like_hand_name};
pub(crate) use shape::{Shape, is_standard_spelling};
pub(crate) use sheet::{Sheet, Wanted};
pub(crate) use text::without_comment;
pub(crate) use turns::{is_like_move, move_words, starts_with_gift};

use super::{Board, Game, InputError, Move, Piece, Position, Rules, SquareSet};
use text::{tidy, unquoted};

/// How a text is to be read. Those other than `Standard` could be mistaken for it, so they must be asked for.
///
/// ```
/// use quartobase::{Notation, Rules};
///
/// let game = Notation::Escapade.read("6 C  5 089  12D E", Rules::Classic)?;
/// assert_eq!(game.to_string(), "6.c./.5.0/89../12d.:e");
/// assert_eq!(game, "[[6, -1, 12, -1], [-1, 5, -1, 0], [8, 9, -1, -1], [1, 2, 13, -1]] 14".parse()?);
/// # Ok::<(), quartobase::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `standard`: our own spelling, and grids, arrays, objects and spreadsheets with pieces from 0 to 15.
    #[default]
    Standard,
    /// `escapade`: 17 characters with a space for an empty square, 22 hex digits, or `root`.
    Escapade,
    /// `one-based`: grids, arrays, objects and spreadsheets with 0 for an empty square, and pieces from 1 to 16.
    OneBased,
}

impl Notation {
    /// Reads a game. A position alone is a game without moves.
    ///
    /// # Errors
    /// If the text is no game, or a move is illegal; the error names the square or move, and the cause.
    pub fn read(self, text: &str, rules: Rules) -> Result<Game, InputError> {
        match read_standard(text, rules).filter(|_| self == Notation::Standard) {
            Some(position) => Ok(Game::new(position)),
            None => self.read_game(text, rules).or_else(|error| {
                let row = sheet::only_row(text, self).ok_or(error)??;
                row.finish(self.read_game(&row.text, rules)?, self)
            }),
        }
    }

    fn read_game(self, text: &str, rules: Rules) -> Result<Game, InputError> {
        let (first, moves) = self.read_first_position(text, rules)?;
        turns::play(first, &moves)
    }

    /// Also returns the text of the moves that follow.
    fn read_first_position(self, text: &str, rules: Rules) -> Result<(Position, String), InputError> {
        if let Some(position) = object::read(text, self, rules) {
            return Ok((position?, String::new()));
        }
        let tidied = tidy(text);
        // No position has an `m` in it, so most texts skip the search for the word.
        let (position, moves) = match tidied.contains('m').then(|| tidied.split_once("moves")).flatten() {
            _ if turns::starts_with_gift(&tidied) => (None, &*tidied),
            Some((position, moves)) => (Some(position), moves),
            None => (Some(&*tidied), ""),
        };
        let first = match (position, self) {
            (_, Notation::OneBased) if !moves.is_empty() => {
                Err(InputError::bad_position("the one-based notation has boards, but no moves".into()))
            }
            (None, _) => Ok(Position::start(rules)),
            (Some(_), Notation::Escapade) => escapade::read(text, rules),
            (Some(_), Notation::Standard) if escapade::could_be_mistaken(text) => Err(escapade::refusal()),
            (Some(position), _) => grid::read(position, self, rules).map_err(|error| self.with_hint(error, position)),
        };
        Ok((first?, unquoted(moves).to_owned()))
    }

    /// Says what the text seems to be, where that is not a position.
    fn with_hint(self, error: InputError, text: &str) -> InputError {
        let columns: Vec<&str> = unquoted(text).split(['\t', ',', ';']).map(unquoted).collect();
        let hint = if text.contains("move~") {
            return InputError::bad_position("this is a Twente log, which only the `review` command reads".into());
        } else if columns.len() > 1 && columns.into_iter().any(is_standard_spelling) {
            "if this is a row of a spreadsheet, add a header that names its `position` column"
        } else if self == Notation::Standard && grid::read(text, Notation::OneBased, Rules::Classic).is_ok() {
            "if 0 is an empty square and the pieces are 1 to 16, use --from one-based"
        } else if move_words(text).next().is_some_and(|word| word.parse::<Move>().is_ok()) {
            "if this is a game, write it on one line, from its first gift, like :5 b3:c"
        } else if cells::words(hand::split(text).0).first().is_some_and(|word| cells::is_prose(word.text)) {
            "if this is a title, put `#` before it or a header below it"
        } else {
            return error;
        };
        InputError::bad_position(format!("{error}; {hint}"))
    }

    /// A warning for the one kind of text that two notations read, and that cannot be written any other way.
    pub(crate) fn doubt(self, text: &str, game: &Game) -> Option<&'static str> {
        let is_full = self == Notation::Standard && game.first_position().placed() == 16;
        (is_full && Notation::OneBased.read(text, game.position().rules()).is_ok())
            .then_some("this was read as a full board; if 0 is an empty square, use --from one-based")
    }

    /// Whether a line says nothing. Escapade's empty board is all spaces.
    pub(crate) fn is_blank(self, line: &str) -> bool {
        without_comment(line).is_empty() && !(self == Notation::Escapade && escapade::is_empty_board(line))
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Notation::Standard => "standard",
            Notation::Escapade => "escapade",
            Notation::OneBased => "one-based",
        })
    }
}

impl FromStr for Notation {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Notation, InputError> {
        [Notation::Standard, Notation::Escapade, Notation::OneBased]
            .into_iter()
            .find(|notation| notation.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| InputError::is_not(text, "a notation: standard, escapade or one-based"))
    }
}

impl Position {
    /// Reads a position, or a game, which stands for its last position. [`str::parse`] assumes the classic rules.
    ///
    /// # Errors
    /// If the text is neither; the error names the square or move, and the cause.
    pub fn parse(text: &str, rules: Rules) -> Result<Position, InputError> {
        Game::parse(text, rules).map(|game| game.position())
    }
}

impl Game {
    /// Reads a game in any form of [`Notation::Standard`]. A position alone is a game without moves. [`str::parse`]
    /// assumes the classic rules.
    ///
    /// # Errors
    /// If the text is no game, or a move is illegal; the error names the move and the cause.
    pub fn parse(text: &str, rules: Rules) -> Result<Game, InputError> {
        Notation::Standard.read(text, rules)
    }
}

impl FromStr for Position {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Position, InputError> {
        Position::parse(text, Rules::Classic)
    }
}

impl FromStr for Game {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Game, InputError> {
        Game::parse(text, Rules::Classic)
    }
}

/// A valid position spelt as we print it, which is nearly all bulk input.
fn read_standard(text: &str, rules: Rules) -> Option<Position> {
    let (rows, hand) = match text.as_bytes().split_first_chunk::<19>()? {
        (rows, []) => (rows, None),
        (rows, &[b':', digit]) => (rows, Some(Piece::from_digit(digit.into())?)),
        _ => return None,
    };
    let cell = |index: usize| rows[index + index / 4];
    let occupied = SquareSet((0..16).fold(0, |set, index| set | u16::from(cell(index) != b'.') << index));
    let mut board = Board::default();
    for square in occupied {
        board = board.with(square, Piece::from_digit(cell(square.index()).into())?);
    }
    let is_valid = [rows[4], rows[9], rows[14]] == *b"///"
        && board.used().len() == board.placed()
        && hand.is_none_or(|piece| !board.used().contains(piece) && !board.is_won(rules));
    is_valid.then(|| Position::trusted(board, hand, rules))
}

#[cfg(test)]
mod tests;
