use proptest::prelude::*;

use super::{
    ordering::Turn,
    score::Score,
    search::Budget,
    strangler::{Finding, Strangler},
    table::{Bound, Entry, Table},
    zobrist::Zobrist,
};
use crate::{
    agents::tests::any_position,
    game::{Board, Move, Piece, Position, Rules, Square, Threats},
    stop::Stop,
    symmetry::square_maps,
    testing::{any_game, cases},
};

fn unreduced(depth: u8) -> Budget<'static> {
    Budget { depth, reduces: false, nodes: u64::MAX, stop: &Stop::NEVER }
}

fn find(position: &Position, depth: u8, threads: usize) -> Finding {
    Strangler::new().best(position, &position.safe_moves(), unreduced(depth), threads)
}

fn is_searchable(position: &Position) -> bool {
    !position.has_immediate_win() && !position.safe_moves().is_empty()
}

fn naive_estimate(board: Board, hand: Piece, rules: Rules) -> Score {
    let is_safe = |board: &Board| board.is_won(rules) || !board.safe_pieces(rules).is_empty();
    let safety = |piece| board.empty().map(|square| board.with(square, piece)).filter(is_safe).count();
    let traps = board.left().without(hand).filter(|&piece| safety(piece) == 0).count();
    Score((100.0 * (2.21 * safety(hand) as f64 + 0.37 * traps as f64)).round() as i16)
}

/// A move's score by negamax with no pruning at all.
fn naive_score(position: &Position, turn: Move, depth: u8) -> Score {
    let next = position.after(turn);
    let empty = next.board().empty().len();
    -match next.hand().unwrap() {
        _ if next.has_immediate_win() => Score::win(empty),
        _ if empty == 1 => Score::DRAW,
        hand if depth == 1 => naive_estimate(next.board(), hand, next.rules()),
        _ => next.moves().into_iter().map(|reply| naive_score(&next, reply, depth - 1)).max().unwrap(),
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn the_estimate_is_the_published_formula(position in any_position(0..=14)) {
        let (board, rules) = (position.board(), position.rules());
        for hand in board.safe_pieces(rules) {
            let estimate = Score::estimate(board, &Threats::of(board, rules), hand, rules);
            prop_assert_eq!(estimate, naive_estimate(board, hand, rules));
        }
    }

    #[test]
    fn without_reductions_the_search_is_plain_negamax(
        position in any_position(7..=13).prop_filter("nothing to search", is_searchable),
        depth in 1..=5u8,
    ) {
        let depth = depth.min(position.board().placed() as u8 - 4);
        let moves = position.safe_moves();
        let best = moves.iter().map(|&turn| naive_score(&position, turn, depth)).max().unwrap();
        let found = find(&position, depth, 1);
        prop_assert_eq!((found.score, naive_score(&position, found.turn, depth)), (best, best));
        for (turn, score) in Strangler::new().rank(&position, &moves, unreduced(3)) {
            prop_assert_eq!(score, naive_score(&position, turn, 3));
        }
    }

    #[test]
    fn threads_that_share_the_table_find_the_same_score(
        position in any_position(2..=9).prop_filter("nothing to search", is_searchable),
    ) {
        prop_assert_eq!(find(&position, 3, 3).score, find(&position, 3, 1).score);
    }

    #[test]
    fn an_incremental_key_is_that_of_every_symmetric_board_and_no_other(game in any_game(1..=15)) {
        let rules = game.position().rules();
        let (zobrist, hand) = (Zobrist::of(rules), Piece::from_nibble(0));
        let (mut hashes, mut seen) = (zobrist.hashes(Board::default()), Vec::new());
        for (position, turn) in game.steps().skip(1) {
            hashes = zobrist.with(&hashes, turn.square().unwrap(), position.hand().unwrap());
            let (key, board) = (zobrist.key(&hashes, hand), position.after(turn).board());
            for map in square_maps(rules) {
                let moved = |square: Square| Square::from_nibble(map.of(square.index() as u8).into());
                let image = board.occupied().fold(Board::default(), |image, at| image.with(moved(at), board.on(at)));
                let image_key = zobrist.key(&zobrist.hashes(image), hand);
                prop_assert_eq!(image_key.hash, key.hash);
                // A square that is stored for one board comes back as the matching square of the other.
                prop_assert!(board.occupied().all(|at| image.get(image_key.decode(key.encode(at))) == board.get(at)));
            }
            prop_assert!(!seen.contains(&key.hash));
            prop_assert_ne!(key.hash, zobrist.key(&hashes, Piece::from_nibble(1)).hash);
            seen.push(key.hash);
        }
    }
}

#[test]
fn a_full_bucket_gives_up_old_entries_first_and_then_shallow_ones() {
    let zobrist = Zobrist::of(Rules::Classic);
    let key = |piece| zobrist.key(&zobrist.hashes(Board::default()), Piece::from_nibble(piece));
    let turn = Turn { square: Square::from_nibble(9), gift: Piece::from_nibble(14) };
    let entry = |depth| Entry { score: -Score::win(3), bound: Bound::AtMost, depth, turn };
    let held = |table: &Table| (0..6).filter(|&piece| table.find(key(piece)).is_some()).collect::<Vec<_>>();
    let mut table = Table::new(4);
    table.store(key(0), entry(5));
    table.age();
    for (piece, depth) in [(1, 3), (2, 1), (3, 2)] {
        table.store(key(piece), entry(depth));
    }
    assert_eq!(table.find(key(0)), Some(entry(5)));
    table.store(key(4), entry(2));
    assert_eq!(held(&table), [1, 2, 3, 4]);
    table.store(key(5), entry(1));
    assert_eq!(held(&table), [1, 3, 4, 5]);
}
