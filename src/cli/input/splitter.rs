//! Cuts a stream of lines into entries.
//!
//! What an entry means never depends on when its lines arrive. But an answer cannot wait long for a line that may never
//! come, so an entry may be answered early, and then again if it does go on.

use std::time::Duration;

use super::{
    Entry, Input,
    block::{Block, Wait},
    brackets::Brackets,
    columns,
    game_lines::{self, GameLines},
    grid_lines::GridLines,
    twente_log::TwenteLog,
};
use crate::{
    game::{Excerpt, Notation, Position, Shape, Sheet, Wanted, is_standard_spelling},
    lines::{Line, TooLong},
    progress::note,
};

/// How long [`Wait::Briefly`] is: more than a program takes between two lines that it prints.
const BRIEF_WAIT: Duration = Duration::from_millis(250);
const GIFT_AFTER_BOARD: &str = "this was read as a game of its own; a piece in hand goes on its board's line";
const ANSWERED_AGAIN: &str = "more of this arrived after it was answered, so it is answered again";

pub(in crate::cli) struct Splitter {
    input: Input,
    ready: Vec<Entry>,
    block: Option<Box<dyn Block>>,
    /// The block's last entry, as it was answered.
    answered: Option<(u64, Option<Excerpt>)>,
    /// Whether a whole line has ever gone on in the next, so that others will too.
    lines_go_on: bool,
    /// Bad lines at the very top, which are a title if a header follows. `None` once that is settled.
    titles: Option<Vec<Entry>>,
    /// With the number of the row's first line.
    sheet: Option<(Sheet, u64)>,
    /// Of the line that began the last entry.
    previous: Shape,
    warned: Vec<String>,
}

impl Splitter {
    pub fn new(input: Input) -> Splitter {
        let (ready, titles, warned) = (Vec::new(), Some(Vec::new()), Vec::new());
        let (block, answered, sheet, previous) = (None, None, None, Shape::Other);
        Splitter { input, ready, block, answered, lines_go_on: false, titles, sheet, previous, warned }
    }

    pub fn push(&mut self, Line { number, text }: Line) {
        let is_idle = self.block.is_none() && self.sheet.is_none() && self.titles.is_none();
        match (text.as_deref().ok().and_then(columns::own_position).filter(|_| is_idle), text) {
            (Some(length), Ok(mut line)) => {
                line.truncate(length);
                self.previous = Shape::Other;
                self.ready.push(Entry::new(number, Ok(line.into())));
            }
            (_, text) => self.push_any(number, text),
        }
    }

    fn push_any(&mut self, number: u64, text: Result<String, TooLong>) {
        if let (Some(block), Ok(line)) = (&mut self.block, &text) {
            let was_whole_line = block.wait() == Some(Wait::No);
            if block.take(number, line) {
                self.lines_go_on |= was_whole_line && block.wait() != Some(Wait::No);
                if block.wait().is_none() {
                    if was_whole_line {
                        self.previous = Shape::Other;
                    }
                    self.close_block();
                }
                return;
            }
        }
        self.close_block();
        match text {
            Ok(line) => self.start(number, line),
            Err(too_long) => self.emit(Entry::new(number, Err(too_long.into()))),
        }
    }

    /// The entries that are complete.
    pub fn take_ready(&mut self) -> Vec<Entry> {
        let next = Vec::with_capacity(self.ready.len());
        std::mem::replace(&mut self.ready, next)
    }

    /// How long to wait for another line before [`Splitter::take_early`]. `None` if no answer is owed.
    pub fn patience(&self, has_next_line_begun: bool) -> Option<Duration> {
        let has_titles = self.titles.as_ref().is_some_and(|titles| !titles.is_empty());
        match self.block.as_ref().and_then(|block| block.wait()) {
            Some(Wait::No) if !self.lines_go_on && !has_next_line_begun => Some(Duration::ZERO),
            Some(Wait::No | Wait::Briefly) => Some(BRIEF_WAIT),
            Some(Wait::Forever) | None => has_titles.then_some(BRIEF_WAIT),
        }
    }

    /// The entries that could be complete.
    pub fn take_early(&mut self) -> Vec<Entry> {
        self.ready.extend(self.titles.take().into_iter().flatten());
        if let Some(block) = self.block.as_mut().filter(|block| block.wait() != Some(Wait::Forever)) {
            let mut entries = block.entries();
            block.keep_last();
            let last = entries.last_mut().map(|entry| {
                entry.is_provisional = true;
                (entry.number, entry.excerpt.as_ref().ok().cloned())
            });
            self.emit_new(entries);
            self.answered = last;
        }
        self.take_ready()
    }

    /// All that is left at the end of the input.
    pub fn finish(mut self) -> Vec<Entry> {
        self.close_block();
        if let Some((row, number)) = self.sheet.as_mut().and_then(|(sheet, number)| Some((sheet.end()?, *number))) {
            self.emit(Entry::new(number, row.map_err(Into::into)));
        }
        self.take_early()
    }

