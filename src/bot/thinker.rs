//! Gets a legal move in time, whatever the agent does.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    agents::{Agent, Limits, without_panic},
    error::Error,
    game::{Move, Position},
    progress::note,
    stop::Stop,
};

/// An ECAM runner may ask for several moves at once, and an agent that is late keeps its seat until it answers.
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

    /// A legal move in an unfinished position, by the deadline. `stop` says when it is no longer wanted.
    pub(super) fn choose(&self, position: Position, deadline: Instant, stop: &Stop) -> Move {
        let reserve = position.greedy_move(&position.moves());
        self.ask_agent(position, deadline, stop.clone()).unwrap_or_else(|cause| {
            if !stop.is_due() {
                note!("warning: {cause}; playing {reserve} in {position}, without a search");
            }
            reserve
        })
    }

    fn ask_agent(&self, position: Position, deadline: Instant, stop: Stop) -> Result<Move> {
        let mut seat = self.idle_seats().pop().context("every agent is busy")?;
        let (thinker, (sender, answer)) = (self.clone(), crossbeam_channel::bounded(1));
        thread::Builder::new().spawn(move || {
            let turn = without_panic(|| thinker.think(&mut seat, &position, deadline, stop));
            thinker.idle_seats().push(seat);
            // Nobody listens after the deadline.
            sender.send(turn).ok();
        })?;
        let turn = answer.recv_deadline(deadline).ok().context("the agent did not answer in time")??;
        ensure!(position.moves().contains(&turn), "the agent's move {turn} is illegal");
        Ok(turn)
    }

    /// The worker is out of its seat while it thinks, so one that panics is dropped, and the next turn makes another.
    fn think(&self, seat: &mut Seat, position: &Position, deadline: Instant, stop: Stop) -> Result<Move, Error> {
        let Worker { mut agent, pool } = match seat.worker.take() {
            Some(worker) => worker,
            None => Worker {
                agent: (self.make_agent)(seat.seed),
                pool: ThreadPoolBuilder::new()
                    .num_threads(rayon::current_num_threads())
                    .build()
                    .map_err(Error::other)?,
            },
        };
        let time_left = || deadline.saturating_duration_since(Instant::now()).mul_f64(AGENT_SHARE);
        let choice = pool.install(|| agent.choose(position, &Limits::new(Some(time_left()), stop)));
        seat.worker = Some(Worker { agent, pool });
        Ok(choice?.turn)
    }

    fn idle_seats(&self) -> MutexGuard<'_, Vec<Seat>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::atomic::{AtomicUsize, Ordering},
        time::Duration,
    };

    use crossbeam_channel::{Receiver, Sender};

    use super::*;
    use crate::{agents::Choice, game::Status};

    const LONG: Duration = Duration::from_secs(600);
    /// The move that makes a puppet panic.
    const FATAL: &str = ":f";

    /// Plays whatever it is sent, and waits until then.
    struct Puppet(Receiver<Move>);

    impl Agent for Puppet {
        fn choose(&mut self, _: &Position, _: &Limits) -> Result<Choice, Error> {
            let turn = self.0.recv().unwrap_or(":0".parse().unwrap());
            assert_ne!(turn.to_string(), FATAL);
            Ok(Choice::guess(turn))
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
            assert_eq!(thinker.choose(winnable, Instant::now(), &Stop::NEVER).to_string(), "d4");
        }
        let next = tense.play(thinker.choose(tense, Instant::now() + LONG, &Stop::NEVER)).unwrap();
        assert!(next.status() == Status::Ongoing && !next.has_immediate_win());
    }

    #[test]
    fn one_agent_plays_on_but_its_illegal_move_is_not_sent() {
        let (thinker, strings, made) = puppets();
        let position: Position = "..../..../..../012.:3".parse().unwrap();
        for (chosen, sent) in [("b2:9", "b2:9"), ("a4:9", "d4"), ("b2", "d4")] {
            strings.send(chosen.parse().unwrap()).unwrap();
            assert_eq!(thinker.choose(position, Instant::now() + LONG, &Stop::NEVER).to_string(), sent);
        }
        assert_eq!(made.load(Ordering::Relaxed), 1);
    }

    #[test]
    fn an_agent_that_panics_is_replaced_and_costs_no_seat() {
        let (thinker, strings, made) = puppets();
        let position: Position = "..../..../..../012.:3".parse().unwrap();
        for (chosen, sent) in [(FATAL, "d4"); MAX_AGENTS + 1].into_iter().chain([("b2:9", "b2:9")]) {
            strings.send(chosen.parse().unwrap()).unwrap();
            assert_eq!(thinker.choose(position, Instant::now() + LONG, &Stop::NEVER).to_string(), sent);
        }
        assert_eq!(made.load(Ordering::Relaxed), MAX_AGENTS + 2);
    }
}
