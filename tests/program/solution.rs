//! The built-in tables.

use crate::support::{feed, run};

/// The rules, and their deepest built-in table.
const SHIPPED: [(&str, usize); 2] = [("classic", 7), ("squares", 6)];

#[test]
fn the_built_in_tables_verify() {
    let report = run(&["verify", "--sample", "8"]).ok();
    for (rules, deepest) in SHIPPED {
        assert!(report.contains(&format!("{rules} depth {deepest}: 8 boards checked")), "{report}");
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
