use std::{fs, path::Path};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use super::{
    ImmediateWins, Merit, Row, Tables,
    block::group_key,
    probe::{Many, One},
    shape::{Shape, Symbol},
};
use crate::{
    game::{Position, Rules},
    storage::{Access, FileErrorKind},
    symmetry::{Canonical, Group, Key, Layer},
    vector::Backend,
};

fn fixture(folder: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(folder)
}

/// Some positions of each unit that is held, as any of their copies, with and without a piece in hand.
fn scanned(tables: &Tables, layer: Layer, step: usize) -> Vec<(Position, crate::game::Value)> {
    let (mut random, mut found) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    for &unit in tables.units(layer).iter().step_by(step) {
        for record in tables.scanner().records(layer, unit).unwrap().unwrap() {
            let with_hands: Vec<_> = record.positions(layer, unit).collect();
            let best_gift = with_hands.iter().map(|(_, value)| value.flipped()).max().unwrap();
            let without = (Position::trusted(unit.board(record.arrangement), None, layer.rules), best_gift);
            found.extend(
                with_hands
                    .into_iter()
                    .chain([without])
                    .map(|(position, value)| (position.random_copy(&mut random), value)),
            );
        }
    }
    found
}

#[test]
fn probes_agree_with_scans_in_every_version_and_way_of_reading() {
    let built_in = Tables::open(&[], true).unwrap();
    let mut sets = vec![(built_in, 293)];
    for (folder, step) in [("v1/tables", 1), ("v1/openings", 7), ("v2/tables", 1)] {
        sets.extend(
            [Access::Scattered, Access::Mapped]
                .map(|access| (Tables::open_for(access, &[fixture(folder)], false).unwrap(), step)),
        );
    }
    for (tables, step) in sets {
        for layer in tables.layers().into_iter().filter(|layer| layer.depth > 0) {
            let known = scanned(&tables, layer, step);
            assert!(!known.is_empty());
            let (positions, values): (Vec<_>, Vec<_>) =
                known.iter().map(|&(position, value)| (position, Some(value))).unzip();
            for backend in Backend::available() {
                assert!(backend.run(Many(&tables, &positions)).unwrap() == values, "{}", backend.name());
                for (position, value) in &known {
                    assert_eq!(backend.run(One(&tables, position)).unwrap(), Some(*value), "{position}");
                }
            }
        }
    }
}

#[test]
fn copies_in_other_bytes_answer_once_they_agree() {
    let [old, both] = [&["v1/tables"][..], &["v1/tables", "v2/tables"]]
        .map(|folders| Tables::open(&folders.iter().copied().map(fixture).collect::<Vec<_>>(), false).unwrap());
    let layer = Layer { rules: Rules::Classic, depth: 10 };
    assert_eq!(both.holdings(layer).unwrap().disputes.len(), 2);
    for (position, value) in scanned(&old, layer, 1).into_iter().step_by(50) {
        assert_eq!(both.probe(&position).unwrap(), Some(value));
    }
}

#[test]
fn the_worked_example_in_the_manual_holds() {
    let (board, layer) =
        ("8375/0.../6.../....".parse::<Position>().unwrap().board(), Layer { rules: Rules::Classic, depth: 7 });
    let (Key { unit, arrangement }, tables) = (Canonical::of(board, layer.rules).key, Tables::open(&[], true).unwrap());
    assert_eq!(unit.board(arrangement), board);
    let row = tables.scanner().records_of(layer, unit, &[arrangement]).unwrap().unwrap()[0].row;
    let ((shape, rank), values) =
        (Shape::of(row, 10), Vec::from_iter((0..10).map(|index| row.value(index).to_string())));
    let manual = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/formats.md")).unwrap();
    for line in [
        format!("| Unit | `{unit}` |"),
        format!("| Arrangement | `{arrangement:x}` |"),
        format!("| Group key | `{:x}` |", group_key(unit, Group::stem_of(arrangement))),
        format!("| Place in the group | {} |", Group::place_of(arrangement)),
        format!("| Values | `{}` |", values.join(" ")),
        format!("| Row | `{:x}` |", row.0),
        format!("| Shape | `{:x}` |", shape.0),
        format!("| Rank | {rank}, in {} bits |", Symbol::new(shape).unwrap().rank_bits()),
    ] {
        assert!(manual.contains(&line), "{line}");
    }
}

