//! Chooses a dataset's positions: all different under symmetry, and spread evenly over depths or outcomes.

use std::collections::HashSet;

use numpy::PyArray2;
use pyo3::prelude::*;
use quartobase::{Error, Position};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::{
    actions::signed,
    draws::{Source, depth_of},
    engine::Core,
    errors::{exception, refusal},
    rows::{row_of, to_array},
    symmetries::fingerprint,
};

/// Wins, draws and losses.
const OUTCOMES: usize = 3;
const SMALLEST_BATCH: usize = 16;

/// The seed fixes its rows, on any number of threads.
#[pyclass(module = "quartobase._native")]
pub struct Sampler {
    count: usize,
    seed: u64,
    source: Source,
    immediate_wins: bool,
    balance: bool,
    /// Those that may have positions left, in ascending order.
    depths: Vec<Depth>,
    draws: u64,
    /// Two positions with one fingerprint only lose one of them its place.
    taken: HashSet<u64>,
    taken_by_outcome: [usize; OUTCOMES],
}

struct Depth {
    depth: usize,
    taken: usize,
    /// How many more rows it may take.
    room: usize,
    /// The draws since it last took one.
    fruitless: usize,
}

struct Candidate {
    position: Position,
    fingerprint: u64,
    /// Only for a balanced dataset.
    outcome: Option<usize>,
}

#[pymethods]
impl Sampler {
    /// The depths ascend, from 0 to 16.
    #[new]
    fn new(
        count: usize,
        depths: Vec<usize>,
        seed: u64,
        agents: Option<[String; 2]>,
        immediate_wins: bool,
        balance: bool,
    ) -> PyResult<Sampler> {
        let source = match agents {
            None => Source::Uniform,
            Some([a, b]) => Source::Games([a.parse().map_err(exception)?, b.parse().map_err(exception)?]),
        };
        let depths = depths.into_iter().map(|depth| Depth { depth, taken: 0, room: 0, fruitless: 0 }).collect();
        let (taken, taken_by_outcome) = Default::default();
        Ok(Sampler { count, seed, source, immediate_wins, balance, depths, draws: 0, taken, taken_by_outcome })
    }

    /// Some more rows, or perhaps none this time. It fails once every depth has run out.
    fn more<'py>(&mut self, py: Python<'py>, core: &Core) -> PyResult<Bound<'py, PyArray2<i8>>> {
        self.depths.retain(|depth| depth.fruitless < self.source.patience(depth.depth));
        if self.depths.is_empty() {
            return Err(self.shortage());
        }
        self.share_out();
        let mut rows = Vec::new();
        for draw in self.draw(py, core)? {
            self.depths.iter_mut().filter(|depth| depth.room > 0).for_each(|depth| depth.fruitless += 1);
            rows.extend(draw.iter().filter(|candidate| self.take(candidate)).map(|taken| row_of(&taken.position)));
        }
        to_array(py, rows)
    }
}

/// One of `parts` shares of `total`, which differ by at most one.
fn share(total: usize, parts: usize, index: usize) -> usize {
    total / parts + usize::from(index < total % parts)
}

impl Sampler {
    /// The depths share what those that ran out could not fill. Outcomes are too uneven among them to balance both.
    fn share_out(&mut self) {
        let (missing, parts) = (self.count - self.taken.len(), self.depths.len());
        let total = missing + self.depths.iter().map(|depth| depth.taken).sum::<usize>();
        for (index, depth) in self.depths.iter_mut().enumerate() {
            depth.room = if self.balance { missing } else { share(total, parts, index).saturating_sub(depth.taken) };
        }
    }

    fn draw(&mut self, py: Python<'_>, core: &Core) -> PyResult<Vec<Vec<Candidate>>> {
        let hungry = || self.depths.iter().filter(|depth| depth.room > 0);
        let depths: Vec<usize> = hungry().map(|depth| depth.depth).collect();
        let wanted = |depth: &Depth| depth.room.max(depth.fruitless).min(self.source.patience(depth.depth));
        let batch = hungry().map(wanted).min().unwrap_or(0).clamp(SMALLEST_BATCH, self.source.batch());
        let numbers = self.draws..self.draws + batch as u64;
        self.draws = numbers.end;
        let Sampler { seed, source, immediate_wins, balance, .. } = *self;
        let rules = core.rules;
        core.think(py, move |engine, stop| {
            let candidate = |position: Position| {
                let value = balance.then(|| engine.until(stop).value(&position)).transpose()?;
                let outcome = value.map(|value| (1 - signed(value).signum()) as usize);
                Ok::<_, Error>(Candidate { position, fingerprint: fingerprint(&position, 0), outcome })
            };
            let draw = |number| {
                let mut random = ChaCha8Rng::seed_from_u64(seed);
                random.set_stream(number);
                let positions = source.draw(engine, stop, rules, &depths, &mut random)?.into_iter();
                let is_wanted = |position: &Position| immediate_wins || position.winning_squares().next().is_none();
                positions.filter(is_wanted).map(candidate).collect()
            };
            numbers.into_par_iter().map(draw).collect()
        })
    }

    /// Counts the candidate as a row, if it is new and there is room for it.
    fn take(&mut self, candidate: &Candidate) -> bool {
        let is_full = |outcome: usize| self.taken_by_outcome[outcome] == share(self.count, OUTCOMES, outcome);
        let has_room = |depth: &&mut Depth| depth.depth == depth_of(&candidate.position) && depth.room > 0;
        let Some(depth) = self.depths.iter_mut().find(has_room) else {
            return false;
        };
        if self.taken.len() == self.count
            || candidate.outcome.is_some_and(is_full)
            || !self.taken.insert(candidate.fingerprint)
        {
            return false;
        }
        *depth = Depth { taken: depth.taken + 1, room: depth.room - 1, fruitless: 0, ..*depth };
        if let Some(outcome) = candidate.outcome {
            self.taken_by_outcome[outcome] += 1;
        }
        true
    }

    fn shortage(&self) -> PyErr {
        let [wins, draws, losses] = self.taken_by_outcome;
        let outcomes = format!(" ({wins} wins, {draws} draws and {losses} losses)");
        let (found, count, outcomes) = (self.taken.len(), self.count, if self.balance { &outcomes } else { "" });
        let cause = format!("these depths gave only {found} of {count} positions that differ under symmetry{outcomes}");
        refusal("bad_request", format!("{cause}: ask for fewer, or add depths"))
    }
}
