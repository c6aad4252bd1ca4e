use proptest::prelude::*;

use super::{
    kernel::Kernel,
    score::{from_value, pin_down},
    *,
};
use crate::{
    game::{Move, Position, Rules, Status},
    symmetry::Layer,
    table::Tables,
    testing::{any_game, cases, known_values, naive_value},
};

fn solver() -> Solver {
    // Small, so that entries are evicted.
    Solver::new(Tables::default(), 1 << 16)
}

/// The giver's score by one kernel alone, if there is a safe gift.
fn kernel_score(kernel: &mut Kernel, position: Position) -> Option<i32> {
    let (rules, board) = (position.rules(), position.board());
    let gifts = board.safe_pieces(rules);
    let search =
        || pin_down::<()>(board.empty().len(), |target| Ok(kernel.reaches(rules, board, gifts, target))).unwrap();
    (position.status() == Status::Ongoing && !gifts.is_empty()).then(search)
}

#[test]
fn every_known_value_is_found() {
    let solver = solver();
    for (file, rules) in [("classic.tsv", Rules::Classic), ("squares.tsv", Rules::Squares)] {
        for (position, value) in
            known_values(file, rules).into_iter().filter(|(position, _)| position.status() == Status::Ongoing)
        {
            assert_eq!(solver.search(&position).unwrap().to_string(), value, "{position}");
        }
    }
}

#[test]
fn every_backend_finds_the_same_scores_in_the_same_nodes() {
    let mut positions = known_values("classic.tsv", Rules::Classic);
    positions.extend(known_values("squares.tsv", Rules::Squares));
    positions.retain(|(position, _)| position.board().placed() >= 7);
    let run = |backend| {
        let mut kernel = Kernel::new(backend);
        let scores: Vec<_> = positions.iter().map(|&(position, _)| kernel_score(&mut kernel, position)).collect();
        (scores, kernel.nodes)
    };
    let mut backends = Backend::available();
    let portable = run(backends.pop().unwrap());
    assert!(portable.1 > 100_000);
    for backend in backends {
        assert!(run(backend) == portable, "{}", backend.name());
    }
}

#[test]
fn units_in_bulk_agree_with_their_positions_one_by_one() {
    let solver = solver();
    for layer in Rules::ALL.into_iter().flat_map(|rules| [7, 8, 9, 10].map(|depth| Layer { rules, depth })) {
        let units = layer.units();
        for &unit in units.iter().step_by(units.len() / 7) {
            let mut arrangements = unit.arrangements(layer.rules);
            arrangements.truncate(3usize.pow(u32::from(layer.depth) - 3) / 20 * usize::from(layer.depth / 10 * 9 + 1));
            for record in solver.solve(layer, unit, &arrangements).unwrap() {
                for (position, value) in record.positions(layer, unit) {
                    assert_eq!(solver.search(&position).unwrap(), value, "{position}");
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn search_agrees_with_naive_minimax(game in any_game(11..=16)) {
        let solver = solver();
        let with_hand = game.position();
        prop_assume!(with_hand.status() == Status::Ongoing);
        prop_assert_eq!(solver.search(&with_hand).unwrap(), naive_value(with_hand));
        let placed = with_hand.after(Move::Place(with_hand.board().empty().next().unwrap()));
        for backend in Backend::available() {
            if let Some(score) = kernel_score(&mut Kernel::new(backend), placed) {
                prop_assert_eq!(score, from_value(naive_value(placed), placed.board().empty().len()));
            }
        }
    }
}
