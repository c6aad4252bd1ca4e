//! Boards as other programs print and save them.

use serde_json::json;

use crate::support::{Running, command, feed, run};

const BOARD: &str = "6.c./.5.0/89../12d.";
const WIN: &str = "6.c./.5.0/89../12d.:e\tW3\n";
const DRAW: &str = "6.c./.5.0/89../12d.\tD\n";
const ERROR: &str = "?\terror\n";
const ROWS: &str = "6 . C .\n. 5 . 0\n8 9 . .\n1 2 D .\n";
const CELLS: &str = "6,-1,12,-1,-1,5,-1,0,8,9,-1,-1,1,2,13,-1";
const ARRAY: &str = "[[6, -1, 12, -1], [-1, 5, -1, 0], [8, 9, -1, -1], [1, 2, 13, -1]]";
const ECAM: &str = r##"{"players": ["#1", "b]"], "current": 0, "board": ["BLFP", null, "SLEP", null, null, "SDFP", null, "SLFC", "SLEC", "SDEC", null, null, "SDFC", "BLFC", "SDEP", null], "piece": "BLEP"}"##;

fn torino(rule: &str, selected: i8) -> String {
    let rows = ["|  6 | -1 | 12 | -1 |", "| -1 |  5 | -1 |  0 |", "|  8 |  9 | -1 | -1 |", "|  1 |  2 | 13 | -1 |"];
    format!("\n{rule}\n{}\nSelected piece: {selected}\n", rows.map(|row| format!("{row}\n{rule}\n")).concat())
}

