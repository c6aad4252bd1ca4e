//! Answers many positions or games, from the arguments or from stdin, on all threads and in order.

use std::io::{self, Write};

use anyhow::{Result, bail};
use rayon::prelude::*;

use crate::{
    game::{Game, Rules, without_comment},
    lines::{Line, Lines},
    progress::note,
    storage::FileError,
};

/// Prints a reply to each input. A bad one gets `refusal`, with its cause on stderr, and makes the whole an error.
pub(super) fn answer_each(
    arguments: Vec<String>,
    rules: Rules,
    refusal: &str,
    answer: impl Fn(&Game) -> Result<String, FileError> + Sync,
) -> Result<()> {
    let mut batches = Batches { rules, refusal, answer: &answer, refused: 0, noun: "argument" };
    if arguments.is_empty() {
        batches.noun = "line";
        let (mut lines, mut batch) = (Lines::new(io::stdin().lock())?, Vec::new());
        while let Some(line) = lines.next() {
            let mut line = line?;
            line.text = line.text.map(|text| first_column(&text).to_owned());
            batch.extend((!line.text.as_ref().is_ok_and(String::is_empty)).then_some(line));
            // Never wait for input with answers owed: the other side may be waiting for them.
            if !lines.is_ready() {
                batches.answer(std::mem::take(&mut batch))?;
            }
        }
    } else {
        let line = |(number, text): (u64, String)| Line { number, text: Ok(text) };
        batches.answer((1..).zip(arguments).map(line).collect())?;
    }
    match batches.refused {
        0 => Ok(()),
        count => bail!("{count} {}(s) could not be answered", batches.noun),
    }
}

fn first_column(line: &str) -> &str {
    without_comment(line).split('\t').next().unwrap_or_default()
}

struct Batches<'a> {
    rules: Rules,
    refusal: &'a str,
    answer: &'a (dyn Fn(&Game) -> Result<String, FileError> + Sync),
    refused: u64,
    noun: &'static str,
}

impl Batches<'_> {
    fn answer(&mut self, batch: Vec<Line>) -> io::Result<()> {
        let reply = |line: Line| -> Result<String, String> {
            let refuse = |cause: &dyn std::fmt::Display| format!("{} {}: {cause}", self.noun, line.number);
            let game = Game::parse(line.text.as_ref().map_err(|cause| refuse(cause))?, self.rules)
                .map_err(|cause| refuse(&cause))?;
            (self.answer)(&game).map_err(|cause| refuse(&cause))
        };
        let replies: Vec<_> = batch.into_par_iter().with_max_len(16).map(reply).collect();
        let mut text = String::new();
        for reply in replies {
            if let Err(cause) = &reply {
                self.refused += 1;
                note!("{cause}");
            }
            text.extend([reply.as_deref().unwrap_or(self.refusal), "\n"]);
        }
        let mut out = io::stdout().lock();
        out.write_all(text.as_bytes()).and_then(|()| out.flush())
    }
}

/// What `eval` and its like print for a bad line.
pub(super) const REFUSED_ROW: &str = "?\terror";
