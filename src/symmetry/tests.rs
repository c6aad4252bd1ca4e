use std::collections::HashSet;

use proptest::prelude::*;

use super::{
    maps::{Map, piece_maps, square_maps},
    *,
};
use crate::{
    game::{Board, Piece, PieceSet, Position, Rules},
    testing::{any_game, cases, naive_value},
    vector::{Backend, Bytes, Task},
};

/// A board's key, and the pieces left in the order of their canonical names.
struct Renamed(Position);

impl Task for Renamed {
    type Output = (Canonical, Vec<Piece>);

    fn run<V: Bytes>(self) -> Self::Output {
        let (canonical, left) =
            (Classified::of(self.0.board(), self.0.rules()).canonical::<V>(), self.0.board().left());
        let mut pieces: Vec<Piece> = left.collect();
        left.for_each(|piece| pieces[canonical.rank::<V>(piece, left)] = piece);
        (canonical, pieces)
    }
}

fn copies(position: Position) -> impl Iterator<Item = Position> {
    let with_pieces = move |squares| piece_maps().iter().map(move |pieces| position.transformed(squares, pieces));
    square_maps(position.rules()).iter().flat_map(with_pieces)
}

/// The layers of `counts.tsv`, with their classes of boards and, where known, of positions.
fn known_counts() -> Vec<(Layer, u64, Option<usize>)> {
    let rows = include_str!("../../tests/positions/counts.tsv").lines().filter(|line| !line.starts_with('#'));
    rows.map(|line| line.split('\t').collect::<Vec<_>>())
        .filter(|row| row[3] != "-")
        .map(|row| {
            let layer = Layer { rules: row[0].parse().unwrap(), depth: row[1].parse().unwrap() };
            (layer, row[3].parse().unwrap(), row[4].parse().ok())
        })
        .collect()
}

#[test]
fn the_groups_have_their_known_orders() {
    let order = |maps: &[Map]| maps.iter().collect::<HashSet<_>>().len();
    assert_eq!(order(square_maps(Rules::Classic)), 32);
    assert_eq!(order(square_maps(Rules::Squares)), 8);
    assert_eq!(order(piece_maps()), 384);
}

#[test]
fn board_counts_match_burnside() {
    for (layer, boards, _) in known_counts() {
        assert_eq!(layer.count_boards(), boards, "{layer}");
    }
}

#[test]
fn position_counts_match_burnside() {
    for (layer, _, expected) in known_counts().into_iter().filter(|row| row.2.is_some()) {
        let mut classes = HashSet::new();
        for unit in layer.units() {
            for board in unit.arrangements(layer.rules).into_iter().map(|arrangement| unit.board(arrangement)) {
                classes
                    .extend(board.left().map(|piece| Position::trusted(board, Some(piece), layer.rules).canonical()));
            }
        }
        assert_eq!(Some(classes.len()), expected, "{layer}");
    }
}

#[test]
fn a_unit_lists_its_own_keys_in_order() {
    for rules in Rules::ALL {
        for unit in (Layer { rules, depth: 8 }).units().into_iter().step_by(397) {
            let arrangements = unit.arrangements(rules);
            assert!(arrangements.is_sorted_by(|a, b| a < b));
            for key in arrangements.into_iter().map(|arrangement| unit.key(arrangement)) {
                assert_eq!(Canonical::of(key.board(), rules).key, key);
            }
        }
    }
}

#[test]
fn a_unit_lists_just_the_boards_that_are_canonical_and_unfinished() {
    fn orders(left: PieceSet, arrangement: u64, found: &mut Vec<u64>) {
        found.extend(left.is_empty().then_some(arrangement));
        left.for_each(|piece| orders(left.without(piece), arrangement << 4 | piece.index() as u64, found));
    }
    for layer in Rules::ALL.into_iter().flat_map(|rules| (1..=10).map(move |depth| Layer { rules, depth })) {
        for unit in
            layer.units().into_iter().rev().step_by(layer.unit_count() / (12 - usize::from(layer.depth)).pow(2) + 1)
        {
            let mut expected = Vec::new();
            orders(unit.pieces, 0, &mut expected);
            expected.retain(|&arrangement| {
                let board = unit.board(arrangement);
                !board.is_won(layer.rules) && Canonical::of(board, layer.rules).key == unit.key(arrangement)
            });
            assert!(unit.arrangements(layer.rules) == expected, "unit {unit} of {layer}");
        }
    }
}

#[test]
fn byte_order_is_unit_order() {
    let units = Layer { rules: Rules::Classic, depth: 10 }.units();
    assert!(units.is_sorted_by_key(|unit| unit.to_bytes()) && units.is_sorted());
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn every_symmetry_gives_the_same_key(game in any_game(0..=17)) {
        let position = game.position();
        let (key, canonical) = (Canonical::of(position.board(), position.rules()).key, position.canonical());
        prop_assert!(copies(position).any(|copy| copy == canonical));
        for copy in copies(position) {
            prop_assert_eq!(Canonical::of(copy.board(), copy.rules()).key, key);
        }
        for copy in copies(position).step_by(7) {
            prop_assert_eq!(copy.canonical(), canonical);
        }
    }

    #[test]
    fn every_backend_finds_the_least_copy(game in any_game(0..=17)) {
        let position = game.position();
        let key = |board: Board| {
            let arrangement = board.occupied().fold(0, |all, square| all << 4 | board.on(square).index() as u64);
            Unit { squares: board.occupied(), pieces: board.used() }.key(arrangement)
        };
        let least = copies(position).map(|copy| key(copy.board())).min();
        for backend in Backend::available() {
            let (canonical, left) = backend.run(Renamed(position));
            prop_assert_eq!(Some(canonical.key), least, "{}", backend.name());
            prop_assert!(left.into_iter().map(|piece| canonical.piece(piece)).eq(!canonical.key.unit.pieces));
        }
    }

    // Few pieces leave many ties between transforms, and any of them must name an equivalent piece.
    #[test]
    fn the_transform_carries_the_piece_in_hand(game in any_game(1..=8)) {
        let position = game.position();
        let canonical = Canonical::of(position.board(), position.rules());
        let moved = Position::trusted(canonical.key.board(), position.hand().map(|piece| canonical.piece(piece)), position.rules());
        prop_assert!(copies(position).any(|copy| copy == moved));
    }

    #[test]
    fn symmetries_keep_the_value(game in any_game(13..=15)) {
        let value = naive_value(game.position());
        for copy in copies(game.position()).step_by(97) {
            prop_assert_eq!(naive_value(copy), value);
        }
    }
}
