use std::fs;

use serde_json::{Value as Json, json};

use crate::support::{feed, run};

/// As older releases saved them: the player who follows is named only where it wins.
const SAVED: &str = "\
:7 a1:f c3:4 d3:5 c4:2 b4:9 d2:0 a3:a b1:b d1:8 d4:1 a4:c a2:d b3:3 c2  # game 1, squares rules; A (level:3) started; A (level:3) won
:f a3:6 b4:9 a4:0 c2:5 c1:1 d4:a b3:e b1:d b2:7 d3:4 c3:3 d1  # game 2, squares rules; B (level:2) started; B (level:2) won
:a c1:1 d4:2 a1:0 a4:e b2:4 a3:b d2:f c4:d a2:3 d3:5 d1  # game 3, squares rules; A (level:3) started; B (level:2) won
";

fn reviews(input: &str) -> Vec<Json> {
    feed(&["review", "--json"], input).ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A player's games, wins, draws, losses, moves and blunders.
fn summary(text: &str, name: &str) -> Vec<u64> {
    let row = text.split_once("\nSummary of ").unwrap().1.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    row.split_whitespace().map(|count| count.parse().unwrap()).collect()
}

#[test]
fn saved_games_are_judged_by_the_rules_that_they_name() {
    let reviews = reviews(SAVED);
    assert_eq!(reviews.len(), 3);
    assert!(reviews.iter().all(|review| review["rules"] == "squares" && review["status"] == "won"));
    assert_eq!(reviews[2]["players"], json!(["A (level:3)", "B (level:2)"]));

    let text = feed(&["review"], SAVED).ok();
    assert_eq!(text.matches("Judged by the squares rules.").count(), 3);
    assert_eq!(text, feed(&["review", "--rules", "squares"], SAVED).ok());
    assert!(text.contains(&run(&["review", SAVED.lines().last().unwrap()]).ok()));
    assert_eq!(summary(&text, "A (level:3)")[..5], [3, 1, 0, 2, 20]);
    assert_eq!(summary(&text, "B (level:2)")[..5], [3, 2, 0, 1, 20]);
    assert_eq!(feed(&["eval"], SAVED).ok().matches("\tW0\n").count(), 3);

    let cause = "line 1: this game was played under the squares rules, but --rules says classic";
    assert_eq!(feed(&["review", "--rules", "classic"], SAVED).fails(1, &[cause]), "?\terror\n".repeat(3));
}

#[test]
fn the_summary_agrees_with_the_arena_and_with_the_reviews() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.txt");
    let arguments = ["arena", "level:3", "level:2", "--games", "12", "--json", "--save", file.to_str().unwrap()];
    let (result, games) = (run(&arguments).json(), fs::read_to_string(&file).unwrap());
    let mut moves = Vec::new();
    for (index, review) in reviews(&games).iter().enumerate() {
        moves.extend(review["moves"].as_array().unwrap().iter().skip(index % 2).step_by(2).cloned());
    }
    let blunders = moves.iter().filter(|turn| turn["blunder"] == true).count();
    let expected = json!([12, result["wins"], result["draws"], result["losses"], moves.len(), blunders]);
    assert_eq!(json!(summary(&feed(&["review"], games).ok(), "A (level:3)")), expected);
}

#[test]
fn the_summary_counts_forfeits_and_unnamed_games_and_keeps_names_as_text() {
    let lost = ":0 a1:1 b1:2 c1:3 d1";
    assert!(!feed(&["review"], lost).ok().contains("Summary"));
    let forfeit = ":5 # game 1, classic rules; Ada started; \x1b[2J followed; \x1b[2J forfeited, too slow";
    let text = feed(&["review"], format!("{lost}\nnonsense\n{lost}\n{forfeit}")).fails(1, &["line 2"]);
    assert!(text.contains("Player 1 won by forfeit.") && !text.contains('\x1b'), "{text}");
    assert_eq!(summary(&text, "Player 2"), [2, 0, 0, 2, 4, 2]);
    assert_eq!(summary(&text, "Ada"), [1, 1, 0, 0, 1, 0]);
}
