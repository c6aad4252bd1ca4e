//! Lines that belong together.

use super::Entry;

/// How long the answer to a block waits for more of it, when no input is at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) enum Wait {
    /// It is one whole line, so the other side may be waiting for its answer.
    No,
    /// It could be whole, but often goes on.
    Briefly,
    /// It is not whole, so no answer is owed.
    Forever,
}

pub(super) trait Block: Send {
    /// Adds the line, if it belongs here.
    fn take(&mut self, number: u64, line: &str) -> bool;

    /// `None` once no further line can belong to it.
    fn wait(&self) -> Option<Wait>;

    /// What it holds so far.
    fn entries(&self) -> Vec<Entry>;

    /// Its entries have been answered. Only the last can still grow.
    fn keep_last(&mut self) {}
}
