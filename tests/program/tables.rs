//! Tables, shards and ledgers that are sound in every byte, but wrong. The fixtures have two wrong values of depth 5.

use std::fs;

use crate::workshop::Workshop;

const POSITION: &str = "1248/..../..../....:c";
const IN_WRONG: &str = if cfg!(windows) { "wrong\\" } else { "wrong/" };
const DIFFERS: &str = "of classic depth 5 differs from the published solution";

fn shop() -> Workshop {
    let shop = Workshop::new();
    shop.copy("tests/fixtures/wrong-table", "wrong", "");
    shop.copy("tests/fixtures/wrong-shard", "wrong-shards", "");
    shop.copy_shipped("right", "classic-d05");
    shop
}

#[test]
fn a_wrong_table_never_beats_a_built_in_one() {
    let shop = shop();
    assert!(shop.run(&format!("eval --tables wrong {POSITION}")).ok().ends_with("\tD\n"));
    for tables in ["wrong", "wrong --tables right", "right --tables wrong"] {
        let out =
            shop.run(&format!("eval --no-tables --tables {tables} {POSITION}")).fails(1, &["conflicting", IN_WRONG]);
        assert!(!out.contains('W'));
        shop.run(&format!("stats --no-tables --tables {tables}")).fails(1, &["conflicting", IN_WRONG]);
    }
    // Its other units still answer.
    assert!(shop.run("eval --no-tables --tables wrong --source 012./3.../..../....:c").ok().ends_with("W11\ttable\n"));
}

#[test]
fn verify_compares_whatever_its_flags() {
    for flags in ["", " --sample 0", " --sample 1 --published"] {
        shop().run(&format!("verify --tables wrong{flags}")).fails(1, &[&format!("{IN_WRONG}classic-d05"), DIFFERS]);
    }
    let report = shop().run("verify --tables right --sample 0").ok();
    assert!(
        report.ends_with("published solution\nthe game logic was not checked, because --sample is 0\n"),
        "{report}"
    );
}

#[test]
fn a_wrong_unit_stops_an_index_before_anything_is_stored_or_removed() {
    let shop = shop();
    fs::create_dir(shop.path("empty")).unwrap();
    for input in ["--shards wrong-shards", "--from-tables wrong"] {
        for out in ["right", "empty"] {
            let before = shop.contents(out);
            shop.run(&format!("index {input} --out {out}")).fails(1, &["wrong", DIFFERS]);
            assert!(shop.contents(out) == before);
        }
    }
    shop.run("index --from-tables right --out wrong").fails(1, &[IN_WRONG, DIFFERS]);
}

#[test]
#[cfg(feature = "pipeline")]
fn a_wrong_file_never_counts_as_done() {
    let shop = shop();
    shop.run("build --depth 5 --work work --out wrong").fails(1, &[IN_WRONG, DIFFERS]);
    shop.copy_shipped("below", "classic-d06");
    shop.run("solve --db rocks --depth 5 --part 1/9 --tables below").ok();
    shop.run("merge --db rocks --out wrong-shards").fails(1, &["wrong-shards/", DIFFERS]);
    assert_eq!(shop.contents("wrong-shards").len() + shop.contents("wrong").len(), 2);
}

#[test]
#[cfg(feature = "pipeline")]
fn a_ledger_that_names_the_wrong_rules_is_corrected_from_the_units() {
    for (rules, other, part) in [("classic", "squares", "15009/20000"), ("squares", "classic", "2/50000")] {
        let shop = Workshop::new();
        shop.run(&format!("solve --db rocks --depth 10 --part {part} --rules {rules}")).ok();
        shop.run("merge --db rocks --out expected").ok();
        shop.edit("rocks", "quartobase.json", |text| {
            *text = String::from_utf8_lossy(text).replace(rules, other).into()
        });
        for line in ["merge --db rocks --out shards", "solve --db rocks"] {
            shop.run(line).fails(1, &[&format!("its units are of the {rules} rules"), "--repair"]);
        }
        shop.run(&format!("solve --db rocks --repair --rules {other}")).fails(1, &[&format!("for the {rules} rules")]);
        assert!(shop.run("solve --db rocks --repair").err.contains("nothing is left to solve"));
        shop.run("merge --db rocks --out shards").ok();
        assert!(shop.contents("shards") == shop.contents("expected"));
    }
}

#[test]
#[cfg(unix)]
fn a_table_in_use_answers_again_once_it_is_whole() {
    use crate::support::{Running, signal};

    let shop = Workshop::with_fixtures("v2");
    let (name, known) = (shop.file("tables", "d10"), shop.run("dump --depth 10 --tables tables").ok());
    let (path, whole) = (shop.path("tables").join(&name), shop.contents("tables").remove(&name).unwrap());
    let (position, value) = known.lines().last().unwrap().split_once('\t').unwrap();
    let mut engine = Running::start(&mut shop.command("engine --tables tables"));
    for is_renamed in [false, true, false] {
        assert_eq!(engine.ask_json(position)["value"], value);
        // One from elsewhere must leave the guard in place. It is handled before the next reply.
        signal(&engine.child, "-BUS");
        assert_eq!(engine.ask_json(position)["value"], value);
        fs::write(&path, []).unwrap();
        assert_eq!(engine.ask_json(position)["code"], "bad_table");
        let copy = if is_renamed { shop.path("copy") } else { path.clone() };
        fs::write(&copy, &whole).and_then(|()| fs::rename(&copy, &path)).unwrap();
    }
    assert_eq!(engine.ask_json(position)["value"], value);
}
