use std::fmt;

use rayon::prelude::*;

use super::{Unit, orbits::Orbits};
use crate::game::Rules;

/// One depth under one set of rules: what a column family, a shard or a table holds some of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Layer {
    pub rules: Rules,
    pub depth: u8,
}

impl Layer {
    /// The deepest layer that is stored. Below it, a search is about as quick as a probe.
    pub const MAX_DEPTH: u8 = 10;

    /// The layer whose rows are for boards with this many pieces.
    pub fn of_boards(rules: Rules, placed: usize) -> Layer {
        Layer { rules, depth: placed as u8 + 1 }
    }

    /// The layer of this one's children.
    pub fn below(self) -> Layer {
        Layer { depth: self.depth + 1, ..self }
    }

    /// The pieces on each board. Depths 0 and 1 are both the empty board.
    pub fn placed(self) -> usize {
        usize::from(self.depth.saturating_sub(1))
    }

    /// The entries in each board's row: one for each piece that could be in hand.
    pub fn row_length(self) -> usize {
        if self.depth == 0 { 1 } else { 16 - self.placed() }
    }

    /// Every work unit, in ascending order.
    pub fn units(self) -> Vec<Unit> {
        let piece_classes = &Orbits::of_pieces(self.placed()).classes;
        let mut units = Vec::new();
        for squares in &Orbits::of_squares(self.rules, self.placed()).classes {
            units.extend(piece_classes.iter().map(|pieces| Unit::of_classes(squares, pieces)));
        }
        units
    }

    pub fn unit_count(self) -> usize {
        Orbits::of_squares(self.rules, self.placed()).classes.len() * Orbits::of_pieces(self.placed()).classes.len()
    }

    /// A unit's place in [`Layer::units`]. It may have come from a file, and so be none of them.
    pub fn number_of(self, unit: Unit) -> Option<usize> {
        let (squares, pieces) = (Orbits::of_squares(self.rules, self.placed()), Orbits::of_pieces(self.placed()));
        Some(squares.class_led_by(unit.squares.0)? * pieces.classes.len() + pieces.class_led_by(unit.pieces.0)?)
    }

    pub fn has(self, unit: Unit) -> bool {
        self.number_of(unit).is_some()
    }

    /// Roughly how many boards some of its units have, without listing them.
    pub fn estimated_boards(self, units: &[Unit]) -> u64 {
        units.iter().map(|unit| unit.estimated_boards(self.rules)).sum()
    }

    /// Counts the canonical unfinished boards, by listing them.
    pub fn count_boards(self) -> u64 {
        self.units().par_iter().map(|unit| unit.arrangements(self.rules).len() as u64).sum()
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} depth {}", self.rules, self.depth)
    }
}
