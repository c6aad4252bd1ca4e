//! An array or an object over several lines, or 16 cells on one, and then perhaps a line with the piece in hand.

use super::{
    Entry,
    block::{Block, Wait},
};
use crate::{
    game::{Position, Shape, without_comment},
    lines::MAX_LINE,
};

pub(super) struct Brackets {
    number: u64,
    text: String,
    /// How many brackets are open.
    depth: isize,
    is_one_line: bool,
    has_hand: bool,
}

impl Brackets {
    pub fn start(number: u64, line: &str, shape: Shape) -> Option<Brackets> {
        let bare = without_comment(line);
        // A line that was cut off in the middle is refused at once.
        let may_go_on =
            bare.trim_start_matches("array(").starts_with(['[', '{']) && bare.ends_with(['[', '{', ']', ',']);
        let depth = if may_go_on { opened(line).max(0) } else { 0 };
        let brackets = || Brackets { number, text: line.into(), depth, is_one_line: depth == 0, has_hand: false };
        (depth > 0 || shape == Shape::Board).then(brackets)
    }
}

/// How many more brackets a line opens than it closes, outside strings and comments.
fn opened(line: &str) -> isize {
    let without_escapes = line.replace("\\\\", "").replace("\\\"", "");
    let outside = without_escapes.split('"').step_by(2).flat_map(str::chars).take_while(|&c| c != '#');
    outside.map(|c| isize::from(matches!(c, '[' | '{')) - isize::from(matches!(c, ']' | '}'))).sum()
}

impl Block for Brackets {
    fn take(&mut self, _: u64, line: &str) -> bool {
        if self.depth > 0 {
            // The brackets were never closed, and this is the next position.
            let stands_alone = !line.starts_with(char::is_whitespace) && line.parse::<Position>().is_ok();
            if stands_alone || self.text.len() + line.len() > MAX_LINE {
                return false;
            }
            self.depth += opened(line);
        } else {
            match Shape::of(line) {
                Shape::Blank => return true,
                Shape::Hand { is_gift: true } if self.is_one_line => return false,
                Shape::Hand { .. } | Shape::Row { is_one_cell: true, .. } => self.has_hand = true,
                _ => return false,
            }
        }
        self.text.extend(["\n", line]);
        true
    }

    fn wait(&self) -> Option<Wait> {
        match self.depth {
            1.. => Some(Wait::Forever),
            _ if self.has_hand || self.text.contains("\":") => None,
            _ if self.is_one_line => Some(Wait::No),
            _ => Some(Wait::Briefly),
        }
    }

    fn entries(&self) -> Vec<Entry> {
        vec![Entry::whole(self.number, self.text.clone())]
    }
}
