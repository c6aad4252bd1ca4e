//! Reads positions and games as people type them.

use std::{borrow::Cow, str::FromStr};

use super::{Board, Game, InputError, Move, Piece, Position, Rules, Square, SquareSet};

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
    /// Reads a game. A position alone is a game without moves. [`str::parse`] assumes the classic rules.
    ///
    /// # Errors
    /// If the text is no game, or a move is illegal; the error names the move and the cause.
    pub fn parse(text: &str, rules: Rules) -> Result<Game, InputError> {
        if let Some(position) = read_standard(text, rules) {
            return Ok(Game::new(position));
        }
        let text = tidy(text);
        let text = unquoted(&text);
        let (first, moves) = if without_move_number(text).starts_with(':') {
            (Position::start(rules), text)
        } else {
            // No position has an `m` in it, so most texts skip the search for the word.
            let (position, moves) =
                text.contains('m').then(|| text.split_once("moves")).flatten().unwrap_or((text, ""));
            (read_position(unquoted(position), rules).map_err(|error| with_hint(error, position))?, unquoted(moves))
        };
        let mut game = Game::new(first);
        for (index, word) in move_words(moves).enumerate() {
            let turn: Move = word.parse().map_err(|error: InputError| error.at(&format!("move {}", index + 1)))?;
            game.play(turn).map_err(|error| error.at(&format!("move {} ({turn})", index + 1)))?;
        }
        Ok(game)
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

/// One line, without its `#` comment and the space around it. Empty if the line says nothing.
pub(crate) fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

/// Byte-order marks, zero-width characters and soft hyphens, which come along with pasted text.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}')
}

/// Lower case, without comments, and with the dots that a word processor made into an ellipsis.
fn tidy(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase() && byte != b'#') {
        return text.into();
    }
    let lines: Vec<&str> = text.lines().map(without_comment).collect();
    lines.join(" ").replace(is_invisible, "").replace('…', "...").to_ascii_lowercase().into()
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | ','))
}

fn without_move_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    match rest.strip_prefix(['.', ')']) {
        // A full board can also be digits, a dot and a colon; no move number is that long.
        Some(after) if (1..=3).contains(&(text.len() - rest.len())) => after.trim_start(),
        _ => text,
    }
}

fn move_words(text: &str) -> impl Iterator<Item = String> {
    let mut words =
        text.split(|c: char| c.is_whitespace() || c == ',').map(without_move_number).filter(|word| !word.is_empty());
    std::iter::from_fn(move || {
        let word = words.next()?;
        let gift = if word.ends_with(':') { words.next().unwrap_or_default() } else { "" };
        Some([word, gift].concat())
    })
}

/// Says so when what is no position looks like the middle of a game.
fn with_hint(error: InputError, text: &str) -> InputError {
    if move_words(text).next().is_none_or(|word| word.parse::<Move>().is_err()) {
        return error;
    }
    InputError::bad_position(format!(
        "{error}; if this is a game, write it on one line, from its first gift, like :5 b3:c"
    ))
}

fn read_position(text: &str, rules: Rules) -> Result<Position, InputError> {
    let (board, hand) = match text.split_once(':') {
        Some((board, hand)) => (board, Some(read_hand(hand.trim())?)),
        None => (text, None),
    };
    let cells = if board.trim_end() == "start" { [None; 16] } else { read_cells(board)? };
    Position::new(cells, hand, rules)
}

fn read_hand(text: &str) -> Result<Piece, InputError> {
    text.parse().map_err(|_| {
        let hint = if text.contains(char::is_whitespace) { "; write `moves` before any moves" } else { "" };
        InputError::bad_position(format!("the piece in hand, after `:`, must be one hex digit{hint}"))
    })
}

fn read_cells(text: &str) -> Result<[Option<Piece>; 16], InputError> {
    let refuse = |cause: String| Err(InputError::bad_position(cause));
    let mut cells = [None; 16];
    let mut count = 0;
    let mut misplaced_slash = None;
    for c in text.chars().filter(|c| !c.is_whitespace()) {
        if c == '/' {
            misplaced_slash = misplaced_slash.or((count % 4 != 0).then_some(count));
            continue;
        }
        if count < 16 && !matches!(c, '.' | '-' | '_') {
            cells[count] = Piece::from_digit(c);
            if cells[count].is_none() {
                let square = Square::from_nibble(count as u64);
                return refuse(format!("square {square} holds {c:?}, which is neither a hex digit nor `.`"));
            }
        }
        count += 1;
    }
    match misplaced_slash {
        _ if count != 16 => refuse(format!("a position has 16 squares, but this one has {count}")),
        Some(squares) => refuse(format!("a row has 4 squares, but there is a `/` after square number {squares}")),
        None => Ok(cells),
    }
}
