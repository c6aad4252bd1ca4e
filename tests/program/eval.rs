use crate::support::{Running, command, feed, finish, positions_file, run};

const WON_IN_3: &str = "6.c./.5.0/89../12d.:e";

fn column(text: &str, index: usize) -> Vec<&str> {
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').nth(index).unwrap()).collect()
}

#[test]
fn every_known_value_is_printed_in_order() {
    for (file, rules) in [("classic.tsv", "classic"), ("edge-cases.tsv", "classic"), ("squares.tsv", "squares")] {
        let known = positions_file(file);
        assert_eq!(column(&feed(&["eval", "--rules", rules], &known).ok(), 1), column(&known, 1), "{file}");
    }
}

#[test]
fn the_portable_search_prints_the_same() {
    let positions = run(&["sample", "--depth", "9", "--count", "300"]).ok();
    let portable = finish(command(&["eval"]).env("QUARTOBASE_VECTORS", "portable"), positions.as_bytes());
    assert_eq!(portable.ok(), feed(&["eval", "--threads", "3"], &positions).ok());
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_answered() {
    let input =
        format!("#1../..../..../....\n\n{WON_IN_3}\n55../..../..../....\n{}\n{WON_IN_3}\tignored", "x".repeat(100_000));
    let out = feed(&["eval"], input).fails(1, &["line 4: piece 5 is on both a1 and b1", "line 5: the line is longer"]);
    assert_eq!(out, format!("{WON_IN_3}\tW3\n?\terror\n?\terror\n{WON_IN_3}\tW3\n"));
}

#[test]
fn files_as_people_save_them_give_the_same_answers() {
    let typed = format!("\u{feff}# caf\u{e9}\r\n\r\n \"{}\" # mine\r\n", WON_IN_3.to_uppercase().replace('.', "-"));
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"# caf\xe9\n", WON_IN_3.as_bytes(), b" # \xe9"].concat();
    for input in [typed.into_bytes(), utf16, latin1] {
        assert_eq!(feed(&["eval"], input).ok(), format!("{WON_IN_3}\tW3\n"));
    }
}

#[test]
fn a_position_that_starts_with_a_dash_is_not_a_flag() {
    let expected = ".8.e/73../.59./b4.1:a\tW1\tsearch\n..4./97d./.0.a/c8.2\tL1\tsearch\n";
    assert_eq!(run(&["eval", "-8-e/73--/-59-/b4-1:a", "--4-97d--0-ac8-2", "--source"]).ok(), expected);
    run(&["eval", "--no-such-flag"]).fails(2, &["--no-such-flag"]);
}

#[test]
fn a_coprocess_gets_each_answer_at_once() {
    let mut eval = Running::start(&mut command(&["eval"]));
    assert_eq!(eval.ask("x"), "?\terror");
    assert_eq!(eval.ask(&format!("{WON_IN_3}\r")), format!("{WON_IN_3}\tW3"));
    assert_eq!(eval.ask("0123/..../..../....\n# and a comment"), "0123/..../..../....\tW0");
}

#[test]
fn samples_are_seeded_and_keep_their_values_when_made_canonical() {
    let sample = |seed| run(&["sample", "--depth", "11", "--count", "200", "--seed", seed]).ok();
    assert_eq!(sample("1"), sample("1"));
    assert_ne!(sample("1"), sample("2"));
    let canonical = feed(&["canonical"], sample("1")).ok();
    assert_eq!(feed(&["canonical"], &canonical).ok(), canonical);
    assert_eq!(column(&feed(&["eval"], canonical).ok(), 1), column(&feed(&["eval"], sample("1")).ok(), 1));
}

#[test]
fn count_prints_the_depth_and_its_boards() {
    assert_eq!(run(&["count", "--depth", "5"]).ok(), "5\t10346\n");
    assert_eq!(run(&["count", "--depth", "5", "--rules", "squares"]).ok(), "5\t39055\n");
    run(&["count", "--depth", "11"]).fails(2, &["11"]);
}