#[test]
fn a_finished_game_is_in_no_table() {
    let (tables, positions) = (Tables::open(&[], true).unwrap(), ["0123/..../..../....", "012./3.../..../...."]);
    let [won, ongoing] = positions.map(|text| text.parse::<Position>().unwrap());
    assert_eq!(tables.probe(&won).unwrap(), None);
    assert_eq!(tables.probe_all(&[won, ongoing]).unwrap(), [None, Some(tables.probe(&ongoing).unwrap().unwrap())]);
}

#[test]
fn a_table_that_changes_while_in_use_gives_errors_and_never_another_value() {
    type Change = fn(&Path);
    let changes: [Change; 4] = [
        |path| fs::write(path, []).unwrap(),
        |path| fs::File::options().write(true).open(path).unwrap().set_len(5000).unwrap(),
        |path| fs::write(path, include_bytes!("../../data/classic-d06-123fc471dcf5decb.table")).unwrap(),
        // Its own pages, each in the place of another.
        |path| fs::write(path, &fs::read(path).unwrap().repeat(2)[64..]).unwrap(),
    ];
    // Windows does not let a mapped file be cut short.
    let accesses = [
        Access::Scattered,
        #[cfg(unix)]
        Access::Mapped,
    ];
    for (version, access) in ["v1", "v2"].into_iter().flat_map(|version| accesses.map(|access| (version, access))) {
        let (original, layer) = (fixture(&format!("{version}/tables")), Layer { rules: Rules::Classic, depth: 10 });
        let known = scanned(&Tables::open(std::slice::from_ref(&original), false).unwrap(), layer, 1);
        for (change, is_warm) in changes.into_iter().flat_map(|change| [(change, false), (change, true)]) {
            let (folder, name) = (TempDir::new().unwrap(), "classic-d10-b6409b1475929026.table");
            let path = folder.path().join(name);
            fs::copy(original.join(name), &path).unwrap();
            let tables = Tables::open_for(access, &[folder.path().into()], false).unwrap();
            if is_warm {
                known.iter().step_by(50).for_each(|(position, _)| assert!(tables.probe(position).is_ok()));
            }
            change(&path);
            let mut errors = 0;
            for (position, value) in known.iter().step_by(50) {
                match tables.probe(position) {
                    Ok(probed) => assert_eq!(probed, Some(*value), "{position}"),
                    Err(error) => {
                        assert_eq!((error.kind(), error.path()), (FileErrorKind::Corrupt, &*path));
                        errors += 1;
                    }
                }
            }
            // A block of version 1 answers from the copy that was checked.
            assert_eq!(errors == 0, version == "v1" && is_warm, "{version} {access:?}");
            fs::copy(original.join(name), &path).unwrap();
            let (positions, values): (Vec<_>, Vec<_>) =
                known.iter().step_by(50).map(|&(at, value)| (at, Some(value))).unzip();
            assert!(tables.probe_all(&positions).unwrap() == values);
        }
    }
}

#[test]
fn immediate_wins_are_those_of_the_board() {
    for layer in Rules::ALL.into_iter().flat_map(|rules| [4, 7, 10].map(|depth| Layer { rules, depth })) {
        for &unit in layer.units().iter().step_by(layer.unit_count() / 20) {
            let immediate = ImmediateWins::new(layer.rules, unit);
            for arrangement in unit.arrangements(layer.rules).into_iter().step_by(101) {
                let winning = unit.board(arrangement).winning_pieces(layer.rules);
                let expected = winning.fold(Row::default(), |row, piece| row.with_entry((!unit.pieces).rank(piece), 1));
                assert_eq!(immediate.of(arrangement), expected);
            }
        }
    }
}

#[test]
fn merits_rank_as_their_values_do() {
    for (a, b) in (0..15).flat_map(|a| (0..15).map(move |b| (a, b))) {
        let (merit, value) = (Merit::of_giving(a), Row::value_of(a).flipped());
        assert_eq!((merit.value(), Row::value_of(merit.entry_before())), (value, value.before_placing()));
        assert_eq!(merit.cmp(&Merit::of_giving(b)), value.cmp(&Row::value_of(b).flipped()));
    }
}
