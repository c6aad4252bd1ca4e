use std::sync::{Arc, Mutex};

use quartobase::{Agent, Choice, Engine, Error, Grading, Limits, Player, Position, Rules, Stop, Value};
use serde_json::json;

use crate::contest_support::{Hall, list, number};

/// 1 for a win, 0 for a draw and -1 for a loss.
fn outcome(value: Value) -> i8 {
    value.cmp(&Value::Draw) as i8
}

#[test]
fn perfect_never_blunders_and_the_levels_rank_in_order() {
    let blunders = |agent: &str, flags: &str| {
        let grade = Hall::new().run(&format!("grade {agent} --json {flags}"), &[]).json();
        assert_eq!(
            list(&grade["depths"]).iter().map(|depth| number(&depth["blunders"])).sum::<f64>(),
            grade["blunders"]
        );
        number(&grade["blunders"])
    };
    assert_eq!(blunders("perfect", "--positions 5"), 0.0);
    assert_eq!(blunders("perfect", "--positions 3 --rules squares"), 0.0);
    let levels = [1, 2, 3, 4, 5].map(|level| blunders(&format!("level:{level}"), "--positions 30"));
    assert!(levels.windows(2).all(|pair| pair[0] > pair[1]) && levels[4] > 0.0, "{levels:?}");
}

/// Plays its first safe move, and notes where it was asked.
struct Spy(Arc<Mutex<Vec<Position>>>);

impl Agent for Spy {
    fn choose(&mut self, position: &Position, _: &Limits) -> Result<Choice, Error> {
        self.0.lock().unwrap().push(*position);
        Ok(Choice::guess(position.safe_moves()[0]))
    }
}

#[test]
fn the_choice_matters_in_every_position_and_the_count_is_that_of_a_full_analysis() {
    let engine = Engine::new();
    for rules in Rules::ALL {
        let asked = Arc::new(Mutex::new(Vec::new()));
        let notes = asked.clone();
        let grading = Grading::new(Player::new("spy", move |_| Spy(notes.clone()))).positions(4).rules(rules);
        let (grade, mut counts) = (grading.run(&engine).unwrap(), [(0, 0); 9]);
        for position in asked.lock().unwrap().iter() {
            let (moves, safe) = (engine.moves(position).unwrap(), position.safe_moves());
            let is_blunder =
                |turn| moves.iter().any(|other| other.turn == turn && outcome(other.value) < outcome(moves[0].value));
            assert!(moves[0].value != Value::Win(1) && safe.iter().copied().any(is_blunder), "{position}");
            assert_eq!(position.rules(), rules);
            counts[position.placed() - 4].0 += 1;
            counts[position.placed() - 4].1 += u32::from(is_blunder(safe[0]));
        }
        assert!(grade.depths.iter().map(|depth| (depth.positions, depth.blunders)).eq(counts), "{counts:?}");
        assert!(grade.positions == 36 && grade.worst.len() == grade.blunders.min(10) as usize && grade.blunders > 0);
        for blunder in &grade.worst {
            let value = |turn| engine.move_value(&blunder.position, turn).unwrap();
            assert_eq!((value(blunder.turn), value(blunder.best)), (blunder.value, blunder.best_value));
            assert!(outcome(blunder.value) < outcome(blunder.best_value));
        }
        let costs = grade.worst.iter().map(|blunder| outcome(blunder.value) - outcome(blunder.best_value));
        assert!(costs.is_sorted());

        let stopped = grading.limits(Limits::new(None, Stop::when(|| true)));
        assert!(matches!(stopped.run(&engine), Err(Error::Stopped)));
    }
}

#[test]
fn a_seed_fixes_a_grade_which_the_library_and_the_summary_share() {
    let grade = |flags: &str| Hall::new().run(&format!("grade greedy --positions 3 {flags}"), &[]);
    let first = grade("--json --seed 7 --threads 1").json();
    assert_eq!(first, grade("--json --seed 7 --threads 3").json());
    assert_ne!(first["worst"], grade("--json --seed 8").json()["worst"]);
    let own = Grading::new("greedy".parse().unwrap()).positions(3).seed(7).run(&Engine::new()).unwrap();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json!(own).to_string()).unwrap(), first);

    let (summary, worst) = (grade("--seed 7").ok(), &first["worst"][0]);
    let row = ["position", "move", "value", "best", "best_value"].map(|field| worst[field].as_str().unwrap());
    assert!(summary.lines().any(|line| line.split_whitespace().eq(row)), "{summary}");
    assert!(summary.contains(&format!("Blunders: {}, or", first["blunders"])), "{summary}");
}