    fn close_block(&mut self) {
        if let Some(block) = self.block.take() {
            self.emit_new(block.entries());
        }
    }

    /// Leaves out what was answered early, and has not changed since.
    fn emit_new(&mut self, entries: Vec<Entry>) {
        let answered = self.answered.take();
        for entry in entries {
            match answered.as_ref().filter(|(number, _)| *number == entry.number) {
                Some((_, excerpt)) if excerpt.as_ref() == entry.excerpt.as_ref().ok() => continue,
                Some(_) => self.warn(entry.number, ANSWERED_AGAIN),
                None => {}
            }
            self.emit(entry);
        }
    }

    fn emit(&mut self, entry: Entry) {
        let is_title = |excerpt: &Excerpt| Sheet::may_be_title(&excerpt.text, self.input.notation);
        match &mut self.titles {
            Some(titles) if titles.len() < Sheet::MAX_TITLE_LINES && entry.excerpt.as_ref().is_ok_and(is_title) => {
                titles.push(entry)
            }
            titles => self.ready.extend(titles.take().into_iter().flatten().chain([entry])),
        }
    }

    /// Says each thing once.
    fn warn(&mut self, number: u64, warning: &str) {
        if !self.warned.iter().any(|other| other == warning) {
            note!("warning: line {number}: {warning}");
            self.warned.push(warning.into());
        }
    }

    /// For a line that no block took.
    fn start(&mut self, number: u64, line: String) {
        let Input { notation, wanted, .. } = self.input;
        let previous = std::mem::replace(&mut self.previous, Shape::Other);
        // No block starts so.
        if self.sheet.is_none() && is_standard_spelling(line.split('\t').next().unwrap_or_default()) {
            return self.start_line(number, line);
        }
        if self.start_row(number, &line) {
            return;
        }
        let shape = Shape::of(&line);
        let is_blank = shape == Shape::Blank && (notation.is_blank(&line) || !line.trim().is_empty());
        let is_after_grid = matches!(previous, Shape::Row { .. } | Shape::Ruled);
        if is_blank || (shape == Shape::Ruled && is_after_grid && line.parse::<Position>().is_err()) {
            self.previous = previous;
            return;
        }
        if (previous, shape) == (Shape::Board, Shape::Hand { is_gift: true }) {
            self.warn(number, GIFT_AFTER_BOARD);
        }
        self.previous = shape;
        if wanted == Wanted::Games {
            self.block = TwenteLog::start(number, &line).map(|log| Box::new(log) as _);
        }
        if self.block.is_none() && notation != Notation::Escapade {
            let grid = || GridLines::start(number, &line, shape).map(|grid| Box::new(grid) as _);
            // With a tab, the first column may be all that is read.
            let is_whole =
                shape != Shape::Board || !line.contains('\t') || columns::choose(line.clone(), self.input).0 == line;
            let brackets = Brackets::start(number, &line, shape).filter(|_| is_whole);
            self.block = brackets.map(|brackets| Box::new(brackets) as _).or_else(grid);
        }
        if self.block.is_none() {
            self.start_line(number, line);
        }
    }

    /// Takes a header, a row under one, or a line of the bot's.
    fn start_row(&mut self, number: u64, line: &str) -> bool {
        let Input { notation, wanted, .. } = self.input;
        if !self.sheet.as_ref().is_some_and(|(sheet, _)| sheet.is_within_row()) {
            if let Some(entry) = game_lines::from_bot(number, line).filter(|_| self.sheet.is_none()) {
                self.emit(entry);
                return true;
            }
            if let Some(sheet) = Sheet::from_header(line, notation, wanted) {
                sheet.doubt.iter().for_each(|doubt| self.warn(number, doubt));
                (self.titles, self.sheet) = (None, sheet.has_columns().then_some((sheet, number)));
                return true;
            }
            self.sheet.iter_mut().for_each(|(_, first)| *first = number);
        }
        let Some((sheet, first)) = &mut self.sheet else { return false };
        self.ready.extend(sheet.add(line).map(|row| Entry::new(*first, row.map_err(Into::into))));
        true
    }

    fn start_line(&mut self, number: u64, line: String) {
        let mut entry = Entry::whole(number, line);
        let Ok(Excerpt { text, rules, .. }) = &mut entry.excerpt else { return };
        let warnings;
        (*text, warnings) = columns::choose(std::mem::take(text), self.input);
        warnings.into_iter().flatten().for_each(|warning| self.warn(number, warning));
        let may_go_on = self.input.wanted == Wanted::Games && rules.is_none();
        match may_go_on.then(|| GameLines::start(number, text, self.input)).flatten() {
            Some(game) => self.block = Some(Box::new(game)),
            None => self.emit(entry),
        }
    }
}
