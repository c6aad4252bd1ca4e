//! The built-in tables.

use serde_json::Value as Json;

use crate::support::{command, feed, finish, positions_file, run};

/// The rules, and their deepest built-in table.
const SHIPPED: [(&str, usize); 2] = [("classic", 7), ("squares", 6)];

#[test]
fn the_built_in_tables_verify() {
    let report = run(&["verify", "--published", "--sample", "3"]).ok();
    assert!(report.contains("\n42292 of 42292 units match the published solution\n"), "{report}");
    for (rules, deepest) in SHIPPED {
        assert!(report.contains(&format!("{rules} depth {deepest}: 3 boards checked")), "{report}");
    }
}

#[test]
fn every_shipped_depth_is_whole() {
    let info = feed(&["engine"], "info").json();
    let tables = info["tables"].as_array().unwrap().iter();
    let found: Vec<_> = tables
        .map(|table| (table["rules"].as_str().unwrap(), table["depth"].clone(), table["complete"] == true))
        .collect();
    let expected =
        SHIPPED.iter().flat_map(|&(rules, deepest)| (0..=deepest).map(move |depth| (rules, depth.into(), true)));
    assert_eq!(found, expected.collect::<Vec<_>>());
}

#[test]
fn the_published_results_hold() {
    assert_eq!(run(&["eval", "--source", "start"]).ok(), "..../..../..../....\tD\ttable\n");
    for (depth, classes) in [("1", 1), ("2", 8), ("3", 148), ("4", 3382)] {
        let stats = run(&["stats", "--depth", depth]).ok();
        assert!(stats.contains(&format!("total\t{classes}\t")), "{stats}");
        assert!(
            stats.lines().all(|line| ["value", "W1\t", "D\t", "total"].iter().any(|start| line.starts_with(start))),
            "{stats}"
        );
    }
    assert!(run(&["stats", "--depth", "5"]).ok().contains("total\t91558\t"));
    run(&["stats", "--depth", "9"]).fails(1, &["classic depth 9 is not solved"]);
}

#[test]
fn the_shipped_tables_have_the_published_figures() {
    for (rules, deepest) in SHIPPED {
        let [from_tables, published] = [&[][..], &["--published"]]
            .map(|flags| run(&[&["stats", "--json", "--rules", rules], flags].concat()).ok());
        assert!(from_tables.lines().count() == deepest + 1 && published.starts_with(&from_tables));
    }
}

#[test]
fn the_published_boards_with_their_copies_are_all_the_boards() {
    let counts = positions_file("counts.tsv");
    let rows: Vec<Vec<&str>> =
        counts.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 20);
    for row in rows {
        let figures = run(&["stats", "--published", "--json", "--rules", row[0], "--depth", row[1]]).json();
        let positions: u64 = figures["values"].as_object().unwrap().values().filter_map(Json::as_u64).sum();
        for (found, known) in [&figures["all_boards"], &figures["boards"], &positions.into()].into_iter().zip(&row[2..])
        {
            assert!(*known == "-" || found.as_u64() == known.parse().ok(), "{row:?}: {figures}");
        }
    }
}

#[test]
fn a_mistyped_instruction_set_is_an_error() {
    let eval = |wish: &str| finish(command(&["eval", "6.c./.5.0/89../12d.:e"]).env("QUARTOBASE_VECTORS", wish), b"");
    assert!(eval("portable").ok().ends_with("\tW3\n"));
    eval("avx-2").fails(1, &["QUARTOBASE_VECTORS is \"avx-2\"", "portable"]);
}

#[test]
fn the_squares_rules_are_a_draw_with_forced_wins_from_depth_4() {
    let squares = |arguments: &[&str]| run(&[arguments, &["--rules", "squares"]].concat()).ok();
    assert_eq!(squares(&["eval", "--source", "start"]), "..../..../..../....\tD\ttable\n");
    assert!(squares(&["stats", "--depth", "3"]).contains("\nD\t381\t100.000%\n"));
    let stats = squares(&["stats", "--depth", "4"]);
    assert!(stats.contains("\nW9\t4\t") && stats.contains("total\t12113\t"), "{stats}");
}

#[test]
fn the_deepest_tables_agree_with_search() {
    for (rules, deepest) in SHIPPED {
        let positions = run(&["sample", "--rules", rules, "--depth", &deepest.to_string(), "--count", "200"]).ok();
        let searched = feed(&["eval", "--rules", rules, "--no-tables"], &positions).ok();
        assert_eq!(feed(&["eval", "--rules", rules, "--source"], &positions).ok(), searched.replace('\n', "\ttable\n"));
    }
}
