//! Files whose checksums hold but whose contents are wrong, which only this side of the writer can make.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Shards, check_bytes, check_logic, shard_format::encode_unit, summarise, units_unlike_published};
use crate::{
    game::Rules,
    search::Solver,
    storage::{ContainerWriter, Kind},
    symmetry::{Layer, Unit},
    table::{Record, Row, Tables},
    testing::write_table,
};

const LAYER: Layer = Layer { rules: Rules::Classic, depth: 10 };

/// A small unit, and its first boards.
fn solved(layer: Layer, boards: usize) -> (Unit, Vec<Record>) {
    let units = layer.units();
    let size = |unit: &&Unit| unit.estimated_boards(layer.rules);
    let unit = *units.iter().rfind(|unit| size(unit) < 6000).or(units.iter().min_by_key(size)).unwrap();
    let mut arrangements = unit.arrangements(layer.rules);
    arrangements.truncate(boards);
    (unit, Solver::new(Tables::default(), 1 << 20).solve(layer, unit, &arrangements).unwrap())
}

fn write(kind: Kind, layer: Layer, folder: &Path, name: &str, solved: &(Unit, Vec<Record>)) -> PathBuf {
    let (path, (unit, records)) = (folder.join(name).with_extension(kind.noun()), solved);
    if kind == Kind::Table {
        write_table(&path, layer, std::slice::from_ref(solved));
        return path;
    }
    let mut writer = ContainerWriter::create(kind, layer, &path).unwrap();
    writer.push(&[*unit], records.len() as u32, encode_unit(layer, records)).unwrap();
    writer.commit().unwrap();
    path
}

/// The same unit, with one entry that is no immediate win changed.
fn falsified(layer: Layer, (unit, mut records): (Unit, Vec<Record>)) -> (Unit, Vec<Record>) {
    let slow_entry = |row: Row| (0..layer.row_length()).find(|&index| row.entry(index) != Row::IMMEDIATE_WIN);
    let (row, index) =
        records.iter_mut().find_map(|record| slow_entry(record.row).map(|index| (&mut record.row, index))).unwrap();
    *row = Row(row.0 & !(15 << (4 * index))).with_entry(index, if row.entry(index) == 0 { 2 } else { 0 });
    (unit, records)
}

#[test]
fn one_wrong_value_differs_from_the_published_solution() {
    let (folder, truth) = (TempDir::new().unwrap(), solved(LAYER, usize::MAX));
    let unlike = |unit: &(Unit, Vec<Record>)| {
        write(Kind::Table, LAYER, folder.path(), "only", unit);
        units_unlike_published(&Tables::open(&[folder.path().into()], false).unwrap(), LAYER).unwrap()
    };
    assert_eq!(unlike(&truth), []);
    assert_eq!(unlike(&falsified(LAYER, truth.clone())), [truth.0]);
}

#[test]
fn figures_count_each_class_of_positions_once() {
    let tables = Tables::open(&[], true).unwrap();
    for layer in Rules::ALL.into_iter().flat_map(|rules| (0..=5).map(move |depth| Layer { rules, depth })) {
        let mut expected = std::collections::BTreeMap::new();
        for unit in layer.units() {
            for record in tables.scanner().records(layer, unit).unwrap().unwrap() {
                for (_, value) in
                    record.positions(layer, unit).filter(|(position, _)| position.canonical() == *position)
                {
                    *expected.entry(value).or_insert(0) += 1;
                }
            }
        }
        assert_eq!(summarise(&tables, layer).unwrap().0.values(), expected.into_iter().rev().collect::<Vec<_>>());
    }
}

#[test]
fn verify_finds_one_wrong_value() {
    for layer in [Layer { depth: 8, ..LAYER }, LAYER] {
        let (folder, truth) = (TempDir::new().unwrap(), solved(layer, usize::MAX));
        let check = |unit: &(Unit, Vec<Record>), sample| {
            write(Kind::Table, layer, folder.path(), "only", unit);
            let tables = Tables::open(&[folder.path().into()], false).unwrap();
            check_bytes(&tables).unwrap();
            check_logic(&tables, layer, Some(sample)).map(drop).map_err(|error| error.to_string())
        };
        assert_eq!(check(&truth, 20), Ok(()));
        assert!(check(&falsified(layer, truth), usize::MAX).unwrap_err().contains("only.table: wrong value"));
    }
}

