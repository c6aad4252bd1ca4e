//! A line with tabs in it, under no header.

use super::Input;
use crate::game::{Piece, Rules, Wanted, is_like_move, is_standard_spelling, move_words, without_comment};

const SKIPPED_FIRST: &str = "the first column is empty, so the next one that is not was read";
const DROPPED_MOVES: &str = "what follows the tab looks like moves, and was ignored; put spaces between moves";
const DROPPED_HAND: &str = "the second column looks like a piece in hand, and was ignored; write it after `:`, or add a header: position, hand";
const DROPPED_REST: &str = "what follows the moves was ignored";

/// The length of the position, in a line as `sample` or `eval` prints it. That is nearly all bulk input.
pub(super) fn own_position(line: &str) -> Option<usize> {
    let (position, rest) = line.split_at_checked(if line.as_bytes().get(19) == Some(&b':') { 21 } else { 19 })?;
    let is_value = matches!(rest.as_bytes(), [] | b"\tD" | [b'\t', b'W' | b'L', _] | [b'\t', b'W' | b'L', _, _]);
    (is_value && is_standard_spelling(position)).then_some(position.len())
}

/// The part of the line to read, and warnings about the rest.
pub(super) fn choose(line: String, input: Input) -> (String, [Option<&'static str>; 2]) {
    if !line.contains('\t') {
        return (line, [None; 2]);
    }
    let code = line.split('#').next().unwrap_or_default();
    let mut columns = code.split('\t').filter(|column| !input.notation.is_blank(column));
    let (first, rest) = (columns.next().unwrap_or_default(), columns.collect::<Vec<_>>());
    let is_read = |text: &str| input.notation.read(text, Rules::Classic).is_ok();
    if !rest.is_empty() && !is_standard_spelling(first) && !is_read(first) {
        // Tabs between the cells of a board, or after the number of a move.
        let is_cell = without_comment(first).chars().count() <= 4 && !has_moves(first);
        if is_cell || is_read(code) {
            return (code.into(), [None; 2]);
        }
    }
    let is_skipped = input.wanted == Wanted::Positions && code.split('\t').next() != Some(first) && is_read(first);
    let (text, dropped) = match input.wanted {
        Wanted::Games => with_moves(first, &rest),
        Wanted::Positions => (first.into(), rest.first().and_then(|second| warning(first, second))),
    };
    (text, [is_skipped.then_some(SKIPPED_FIRST), dropped])
}

fn has_moves(column: &str) -> bool {
    let is_move = |word: String| word.eq_ignore_ascii_case("moves") || is_like_move(&word);
    // Most are values, such as `W3`.
    !column.starts_with(['W', 'L']) && move_words(without_comment(column)).next().is_some_and(is_move)
}

fn warning(first: &str, second: &str) -> Option<&'static str> {
    let second = second.trim();
    // `D` is a draw in our own output.
    let is_piece =
        |text: &str| second != "D" && (text.parse::<Piece>().is_ok() || text.parse().is_ok_and(|n: u8| n < 16));
    let is_bits = second.len() == 4 && u8::from_str_radix(second, 2).is_ok();
    if !first.contains(':') && (is_bits || is_piece(second.trim_start_matches(':'))) {
        return Some(DROPPED_HAND);
    }
    has_moves(second).then_some(DROPPED_MOVES)
}

/// A game that runs on over the columns. Other columns after it are notes.
fn with_moves(first: &str, rest: &[&str]) -> (String, Option<&'static str>) {
    let is_one_move = has_moves(first) && move_words(first).nth(1).is_none();
    let is_number = |column: &&&str| move_words(column).next().is_none();
    let runs_on = is_one_move || rest.iter().find(|column| !is_number(column)).is_some_and(|column| has_moves(column));
    // Through the last move, so that a slip before it is refused.
    let Some(last) = rest.iter().rposition(|column| has_moves(column)).filter(|_| runs_on) else {
        return (first.into(), rest.first().and_then(|second| warning(first, second)));
    };
    let moves = rest[..=last].join(" ");
    let needs_word =
        !has_moves(first) && ![first, &moves].iter().any(|text| text.to_ascii_lowercase().contains("moves"));
    (format!("{first}{} {moves}", if needs_word { " moves" } else { "" }), rest.get(last + 1).map(|_| DROPPED_REST))
}
