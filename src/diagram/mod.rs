//! Positions as SVG. A picture has no style sheet, script, link or id, so any number can share a page.

mod piece;

use std::fmt::Display;

use self::piece::picture;
use crate::{
    engine::MoveValue,
    game::{Move, Position, Square, Status, Value},
};

/// The board's distance from the top and the left, which leaves room for the names of the rows and columns.
const MARGIN: usize = 26;
const CELL: usize = 72;
/// The piece in hand and the pieces left stand to the right of the board, in slots.
const PANEL: usize = MARGIN + 4 * CELL + 20;
const SLOT: [usize; 2] = [50, 50];
const WIDTH: usize = PANEL + 4 * SLOT[0];
const HEIGHT: usize = MARGIN + 4 * CELL + 30;

const INK: &str = "#25211b";
const FAINT: &str = "#655d50";
const BOARD: &str = "#f4f0e8";
const GOLD: &str = "#ffe49a";

impl Position {
    /// A self-contained SVG picture of the board, the piece in hand and the pieces left.
    ///
    /// ```
    /// let position: quartobase::Position = "6.c./.5.0/89../12d.:e".parse()?;
    /// assert!(position.diagram().starts_with("<svg"));
    /// # Ok::<(), quartobase::InputError>(())
    /// ```
    pub fn diagram(&self) -> String {
        self.diagram_with_values(&[])
    }

    /// [`Position::diagram`], with values from this position's [`Engine::moves`](crate::Engine::moves).
    ///
    /// Each empty square shows the value of the best move that places there. With no piece in hand, each piece left
    /// shows the value of giving it.
    pub fn diagram_with_values(&self, moves: &[MoveValue]) -> String {
        let mut diagram = Diagram { position: self, moves, elements: Vec::new() };
        diagram.board();
        diagram.panel();
        diagram.caption();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{HEIGHT}\" viewBox=\"0 0 {WIDTH} \
             {HEIGHT}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\">\n<title>Quarto \
             position {self}</title>\n<rect width=\"{WIDTH}\" height=\"{HEIGHT}\" fill=\"#fff\"/>\n{}\n</svg>",
            diagram.elements.join("\n")
        )
    }
}

struct Diagram<'a> {
    position: &'a Position,
    moves: &'a [MoveValue],
    elements: Vec<String>,
}

impl Diagram<'_> {
    fn text(&mut self, [x, y]: [usize; 2], anchor: &str, content: impl Display) {
        self.elements.push(format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{FAINT}">{content}</text>"#));
    }

    /// The best value among some of the moves, if there are any.
    fn value(&mut self, [x, y]: [usize; 2], size: usize, is_among: impl Fn(Move) -> bool) {
        let Some(value) = self.moves.iter().filter(|valued| is_among(valued.turn)).map(|valued| valued.value).max()
        else {
            return;
        };
        let colour = match value {
            Value::Win(_) => "#17683a",
            Value::Draw => INK,
            Value::Loss(_) => "#ab2f25",
        };
        self.elements.push(format!(
            r#"<text x="{x}" y="{y}" text-anchor="middle" font-size="{size}" font-weight="bold" fill="{colour}">{value}</text>"#
        ));
    }

    fn board(&mut self) {
        for (index, column) in ('a'..='d').enumerate() {
            let middle = MARGIN + index * CELL + CELL / 2;
            self.text([middle, MARGIN - 8], "middle", column);
            self.text([MARGIN - 12, middle + 4], "middle", index + 1);
        }
        let quartos = self.position.quartos();
        for square in Square::ALL {
            let [x, y] = [square.column(), square.row()].map(|index| MARGIN + index * CELL);
            let fill = if quartos.iter().any(|quarto| quarto.squares.contains(&square)) { GOLD } else { BOARD };
            self.elements.push(format!(
                r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}" stroke="{FAINT}"/>"#
            ));
            match self.position.piece_at(square) {
                Some(piece) => {
                    self.elements.push(picture(piece, [x + CELL / 2, y + 55], 1.0));
                    self.text([x + CELL - 5, y + CELL - 5], "end", piece);
                }
                None => self.value([x + CELL / 2, y + CELL / 2 + 6], 18, |turn| turn.square() == Some(square)),
            }
        }
    }

    fn panel(&mut self) {
        let mut top = MARGIN - 8;
        if let Some(hand) = self.position.hand() {
            self.text([PANEL, top], "start", "In hand");
            self.elements.push(picture(hand, [PANEL + 18, MARGIN + 50], 1.0));
            self.text([PANEL + 38, MARGIN + 58], "start", hand);
            top += CELL + 22;
        }
        // Without a piece in hand there is room for a line of values under each row.
        let row_height = if self.position.hand().is_some() { SLOT[1] } else { CELL };
        for (index, piece) in self.position.pieces_left().enumerate() {
            if index == 0 {
                self.text([PANEL, top], "start", "Pieces left");
            }
            let [x, y] = [PANEL + index % 4 * SLOT[0] + 15, top + index / 4 * row_height + SLOT[1] - 6];
            self.elements.push(picture(piece, [x, y], 0.75));
            self.text([x + 15, y + 7], "start", piece);
            self.value([x, y + 22], 12, |turn| turn == Move::Give(piece));
        }
    }

    fn caption(&mut self) {
        let position = self.position;
        let state = match (position.status(), position.hand()) {
            (Status::Won, _) => "won",
            (Status::Drawn, _) => "drawn",
            (Status::Ongoing, Some(_)) => "to place",
            (Status::Ongoing, None) => "to give",
        };
        self.text([MARGIN, HEIGHT - 10], "start", format_args!("{position} ({} rules, {state})", position.rules()));
    }
}
