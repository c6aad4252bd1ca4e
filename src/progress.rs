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

/// A job of many stages, each with a cost in the same unit. Like stderr, there is one for the process.
struct Overall {
    started: Instant,
    total: f64,
    /// Of the current stage, and of those after it.
    current: f64,
    later: f64,
    /// What this run has done itself, before the current stage and in it. Work that it found done took no time.
    worked: [f64; 2],
}

static OVERALL: Mutex<Option<Overall>> = Mutex::new(None);
static LAST_LINE: Mutex<Option<Instant>> = Mutex::new(None);

/// From now on, progress also shows how much of a job of this cost is done.
#[cfg(feature = "pipeline")]
pub(crate) fn plan(total: f64) {
    if let Ok(mut overall) = OVERALL.lock() {
        *overall = Some(Overall { started: Instant::now(), total, current: 0.0, later: total, worked: [0.0; 2] });
    }
}

/// Ends the current stage of the plan. Each [`Progress`] from now on is through the next one.
#[cfg(feature = "pipeline")]
pub(crate) fn enter_stage(cost: f64) {
    if let Ok(Some(overall)) = OVERALL.lock().as_deref_mut() {
        (overall.current, overall.later) = (cost, (overall.later - cost).max(0.0));
        overall.worked = [overall.worked.iter().sum(), 0.0];
    }
}

fn time_left(left: f64, worked: f64, elapsed: Duration) -> HumanDuration {
    HumanDuration(Duration::try_from_secs_f64(elapsed.as_secs_f64() * left / worked).unwrap_or_default())
}

pub(crate) struct Progress {
    bar: ProgressBar,
    label: String,
    noun: &'static str,
    /// What an earlier run did.
    resumed: u64,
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
        Progress { bar, label, noun, resumed: 0 }
    }

    /// With so many of them done already.
    pub fn resumed(mut self, done: u64) -> Progress {
        self.bar.set_position(done);
        self.resumed = done;
        self
    }

    pub fn advance(&self, steps: u64) {
        self.bar.inc(steps);
        let (done, total) = (self.bar.position() as f64, self.bar.length().unwrap_or(0).max(1) as f64);
        let worked = done - self.resumed as f64;
        let overall = OVERALL.lock().ok().and_then(|mut overall| {
            let overall = overall.as_mut()?;
            overall.worked[1] = overall.current * worked / total;
            let left = overall.later + overall.current * (1.0 - done / total);
            Some((1.0 - left / overall.total, time_left(left, overall.worked.iter().sum(), overall.started.elapsed())))
        });
        let summary = || {
            let (rate, left) =
                (worked / self.bar.elapsed().as_secs_f64(), time_left(total - done, worked, self.bar.elapsed()));
            let rate = if rate < 10.0 { format!("{rate:.1}") } else { HumanCount(rate as u64).to_string() };
            let overall = overall.map(|(done, left)| format!("; overall {:.1}%, {left} left", 100.0 * done));
            format!("{:.1}%, {rate} {}/s, {left} left{}", 100.0 * done / total, self.noun, overall.unwrap_or_default())
        };
        if !self.bar.is_hidden() {
            self.bar.set_message(summary());
        } else if let Ok(mut last_line) = LAST_LINE.try_lock()
            && last_line.get_or_insert_with(Instant::now).elapsed() >= PLAIN_LINE_EVERY
        {
            *last_line = Some(Instant::now());
            note!("{}: {}", self.label, summary());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
