//! Answers many positions or games, from the arguments or from stdin, on all threads and in order.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::scorecard::Players;
use crate::{
    agents::Caption,
    game::{Game, InputError, InputErrorKind, Rules, without_comment},
    lines::{Line, Lines},
    progress::note,
    protocol::json::Refusal,
    storage::FileError,
};

pub(super) struct Batch<'a> {
    /// What `--rules` asks for. Without it, a saved game has the rules that it names.
    pub rules: Option<Rules>,
    pub answer: &'a (dyn Fn(&Reading) -> Result<String, FileError> + Sync),
    /// What is printed in place of an answer. The cause also goes to stderr, and makes the whole run an error.
    pub refuse: fn(&Refusal) -> String,
}

/// A game, and who played it, if its line says so.
pub(super) struct Reading {
    pub game: Game,
    pub players: Option<Players>,
}

impl Reading {
    /// Reads `text`, which is all or part of `line`.
    pub fn of(text: &str, line: &str, asked: Option<Rules>) -> Result<Reading, InputError> {
        let caption = Caption::of_line(line);
        let rules = match (caption.as_ref().map(|caption| caption.rules), asked) {
            (Some(named), Some(asked)) if named != asked => {
                let cause = format!("this game was played under the {named} rules, but --rules says {asked}");
                return Err(InputError::new(InputErrorKind::BadRules, cause));
            }
            (named, asked) => named.or(asked).unwrap_or_default(),
        };
        Ok(Reading { game: Game::parse(text, rules)?, players: caption.map(Players::from) })
    }
}

/// What `eval` and its like print for a bad line.
pub(super) fn refused_row(_: &Refusal) -> String {
    "?\terror".into()
}

impl Batch<'_> {
    /// Reads stdin if there are no arguments.
    pub fn run(&self, arguments: Vec<String>) -> Result<()> {
        let (noun, mut refused) = (if arguments.is_empty() { "line" } else { "argument" }, 0);
        let outcome = if arguments.is_empty() {
            self.answer_stdin(&mut refused)
        } else {
            let line = |(number, text): (u64, String)| Line { number, text: Ok(text) };
            self.answer_all(noun, (1..).zip(arguments).map(line).collect(), |text| text, &mut refused)
        };
        // First, because a closed pipe alone is no failure.
        ensure!(refused == 0, "{refused} {noun}(s) could not be answered");
        Ok(outcome?)
    }

    fn answer_stdin(&self, refused: &mut u64) -> io::Result<()> {
        let (mut lines, mut owed) = (Lines::new(io::stdin().lock())?, Vec::new());
        while let Some(line) = lines.next() {
            let line = line?;
            owed.extend((!line.text.as_ref().is_ok_and(|text| first_column(text).is_empty())).then_some(line));
            // Never wait for input with answers owed: the other side may be waiting for them.
            if !lines.is_ready() {
                self.answer_all("line", std::mem::take(&mut owed), first_column, refused)?;
            }
        }
        Ok(())
    }

    fn answer_all(&self, noun: &str, lines: Vec<Line>, part: fn(&str) -> &str, refused: &mut u64) -> io::Result<()> {
        let answer =
            |text: &str| -> Result<String, Refusal> { Ok((self.answer)(&Reading::of(part(text), text, self.rules)?)?) };
        // Replies are joined by the thread that made them, since freeing on another thread is slow.
        let add_reply = |(mut text, mut refusals): (String, Vec<String>), line: &Line| {
            let reply = line.text.as_deref().map_err(|&too_long| too_long.into()).and_then(answer);
            text += &reply.unwrap_or_else(|refusal| {
                refusals.push(format!("{noun} {}: {}", line.number, refusal.error));
                (self.refuse)(&refusal)
            });
            text.push('\n');
            (text, refusals)
        };
        let runs = lines.par_iter().with_max_len(16).fold(Default::default, add_reply);
        let (texts, refusals): (Vec<String>, Vec<Vec<String>>) = runs.unzip();
        for refusal in refusals.concat() {
            *refused += 1;
            note!("{refusal}");
        }
        let mut out = io::stdout().lock();
        out.write_all(texts.concat().as_bytes()).and_then(|()| out.flush())
    }
}

fn first_column(line: &str) -> &str {
    without_comment(line).split('\t').next().unwrap_or_default()
}
