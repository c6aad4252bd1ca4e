//! One unit of depth 9, solved by plain search and again from tables of its children.

use std::{
    collections::BTreeSet,
    path::Path,
    time::{Duration, Instant},
};

use super::{JobError, publish::Publisher, shard::encode_unit};
use crate::{
    game::Rules,
    search::Solver,
    storage::{At, Cause, FileError, Kind},
    symmetry::{Canonical, Layer, Unit},
    table::{Tables, encode_block},
};

pub(crate) struct CutOffTrial {
    pub boards: usize,
    pub child_units: usize,
    pub by_search: Duration,
    pub from_tables: Duration,
}

impl CutOffTrial {
    /// Builds the children's tables in `folder`. It is an error if the two ways give different bytes.
    pub fn run(rules: Rules, unit: Unit, folder: &Path) -> Result<CutOffTrial, JobError> {
        let (layer, below) = (Layer { rules, depth: 9 }, Layer { rules, depth: 10 });
        let (plain, arrangements) = (Solver::new(Tables::default(), 0), unit.arrangements(rules));
        let children = children(rules, unit);
        let sized: Vec<_> = children.iter().map(|&child| (child, child.arrangements(rules).len() as u32)).collect();
        Publisher::open(Kind::Table, folder)?.publish(below, &sized, |units: &[Unit]| {
            let solved = units.iter().map(|&child| Ok((child, plain.solve(below, child, &child.arrangements(rules))?)));
            encode_block(below, &solved.collect::<Result<Vec<_>, FileError>>()?).at(folder)
        })?;

        let timed = |solver: &Solver| {
            let started = Instant::now();
            solver.solve(layer, unit, &arrangements).map(|records| (started.elapsed(), encode_unit(layer, &records)))
        };
        let (by_search, searched) = timed(&plain)?;
        let (from_tables, probed) = timed(&Solver::new(Tables::open(&[folder.to_owned()], false)?, 0))?;
        if searched != probed {
            return Err(Cause::Other(format!("these tables and the search disagree on unit {unit} of {layer}"))
                .at(folder)
                .into());
        }
        Ok(CutOffTrial { boards: arrangements.len(), child_units: children.len(), by_search, from_tables })
    }
}

/// The units that one more placement leads to. Which they are does not depend on the arrangement.
fn children(rules: Rules, unit: Unit) -> BTreeSet<Unit> {
    let board = unit.board(unit.pieces.fold(0, |arrangement, piece| arrangement << 4 | piece.index() as u64));
    let with_each_piece =
        |square| board.left().map(move |piece| Canonical::of(board.with(square, piece), rules).key.unit);
    board.empty().flat_map(with_each_piece).collect()
}
