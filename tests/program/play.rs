use crate::{
    contest_support::example_bot,
    support::{feed, run},
};

/// Here `d4:d` draws and `c3:d` loses.
const LAST_CHOICE: &str = "2769/31fa/85.e/4cb.:0";

#[test]
fn a_move_may_be_typed_in_many_ways() {
    for typed in ["d4:d", "D4 D\r\n", "\u{feff}d4,d # hm", "d4d", "1. \"d4 : d\"", "d4\n\nd", "d4:\n:d"] {
        let text = feed(&["play", LAST_CHOICE], typed).ok();
        let end = format!("The game is drawn.\nGame: {LAST_CHOICE} moves d4:d c3\n");
        assert!(text.ends_with(&end), "{typed}: {text}");
    }
}

#[test]
fn a_bad_move_is_explained_and_asked_for_again() {
    let typed = format!("undo\nz9\na1:d\nd\n{}\nd4:d\n", "x".repeat(100_000));
    let causes = ["no move to take back", "\"z9\" is not a move", "a1 is occupied", "must be placed", "longer than"];
    assert!(feed(&["play", LAST_CHOICE], typed).fails(0, &causes).contains("The game is drawn."));
}

#[test]
fn a_loss_can_be_taken_back_and_a_hint_shows_the_draw() {
    let text = feed(&["play", LAST_CHOICE, "--agent", "perfect"], "c3:d\nundo\nhint\nd4:d\n").ok();
    assert!(text.contains("perfect wins.") && text.contains("draws (D). Best: d4:d\n"), "{text}");
    assert!(text.ends_with("moves d4:d c3\n"), "{text}");
}

#[test]
fn undo_takes_back_the_reply_too() {
    let text = feed(&["play", "--seed", "1"], "5\nundo\nquit\n").ok();
    assert!(text.contains("level:3 plays") && text.ends_with("Game: ..../..../..../....\n"), "{text}");
}

#[test]
fn either_side_can_move_first_and_win() {
    let arguments = ["play", "..../.01./.2../....:3", "--rules", "squares"];
    assert!(feed(&arguments, "c3").ok().contains("You win."));
    assert!(run(&[&arguments[..], &["--second"]].concat()).ok().contains("level:3 wins."));
}

#[test]
fn a_game_that_cannot_start_says_why() {
    run(&["play", "0123/..../..../...."]).fails(1, &["already over"]);
    run(&["play", "--agent", "exec:./no-such-bot"]).fails(1, &["cannot start exec:./no-such-bot"]);
}

#[test]
fn a_person_can_play_their_own_program() {
    let text = feed(&["play", "--agent", &format!("Ada={}", example_bot())], "5\nundo\n5\nb1:1\nd1:3\n").ok();
    assert!(text.contains("Ada plays a1:0") && text.contains("Game: :5 a1:0 b1:1 c1:"), "{text}");
    let crash = if cfg!(windows) { "exec:cmd /c exit 3" } else { "exec:sh -c 'exit 3'" };
    let out = feed(&["play", "--agent", crash], "5\n").fails(1, &["forfeited, crashed"]);
    assert!(out.ends_with("Game: :5\n"), "{out}");
}