/// Each form, and what `eval` prints for it.
fn forms() -> Vec<(String, &'static str)> {
    let pretty = |json: &str| format!("{:#}", serde_json::from_str::<serde_json::Value>(json).unwrap());
    vec![
        (format!("{ROWS}:E"), WIN),
        (ROWS.replace('\n', "\r\n\r\n"), DRAW),
        ("6 -1 12 -1\n-1 5 -1 0\n8 9 -1 -1\n1 2 13 -1\n14".into(), WIN),
        ("6.c.\n.5.0\n89..\n12d.:e".into(), WIN),
        ("6.c.\n.5.0\n89..\n12d.\n14".into(), WIN),
        ("0110 **** 1100 ****\n**** 0101 **** 0000\n1000 1001 **** ****\n0001 0010 1101 ****".into(), DRAW),
        (torino(" -------------------", 14), WIN),
        (torino("+----+----+----+----+", 13), DRAW),
        (torino("----------------", -1), DRAW),
        (format!("{CELLS},14"), WIN),
        (CELLS.replace(',', "\t") + "\te", WIN),
        (format!("{}\nhand: 14", CELLS.replace(',', ";").replace("-1", "None")), WIN),
        (ARRAY.into(), DRAW),
        (pretty(ARRAY), DRAW),
        (format!("```json\n{ECAM}\n```"), WIN),
        ("[[ 6. -1. 12. -1.]\n [-1.  5. -1.  0.]\n [ 8.  9. -1. -1.]\n [ 1.  2. 13. -1.]]\n14".into(), WIN),
        (ECAM.into(), WIN),
        (pretty(ECAM), WIN),
        (format!(r#"{{"request": "play", "state": {ECAM}}}"#), WIN),
        (format!(r#"{{"board": {ARRAY}, "selected_piece": 6}}"#), DRAW),
    ]
}

#[test]
fn every_form_reads_the_same_wherever_it_is_given() {
    let mut engine = Running::start(&mut command(&["engine"]));
    for (text, row) in forms() {
        let outcome = feed(&["eval"], &text);
        assert_eq!((&*outcome.out, &*outcome.err), (row, ""), "{text}");
        assert_eq!(run(&["eval", &text]).ok(), row, "{text}");
        let position = row.split('\t').next().unwrap();
        assert_eq!(text.parse::<quartobase::Position>().unwrap().to_string(), position);
        assert_eq!(engine.ask_json(&json!({"op": "analyze", "position": text}).to_string())["position"], position);
        if !text.contains('\n') {
            assert_eq!(engine.ask_json(&text)["position"], position, "{text}");
        }
    }
    for request in [format!(r#""position": {ECAM}"#), format!(r#""board": {ARRAY}, "hand": 14"#)] {
        assert_eq!(engine.ask(&format!(r#"{{"op": "move", {request}}}"#)), r#"{"move":"c3:3","value":"W3"}"#);
    }
    let words: Vec<&str> = ["analyze"].into_iter().chain(CELLS.split(',')).chain(["14", "--json"]).collect();
    assert_eq!(run(&words).json()["value"], "W3");
}

#[test]
fn any_form_may_follow_any_other() {
    let (mut input, mut expected) = (String::new(), String::new());
    // Long enough to be cut at many places by the buffer.
    for (first, second) in
        forms().iter().flat_map(|first| forms().into_iter().map(move |second| (first.clone(), second)))
    {
        input += &format!("{}\n\n{}\n\n{BOARD}\n", first.0, second.0);
        expected += &[first.1, second.1, DRAW].concat();
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let output = command(&["eval"]).stdin(file.reopen().unwrap()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}

#[test]
fn a_grid_with_a_row_too_few_or_too_many_is_never_mixed_with_the_next() {
    let (short, empty) = ("3 . . .\n. . . .\n. . . .\n", ". . . .\n".repeat(4));
    assert_eq!(feed(&["eval"], ROWS.repeat(2)).ok(), DRAW.repeat(2));
    assert_eq!(feed(&["eval"], format!("{short}\n{ROWS}")).fails(1, &["line 1", "has 12"]), [ERROR, DRAW].concat());
    assert_eq!(feed(&["eval"], format!("{short}{empty}")).fails(1, &["has 28"]), ERROR);
    assert_eq!(feed(&["eval"], format!("a b c d\n{empty}")).fails(1, &["labels"]), ERROR);
    assert_eq!(feed(&["eval"], ROWS.replace('9', "x")).fails(1, &["square b3 holds \"x\""]), ERROR);
    assert_eq!(feed(&["eval"], format!("{ROWS}Next piece: 14")).fails(1, &["\"next piece\" is not read"]), ERROR);
    assert_eq!(feed(&["eval"], ROWS.replace("8 ", "")).fails(1, &["row 3 has 3"]), ERROR);
    assert_eq!(
        feed(&["eval"], format!("{{\"board\": [\n{BOARD}")).fails(1, &["not valid JSON"]),
        [ERROR, DRAW].concat()
    );
}

#[test]
fn a_coprocess_never_waits_for_a_line_that_may_not_come() {
    let mut eval = Running::start(&mut command(&["eval"]));
    for (text, row) in [("My title", ERROR), ("abcd", ERROR), ("{\"board\": [6", ERROR)] {
        assert_eq!(eval.ask(text), row.trim_end());
    }
    for (text, row) in forms() {
        assert_eq!(eval.ask(text.trim_end()), row.trim_end(), "{text}");
    }
    assert_eq!(eval.ask(ROWS), DRAW.trim_end());
    assert_eq!(eval.ask(":e"), WIN.trim_end());
    assert_eq!(eval.ask(CELLS), DRAW.trim_end());
    assert_eq!(eval.ask(":e"), "..../..../..../....:e\tD");
    drop(eval.child.stdin.take());
    assert_eq!(eval.read_line(), "");
    let warnings = std::io::read_to_string(eval.child.stderr.take().unwrap()).unwrap();
    assert!(warnings.contains("answered again") && warnings.contains("read as a game of its own"), "{warnings}");
}

#[test]
fn a_header_names_the_columns() {
    for sheet in [
        format!("position,value,note\n{BOARD}:e,W3,\"good, really\"\n{BOARD},D,game\n"),
        format!(
            "\u{feff}sep=;\r\nClub night, 2026;;\r\n;;\r\nNo.;Hand;Position\r\n1;14;{BOARD}\r\n;;\r\n2;;{BOARD}\r\n"
        ),
        format!("note\tposition\tselected piece\n\"#1, in\ntwo lines\"\t\"{CELLS}\"\tE\n\t{BOARD}\t6\n"),
        format!("| position | hand |\n|---|---|\n| {BOARD} | e |\n| {BOARD} | -1 |\n"),
        format!("#,position\n#1,{BOARD}:e\n# 2,{BOARD}:3\n#3,{BOARD}\n#end"),
        format!("Position\n{BOARD}:e\nposition\n{BOARD}\n"),
    ] {
        let outcome = feed(&["eval"], &sheet);
        assert_eq!((outcome.out, &*outcome.err), ([WIN, DRAW].concat(), ""), "{sheet}");
    }
    let block = "rules,position\nsquares,..../.01./.23./....";
    assert_eq!(feed(&["eval"], block).ok(), "..../.01./.23./....\tW0\n");
    feed(&["eval", "--rules", "classic"], block).fails(1, &["line 2", "squares rules"]);
    feed(&["eval"], format!("position,hand\n{BOARD}:e,3")).fails(1, &["given twice, as e and 3"]);
    feed(&["eval"], format!("position,note\n,lost\n{BOARD},\"open\n{BOARD},"))
        .fails(1, &["line 2: column 1", "line 3: a quote"]);
    assert!(feed(&["eval"], format!("position,next piece\n{BOARD},e")).err.contains("\"next piece\" is not read"));
    feed(&["eval"], format!("position,hand\n{BOARD},#N/A\n#REF!,3")).fails(1, &["line 2", "line 3"]);
    feed(&["eval"], format!("Club night\n{CELLS}")).fails(1, &["line 1", "if this is a title"]);
    feed(&["eval"], format!("{BOARD},D")).fails(1, &["add a header"]);
}

#[test]
fn eval_warns_once_about_what_a_tab_makes_it_drop() {
    for (line, row, warning) in [
        (format!("{BOARD}\te\n"), DRAW, "looks like a piece in hand"),
        (format!("{BOARD}\t14\tmine\n"), DRAW, "looks like a piece in hand"),
        (":0\ta1:1\tb1:2\tc1:3\n".into(), "..../..../..../....:0\tD\n", "looks like moves"),
        (format!("\t{BOARD}\n"), DRAW, "the first column is empty"),
    ] {
        let outcome = feed(&["eval"], line.repeat(2));
        assert!(outcome.err.starts_with("warning: line 1: ") && outcome.err.contains(warning), "{}", outcome.err);
        assert_eq!((outcome.err.lines().count(), outcome.ok()), (1, row.repeat(2)));
    }
    assert_eq!(feed(&["eval"], [WIN, DRAW].concat()).err, "");
}

#[test]
fn a_notation_that_could_be_mistaken_is_asked_for() {
    for (notation, text, row) in [
        ("escapade", "6 C  5 089  12D E", WIN),
        ("escapade", "73A54304402520015220E0", WIN),
        ("escapade", "0 CDF894126BA7E53", "0.cd/f894/126b/a7e5:3\tD\n"),
        ("escapade", "                5", "..../..../..../....:5\tD\n"),
        ("escapade", "root", "..../..../..../....\tD\n"),
        ("one-based", "7 0 13 0\n0 6 0 1\n9 10 0 0\n2 3 14 0\n15", WIN),
        ("one-based", r#"{"board": [7, 0, 13, 0, 0, 6, 0, 1, 9, 10, 0, 0, 2, 3, 14, 0], "hand": 0}"#, DRAW),
    ] {
        assert_eq!(feed(&["eval", "--from", notation], text).ok(), row);
        assert_eq!(feed(&["eval"], text).fails(1, &[&format!("--from {notation}")]), ERROR);
        let position = row.split('\t').next().unwrap();
        assert_eq!(run(&["analyze", "--json", "--from", notation, text]).json()["position"], position);
        let request = json!({"op": "analyze", "position": text, "from": notation});
        assert_eq!(feed(&["engine"], request.to_string()).json()["position"], position);
    }
    let full = feed(&["eval"], "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15");
    assert!(full.err.contains("read as a full board") && full.ok() == "0123/4567/89ab/cdef\tW0\n");
}
