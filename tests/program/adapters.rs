//! The Java adapter, which drives the real engine. It needs `javac` and `java`.
#![cfg(unix)]

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
};

use quartobase::{Game, Rules, Status};
use tempfile::tempdir;

use crate::support::{BINARY, Outcome, finish};

const QUICK_START: &str = "-XX:TieredStopAtLevel=1";

fn run(program: &str, arguments: &[&str]) -> Outcome {
    let is_installed = Command::new(program).arg("--version").output().is_ok();
    assert!(is_installed, "the adapter's tests need `{program}` on the PATH");
    let mut command = Command::new(program);
    command.args(arguments).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tools/java"));
    finish(command.env("QUARTOBASE", BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), b"")
}

#[track_caller]
fn assert_is_whole_game(text: &str, rules: Rules) {
    let game = Game::parse(text, rules).unwrap_or_else(|error| panic!("{error} in {text}"));
    assert_ne!(game.position().status(), Status::Ongoing, "{text}");
}

#[test]
fn the_java_example_plays_a_whole_game_or_says_why_not() {
    let folder = tempdir().unwrap();
    let classes = folder.path().to_str().unwrap();
    run("javac", &[&format!("-J{QUICK_START}"), "-d", classes, "QuartobaseStrategy.java", "Example.java"]).ok();
    let example = |arguments: &[&str]| run("java", &[&[QUICK_START, "-cp", classes, "Example"], arguments].concat());

    for rules in [Rules::Classic, Rules::Squares] {
        let out = example(&[BINARY, "greedy", "--rules", &rules.to_string()]).ok();
        assert!(out.starts_with("# quartobase greedy"), "{out}");
        assert_is_whole_game(&out, rules);
    }
    example(&[&format!("{classes}/absent")]).fails(1, &["cannot start the engine", "install quartobase"]);
    let mortal = format!("{classes}/mortal");
    fs::write(&mortal, "#!/bin/sh\nread -r request\necho \"$request\" | \"$QUARTOBASE\" \"$@\"\n").unwrap();
    fs::set_permissions(&mortal, fs::Permissions::from_mode(0o700)).unwrap();
    let out = example(&[&mortal, "greedy"]).fails(1, &["the engine has stopped"]);
    assert_eq!(Game::parse(&out, Rules::Classic).unwrap().moves().len(), 1);
    example(&[BINARY, "nobody"]).fails(1, &["the engine refused", "the agents are"]);
    example(&[BINARY, "a\", \"op\": \"quit"]).fails(1, &["an agent is a name"]);
}

#[test]
fn the_java_adapter_stops_a_hung_engine() {
    let folder = tempdir().unwrap();
    let [classes, hung, source] = ["", "hung", "Hang.java"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&hung, "#!/bin/sh\nexec sleep 600\n").unwrap();
    fs::set_permissions(&hung, fs::Permissions::from_mode(0o700)).unwrap();
    let program = r#"class Hang {
        public static void main(String[] args) {
            var strategy = new QuartobaseStrategy(args[0], "greedy", java.time.Duration.ofMillis(50));
            strategy.setTimeout(java.time.Duration.ofMillis(100));
            for (int i = 0; i < 2; i++) {
                try {
                    strategy.determineMove(java.util.stream.IntStream.generate(() -> -1).limit(16).toArray(), -1);
                } catch (QuartobaseStrategy.EngineException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }"#;
    fs::write(&source, program).unwrap();
    run("javac", &[&format!("-J{QUICK_START}"), "-d", &classes, "QuartobaseStrategy.java", &source]).ok();
    assert_eq!(
        run("java", &[QUICK_START, "-cp", &classes, "Hang", &hung]).ok(),
        "the engine gave no reply in 150 ms, so it was stopped\nthe engine has stopped with exit status 137\n"
    );
}
