//! Ways to run the binary.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
    thread,
};

use serde_json::Value as Json;

pub const BINARY: &str = env!("CARGO_BIN_EXE_quartobase");

pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Outcome {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Json {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Checks the status, and that stderr has each of `phrases`.
    #[track_caller]
    pub fn fails(self, status: i32, phrases: &[&str]) -> String {
        assert_eq!(self.status, Some(status), "{}", self.err);
        for phrase in phrases {
            assert!(self.err.contains(phrase), "no {phrase:?} in: {}", self.err);
        }
        self.out
    }
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    piped(command.args(arguments));
    command
}

pub fn piped(command: &mut Command) -> &mut Command {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped())
}

/// Runs a command from [`command`] to its end.
pub fn finish(command: &mut Command, input: &[u8]) -> Outcome {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The program may well end before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(arguments: &[&str]) -> Outcome {
    feed(arguments, "")
}

pub fn feed(arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    finish(&mut command(arguments), input.as_ref())
}

/// A running program, which is killed when the test ends.
pub struct Running {
    pub child: Child,
    out: BufReader<ChildStdout>,
}

impl Running {
    pub fn start(command: &mut Command) -> Running {
        let mut child = command.spawn().unwrap();
        Running { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn read_line(&mut self) -> String {
        let mut line = String::new();
        self.out.read_line(&mut line).unwrap();
        line.trim_end().to_owned()
    }

    /// Sends a line and waits for one, with stdin still open.
    pub fn ask(&mut self, line: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        self.read_line()
    }

    pub fn ask_json(&mut self, line: &str) -> Json {
        serde_json::from_str(&self.ask(line)).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    assert!(Command::new("kill").args([name, &child.id().to_string()]).status().unwrap().success());
}

/// A file of `tests/positions`.
pub fn positions_file(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/positions/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
