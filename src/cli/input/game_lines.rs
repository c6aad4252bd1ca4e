//! A game that goes on over several lines, and the line that `bot` prints for one.

use super::{
    Entry, Input, Players,
    block::{Block, Wait},
    columns,
};
use crate::{
    game::{Position, Rules, Status, is_like_move, move_words, starts_with_gift, without_comment},
    lines::MAX_LINE,
};

pub(super) struct GameLines {
    input: Input,
    number: u64,
    text: String,
    /// Whether it is written a move to a line, or has gone on already.
    is_long: bool,
}

impl GameLines {
    pub fn start(number: u64, text: &str, input: Input) -> Option<GameLines> {
        let is_game = starts_with_gift(without_comment(text)) || text.to_ascii_lowercase().contains("moves");
        let is_long = move_words(without_comment(text)).nth(1).is_none();
        is_game.then(|| GameLines { input, number, text: text.into(), is_long })
    }

    /// A lone gift starts the next game, unless a turn was left halfway.
    fn awaits_gift(&self) -> bool {
        let position = Position::parse(&self.text, self.input.rules.unwrap_or(Rules::Classic));
        self.is_long && position.is_ok_and(|position| position.hand().is_none() && position.status() == Status::Ongoing)
    }
}

impl Block for GameLines {
    fn take(&mut self, _: u64, line: &str) -> bool {
        if without_comment(line).is_empty() {
            return true;
        }
        let (line, _) = columns::choose(line.into(), self.input);
        let words: Vec<String> = move_words(without_comment(&line)).take(2).collect();
        let goes_on = match &words[..] {
            [gift] if gift.starts_with(':') => self.awaits_gift(),
            [first, ..] => is_like_move(first) && !first.starts_with(':'),
            [] => false,
        };
        if !goes_on || self.text.len() + line.len() > MAX_LINE {
            return false;
        }
        self.text.extend(["\n", &line]);
        self.is_long = true;
        true
    }

    fn wait(&self) -> Option<Wait> {
        Some(if self.is_long { Wait::Briefly } else { Wait::No })
    }

    fn entries(&self) -> Vec<Entry> {
        vec![Entry::whole(self.number, self.text.clone())]
    }
}

/// The bot's result, the player who gave the first piece, the other player and the moves, with tabs between them.
pub(super) fn from_bot(number: u64, line: &str) -> Option<Entry> {
    let mut columns = line.trim_start_matches('\u{feff}').split('\t');
    columns.next().filter(|outcome| ["win", "draw", "loss", "unknown"].contains(outcome))?;
    let (mut first, mut second) = (columns.next()?, columns.next()?);
    let moves = columns.next().filter(|moves| !moves.trim().is_empty()).unwrap_or("start");
    // A game that the bot joined late starts from a position, in which either player may be the one to move.
    let position = moves.split(" moves").next().and_then(|text| text.parse::<Position>().ok());
    let depth = position.map_or(0, |position| position.placed() + usize::from(position.hand().is_some()));
    if !starts_with_gift(moves) && depth % 2 == 1 {
        std::mem::swap(&mut first, &mut second);
    }
    let players = Players { first: first.into(), second: Some(second.into()), winner_by_forfeit: None };
    let is_named = !first.is_empty() && !second.is_empty();
    Some(Entry { players: is_named.then(|| Box::new(players)), ..Entry::whole(number, moves.into()) })
}
