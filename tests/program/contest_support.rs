//! Entrants and folders for matches, tournaments and grades.

use std::{fs, process::Command};

use serde_json::Value as Json;
use tempfile::TempDir;

use crate::support::{Outcome, command, finish};

/// An entrant that runs a shell script.
#[cfg(unix)]
pub fn script(text: &str) -> String {
    format!("exec:sh -c {}", shlex::try_quote(text).unwrap())
}

/// The example bot. It has no chance in it, and names a gift with every placement.
pub fn example_bot() -> String {
    let python = if cfg!(windows) { "python" } else { "python3" };
    format!("exec:{python} {}", shlex::try_quote(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py")).unwrap())
}

/// A folder to run commands in.
pub struct Hall(TempDir);

impl Hall {
    pub fn new() -> Hall {
        Hall(tempfile::tempdir().unwrap())
    }

    /// `words` are split at spaces, and `more` are passed as they are.
    pub fn command(&self, words: &str, more: &[&str]) -> Command {
        let mut command = command(&Vec::from_iter(words.split(' ')));
        command.args(more).current_dir(self.0.path());
        command
    }

    pub fn run(&self, words: &str, more: &[&str]) -> Outcome {
        finish(&mut self.command(words, more), b"")
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    /// The lines of a file that are not comments.
    pub fn games(&self, name: &str) -> Vec<String> {
        self.read(name).lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
    }
}

pub fn list(array: &Json) -> &[Json] {
    array.as_array().unwrap()
}

pub fn number(field: &Json) -> f64 {
    field.as_f64().unwrap()
}
