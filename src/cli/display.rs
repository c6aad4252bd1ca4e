//! Boards, pieces and values for people in a terminal. Colour only repeats what the text already says.

use std::fmt::Write;

use console::style;

use crate::game::{Piece, Position, SquareSet, Status, Trait, Value};

pub(super) const LEGEND: &str = "Pieces: [ ] square, ( ) round; D dark, L light, capital if tall; o hollow, * solid.";

/// Six columns: the piece's digit, then a picture of its four attributes.
pub(super) fn piece(piece: Piece) -> String {
    let has = |bit: usize| piece.index() & bit != 0;
    let letter = ['l', 'd', 'L', 'D'][piece.index() & 3];
    let (open, close) = if has(4) { ('[', ']') } else { ('(', ')') };
    let picture = style(format!("{open}{letter}{}{close}", if has(8) { 'o' } else { '*' }));
    format!("{piece} {}", if has(1) { picture.blue() } else { picture.yellow() })
}

pub(super) fn piece_in_words(piece: Piece) -> String {
    Trait::names(piece.traits()).join(", ")
}

/// The board, the completed lines, and the pieces in hand and left.
pub(super) fn board(position: &Position) -> String {
    let mut text = String::from("     a       b       c       d");
    for square in SquareSet::ALL {
        if square.index() % 4 == 0 {
            write!(text, "\n{}", square.index() / 4 + 1).ok();
        }
        let cell = position.piece_at(square).map_or_else(|| "  .   ".into(), piece);
        write!(text, "  {}", if square.index() % 4 == 3 { cell.trim_end() } else { &cell }).ok();
    }
    text.push('\n');
    for quarto in position.quartos() {
        write!(text, "\nQuarto: {} are all {}", joined(&quarto.squares), quarto.traits.join(" and ")).ok();
    }
    if let Some(hand) = position.hand() {
        write!(text, "\nIn hand: {}  {}", piece(hand), piece_in_words(hand)).ok();
    }
    let left: Vec<String> = position.pieces_left().map(piece).collect();
    if position.status() == Status::Ongoing {
        for (index, row) in left.chunks(8).enumerate() {
            write!(text, "\n{:9}{}", if index == 0 { "Left:" } else { "" }, row.join("  ")).ok();
        }
    }
    text
}

pub(super) fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// The value's notation, three columns wide.
pub(super) fn value(value: Value) -> String {
    let text = style(format!("{:3}", value.to_string()));
    match value {
        Value::Win(_) => text.green(),
        Value::Draw => text,
        Value::Loss(_) => text.red(),
    }
    .to_string()
}

/// What happens to the player whom the value is for.
pub(super) fn value_in_words(value: Value) -> String {
    match value {
        Value::Win(0) => "has won".into(),
        Value::Win(1) => "wins with this placement".into(),
        Value::Win(placements) => format!("wins in {placements} placements"),
        Value::Draw => "draws".into(),
        Value::Loss(1) => "loses to the next placement".into(),
        Value::Loss(placements) => format!("loses in {placements} placements"),
    }
}
