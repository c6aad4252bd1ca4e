//! Reads an excerpt, a text or a file.

use std::{
    io::{self, Read},
    str::FromStr,
};

use super::{
    caption::{named_players, named_rules},
    columns,
    entry::{Content, Entry, Excerpt, Players, Refusal},
    lines::{MAX_LINE, TooLong},
    notation::Notation,
    object::{Field, object_fields},
    plain,
    reader::Reader,
    record,
    stream::{self, Excerpts},
    text::without_assignment,
};
use crate::game::{Game, InputError, InputErrorKind, Position, Rules, Status};

const MOST_NESTING: u8 = 3;

impl Reader {
    /// The one position or game of a text.
    ///
    /// # Errors
    /// If it has none or several, or a move is illegal; the error names the square or move, and the cause.
    pub fn one(self, text: &str) -> Result<Entry, InputError> {
        if let Some(entry) = self.read_standard(text) {
            return Ok(entry);
        } else if text.len() > MAX_LINE {
            return Err(TooLong.into());
        }
        let excerpts = stream::split(text, Reader { is_prompt: false, ..self });
        let entries = excerpts.iter().map(|excerpt| self.read(excerpt).map_err(|refusal| refusal.error));
        match entries.collect::<Result<Vec<_>, _>>() {
            Ok(mut entries) if entries.len() == 1 => Ok(entries.remove(0)),
            // All the lines are known to belong together, so they may be laid out more freely than in a stream.
            apart => self.read_text(without_assignment(text)).map_err(|whole| match apart.map(|all| all.len()) {
                Ok(0) => whole,
                Err(_) if whole.needs().is_some() => whole,
                Ok(count) => {
                    InputError::bad_position(format!("this has {count} positions or games, but one is read here"))
                }
                Err(first) => first,
            }),
        }
    }

    /// Every position and game of a file, in order and in bounded memory. One that is refused does not stop the rest.
    pub fn entries(self, input: impl Read) -> impl Iterator<Item = io::Result<Result<Entry, Refusal>>> {
        Excerpts::new(input, self).flat_map(move |arrived| match arrived {
            Ok(excerpts) => excerpts.iter().map(|excerpt| Ok(self.read(excerpt))).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    pub(crate) fn read(self, &Excerpt { line, ref content, rules }: &Excerpt) -> Result<Entry, Refusal> {
        let entry = self.below(rules).and_then(|reader| match content {
            Content::Text(text) => reader.read_text(text),
            Content::Row(fields) => reader.read_fields(fields),
            Content::Played(log) => Ok(Entry { players: log.1.clone(), ..reader.read_plain(&log.0)? }),
            Content::Refused(error) => Err(*error.clone()),
        });
        entry.map(|entry| Entry { line, ..entry }).map_err(|error| Refusal { line, error })
    }

    /// The entry that the fields of an object or the cells of a row make together.
    pub(crate) fn read_fields(self, fields: &[Field]) -> Result<Entry, InputError> {
        if self.nesting == MOST_NESTING {
            return Err(InputError::bad_position(format!(
                "a position is inside at most {MOST_NESTING} objects or rows"
            )));
        }
        record::read(Reader { nesting: self.nesting + 1, ..self }, fields, Reader::one)
    }

    /// Nearly all bulk input.
    fn read_standard(self, text: &str) -> Option<Entry> {
        let position = Position::read_standard(text, self.rules_in_force())?;
        let entry = || Entry { line: 1, game: Game::new(position), players: None, went_on: false };
        (self.notation == Notation::Standard).then(entry)
    }

    fn read_text(self, text: &str) -> Result<Entry, InputError> {
        if let Some(entry) = self.read_standard(text) {
            return Ok(entry);
        } else if let Some(fields) = object_fields(text) {
            return self.read_fields(&fields.map_err(InputError::bad_position)?);
        } else if let Some((mut names, game)) = columns::of_bot(text) {
            let entry = self.read_plain(&game)?;
            // A game that the bot joined late starts from a position, in which either player may be the one to move.
            names.rotate_left(entry.game.first_position().depth() % 2);
            let players = Players { first: names[0].into(), second: Some(names[1].into()), winner_by_forfeit: None };
            return Ok(Entry { players: (!names.contains(&"")).then_some(players), ..entry });
        }
        self.read_plain(text)
    }

    fn read_plain(self, text: &str) -> Result<Entry, InputError> {
        let rules = self.under(named_rules(text))?.rules_in_force();
        let bare = columns::without_notes(text, self.notation)?;
        let (game, went_on) = match plain::read(&bare, self.notation, rules) {
            Err(error) if self.reads_past_lines && error.kind() == InputErrorKind::IllegalMove => {
                let game = plain::read_to_first_line(&bare, self.notation, rules)?;
                (Some(game).filter(|game| game.position().status() == Status::Won).ok_or(error)?, true)
            }
            game => (game?, false),
        };
        Ok(Entry { line: 1, game, players: named_players(text), went_on })
    }
}

impl Notation {
    /// Reads a game. A position alone is a game without moves.
    ///
    /// # Errors
    /// As [`Reader::one`], and if the text names other rules.
    pub fn read(self, text: &str, rules: Rules) -> Result<Game, InputError> {
        Ok(Reader::new().notation(self).rules(rules).one(text)?.game)
    }
}

impl Position {
    /// Reads a position, or a game, which stands for its last position.
    ///
    /// # Errors
    /// As [`Game::parse`].
    pub fn parse(text: &str, rules: Rules) -> Result<Position, InputError> {
        Game::parse(text, rules).map(|game| game.position())
    }
}

impl Game {
    /// Reads a game in any form of [`Notation::Standard`]. A position alone is a game without moves. [`str::parse`]
    /// takes the rules that the text names, and otherwise the classic ones.
    ///
    /// # Errors
    /// As [`Reader::one`], and if the text names other rules.
    pub fn parse(text: &str, rules: Rules) -> Result<Game, InputError> {
        Notation::Standard.read(text, rules)
    }
}

impl FromStr for Position {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Position, InputError> {
        text.parse().map(|game: Game| game.position())
    }
}

impl FromStr for Game {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Game, InputError> {
        Ok(Reader::new().one(text)?.game)
    }
}
