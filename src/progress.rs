//! Progress on stderr: a bar in a terminal, and otherwise a plain line now and then.

use std::{
    io::{IsTerminal, Write, stderr},
    sync::Mutex,
    time::{Duration, Instant},
};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

const PLAIN_LINE_EVERY: Duration = Duration::from_secs(10);

/// Writes a line to stderr. Unlike `eprintln!`, it lets a job go on when nobody is listening any more.
macro_rules! note {
    ($($format:tt)*) => { $crate::progress::write_note(format_args!($($format)*)) };
}
pub(crate) use note;

pub(crate) fn write_note(line: std::fmt::Arguments) {
    stderr().write_all(format!("{line}\n").as_bytes()).ok();
}

pub(crate) struct Progress {
    bar: ProgressBar,
    label: String,
    noun: &'static str,
    last_line: Mutex<Instant>,
}

impl Progress {
    /// Progress through `total` things, which `noun` names in the plural.
    pub fn new(label: String, total: u64, noun: &'static str) -> Progress {
        let bar = if stderr().is_terminal() { ProgressBar::new(total) } else { ProgressBar::hidden() };
        bar.set_length(total);
        if let Ok(style) = ProgressStyle::with_template("{prefix} {wide_bar} {msg}") {
            bar.set_style(style);
        }
        bar.set_prefix(label.clone());
        Progress { bar, label, noun, last_line: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self, steps: u64) {
        self.bar.inc(steps);
        if !self.bar.is_hidden() {
            self.bar.set_message(self.summary());
        } else if let Ok(mut last_line) = self.last_line.try_lock()
            && last_line.elapsed() >= PLAIN_LINE_EVERY
        {
            *last_line = Instant::now();
            note!("{}: {}", self.label, self.summary());
        }
    }

    fn summary(&self) -> String {
        let (done, total) = (self.bar.position().max(1), self.bar.length().unwrap_or(0).max(1));
        let rate = done as f64 / self.bar.elapsed().as_secs_f64();
        let left = Duration::try_from_secs_f64(total.saturating_sub(done) as f64 / rate).unwrap_or(Duration::MAX);
        let rate = if rate < 10.0 { format!("{rate:.1}") } else { HumanCount(rate as u64).to_string() };
        format!("{:.1}%, {rate} {}/s, {} left", 100.0 * done as f64 / total as f64, self.noun, HumanDuration(left))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
