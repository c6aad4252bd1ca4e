use std::sync::LazyLock;

use proptest::prelude::*;

use super::Engine;
use crate::{
    agents::{AgentKind, Limits},
    error::Error,
    game::{Game, Move, Position, Rules, Status, Value},
    storage::FileErrorKind,
    symmetry::Layer,
    table::{Record, Row},
    testing::{any_game, cases, write_table},
};

static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);

fn placements(line: &[Move]) -> usize {
    line.iter().filter(|turn| turn.square().is_some()).count()
}

fn check_analysis(position: Position) {
    let analysis = ENGINE.analyze(&position).unwrap();
    assert_eq!(analysis.value, ENGINE.value(&position).unwrap(), "{position}");
    assert!(analysis.moves.is_sorted_by_key(|valued| (std::cmp::Reverse(valued.value), valued.turn)));
    assert_eq!(analysis.moves.len(), position.moves().len());
    assert_eq!(analysis.line.first(), analysis.moves.first().map(|valued| &valued.turn));

    for valued in &analysis.moves {
        let (keeps_turn, placed) = (valued.turn.gift().is_none(), placements(&[valued.turn]) as u8);
        let expected = match ENGINE.value(&position.play(valued.turn).unwrap()).unwrap() {
            Value::Draw => Value::Draw,
            Value::Win(left) if !keeps_turn => Value::Loss(left + placed),
            Value::Win(left) | Value::Loss(left) => Value::Win(left + placed),
        };
        assert_eq!(valued.value, expected, "{position} {}", valued.turn);
    }

    let end = analysis.line.iter().fold(position, |position, &turn| position.play(turn).unwrap());
    match analysis.value {
        Value::Draw => assert_eq!(end.status(), Status::Drawn),
        Value::Win(left) | Value::Loss(left) => {
            assert_eq!((end.status(), placements(&analysis.line)), (Status::Won, left.into()));
            // Each move of the line but the last passes the turn.
            assert_eq!(analysis.line.len() % 2 == 1 || left == 0, analysis.value > Value::Draw);
        }
    }
}

#[test]
fn wins_rank_fastest_first_and_losses_slowest_first() {
    let values = |text: &str| {
        let mut values: Vec<Value> =
            ENGINE.moves(&text.parse().unwrap()).unwrap().iter().map(|valued| valued.value).collect();
        values.dedup();
        values
    };
    assert!(matches!(values(".8.e/73../.59./b4.1:a")[..], [Value::Win(1), Value::Win(3..), ..]));
    assert!(matches!(values(".eb./5.4./1a76/..f.:0")[..], [Value::Loss(6), .., Value::Loss(2)]));
}

/// Writes a table that is sound in every byte, but gives each position of a layer the same value.
fn forge_table(path: &std::path::Path, layer: Layer, value: Value) {
    let row = (0..layer.row_length()).fold(Row::default(), |row, index| row.with_value(index, value));
    let records = |boards: Vec<u64>| boards.into_iter().map(|arrangement| Record { arrangement, row }).collect();
    let units: Vec<_> = layer.units().into_iter().map(|unit| (unit, records(unit.arrangements(layer.rules)))).collect();
    write_table(path, layer, &units);
}

#[test]
fn tables_that_disagree_are_an_error_that_names_them() {
    let game: Game = "..../..../.5../....:c moves a1:0".parse().unwrap();
    let position = game.first_position();
    // One value is better than any move, and the other is worse than every move.
    for value in [Value::Win(5), Value::Loss(6)] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("forged.table");
        forge_table(&path, Layer { rules: Rules::Classic, depth: 2 }, value);
        // Without the built-in tables, which would answer in its place.
        let below = "classic-d03-ee02e887a0828e3b.table";
        std::fs::copy(format!("{}/data/{below}", env!("CARGO_MANIFEST_DIR")), folder.path().join(below)).unwrap();
        let tables = crate::table::Tables::default().with_folders(&[folder.path().into()]).unwrap();
        let engine = Engine::of(crate::search::Solver::new(tables, 1 << 20));
        assert_eq!(engine.value(&position).unwrap(), value);
        let Err(Error::File(of_perfect)) = AgentKind::PERFECT.create(&engine, 0).choose(&position, &Limits::default())
        else {
            panic!("perfect played on");
        };
        for error in [
            engine.best_move(&position).unwrap_err(),
            engine.moves(&position).unwrap_err(),
            engine.analyze(&position).unwrap_err(),
            engine.review(&game).unwrap_err(),
            of_perfect,
        ] {
            assert_eq!((error.kind(), error.path()), (FileErrorKind::Corrupt, &*path));
            assert!(error.to_string().contains("classic-d03"), "{error}");
        }
        assert!(engine.reply(&position.to_string(), Rules::Classic).contains(r#""code":"bad_table""#));
    }
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn every_position_of_a_game_agrees_with_its_moves(game in any_game(17..=17)) {
        // An opening that no table covers takes minutes.
        let is_quick = |position: &Position| position.board().placed() >= 5 || ENGINE.tables().has_boards(position.rules(), 5);
        for (position, turn) in game.steps().filter(|(position, _)| is_quick(position)) {
            check_analysis(position);
            if let Some(square) = turn.square() {
                check_analysis(position.after(Move::Place(square)));
            }
        }
    }
}

#[test]
fn traps_count_the_replies_that_lose_later_than_at_once() {
    let mut traps_seen = 0;
    for (rules, game) in
        Rules::ALL.into_iter().zip([":5 b3:c a1:0 d2:b c4:6 a3:9 c1:2 d4", ":0 a1:f c2:6 d4:9 b4:3 d1:c a3:5 b2"])
    {
        let mut position = Game::parse(game, rules).unwrap().position();
        while let Some(best) = ENGINE.best_move(&position).unwrap() {
            let replies = |turn| {
                let replies = ENGINE.moves(&position.after(turn)).unwrap();
                let is_safe = |reply: &&super::MoveValue| reply.turn.gift().is_some() && reply.value != Value::Loss(2);
                let safe: Vec<_> = replies.iter().filter(is_safe).collect();
                (turn, safe.len(), safe.iter().filter(|reply| reply.value < Value::Draw).count())
            };
            let draws = ENGINE.moves(&position).unwrap().into_iter().filter(|valued| valued.value == Value::Draw);
            let mut expected: Vec<_> = draws.map(|valued| replies(valued.turn)).collect();
            let share = |&(_, replies, losing): &(Move, usize, usize)| losing as f64 / replies.max(1) as f64;
            expected.sort_by(|a, b| share(b).total_cmp(&share(a)));
            let traps = ENGINE.traps(&position).unwrap();
            assert_eq!(traps.iter().map(|trap| (trap.turn, trap.replies, trap.losing)).collect::<Vec<_>>(), expected);
            traps_seen += traps.iter().filter(|trap| trap.losing > 0).count();
            // A draw, where there is one, leads to more of them.
            position = position.after(traps.first().map_or(best.turn, |trap| trap.turn));
        }
    }
    assert!(traps_seen > 5, "{traps_seen}");
}
