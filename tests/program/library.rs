//! The public API, from outside the crate.

use std::{
    error::Error as _,
    fs, io,
    panic::{RefUnwindSafe, UnwindSafe},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use quartobase::{Engine, Error, FileErrorKind, InputErrorKind, Position, Rules, Source, Stop, Value};

use crate::support::{feed, positions_file, run};

fn without_tables() -> Engine {
    Engine::builder().built_in_tables(false).open().unwrap()
}

/// The bytes of the built-in table of a classic depth.
fn table(depth: u8) -> Vec<u8> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data")).unwrap().map(|entry| entry.unwrap().path());
    let mut named = files.filter(|path| path.to_string_lossy().contains(&format!("classic-d{depth:02}")));
    fs::read(named.next().unwrap()).unwrap()
}

#[test]
fn an_engine_crosses_threads_and_panics() {
    fn is_shareable<T: Send + Sync + UnwindSafe + RefUnwindSafe>(engine: T) -> T {
        engine
    }
    let engine = is_shareable(is_shareable(Engine::builder()).open().unwrap());
    assert_eq!(
        thread::spawn(move || engine.value(&Position::start(Rules::Squares)).unwrap()).join().unwrap(),
        Value::Draw
    );
}

#[test]
fn a_batch_has_the_known_values_in_order_with_any_memo() {
    let text = positions_file("classic.tsv");
    let rows = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('\t'));
    let rows = rows.map(|(position, value)| (position.parse::<Position>().unwrap(), value.parse::<Value>().unwrap()));
    let (positions, values): (Vec<_>, Vec<_>) = rows.filter(|(position, _)| position.placed() >= 5).step_by(4).unzip();
    assert!(positions.len() > 200);
    for bytes in [0, usize::MAX] {
        let engine = Engine::builder().built_in_tables(false).memo_bytes(bytes).open().unwrap();
        assert_eq!(engine.with_threads(2).unwrap().values(&positions).unwrap(), values);
    }
    let (engine, some) = (Engine::new(), &positions[positions.len() - 40..]);
    let one_by_one: Vec<_> = some.iter().map(|position| engine.moves(position).unwrap()).collect();
    assert_eq!(engine.moves_of_each(some).unwrap(), one_by_one);
    assert_eq!(engine.values(&[]).unwrap(), []);
    assert!(matches!(engine.until(&Stop::after(Duration::ZERO)).values(some), Err(Error::Stopped)));
}

#[test]
fn an_engine_with_threads_of_its_own_searches_on_no_others() {
    let seen = Arc::new(Mutex::new(std::collections::HashSet::new()));
    let notes = seen.clone();
    let stop = Stop::when(move || {
        notes.lock().unwrap().insert(thread::current().id());
        false
    });
    let (engine, position) = (without_tables().with_threads(1).unwrap(), "8.../.3../..6./1.ec:5".parse().unwrap());
    engine.until(&stop).value(&position).unwrap();
    engine.until(&stop).values(&[position; 8]).unwrap();
    engine.until(&stop).moves(&position).unwrap();
    let seen = seen.lock().unwrap();
    assert!(seen.len() == 1 && !seen.contains(&thread::current().id()), "{seen:?}");
    assert!(engine.with_threads(1025).unwrap_err().to_string().contains("at most 1024"));
}

#[test]
fn a_table_from_bytes_answers_without_search() {
    let position = ":5 b3:c a1:0".parse().unwrap();
    assert_eq!(without_tables().probe(&position).unwrap(), None);
    let engine = Engine::builder().built_in_tables(false).table_bytes("three", table(3)).open().unwrap();
    assert_eq!(engine.sourced_value(&position).unwrap(), (Value::Draw, Source::Table));
}

#[test]
fn failures_are_told_apart_without_their_text() {
    let (missing, empty) =
        (Engine::builder().tables("no/such/folder").open().unwrap_err(), tempfile::tempdir().unwrap());
    assert_eq!(missing.kind(), FileErrorKind::Missing);
    let cause = missing.source().and_then(|source| source.downcast_ref::<io::Error>()).unwrap();
    assert_eq!(cause.kind(), io::ErrorKind::NotFound);
    assert_eq!(run(&["eval", "start", "--tables", "no/such/folder"]).err, format!("error: {missing}\n"));
    assert_eq!(Engine::builder().tables(empty.path()).open().unwrap_err().kind(), FileErrorKind::Missing);

    let cut = Engine::builder().table_bytes("cut", &table(3)[..100]).open().unwrap_err();
    assert_eq!((cut.kind(), cut.path().to_str()), (FileErrorKind::Corrupt, Some("cut")));

    let (engine, start) = (without_tables(), Position::start(Rules::Classic));
    let illegal = engine.move_value(&start, "a1".parse().unwrap());
    assert!(matches!(illegal, Err(Error::Input(error)) if error.kind() == InputErrorKind::IllegalMove));
    assert!(matches!(engine.until(&Stop::after(Duration::from_millis(5))).analyze(&start), Err(Error::Stopped)));
}

#[test]
fn the_protocol_as_a_function_answers_as_the_program_does() {
    for request in [
        r#"{"op": "game", "position": ":5 b3:c a1", "id": 1}"#,
        r#"{"op": "puzzle", "placements": 3, "seed": 4}"#,
        "6.c./.5.0/89../12d.:e",
        "{",
    ] {
        assert_eq!(
            Engine::new().reply(request, Rules::Squares) + "\n",
            feed(&["engine", "--rules", "squares"], request).ok()
        );
    }
}

#[test]
fn a_diagram_has_every_piece_once_and_values_on_request() {
    let labels = |svg: &str, label: &str| svg.matches(&format!(">{label}</text>")).count();
    let text = "2769/31fa/85.e/4cb.:0";
    let plain = run(&["diagram", text]).ok();
    assert_eq!(plain, text.parse::<Position>().unwrap().diagram() + "\n");
    assert!(
        (0..16).all(|piece| plain.matches(&format!("<title>{piece:x}: ")).count() == 1) && labels(&plain, "D") == 0
    );
    let valued = run(&["diagram", text, "--values"]).ok();
    assert_eq!((labels(&valued, "D"), labels(&valued, "L2")), (1, 1));
    assert_eq!(labels(&run(&["diagram", "012./..../..../....", "--values"]).ok(), "L1"), 9);
    run(&["diagram", "<svg>"]).fails(1, &["square a1"]);
}
