//! The rules once more, written plainly and sharing no logic with the solver, for `verify` to judge by.

use crate::game::{Piece, Position, Rules, Square, Value};

const STRAIGHT_LINES: [[usize; 4]; 10] = [
    [0, 1, 2, 3],
    [4, 5, 6, 7],
    [8, 9, 10, 11],
    [12, 13, 14, 15],
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [3, 6, 9, 12],
];
const BLOCK_CORNERS: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];

#[derive(Clone, Copy)]
pub(super) struct Referee {
    cells: [Option<usize>; 16],
    rules: Rules,
}

impl Referee {
    pub fn of(position: &Position) -> Referee {
        let cells = std::array::from_fn(|square| position.piece_at(Square::new(square as u8)?).map(Piece::index));
        Referee { cells, rules: position.rules() }
    }

    /// The board with nothing in hand, if it is a valid position.
    pub fn position(&self) -> Option<Position> {
        Position::new(self.cells.map(|cell| Piece::new(cell? as u8)), None, self.rules).ok()
    }

    fn is_quarto(&self, line: [usize; 4]) -> bool {
        match line.map(|square| self.cells[square]) {
            [Some(a), Some(b), Some(c), Some(d)] => a & b & c & d != 0 || a | b | c | d != 15,
            _ => false,
        }
    }

    fn is_won(&self) -> bool {
        let is_block = |corner: usize| self.is_quarto([corner, corner + 1, corner + 4, corner + 5]);
        STRAIGHT_LINES.into_iter().any(|line| self.is_quarto(line))
            || self.rules == Rules::Squares && BLOCK_CORNERS.into_iter().any(is_block)
    }

    /// The board after each way to place a piece.
    pub fn placements(&self, piece: usize) -> impl Iterator<Item = Referee> {
        (0..16).filter(|&square| self.cells[square].is_none()).map(move |square| {
            let mut next = *self;
            next.cells[square] = Some(piece);
            next
        })
    }

    pub fn wins_with(&self, piece: usize) -> bool {
        self.placements(piece).any(|next| next.is_won())
    }

    /// The holder's value, by alpha-beta to the end of the game.
    pub fn holder_value(&self, piece: usize) -> Value {
        let empty = self.placements(piece).count() as i32;
        match self.holder_score(piece, -empty, empty) {
            0 => Value::Draw,
            score if score > 0 => Value::Win((empty + 1 - score) as u8),
            score => Value::Loss((empty + 1 + score) as u8),
        }
    }

    /// A win counts the squares that were empty before it. The score is clamped to `alpha..=beta`.
    fn holder_score(&self, piece: usize, mut alpha: i32, beta: i32) -> i32 {
        let empty = self.cells.iter().filter(|cell| cell.is_none()).count() as i32;
        if self.wins_with(piece) {
            return empty.clamp(alpha, beta);
        }
        if empty == 1 {
            return 0.clamp(alpha, beta);
        }
        for next in self.placements(piece) {
            for gift in (0..16).filter(|&gift| !next.cells.contains(&Some(gift))) {
                alpha = alpha.max(-next.holder_score(gift, -beta, -alpha));
                if alpha >= beta {
                    return beta;
                }
            }
        }
        alpha
    }
}
