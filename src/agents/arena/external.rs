//! Somebody else's engine, running as a child process for one game. Nothing that it does is trusted.

use std::{
    io::{self, BufReader, Write},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use serde_json::{Value as Json, json};

use crate::{
    game::{Move, Position},
    lines::{Lines, TooLong},
    quoting::quoted,
};

/// How long an engine has to end by itself, once its input is closed.
const TIME_TO_END: Duration = Duration::from_millis(200);
/// The most characters of an engine's own text that a reason quotes.
const QUOTED: usize = 80;

pub(super) struct External {
    child: Child,
    lines: Receiver<Result<String, TooLong>>,
    seed: u32,
    timeout: Duration,
}

impl External {
    /// `words` are the program and its arguments. No shell is involved.
    pub fn start(words: &[String], seed: u32, timeout: Duration) -> io::Result<External> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // A group of its own, so that ending a wrapper script also ends the engine inside it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let output = BufReader::new(child.stdout.take().expect("stdout is piped"));
        // With no room in the channel, a flood of output waits in the pipe and not in our memory.
        let (sender, lines) = bounded(0);
        let external = External { child, lines, seed, timeout };
        thread::Builder::new().spawn(move || {
            let lines = Lines::new(output).into_iter().flatten().map_while(Result::ok).map(|line| line.text);
            lines
                .filter(|text| !text.as_ref().is_ok_and(|text| text.trim().is_empty()))
                .try_for_each(|text| sender.send(text))
        })?;
        Ok(external)
    }

    /// The move that the engine names, legal or not, or else the reason why it forfeits.
    pub fn ask(&mut self, position: &Position, time: Option<Duration>) -> Result<Move, String> {
        let mut request = json!({"op": "move", "position": position, "rules": position.rules(), "seed": self.seed});
        if let Some(time) = time {
            request["time_ms"] = json!(time.as_millis() as u64);
        }
        // A whole game's requests fit in a pipe, so this never waits. If it fails, the missing reply will say why.
        self.child.stdin.as_mut().and_then(|input| input.write_all(format!("{request}\n").as_bytes()).ok());
        match self.lines.recv_timeout(self.timeout) {
            Ok(Ok(line)) => read_move(&line),
            Ok(Err(too_long)) => Err(format!("bad reply: {too_long}")),
            Err(RecvTimeoutError::Timeout) => Err(format!("timed out: no reply in {} ms", self.timeout.as_millis())),
            Err(RecvTimeoutError::Disconnected) => Err(format!("crashed: {}", self.fate())),
        }
    }

    /// What became of an engine whose output has ended.
    fn fate(&mut self) -> String {
        let start = Instant::now();
        while start.elapsed() < TIME_TO_END {
            if let Ok(Some(status)) = self.child.try_wait() {
                return format!("it ended without a reply ({status})");
            }
            thread::sleep(Duration::from_millis(1));
        }
        "it closed its output without a reply".into()
    }
}

fn read_move(line: &str) -> Result<Move, String> {
    let quoted = |text| quoted(text, QUOTED);
    let reply: Json = serde_json::from_str(line.trim_start_matches('\u{feff}'))
        .map_err(|_| format!("bad reply: {} is not JSON", quoted(line)))?;
    match (reply["move"].as_str(), reply["error"].as_str()) {
        (Some(turn), _) => turn.parse().map_err(|error| format!("bad reply: {error}")),
        (None, Some(error)) => Err(format!("bad reply: the error {}", quoted(error))),
        (None, None) => Err(format!("bad reply: {} has no `move`", quoted(line))),
    }
}

impl Drop for External {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        self.lines.recv_timeout(TIME_TO_END).ok();
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.child), Signal::KILL).ok();
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
