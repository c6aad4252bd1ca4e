//! The Strangler: its table, and the threads that search over it.

use std::{
    cmp::Reverse,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use super::{
    score::Score,
    search::{Budget, Search},
    table::Table,
};
use crate::game::{Move, Position};

const ENTRIES: usize = 1 << 22;
/// The first touch of each huge page of that table can take milliseconds, so a shorter time gets a small table.
const SHORT_TIME: Duration = Duration::from_millis(50);
const SHORT_TIME_ENTRIES: usize = 1 << 16;

pub(super) struct Strangler {
    table: Table,
}

/// What one thread found.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub turn: Move,
    /// The last whole depth.
    pub depth: u8,
    pub score: Score,
}

impl Strangler {
    pub fn new() -> Strangler {
        Strangler { table: Table::new(ENTRIES) }
    }

    /// Sizes the table for the time that a move has.
    pub fn fit(&mut self, time: Option<Duration>) {
        let entries = if time.is_some_and(|time| time < SHORT_TIME) { SHORT_TIME_ENTRIES } else { ENTRIES };
        if self.table.entries() != entries {
            self.table = Table::new(entries);
        }
    }

    /// The best of `moves`, which all have safe gifts, by the thread that got deepest.
    ///
    /// This is Lazy SMP: every thread searches the whole tree, each from a different first move, and they help one
    /// another only through the table. One thread is deterministic, and more are not.
    pub fn best(&mut self, position: &Position, moves: &[Move], budget: Budget, threads: usize) -> Finding {
        self.table.age();
        let done = AtomicBool::new(false);
        let search = |thread: usize| {
            let mut moves = moves.to_vec();
            let offset = thread * moves.len() / threads;
            moves.rotate_left(offset);
            let mut search = Search::new(position.rules(), &self.table, budget, &done);
            let (depth, score) = search.deepen(position, &mut moves);
            done.store(true, Relaxed);
            Finding { turn: moves[0], depth, score }
        };
        thread::scope(|scope| {
            // A thread that the system refuses only makes the search slower.
            let spawn = |thread| thread::Builder::new().spawn_scoped(scope, move || search(thread)).ok();
            let others: Vec<_> = (1..threads).map_while(spawn).collect();
            let own = search(0);
            let findings = others.into_iter().map(|other| other.join().expect("a search does not panic"));
            findings.fold(own, |best, other| if other.outranks(&best) { other } else { best })
        })
    }

    /// `moves`, which all have safe gifts, best first, with their scores from the deepest odd depth within the budget.
    ///
    /// At an odd depth the opponent holds the piece, so the score is for strangling and not for staying safe.
    pub fn rank(&mut self, position: &Position, moves: &[Move], budget: Budget) -> Vec<(Move, Score)> {
        self.table.age();
        let done = AtomicBool::new(false);
        let mut search = Search::new(position.rules(), &self.table, budget, &done);
        let scores_at = |depth| {
            let scored = |&turn: &Move| Some((turn, search.score(position, turn, depth, -Score::INFINITE, 0).ok()?));
            moves.iter().map(scored).collect::<Option<Vec<_>>>()
        };
        let mut ranked = (1..=budget.depth).step_by(2).map_while(scores_at).last().expect("no limit stops depth 1");
        ranked.sort_by_key(|&(_, score)| Reverse(score));
        ranked
    }
}

impl Finding {
    /// A decided score ends a search early, so it beats any depth.
    fn outranks(&self, other: &Finding) -> bool {
        (self.score.is_decided(), self.depth) > (other.score.is_decided(), other.depth)
    }
}
