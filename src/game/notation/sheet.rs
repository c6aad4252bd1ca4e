//! A spreadsheet, saved with commas, semicolons, tabs or bars, whose header names its columns.

use std::io::{Cursor, SeekFrom};

use super::{
    Excerpt, HandName, Notation, Shape, is_like_hand_name, is_standard_spelling,
    text::{LINE_ENDS, is_invisible, plain_name, without_comment},
    turns::{is_like_move, move_words, starts_with_gift},
};
use crate::{
    game::{InputError, Rules},
    lines::MAX_LINE,
    quoting::quoted,
};

/// Which column comes first, where a sheet has both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Positions,
    Games,
}

impl Wanted {
    fn columns(self) -> [&'static str; 4] {
        match self {
            Wanted::Positions => ["position", "board", "game", "moves"],
            Wanted::Games => ["game", "position", "board", "moves"],
        }
    }
}

/// Splits one record at a time, since a stream cannot wait for more.
struct Records(csv::Reader<Cursor<String>>);

impl Records {
    fn new(delimiter: u8) -> Records {
        let mut builder = csv::ReaderBuilder::new();
        Records(builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(Cursor::default()))
    }

    /// `None` if the text ends inside quotes.
    fn split(&mut self, text: &str) -> Option<csv::StringRecord> {
        // A record that is complete leaves the second line unread.
        *self.0.get_mut() = Cursor::new(format!("{}\n.", text.trim_start_matches(is_invisible)));
        self.0.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        let mut records = self.0.records();
        records.next()?.ok().filter(|_| records.next().is_some())
    }
}

pub(crate) struct Sheet {
    records: Records,
    width: usize,
    /// The columns that may hold the position, best first.
    subjects: Vec<usize>,
    hand: Option<(HandName, usize)>,
    rules: Option<usize>,
    /// A column that is not read, though it looks as if it should be.
    pub doubt: Option<String>,
    /// The lines so far of a row with a line break in a cell.
    unfinished: String,
}

impl Sheet {
    /// How many lines of a title may stand above a header.
    pub const MAX_TITLE_LINES: usize = 20;

