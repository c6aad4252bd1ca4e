//! Files whose checksums hold but whose contents are wrong, which only this side of the writer can make.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Part, Shards, check_bytes, check_logic, index, shard::encode_unit, summarise, units_unlike_published};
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
    let mut units = layer.units().into_iter().rev();
    let unit = units.find(|unit| unit.estimated_boards(layer.rules) < 6000).unwrap();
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
    assert_eq!(unlike(&truth), Some(vec![]));
    assert_eq!(unlike(&falsified(LAYER, truth.clone())), Some(vec![truth.0]));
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
fn shards_that_disagree_are_refused() {
    let (folder, truth) = (TempDir::new().unwrap(), solved(LAYER, 100));
    write(Kind::Shard, LAYER, folder.path(), "a", &truth);
    write(Kind::Shard, LAYER, folder.path(), "b", &truth);
    assert!(Shards::open(folder.path()).is_ok());
    write(Kind::Shard, LAYER, folder.path(), "b", &falsified(LAYER, truth));
    let error = Shards::open(folder.path()).err().unwrap().to_string();
    assert!(error.contains("b.shard: conflicting values") && error.contains("a.shard"), "{error}");
}

#[test]
fn a_shard_that_lacks_boards_makes_no_table() {
    let folder = TempDir::new().unwrap();
    write(Kind::Shard, LAYER, folder.path(), "short", &solved(LAYER, 100));
    let error = index(folder.path(), &folder.path().join("out"), None, Part::WHOLE).err().unwrap().to_string();
    assert!(error.contains("short.shard: corrupt"), "{error}");
}

#[cfg(feature = "pipeline")]
#[test]
fn databases_that_disagree_are_refused() {
    use super::{
        Export,
        database::{Job, Solved, Store},
    };

    let (folder, truth) = (TempDir::new().unwrap(), solved(LAYER, 100));
    let database = |name: &str, unit: (Unit, Vec<Record>)| {
        std::fs::create_dir(folder.path().join(name)).unwrap();
        let mut store = Store::write(&folder.path().join(name), None).unwrap();
        store.ledger.begin(Job { depth: LAYER.depth, part: Part::WHOLE });
        store.ledger.write(store.folder()).unwrap();
        store.commit(LAYER, &[Solved::new(LAYER, unit.0, &unit.1)]).unwrap();
        store.folder().to_owned()
    };
    let (databases, out) =
        ([database("a", truth.clone()), database("b", falsified(LAYER, truth))], folder.path().join("out"));
    let refusal = |databases: &[PathBuf]| {
        Export { databases, out: &out, depth: None, part: Part::WHOLE, checks_existing: true }
            .run()
            .err()
            .map(|error| error.to_string())
    };
    assert!(refusal(&databases).unwrap().contains("b: conflicting values"));
    assert_eq!(refusal(&databases[..1]), None);
    assert!(refusal(&databases[1..]).unwrap().contains("b: conflicting values"));
}
