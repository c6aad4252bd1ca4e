//! Clears away what comes along with typed and pasted text.

use std::borrow::Cow;

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// These stand where a value was lost, so they start no comment.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// One line, without its `#` comment and the space around it. Empty if the line says nothing.
pub(crate) fn without_comment(line: &str) -> &str {
    let is_comment = |&start: &usize| !SPREADSHEET_ERRORS.iter().any(|error| line[start..].starts_with(error));
    let code = line.find('#').filter(is_comment).map_or(line, |start| &line[..start]);
    let code = code.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    // Markdown's fence around pasted text.
    let is_language =
        |word: &str| word.len() != 1 && word.len() < 12 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    if code.strip_prefix("```").is_some_and(|word| is_language(word) && word != "start") { "" } else { code }
}

/// Byte-order marks, zero-width characters and soft hyphens.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}')
}

/// Lower case, without comments, and with the dots and hyphens that a word processor replaced.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase() && !b"#`".contains(&byte)) {
        return text.into();
    }
    let lines: Vec<&str> = text.split(LINE_ENDS).map(without_comment).collect();
    lines.join("\n").replace(is_invisible, "").replace('…', "...").replace(['−', '–'], "-").to_ascii_lowercase().into()
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

pub(super) fn unquoted(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_quote(c) || c == ',')
}

/// The name of a field or a column, so that `Selected piece` and `selected_piece` are the same.
pub(super) fn plain_name(name: &str) -> String {
    let is_filler = |c: char| c.is_whitespace() || is_invisible(c) || is_quote(c) || matches!(c, '_' | '-' | '\0');
    name.replace(is_filler, "").to_ascii_lowercase()
}

/// Whether a plain name is one slip of the fingers away from a known one.
pub(crate) fn is_slip(name: &str, known: &str) -> bool {
    name.len().abs_diff(known.len()) < 2 && strsim::damerau_levenshtein(name, known) == 1
}

/// Without the `board =` of a line of Python. A piece in hand keeps its name.
pub(crate) fn without_assignment(line: &str) -> &str {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
    let is_literal = |value: &str| value.starts_with(['[', '{', '(']) || value.contains("array(") || value.len() > 16;
    match line.split_once('=').map(|(name, value)| (without_comment(name), value.trim_start())) {
        Some((name, value)) if is_name(name) && is_literal(without_comment(value)) => value,
        _ => line,
    }
}

/// Whether a column is a value, as we print it.
pub(super) fn is_value(column: &str) -> bool {
    matches!(column.as_bytes(), b"D" | [b'W' | b'L', b'0'..=b'9'] | [b'W' | b'L', b'1', b'0'..=b'9'])
}
