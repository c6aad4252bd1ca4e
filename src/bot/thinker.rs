//! Gets a legal move in time, whatever the agent does.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    agents::Agent,
    game::{Move, Position},
    progress::note,
};

/// An agent cannot be interrupted, so one whose game has ended thinks on while another takes the next game.
const MAX_AGENTS: usize = 4;
/// The agent's part of a turn. The rest is slack, so that an agent which stops a little late is still heard.
const AGENT_SHARE: f64 = 0.9;

type MakeAgent = dyn Fn(u64) -> Box<dyn Agent> + Send + Sync;

/// Runs agents on threads of their own. Clones share the agents.
#[derive(Clone)]
pub(crate) struct Thinker {
    make_agent: Arc<MakeAgent>,
    /// A stack, so that the agent which has just moved, and knows the game, moves again.
    idle: Arc<Mutex<Vec<Seat>>>,
}

/// An agent with threads of its own, so that one which was left behind cannot block the next.
struct Worker {
    agent: Box<dyn Agent>,
    pool: ThreadPool,
}

/// A place for one worker, which is made when it is first needed.
struct Seat {
    seed: u64,
    worker: Option<Worker>,
}

impl Thinker {
    /// `make_agent` takes a seed. Each agent gets as many threads as the global pool has.
    pub fn new(seed: u64, make_agent: impl Fn(u64) -> Box<dyn Agent> + Send + Sync + 'static) -> Thinker {
        let seats = (0..MAX_AGENTS as u64).rev().map(|number| Seat { seed: seed.wrapping_add(number), worker: None });
        Thinker { make_agent: Arc::new(make_agent), idle: Arc::new(Mutex::new(seats.collect())) }
    }

    /// A legal move in an unfinished position, by the deadline.
    pub(super) fn choose(&self, position: Position, deadline: Instant) -> Move {
        let reserve = reserve_move(&position);
        self.ask_agent(position, deadline).unwrap_or_else(|cause| {
            note!("warning: {cause:#}; playing {reserve} in {position}, without a search");
            reserve
        })
    }

    fn ask_agent(&self, position: Position, deadline: Instant) -> Result<Move> {
        let mut seat = self.idle_seats().pop().context("every agent is busy")?;
        let (thinker, (sender, answer)) = (self.clone(), crossbeam_channel::bounded(1));
        thread::Builder::new().spawn(move || {
            let turn = thinker.think(&mut seat, &position, deadline);
            thinker.idle_seats().push(seat);
            // Nobody listens after the deadline.
            sender.send(turn).ok();
        })?;
        answer.recv_deadline(deadline).ok().context("the agent did not answer in time")?
    }

    fn think(&self, seat: &mut Seat, position: &Position, deadline: Instant) -> Result<Move> {
        let Worker { agent, pool } = match &mut seat.worker {
            Some(worker) => worker,
            vacant => vacant.insert(Worker {
                agent: (self.make_agent)(seat.seed),
                pool: ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?,
            }),
        };
        let time_left = || deadline.saturating_duration_since(Instant::now()).mul_f64(AGENT_SHARE);
        let turn = pool.install(|| agent.choose(position, Some(time_left())))?.turn;
        ensure!(position.moves().contains(&turn), "the agent's move {turn} is illegal");
        Ok(turn)
    }

    fn idle_seats(&self) -> MutexGuard<'_, Vec<Seat>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Wins if it can, and otherwise gives no winning piece if it need not.
fn reserve_move(position: &Position) -> Move {
    let risk = |turn: &Move| turn.gift().map(|_| position.after(*turn).has_immediate_win());
    position.moves().into_iter().min_by_key(risk).expect("an unfinished position has a move")
}

#[cfg(test)]
mod tests {
    use std::{
        sync::atomic::{AtomicUsize, Ordering},
        time::Duration,
    };

    use crossbeam_channel::{Receiver, Sender};

    use super::*;
    use crate::{agents::Choice, game::Status, storage::FileError};

    const LONG: Duration = Duration::from_secs(600);

    /// Plays whatever it is sent, and waits until then.
    struct Puppet(Receiver<Move>);

    impl Agent for Puppet {
        fn choose(&mut self, _: &Position, _: Option<Duration>) -> Result<Choice, FileError> {
            Ok(Choice { turn: self.0.recv().unwrap_or(":0".parse().unwrap()), value: None })
        }
    }

    fn puppets() -> (Thinker, Sender<Move>, Arc<AtomicUsize>) {
        let ((strings, moves), made) = (crossbeam_channel::unbounded(), Arc::new(AtomicUsize::new(0)));
        let counter = made.clone();
        let thinker = Thinker::new(0, move |_| {
            counter.fetch_add(1, Ordering::Relaxed);
            Box::new(Puppet(moves.clone()))
        });
        (thinker, strings, made)
    }

    #[test]
    fn agents_that_never_answer_are_replaced_by_a_safe_move() {
        let (thinker, _strings, _) = puppets();
        let (winnable, tense): (Position, Position) =
            ("..../..../..../012.:3".parse().unwrap(), "..../..../..../012.:f".parse().unwrap());
        for _ in 0..MAX_AGENTS {
            assert_eq!(thinker.choose(winnable, Instant::now()).to_string(), "d4");
        }
        let next = tense.play(thinker.choose(tense, Instant::now() + LONG)).unwrap();
        assert!(next.status() == Status::Ongoing && !next.has_immediate_win());
    }

    #[test]
    fn one_agent_plays_on_but_its_illegal_move_is_not_sent() {
        let (thinker, strings, made) = puppets();
        let position: Position = "..../..../..../012.:3".parse().unwrap();
        for (chosen, sent) in [("b2:9", "b2:9"), ("a4:9", "d4"), ("b2", "d4")] {
            strings.send(chosen.parse().unwrap()).unwrap();
            assert_eq!(thinker.choose(position, Instant::now() + LONG).to_string(), sent);
        }
        assert_eq!(made.load(Ordering::Relaxed), 1);
    }
}
