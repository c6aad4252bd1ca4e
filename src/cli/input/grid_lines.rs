//! Grids, a row to a line.
//!
//! Grids may follow one another with nothing between them. So all the rows that touch are counted before any is read:
//! with one too few or too many, each grid after it would be made of two others.

use super::{
    Entry,
    block::{Block, Wait},
};
use crate::{
    game::{Position, Shape},
    lines::MAX_LINE,
};

pub(super) struct GridLines {
    /// A ruled line at the top, and its number. Alone, it may be an empty board.
    top: Option<(u64, String)>,
    rows: Vec<(u64, String)>,
    bytes: usize,
    /// How many of the rows came before the last blank line that a row followed.
    before_gap: usize,
    is_after_gap: bool,
    is_packed: bool,
    has_hand: bool,
}

impl GridLines {
    pub fn start(number: u64, line: &str, shape: Shape) -> Option<GridLines> {
        let (top, rows) = ((shape == Shape::Ruled).then(|| (number, line.to_owned())), Vec::new());
        let mut grid =
            GridLines { top, rows, bytes: 0, before_gap: 0, is_after_gap: false, is_packed: false, has_hand: false };
        (shape == Shape::Ruled || grid.take_first_row(number, line, shape)).then_some(grid)
    }

    fn take_first_row(&mut self, number: u64, line: &str, shape: Shape) -> bool {
        let is_first = matches!(shape, Shape::Row { cells: 4, has_hand: false, .. });
        self.is_packed = matches!(shape, Shape::Row { is_packed: true, .. });
        if is_first {
            self.add_row(number, line);
        }
        is_first
    }

    fn add_row(&mut self, number: u64, line: &str) {
        if std::mem::take(&mut self.is_after_gap) {
            self.before_gap = self.rows.len();
        }
        // A grid starts at its ruled line, which may have been answered alone.
        let number = self.top.as_ref().filter(|_| self.rows.is_empty()).map_or(number, |&(top, _)| top);
        self.bytes += line.len();
        self.rows.push((number, line.into()));
    }

    fn is_whole(&self) -> bool {
        self.rows.len().is_multiple_of(4)
    }

    fn take_hand(&mut self, line: &str) -> bool {
        let Some((_, last)) = self.rows.last_mut() else { return false };
        *last = format!("{last}\n{line}");
        self.has_hand = true;
        true
    }
}

impl Block for GridLines {
    fn take(&mut self, number: u64, line: &str) -> bool {
        match Shape::of(line) {
            Shape::Blank => {
                self.is_after_gap = true;
                true
            }
            shape if self.rows.is_empty() => self.take_first_row(number, line, shape),
            // After a grid that had none, it may be the top of the next, or an empty board.
            Shape::Ruled => {
                !self.is_whole() || line.parse::<Position>().is_err() || (self.top.is_some() && !self.is_after_gap)
            }
            Shape::Hand { .. } => self.take_hand(line),
            Shape::Row { is_one_cell: true, .. } if !self.is_packed => self.take_hand(line),
            Shape::Row { .. } if self.rows.len() >= 4 && self.is_after_gap => false,
            Shape::Row { .. } if self.bytes > MAX_LINE && self.is_whole() => false,
            Shape::Row { cells, is_packed, has_hand, .. } if is_packed == self.is_packed => {
                self.add_row(number, line);
                self.has_hand = has_hand || (cells == 5 && self.is_whole());
                true
            }
            _ => false,
        }
    }

    fn wait(&self) -> Option<Wait> {
        if self.rows.is_empty() && self.top.as_ref().is_some_and(|(_, line)| line.parse::<Position>().is_ok()) {
            return Some(Wait::No);
        }
        // One short word is more likely a slip than the start of a grid.
        let is_owed =
            self.is_whole() || (self.is_packed && self.rows.len() == 1) || (self.rows.len() > 4 && self.is_after_gap);
        (!self.has_hand).then_some(if is_owed { Wait::Briefly } else { Wait::Forever })
    }

    fn entries(&self) -> Vec<Entry> {
        let joined = |rows: &[(u64, String)]| {
            Entry::whole(rows[0].0, rows.iter().map(|(_, row)| row.as_str()).collect::<Vec<_>>().join("\n"))
        };
        if self.rows.is_empty() {
            return self.top.as_slice().chunks(1).map(joined).collect();
        }
        let is_whole_after_gap = (self.rows.len() - self.before_gap).is_multiple_of(4);
        let odd = if self.is_whole() {
            0
        } else if is_whole_after_gap {
            self.before_gap
        } else {
            self.rows.len()
        };
        let (odd, whole) = self.rows.split_at(odd);
        odd.chunks(usize::MAX).chain(whole.chunks(4)).map(joined).collect()
    }

    fn keep_last(&mut self) {
        let last = self.entries().last().map_or(0, |entry| entry.number);
        self.rows.retain(|&(number, _)| number >= last);
        (self.before_gap, self.is_after_gap) = (0, self.is_after_gap || self.rows.len() >= 4);
    }
}
