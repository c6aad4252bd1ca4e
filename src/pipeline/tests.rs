//! Files whose checksums hold but whose contents are wrong, which only this side of the writer can make.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{CutOffTrial, Part, Shards, check_bytes, check_logic, index, shard::encode_unit};
use crate::{
    game::Rules,
    search::Solver,
    storage::{Container, ContainerWriter, Kind, reseal},
    symmetry::{Layer, Unit},
    table::{Record, Row, Tables, encode_block},
    testing::mutants,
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

fn write(kind: Kind, layer: Layer, folder: &Path, name: &str, (unit, records): &(Unit, Vec<Record>)) -> PathBuf {
    let path = folder.join(name).with_extension(kind.noun());
    let bytes = match kind {
        Kind::Shard => encode_unit(layer, records),
        Kind::Table => encode_block(layer, &[(*unit, records.clone())]).unwrap(),
    };
    let mut writer = ContainerWriter::create(kind, layer, &path).unwrap();
    writer.push(&[*unit], records.len() as u32, &bytes).unwrap();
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
#[cfg(feature = "pipeline")]
fn tables_past_their_memory_forget_their_blocks_and_still_answer() {
    let (folder, solved) = (TempDir::new().unwrap(), solved(LAYER, usize::MAX));
    write(Kind::Table, LAYER, folder.path(), "only", &solved);
    let mut tables = Tables::open(&[folder.path().into()], false).unwrap();
    for _ in 0..2 {
        assert_eq!(tables.records(LAYER, solved.0).unwrap().as_ref(), Some(&solved.1));
        let memory = tables.memory();
        tables.trim(memory);
        assert!(memory > 0 && tables.memory() == memory);
        tables.trim(memory - 1);
        assert_eq!(tables.memory(), 0);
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
fn depth_9_comes_out_the_same_from_the_tables_of_its_children() {
    let units = Layer { depth: 9, ..LAYER }.units().into_iter().rev();
    let unit = units
        .filter(|unit| unit.estimated_boards(LAYER.rules) >= 200)
        .min_by_key(|unit| unit.estimated_boards(LAYER.rules));
    let trial = CutOffTrial::run(LAYER.rules, unit.unwrap(), TempDir::new().unwrap().path()).unwrap();
    assert!(trial.boards > 100 && trial.child_units > 0);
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
    use super::{export, ledger::Job, store::Store};

    let (folder, truth) = (TempDir::new().unwrap(), solved(LAYER, 100));
    let database = |name: &str, unit: (Unit, Vec<Record>)| {
        let mut store = Store::write(&folder.path().join(name), None).unwrap();
        store.ledger.begin(Job { depth: LAYER.depth, part: Part::WHOLE });
        store.ledger.write(store.folder()).unwrap();
        store.commit(LAYER, &[unit]).unwrap();
        store.folder().to_owned()
    };
    let (databases, out) =
        ([database("a", truth.clone()), database("b", falsified(LAYER, truth))], folder.path().join("out"));
    let refusal =
        |databases: &[PathBuf]| export(databases, &out, None, Part::WHOLE).err().map(|error| error.to_string());
    assert!(refusal(&databases).unwrap().contains("b: conflicting values"));
    assert_eq!(refusal(&databases[..1]), None);
    assert!(refusal(&databases[1..]).unwrap().contains("b: conflicting values"));
}

/// Runs `read` on mutants of a valid file whose checksums are mended, and expects some to pass and some to fail.
fn fuzz_file(path: &Path, read: impl Fn() -> Option<()>) {
    assert_eq!(read(), Some(()));
    let (valid, mut outcomes) = (std::fs::read(path).unwrap(), [0; 2]);
    for mutant in mutants(&valid) {
        std::fs::write(path, reseal(mutant, &valid)).unwrap();
        outcomes[usize::from(read().is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 0), "{outcomes:?}");
}

#[test]
fn fuzz_shards() {
    let folder = TempDir::new().unwrap();
    fuzz_file(&write(Kind::Shard, LAYER, folder.path(), "only", &solved(LAYER, 12)), || {
        let shards = Shards::open(folder.path()).ok()?;
        let layer = shards.layers().next()?;
        shards.units(layer).into_iter().try_for_each(|(unit, _)| {
            let records = shards.records(layer, unit).ok()?;
            records
                .iter()
                .flat_map(|record| record.positions(layer, unit))
                .for_each(|entry| drop(format!("{entry:?}")));
            encode_block(layer, &[(unit, records)]).ok().map(drop)
        })
    });
}

#[test]
fn fuzz_tables() {
    // The small block is mostly structure; the large one has bumped keys and long codes.
    for boards in [10, 2000] {
        let (folder, truth) = (TempDir::new().unwrap(), solved(LAYER, boards));
        let arrangements: Vec<u64> = truth.1.iter().map(|record| record.arrangement).collect();
        let path = write(Kind::Table, LAYER, folder.path(), "only", &truth);
        fuzz_file(&path, || {
            let mut tables = Tables::default();
            tables.add(Container::open(Kind::Table, &path).ok()?);
            check_bytes(&tables).ok()?;
            tables.records_of(LAYER, truth.0, &arrangements).ok()?.map(drop)
        });
    }
}
