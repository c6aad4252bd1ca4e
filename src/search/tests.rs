use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;

use super::{
    kernel::{Question, reaches_on_this_thread},
    score::{from_value, pin_down},
    *,
};
use crate::{
    error::Error,
    game::{Move, PieceSet, Position, Rules, Status},
    stop::Stop,
    symmetry::Layer,
    table::Tables,
    testing::{any_game, cases, known_values, naive_value},
    vector::Backend,
};

fn solver() -> Solver {
    // Small, so that entries are evicted.
    Solver::new(Tables::default(), 1 << 16)
}

/// The giver's score by the kernel alone, if there is a safe gift.
fn kernel_score(backend: Backend, position: Position) -> Option<i32> {
    let (rules, board) = (position.rules(), position.board());
    let gifts = board.safe_pieces(rules);
    let search = || {
        pin_down(board.empty().len(), |target| {
            reaches_on_this_thread(backend, Question::new(rules, board, gifts, target), &Stop::NEVER)
        })
        .unwrap()
    };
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
        let before = nodes_on_this_thread();
        let scores: Vec<_> = positions.iter().map(|&(position, _)| kernel_score(backend, position)).collect();
        (scores, nodes_on_this_thread() - before)
    };
    let mut backends = Backend::available();
    let portable = run(backends.pop().unwrap());
    assert!(portable.1 > 100_000);
    for backend in backends {
        assert!(run(backend) == portable, "{}", backend.name());
    }
}

/// A change to these counts is a change to the search itself. Make it on purpose, and say what it gains.
#[test]
fn the_node_counts_are_pinned() {
    let nodes = |file, rules| {
        // A new thread has counted nothing yet, and one thread has no races.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let mut positions = known_values(file, rules);
        positions.retain(|(position, _)| position.status() == Status::Ongoing && position.placed() >= 5);
        pool.install(|| {
            let solver = solver();
            for (position, value) in &positions {
                assert_eq!(&solver.search(position).unwrap().to_string(), value);
            }
            nodes_on_this_thread()
        })
    };
    assert_eq!([nodes("classic.tsv", Rules::Classic), nodes("squares.tsv", Rules::Squares)], [2_331_794, 604_000]);
}

#[test]
fn the_worked_example_of_a_score_is_true() {
    let position: Position = "6.c./.5.0/89../12d.:e".parse().unwrap();
    let (gift, mut asked) = (PieceSet::from_iter(position.hand()), Vec::new());
    let score = pin_down::<()>(7, |target| {
        asked.push(target);
        Ok(specification::reaches(Rules::Classic, position.board(), gift, target))
    });
    assert_eq!((score, asked), (Ok(-5), vec![0, -1, -3]));

    // The manual's tables are for the same board.
    let (manual, board) =
        (std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/search.md")).unwrap(), position.board());
    let safe = ["c2", "c3", "b1", "d1", "d3", "d4", "a2"].map(|square| {
        let gifts = board.with(square.parse().unwrap(), position.hand().unwrap()).safe_pieces(Rules::Classic);
        gifts.map(|piece| piece.to_string()).collect::<Vec<_>>().join(" ")
    });
    let value = |hand| solver().search(&Position::trusted(board, Some(hand), Rules::Classic)).unwrap().to_string();
    for row in [safe.join(" | "), board.left().map(value).collect::<Vec<_>>().join(" | ")] {
        assert!(manual.contains(&format!("| {row} |")), "{row}");
    }
}

/// Each search is stopped a little later than the last, and starts from what the earlier ones left in the memo.
#[test]
fn a_search_that_is_stopped_again_and_again_stores_nothing_false() {
    let solver = solver();
    let mut stops_by_placed = [0; 16];
    for (file, rules) in [("classic.tsv", Rules::Classic), ("squares.tsv", Rules::Squares)] {
        let mut positions = known_values(file, rules);
        positions.retain(|(position, _)| position.status() == Status::Ongoing && position.placed() >= 5);
        for (position, value) in positions {
            let stopped_after = |most: usize| {
                let looks = AtomicUsize::new(0);
                match solver.search_until(&position, &Stop::when(move || looks.fetch_add(1, Relaxed) >= most)) {
                    Err(Error::Stopped) => {
                        stops_by_placed[position.placed()] += 1;
                        None
                    }
                    outcome => Some(outcome.unwrap()),
                }
            };
            let found = (0..).map(|round| (1 << round) - 1).find_map(stopped_after);
            assert_eq!(found.unwrap().to_string(), value, "{position}");
        }
    }
    assert!(
        stops_by_placed[5..8].iter().all(|&stops| stops > 100) && stops_by_placed[8..] == [0; 8],
        "{stops_by_placed:?}"
    );
}

#[test]
fn every_backend_stops_in_the_middle_of_a_question_and_its_stop_may_search() {
    let board = "8.../.3../..../...c".parse::<Position>().unwrap().board();
    let question = Question::new(Rules::Classic, board, board.left(), 1);
    for backend in Backend::available() {
        let before = nodes_on_this_thread();
        assert!(reaches_on_this_thread(backend, question, &Stop::when(|| true)).is_err());
        assert!((1..20_000).contains(&(nodes_on_this_thread() - before)));
    }
    let searching = Stop::when(|| solver().search(&"6.c./.5.0/89../12d.:e".parse().unwrap()).is_ok());
    assert!(reaches_on_this_thread(Backend::chosen(), question, &searching).is_err());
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
            if let Some(score) = kernel_score(backend, placed) {
                prop_assert_eq!(score, from_value(naive_value(placed), placed.board().empty().len()));
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_answer_is_the_specifications(game in any_game(10..=16), choices: u16) {
        let (rules, board) = (game.position().rules(), game.position().board());
        let safe = board.safe_pieces(rules);
        prop_assume!(!board.is_won(rules) && !safe.is_empty());
        let gifts = Some(safe & PieceSet(choices)).filter(|gifts| !gifts.is_empty()).unwrap_or(safe);
        let empty = board.empty().len() as i32;
        for target in -empty..=empty {
            let expected = Ok(specification::reaches(rules, board, gifts, target));
            for backend in Backend::available() {
                prop_assert_eq!(reaches_on_this_thread(backend, Question::new(rules, board, gifts, target), &Stop::NEVER), expected);
            }
        }
    }
}