#[test]
fn verify_finds_overlapping_tables_that_disagree() {
    let (folder, truth) = (TempDir::new().unwrap(), solved(LAYER, usize::MAX));
    write(Kind::Table, LAYER, folder.path(), "a", &truth);
    let check = |second: &(Unit, Vec<Record>)| {
        write(Kind::Table, LAYER, folder.path(), "b", second);
        check_bytes(&Tables::open(&[folder.path().into()], false).unwrap()).map_err(|error| error.to_string())
    };
    assert_eq!(check(&truth), Ok(()));
    assert!(check(&falsified(LAYER, truth.clone())).unwrap_err().contains("b.table: conflicting values"));
}

#[test]
fn a_unit_that_two_tables_disagree_on_has_no_answer() {
    let (folder, truth) = (TempDir::new().unwrap(), solved(LAYER, usize::MAX));
    let (position, value) = truth.1[0].positions(LAYER, truth.0).next().unwrap();
    let open = || Tables::open(&[folder.path().into()], true).unwrap();
    write(Kind::Table, LAYER, folder.path(), "b", &truth);
    assert_eq!(open().probe(&position).unwrap(), Some(value));
    for name in ["a", "c"] {
        let (wrong, tables) =
            (write(Kind::Table, LAYER, folder.path(), name, &falsified(LAYER, truth.clone())), open());
        for error in [tables.probe(&position).unwrap_err(), tables.scanner().records(LAYER, truth.0).unwrap_err()] {
            assert!(
                error.to_string().contains("conflicting values")
                    && error.to_string().contains(&format!("{name}.table"))
            );
        }
        std::fs::remove_file(wrong).unwrap();
    }
}

#[test]
fn a_shard_with_a_wrong_value_or_too_few_boards_is_refused() {
    for layer in Rules::ALL.map(|rules| Layer { rules, ..LAYER }) {
        let (folder, truth) = (TempDir::new().unwrap(), solved(layer, usize::MAX));
        write(Kind::Shard, layer, folder.path(), "a", &truth);
        write(Kind::Shard, layer, folder.path(), "b", &truth);
        assert!(Shards::open(folder.path()).is_ok());
        for wrong in [(truth.0, truth.1[1..].to_vec()), falsified(layer, truth)] {
            write(Kind::Shard, layer, folder.path(), "b", &wrong);
            let error = Shards::open(folder.path()).err().unwrap().to_string();
            assert!(error.contains("b.shard") && error.contains("differs from the published solution"), "{error}");
        }
    }
}

#[cfg(feature = "pipeline")]
#[test]
fn a_wrong_unit_is_never_stored_and_one_that_was_is_solved_again() {
    use super::{
        Export, Part, Solve,
        database::{Job, Solved, Store},
    };

    let (folder, layer) = (TempDir::new().unwrap(), Layer { depth: 3, ..LAYER });
    let (db, out, below) = (folder.path().join("rocks"), folder.path().join("out"), folder.path().join("below.table"));
    let solve = |repairs, tables: &dyn Fn() -> _| {
        let (rules, depth, part, memory) = (None, Some(layer.depth), None, 1 << 28);
        let solve = Solve { db: &db, rules, depth, part, only: None, memory, repairs, shards: None, tables };
        solve.run().map_err(|error| error.to_string())
    };
    // Depth 4, with every draw made a win in three.
    let right = || Tables::open(&[], true);
    let records = |layer, unit| right().unwrap().scanner().records(layer, unit).unwrap().unwrap();
    let won = |Record { arrangement, row }: Record| {
        let draws = (0..13).filter(|&index| row.entry(index) == 0);
        Record { arrangement, row: draws.fold(row, |row, index| row.with_entry(index, 3)) }
    };
    let forged = |unit| (unit, records(layer.below(), unit).into_iter().map(won).collect());
    write_table(&below, layer.below(), &layer.below().units().into_iter().map(forged).collect::<Vec<_>>());
    let error = solve(false, &|| Tables::default().with_folders(&[folder.path().into()])).unwrap_err();
    assert!(error.contains("differs from the published solution, so it was not stored"), "{error}");

    let (mut store, unit) = (Store::write(&db, None).unwrap(), layer.units()[0]);
    assert!(store.all_markers(layer).unwrap().is_empty());
    store.ledger.begin(Job { depth: layer.depth, part: Part::WHOLE });
    store.commit(layer, &[Solved::new(layer, unit, &falsified(layer, (unit, records(layer, unit))).1)]).unwrap();
    drop(store);
    let databases = [db.clone()];
    let export = Export { databases: &databases, out: &out, depth: None, part: Part::WHOLE, checks_existing: true };
    for error in [export.run().err().unwrap().to_string(), solve(false, &right).unwrap_err()] {
        assert!(error.contains("differs from the published solution") && !out.exists(), "{error}");
    }
    solve(true, &right).unwrap();
    assert!(export.run().unwrap()[0].to_string().contains("(100.00%)"));
}