    /// `None` unless the line is a header.
    pub fn from_header(line: &str, notation: Notation, wanted: Wanted) -> Option<Sheet> {
        let lower = line.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c)).to_ascii_lowercase();
        let is_comment = lower.starts_with('#') && !lower[1..].starts_with([',', ';']);
        if is_comment || lower.starts_with([':', '{', '[']) || !wanted.columns().iter().any(|name| lower.contains(name))
        {
            return None;
        }
        let with_delimiter = |delimiter: u8| {
            let mut records = Records::new(delimiter);
            let header = records.split(line)?;
            let names: Vec<String> =
                header.iter().map(|name| plain_name(name.split(" # ").next().unwrap_or(name))).collect();
            let column = |name: &str| names.iter().position(|other| other == name);
            let subjects: Vec<usize> = wanted.columns().into_iter().filter_map(column).collect();
            // A row may have such a word in its notes.
            if subjects.is_empty() || header.iter().any(|cell| is_data(cell, notation)) {
                return None;
            }
            let hand = (0..).zip(&names).find_map(|(index, name)| Some((HandName::of(name)?, index)));
            let has_board = column("position").or(column("board")).is_some();
            let is_doubtful = |name: &&str| match &*plain_name(name) {
                "moves" => has_board,
                name => hand.is_none() && is_like_hand_name(name),
            };
            let doubt = header.iter().find(is_doubtful).map(|name| {
                format!(
                    "the column {} is not read; the piece in hand goes under `hand`, and moves under `game`",
                    quoted(name, 24)
                )
            });
            let (width, rules) = (header.len(), column("rules"));
            Some(Sheet { records, width, subjects, hand, rules, doubt, unfinished: String::new() })
        };
        b"\t,;|"
            .iter()
            .copied()
            .filter(|&mark| line.contains(char::from(mark)) || mark == b',')
            .find_map(with_delimiter)
    }

    /// Whether a line that cannot be read may be a title.
    pub fn may_be_title(line: &str, notation: Notation) -> bool {
        !is_data(line, notation) && !starts_with_gift(without_comment(line))
    }

    /// One column needs no splitting, so its rows can be any lines.
    pub fn has_columns(&self) -> bool {
        self.width > 1
    }

    pub fn is_within_row(&self) -> bool {
        !self.unfinished.is_empty()
    }

    /// The row that this line completes, unless that is empty.
    pub fn add(&mut self, line: &str) -> Option<Result<Excerpt, InputError>> {
        let is_empty = line.chars().all(|c| c.is_whitespace() || is_invisible(c) || ",;\"".contains(c));
        let is_fence = line.starts_with('`') && without_comment(line).is_empty();
        if !self.is_within_row() && (is_empty || is_fence || line.trim_start_matches(' ').starts_with("# ")) {
            return None;
        }
        self.unfinished += line;
        // Only a quote can close a quote, so other lines skip the splitting.
        let may_end = self.unfinished.len() == line.len() || line.contains('"');
        let Some(record) = may_end.then(|| self.records.split(&self.unfinished)).flatten() else {
            self.unfinished.push('\n');
            return (self.unfinished.len() > MAX_LINE).then(|| self.end()).flatten();
        };
        self.unfinished.clear();
        let is_ruled = line.starts_with('|') && Shape::of(line) == Shape::Ruled;
        // A first column may number its rows as `#1`.
        let is_comment =
            line.starts_with('#') && record.get(self.subjects[0]).is_none_or(|cell| without_comment(cell).is_empty());
        (!is_ruled && !is_comment).then(|| self.read(&record))
    }

    /// The refusal of a row that is still open.
    pub fn end(&mut self) -> Option<Result<Excerpt, InputError>> {
        let is_open = !std::mem::take(&mut self.unfinished).is_empty();
        is_open.then(|| Err(InputError::bad_position("a quote in this row is never closed".into())))
    }

    fn read(&self, record: &csv::StringRecord) -> Result<Excerpt, InputError> {
        let refuse = |cause: String| Err(InputError::bad_position(cause));
        let filled = |index: usize| {
            record.get(index).filter(|cell| cell.split(LINE_ENDS).any(|line| !without_comment(line).is_empty()))
        };
        // A `game` column may only number the games.
        let is_number = |cell: &str| cell.trim().len() < 12 && cell.trim().parse::<u64>().is_ok();
        let cells = || self.subjects.iter().filter_map(|&index| Some((index, filled(index)?)));
        let Some((index, text)) = cells().find(|(_, cell)| !is_number(cell)).or(cells().next()) else {
            return refuse(format!("column {} should hold the position or game, but is empty", self.subjects[0] + 1));
        };
        let spills = filled(index + 1).and_then(|cell| move_words(cell).next()).is_some_and(|word| is_like_move(&word));
        let shifts = is_number(text) || self.hand.is_some() || self.rules.is_some();
        if (self.width..record.len()).any(|index| filled(index).is_some()) && (spills || shifts) {
            let (cells, width) = (record.len(), self.width);
            return refuse(format!(
                "this row has {cells} cells, but the header has {width}; quote a cell that holds the separator"
            ));
        }
        let rules = self.rules.and_then(filled).map(|rules| without_comment(rules).parse()).transpose()?;
        let hand = self.hand.and_then(|(name, index)| Some((name, filled(index)?.into())));
        Ok(Excerpt { text: text.into(), hand, rules })
    }
}

/// Whether a text is meant for a position or a part of one, and so is no title or name of a column.
fn is_data(text: &str, notation: Notation) -> bool {
    is_standard_spelling(without_comment(text))
        || matches!(Shape::of(text), Shape::Row { cells: 4, is_packed: false, .. } | Shape::Board)
        || notation.read_game(text, Rules::Classic).is_ok()
}

/// The one row of a text that stands for one position. `None` if the text has no header.
pub(super) fn only_row(text: &str, notation: Notation) -> Option<Result<Excerpt, InputError>> {
    let text = text.replace("\r\n", "\n");
    let mut lines = text.split(LINE_ENDS);
    let header = |line| Sheet::from_header(line, notation, Wanted::Positions);
    let titles = lines.by_ref().filter(|line| !line.is_empty()).take_while(|line| Sheet::may_be_title(line, notation));
    let mut sheet = titles.take(Sheet::MAX_TITLE_LINES + 1).find_map(header)?;
    if !sheet.has_columns() {
        return Some(Ok(lines.collect::<Vec<_>>().join("\n").into()));
    }
    let mut rows: Vec<_> = lines.filter_map(|line| sheet.add(line)).collect();
    rows.extend(sheet.end());
    let several = format!("this spreadsheet has {} rows, but one position or game is read here", rows.len());
    match sheet.doubt.or((rows.len() != 1).then_some(several)) {
        Some(cause) => Some(Err(InputError::bad_position(cause))),
        None => rows.pop(),
    }
}
