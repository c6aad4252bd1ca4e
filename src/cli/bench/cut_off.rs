//! One unit of depth 9, solved by plain search and again from tables of its children.

use std::{
    collections::BTreeMap,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};

use crate::{
    game::Rules,
    pipeline::{Source, write_tables},
    search::Solver,
    storage::FileError,
    symmetry::{Layer, Unit},
    table::{Record, Tables},
};

pub(super) struct CutOffTrial {
    pub boards: usize,
    pub child_units: usize,
    pub by_search: Duration,
    pub from_tables: Duration,
}

struct Children(BTreeMap<Unit, Vec<Record>>);

impl Source for Children {
    fn records(&self, _layer: Layer, unit: Unit) -> Result<Vec<Record>, FileError> {
        Ok(self.0[&unit].clone())
    }

    fn path_of(&self, _layer: Layer, _unit: Unit) -> &Path {
        Path::new("the solver")
    }
}

impl CutOffTrial {
    /// Builds the children's tables in `folder`, unless it has them. It is an error if the two ways give different records.
    pub fn run(rules: Rules, unit: Unit, folder: &Path) -> Result<CutOffTrial> {
        let (layer, below) = (Layer { rules, depth: 9 }, Layer { rules, depth: 10 });
        let (plain, mut children) = (Solver::new(Tables::default(), 0), Children(BTreeMap::new()));
        children.0.extend(unit.children(rules).map(|child| (child, Vec::new())));
        let open = || Tables::open(&[folder.to_owned()], false);
        if !open().is_ok_and(|tables| children.0.keys().all(|&child| tables.holds(below, child))) {
            for (&child, records) in &mut children.0 {
                *records = plain.solve(below, child, &child.arrangements(rules))?;
            }
            let sized = children.0.iter().map(|(&child, records)| (child, records.len() as u32)).collect();
            write_tables(&children, [(below, sized)], folder)?;
        }

        let units = [unit];
        let timed = |solver: &Solver| {
            let started = Instant::now();
            let records = solver.solve_task(layer, solver.tasks(layer, &units)[0], |_, records| records);
            records.map(|records| (started.elapsed(), records.concat()))
        };
        let (by_search, searched) = timed(&plain)?;
        let (from_tables, derived) = timed(&Solver::new(open()?, 0))?;
        ensure!(
            searched == derived,
            "{}: these tables and the search disagree on unit {unit} of {layer}",
            folder.display()
        );
        Ok(CutOffTrial { boards: searched.len(), child_units: children.0.len(), by_search, from_tables })
    }
}
