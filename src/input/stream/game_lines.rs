//! A game that may go on over several lines.

use super::{
    block::{Block, State},
    titles::is_stray,
};
use crate::{
    game::{Position, Status},
    input::{
        board::shape::Shape,
        caption::{named_players, named_rules},
        columns::without_notes,
        entry::Content,
        lines::MAX_LINE,
        plain,
        reader::Reader,
        text::tidy,
        turns::{is_call, is_like_move, is_numbered, move_words, starts_with_gift},
    },
};

/// More than any game has, at half a turn to a line.
const MOST_LINES: usize = 64;

pub(super) struct GameLines {
    reader: Reader,
    number: u64,
    text: String,
    lines: usize,
}

impl GameLines {
    pub fn start(number: u64, line: &str, reader: Reader) -> Option<GameLines> {
        let tidied = tidy(line);
        // A saved game is all on its line.
        let is_game = (starts_with_gift(&tidied) || tidied.contains("moves")) && named_players(line).is_none();
        is_game.then(|| GameLines { reader, number, text: line.into(), lines: 1 })
    }

    /// `None` if the game so far is refused.
    fn position(&self) -> Option<Position> {
        let (notation, rules) = (self.reader.notation, named_rules(&self.text).unwrap_or(self.reader.rules_in_force()));
        Some(plain::read(&without_notes(&self.text, notation).ok()?, notation, rules).ok()?.position())
    }

    fn is_one_move(&self) -> bool {
        move_words(&tidy(&self.text)).nth(1).is_none()
    }
}

impl Block for GameLines {
    fn take(&mut self, _: u64, line: &str, shape: Shape) -> bool {
        let bare = without_notes(line, self.reader.notation).unwrap_or_default();
        let goes_on = match &move_words(&tidy(&bare)).take(2).collect::<Vec<_>>()[..] {
            // A lone gift starts the next game, unless a turn was left halfway.
            [gift] if gift.starts_with(':') => self.lines > 1 && self.position().is_some_and(|at| at.hand().is_none()),
            [first, ..] if is_like_move(first) || is_call(first) => !first.starts_with(':'),
            // A line that starts nothing else may have a slip for a move, and the game is refused with it.
            words => {
                let is_move = is_numbered(&bare) || words.iter().any(|word| is_like_move(word));
                (is_move || (self.lines > 1 && words.len() == 1))
                    && shape == Shape::Other
                    && is_stray(line, self.reader.notation)
            }
        };
        if goes_on && self.text.len() + line.len() <= MAX_LINE {
            self.text.extend(["\n", line]);
            self.lines += 1;
            return true;
        }
        false
    }

    fn state(&self) -> State {
        match self.lines {
            // A program that asks about one gift does not number it.
            1 if self.is_one_move() && (is_numbered(&self.text) || !self.reader.is_prompt) => State::Open,
            1 if self.reader.is_prompt => State::WholeLine,
            MOST_LINES.. => State::Closed,
            _ if self.position().is_some_and(|position| position.status() != Status::Ongoing) => State::Closed,
            1 => State::WholeLine,
            _ => State::Open,
        }
    }

    fn contents(self: Box<Self>) -> Vec<(u64, Content)> {
        vec![(self.number, Content::Text(self.text))]
    }
}
