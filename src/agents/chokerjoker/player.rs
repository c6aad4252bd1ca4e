//! The choice between the two phases.

use std::{sync::LazyLock, time::Duration};

use super::{
    search::{Limits, Techniques},
    strangler::Strangler,
};
use crate::{
    agents::{
        Agent, Choice,
        agent::{Generator, shuffled_moves},
        clock::Clock,
        prover::Prover,
        traps::best_trap,
    },
    engine::Engine,
    game::{Move, Position, Value},
    storage::FileError,
};

const DEPTH: u8 = 5;
/// The Strangler's budget for a move without a clock, and always for ranking the God Engine's moves.
const NODES: u64 = 200_000;
/// Without a clock, the most empty squares that the God Engine takes on.
const HAND_OVER: usize = 12;
/// Moves of equal value and equal score are told apart as traps, on this budget, from so many empty squares.
const TIE_BUDGET: usize = 20_000;
const TIE_EMPTY: usize = 11;

/// The exact solver, without tables. All players share it, since what it remembers changes its speed alone.
static GOD_ENGINE: LazyLock<Engine> =
    LazyLock::new(|| Engine::builder().built_in_tables(false).open().expect("there are no tables to fail"));

pub(in crate::agents) struct ChokerJoker {
    strangler: Strangler,
    /// The most empty squares that the God Engine takes on, where that is fixed.
    hand_over: Option<usize>,
    random: Generator,
}

impl ChokerJoker {
    pub fn new(hand_over: Option<usize>, random: Generator) -> ChokerJoker {
        ChokerJoker { strangler: Strangler::new(Techniques::ALL), hand_over, random }
    }

    /// The God Engine's move: of the best by proof, the best by the Strangler's score.
    fn solve(
        &mut self,
        prover: Prover,
        position: &Position,
        moves: Moves,
        ranking: Clock,
    ) -> Result<Choice, FileError> {
        let ranked = self.strangler.rank(position, &moves.safe, Limits { depth: DEPTH, nodes: NODES, clock: ranking });
        let in_order: Vec<Move> = ranked.iter().map(|&(turn, _)| turn).chain(moves.others).collect();
        let choice = prover.prove(position, &in_order)?.or_guess(|open| open[0]);
        if choice.value != Some(Value::Draw) || position.board().empty().len() > TIE_EMPTY {
            return Ok(choice);
        }
        let mut ties = ranked.chunk_by(|one, other| one.1 == other.1);
        let tie = ties.find(|tie| tie.iter().any(|&(turn, _)| turn == choice.turn)).unwrap_or_default();
        let tie: Vec<Move> = tie.iter().map(|&(turn, _)| turn).collect();
        let trap = best_trap(prover, position, Value::Draw, &tie, TIE_BUDGET, &mut self.random)?;
        Ok(Choice { turn: trap.unwrap_or(choice.turn), ..choice })
    }
}

/// Every legal move, by whether it has a safe gift.
struct Moves {
    safe: Vec<Move>,
    others: Vec<Move>,
}

impl Agent for ChokerJoker {
    fn choose(&mut self, position: &Position, time: Option<Duration>) -> Result<Choice, FileError> {
        let clock = Clock::start(time);
        self.strangler.fit(time);
        let prover = Prover { engine: &GOD_ENGINE, clock };
        let moves = shuffled_moves(position, &mut self.random);
        let is_safe = |&turn: &Move| turn.gift().is_some() && !position.after(turn).has_immediate_win();
        let (safe, others): (Vec<_>, _) = moves.iter().copied().partition(is_safe);
        if safe.is_empty() || position.has_immediate_win() {
            return Ok(prover.prove(position, &moves)?.or_guess(|open| open[0]));
        }
        let hand_over = self.hand_over.unwrap_or(if clock.is_running() { usize::MAX } else { HAND_OVER });
        if position.board().empty().len() <= hand_over && prover.can_search(position) {
            // Most of the time is kept for the proof.
            return self.solve(prover, position, Moves { safe, others }, Clock::start(time.map(|time| time / 4)));
        }
        let (nodes, threads) = if clock.is_running() { (u64::MAX, rayon::current_num_threads()) } else { (NODES, 1) };
        Ok(Choice::guess(self.strangler.best(position, &safe, Limits { depth: DEPTH, nodes, clock }, threads).turn))
    }
}
