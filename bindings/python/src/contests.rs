//! Matches and gradings, whose players may be Python functions.

use std::{
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

use pyo3::prelude::*;
use quartobase::{Agent, Choice, Engine, Error, Grading, Limits, Match, Move, Openings, Player, Position};

use crate::{actions::read_move, engine::Core, errors::exception, position::PyPosition, waiting::Waiter};

/// A name, and the function that plays unless the name is a built-in agent's.
type Entrant<'py> = (String, Option<Bound<'py, PyAny>>);

/// What the calling thread hears. It alone calls Python, so that Ctrl-C, debuggers and thread-local state all work.
enum Event {
    Question { entrant: usize, position: Position, answer: Sender<Move> },
    Finished(Result<String, Error>),
}

/// Stands in for a Python function.
struct Messenger {
    entrant: usize,
    events: Sender<Event>,
}

impl Agent for Messenger {
    fn choose(&mut self, &position: &Position, _: &Limits) -> Result<Choice, Error> {
        let (answer, answered) = mpsc::channel();
        self.events.send(Event::Question { entrant: self.entrant, position, answer }).map_err(|_| Error::Stopped)?;
        answered.recv().map(Choice::guess).map_err(|_| Error::Stopped)
    }
}

/// The JSON of `quartobase grade`.
#[pyfunction]
pub fn grade(
    py: Python<'_>,
    core: &Core,
    entrant: Entrant<'_>,
    positions: u32,
    seed: u64,
    time_ms: Option<u64>,
) -> PyResult<String> {
    let rules = core.rules;
    hold(py, core, &[entrant], time_ms, move |engine, players, limits| {
        let grading = Grading::new(players[0].clone()).positions(positions).seed(seed).rules(rules).limits(limits);
        serde_json::to_string(&grading.run(engine)?).map_err(Error::other)
    })
}

/// The JSON of `quartobase arena`.
#[pyfunction]
pub fn play_match(
    py: Python<'_>,
    core: &Core,
    entrants: [Entrant<'_>; 2],
    games: u32,
    seed: u64,
    time_ms: Option<u64>,
    openings: Option<usize>,
) -> PyResult<String> {
    let (rules, openings) = (core.rules, openings.map(Openings::drawn).transpose().map_err(exception)?);
    hold(py, core, &entrants, time_ms, move |engine, players, limits| {
        let contest = Match::new(players[0].clone(), players[1].clone()).games(games).seed(seed).rules(rules);
        let result = contest.limits(limits).openings(openings.unwrap_or_default()).play(engine)?;
        serde_json::to_string(&result).map_err(Error::other)
    })
}

/// Runs a contest on threads of its own, so that a function may use the engine, and answers its questions.
fn hold(
    py: Python<'_>,
    core: &Core,
    entrants: &[Entrant<'_>],
    time_ms: Option<u64>,
    contest: impl FnOnce(&Engine, &[Player], Limits) -> Result<String, Error> + Send + 'static,
) -> PyResult<String> {
    let (shared, (events, messages)) = (core.shared()?, mpsc::channel());
    let player = |(entrant, (name, function)): (usize, &Entrant<'_>)| match function {
        None => name.parse().map_err(exception),
        Some(_) => {
            let events = events.clone();
            Ok(Player::new(name, move |_| Messenger { entrant, events: events.clone() }))
        }
    };
    let players = entrants.iter().enumerate().map(player).collect::<PyResult<Vec<_>>>()?;
    // A function may keep state or draw random numbers, so it must see one game after another, in a fixed order.
    let threads = if entrants.iter().any(|(_, function)| function.is_some()) { 1 } else { shared.threads.count };
    let engine = shared.engine.with_threads(threads).map_err(exception)?;
    let (mut waiter, stop) = Waiter::new(messages, core.closed.clone());
    let limits = Limits::new(time_ms.map(Duration::from_millis), stop);
    // Sending fails once nobody waits.
    thread::Builder::new().spawn(move || drop(events.send(Event::Finished(contest(&engine, &players, limits)))))?;
    loop {
        match waiter.next(py)? {
            Event::Finished(result) => return result.map_err(exception),
            Event::Question { entrant, position, answer } => {
                let function = entrants[entrant].1.as_ref().expect("only a function has a messenger");
                // If the contest has failed meanwhile, the next event says why.
                let _ = answer.send(read_move(&position, &function.call1((PyPosition(position),))?)?);
            }
        }
    }
}
