use std::path::Path;

use tempfile::TempDir;

use super::sliced;
use crate::{
    game::Rules,
    search::Solver,
    symmetry::{Layer, Unit},
    table::{Record, Tables},
    testing::write_table,
    vector::Backend,
};

#[test]
fn depth_10_in_bulk_agrees_with_search_on_every_backend() {
    let solver = Solver::new(Tables::default(), 0);
    for layer in Rules::ALL.map(|rules| Layer { rules, depth: 10 }) {
        let units = layer.units();
        for &unit in units.iter().step_by(units.len() / 40) {
            // More than one batch on any back end, and a last one that is not full.
            let all = unit.arrangements(layer.rules);
            let boards: Vec<u64> = all.iter().copied().step_by(all.len() / 700 + 1).collect();
            let mut backends = Backend::available().into_iter();
            let records = sliced::solve(backends.next().unwrap(), layer.rules, unit, &boards, false);
            assert!(records.iter().map(|record| record.arrangement).eq(boards.iter().copied()));
            for (position, value) in records.iter().flat_map(|record| record.positions(layer, unit)) {
                assert_eq!(solver.search(&position).unwrap(), value, "{position}");
            }
            for backend in backends {
                assert!(sliced::solve(backend, layer.rules, unit, &boards, true) == records, "{}", backend.name());
            }
        }
    }
}

/// The units' records, and how many tasks were derived and how many searched.
fn solve(solver: &Solver, layer: Layer, units: &[Unit]) -> (Vec<Vec<Record>>, [usize; 2]) {
    let tasks = solver.tasks(layer, units);
    let derived = tasks.iter().filter(|task| task.is_derived).count();
    let solved = tasks.iter().flat_map(|&task| solver.solve_task(layer, task, |_, records| records).unwrap());
    (solved.collect(), [derived, tasks.len() - derived])
}

fn shipped(layer: Layer, units: &[Unit]) -> Vec<Vec<Record>> {
    let tables = Tables::open(&[], true).unwrap();
    let mut scanner = tables.scanner();
    units.iter().map(|&unit| scanner.records(layer, unit).unwrap().unwrap()).collect()
}

#[test]
fn each_shipped_depth_follows_from_the_one_below_whole_or_in_part() {
    let solver = Solver::new(Tables::open(&[], true).unwrap(), 0);
    for (rules, deepest) in [(Rules::Classic, 6), (Rules::Squares, 5)] {
        for layer in (1..=deepest).map(|depth| Layer { rules, depth }) {
            for step in [1, 37] {
                let units: Vec<Unit> = layer.units().into_iter().step_by(step).collect();
                let (records, [_, searched]) = solve(&solver, layer, &units);
                assert!(searched == 0 && records == shipped(layer, &units), "{layer}");
            }
        }
    }
}

#[test]
fn a_thread_frees_the_memory_of_depth_10_when_it_goes_on_to_another() {
    let solver = Solver::new(Tables::open(&[], true).unwrap(), 0);
    let [deep, shallow] = [10, 3].map(|depth| Layer { rules: Rules::Classic, depth });
    let unit = deep.units()[0];
    sliced::solve(Backend::chosen(), deep.rules, unit, &unit.arrangements(deep.rules), false);
    assert!(sliced::has_batches());
    solve(&solver, shallow, &shallow.units());
    assert!(!sliced::has_batches());
}

#[test]
fn tables_of_version_1_serve_as_the_depth_below() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/openings");
    let solver = Solver::new(Tables::open(&[folder], false).unwrap(), 0);
    for layer in [Layer { rules: Rules::Classic, depth: 4 }, Layer { rules: Rules::Squares, depth: 3 }] {
        let (records, [_, searched]) = solve(&solver, layer, &layer.units());
        assert!(searched == 0 && records == shipped(layer, &layer.units()), "{layer}");
    }
}

#[test]
fn deep_units_come_out_the_same_from_their_children_as_by_search() {
    let plain = Solver::new(Tables::default(), 1 << 20);
    for layer in Rules::ALL.into_iter().flat_map(|rules| [8, 9].map(|depth| Layer { rules, depth })) {
        // The cheapest unit that has a fair number of boards.
        let cost = |unit: &Unit| {
            let children: std::collections::BTreeSet<Unit> = unit.children(layer.rules).collect();
            children.iter().map(|child| child.estimated_boards(layer.rules)).sum::<u64>()
        };
        let has_boards = |unit: &Unit| unit.arrangements(layer.rules).len() >= 20;
        let mut units = layer.units();
        units.retain(|unit| (40..1000).contains(&unit.estimated_boards(layer.rules)));
        units.sort_by_cached_key(cost);
        let unit = units.into_iter().find(has_boards).unwrap();

        let children: std::collections::BTreeSet<Unit> = unit.children(layer.rules).collect();
        let solved =
            |child: Unit| (child, plain.solve(layer.below(), child, &child.arrangements(layer.rules)).unwrap());
        let (children, expected): (Vec<_>, _) =
            (children.into_iter().map(solved).collect(), solve(&plain, layer, &[unit]).0);
        for (held, tasks) in [(&children[..], [1, 0]), (&children[1..], [0, 1])] {
            let folder = TempDir::new().unwrap();
            write_table(&folder.path().join("children.table"), layer.below(), held);
            let solver = Solver::new(Tables::open(&[folder.path().into()], false).unwrap(), 1 << 20);
            assert!(solve(&solver, layer, &[unit]) == (expected.clone(), tasks), "{layer}");
        }
    }
}
