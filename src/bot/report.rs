//! The line for each game, and the count of games.

use std::io::{self, Write};

const MAX_SHOWN_CHARACTERS: usize = 200;

/// How a game ended for us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Win,
    Draw,
    Loss,
    Unknown,
}

/// A game that is over.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Record {
    pub outcome: Outcome,
    /// The first of them gave the first piece.
    pub players: [String; 2],
    pub moves: String,
}

pub(crate) struct Report<'a> {
    out: &'a mut dyn Write,
    games_left: Option<u64>,
}

impl<'a> Report<'a> {
    /// Without a number of games, it is never complete.
    pub fn new(out: &'a mut dyn Write, games: Option<u64>) -> Report<'a> {
        Report { out, games_left: games }
    }

    pub(super) fn add(&mut self, record: &Record) -> io::Result<()> {
        let outcome = match record.outcome {
            Outcome::Win => "win",
            Outcome::Draw => "draw",
            Outcome::Loss => "loss",
            Outcome::Unknown => "unknown",
        };
        let [first, second] = record.players.each_ref().map(|name| printable(name));
        self.games_left = self.games_left.map(|games| games.saturating_sub(1));
        writeln!(self.out, "{outcome}\t{first}\t{second}\t{}", record.moves)?;
        self.out.flush()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.games_left == Some(0)
    }
}

/// Somebody else's text, cut short, with whatever could steer a terminal or split a column escaped.
pub(super) fn printable(text: &str) -> String {
    let mut characters = text.chars();
    let mut shown = String::new();
    for c in characters.by_ref().take(MAX_SHOWN_CHARACTERS) {
        match c {
            '\'' | '"' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown + if characters.next().is_some() { "..." } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_not_text_is_escaped() {
        assert_eq!(printable("Zoë's \"bot\" 碁"), "Zoë's \"bot\" 碁");
        assert_eq!(printable("a\tb\n\x1b[2J\u{202e}"), r"a\tb\n\u{1b}[2J\u{202e}");
        assert_eq!(printable(&"é".repeat(201)), "é".repeat(200) + "...");
    }
}
