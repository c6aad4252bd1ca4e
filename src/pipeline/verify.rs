//! Checks tables in two passes: every byte, then the game logic of some or all of their boards.

use std::fmt;

use indicatif::HumanCount;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::referee::Referee;
use crate::{
    game::{Move, Position, Value},
    progress::Progress,
    search::Solver,
    storage::{Cause, Container, FileError},
    symmetry::{Layer, Unit},
    table::Tables,
};

const DEFAULT_SAMPLE: usize = 100;
/// Up to here a search is slow and a depth is small: each board is derived from the depth below, where that is at hand.
const DERIVED_DEPTH: u8 = 5;
const MEMO_BYTES: usize = 256 << 20;

/// Checks every checksum and every unit's name, and that overlapping tables agree.
pub(crate) fn check_bytes(tables: &Tables) -> Result<(), FileError> {
    let files: Vec<&Container> = tables.files().collect();
    files.into_par_iter().try_for_each(|file| file.check_sections().and_then(|()| file.check_units()))?;
    tables.check_copies()
}

/// What was checked of a layer, counted in entries.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checked {
    boards: u64,
    derived: u64,
    searched: u64,
}

impl Checked {
    fn plus(self, other: Checked) -> Checked {
        Checked {
            boards: self.boards + other.boards,
            derived: self.derived + other.derived,
            searched: self.searched + other.searched,
        }
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [boards, derived, searched] = [self.boards, self.derived, self.searched].map(HumanCount);
        write!(f, "{boards} boards checked: {derived} entries from the rules and the depth below, {searched} by search")
    }
}

/// Checks `sample` boards of a layer. Without it: every board of a shallow depth that can be derived, or else 100.
pub(crate) fn check_logic(tables: &Tables, layer: Layer, sample: Option<usize>) -> Result<Checked, FileError> {
    let below = layer.below();
    let is_derivable = layer.depth <= DERIVED_DEPTH && tables.is_complete(below);
    let sample = sample.unwrap_or(if is_derivable { usize::MAX } else { DEFAULT_SAMPLE });
    // Seeded, so that a failure can be shown again. The solver has no tables, so nothing is checked against itself.
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let judge = Judge { tables, layer, solver: Solver::new(Tables::default(), MEMO_BYTES) };

    let held = tables.units(layer);
    let mut units: Vec<Unit> = held.sample(&mut random, sample.min(held.len())).copied().collect();
    // Small units first: what they cannot give of their share falls to the larger ones.
    units.sort_by_key(|unit| unit.estimated_boards(layer.rules));
    let progress = Progress::new(format!("checking {layer}"), units.len() as u64, "units");
    let mut checked = Checked::default();
    for (index, &unit) in units.iter().enumerate() {
        let share = (sample - checked.boards as usize).div_ceil(units.len() - index);
        let arrangements = unit.arrangements(layer.rules);
        let chosen: Vec<u64> = arrangements.sample(&mut random, share.min(arrangements.len())).copied().collect();
        let records = tables.scanner().records_of(layer, unit, &chosen)?.unwrap_or_default();
        let entries = records.par_iter().flat_map_iter(|record| record.positions(layer, unit)).collect::<Vec<_>>();
        let judged = entries.into_par_iter().map(|(position, stored)| judge.check(unit, position, stored));
        checked = checked.plus(judged.try_reduce(Checked::default, |a, b| Ok(a.plus(b)))?);
        checked.boards += records.len() as u64;
        progress.advance(1);
    }
    Ok(checked)
}

struct Judge<'a> {
    tables: &'a Tables,
    layer: Layer,
    solver: Solver,
}

impl Judge<'_> {
    fn check(&self, unit: Unit, position: Position, stored: Value) -> Result<Checked, FileError> {
        let derived = self.derive(position)?;
        let needs_search = derived.is_none() || self.layer.depth > DERIVED_DEPTH && derived != Some(Value::Win(1));
        let searched = match position.hand() {
            _ if !needs_search => None,
            Some(hand) if self.layer.depth == Layer::MAX_DEPTH => {
                Some(Referee::of(&position).holder_value(hand.index()))
            }
            _ => Some(self.solver.search(&position)?),
        };
        // The probe goes through the symmetry, which listing a unit does not.
        let probed = self.tables.probe(&position)?;
        for (value, how) in
            [(derived, "the rules and the depth below give"), (searched, "a search gives"), (probed, "a probe gives")]
        {
            if let Some(value) = value.filter(|&value| value != stored) {
                let cause = Cause::Other(format!(
                    "wrong value: {position} is stored as {stored}, but {how} {value}; delete the file and solve its units again"
                ));
                return Err(cause.at(self.tables.path_of(self.layer, unit)));
            }
        }
        Ok(Checked { boards: 0, derived: derived.is_some().into(), searched: searched.is_some().into() })
    }

    /// One step of the game by the referee, and then the tables. `None` where they do not cover every child.
    fn derive(&self, position: Position) -> Result<Option<Value>, FileError> {
        let referee = Referee::of(&position);
        let (children, back): (Vec<_>, fn(_) -> _) = match position.hand() {
            Some(hand) if referee.wins_with(hand.index()) => return Ok(Some(Value::Win(1))),
            Some(hand) => {
                (referee.placements(hand.index()).map(|next| next.position()).collect(), Value::before_placing)
            }
            None => {
                (position.board().left().map(|piece| position.play(Move::Give(piece)).ok()).collect(), Value::flipped)
            }
        };
        let mut best = None;
        for child in children {
            let Some(value) = child.map(|child| self.tables.probe(&child)).transpose()?.flatten() else {
                return Ok(None);
            };
            best = best.max(Some(back(value)));
        }
        Ok(best)
    }
}
