//! Workers solve units, and a bounded channel takes them to the one thread that writes the database.

use std::{
    collections::BTreeSet,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Sender, bounded};
use indicatif::{HumanBytes, HumanCount};
use rayon::prelude::*;

use super::{
    Part,
    ledger::{Job, Tally},
    runs::take_run,
    stop::{JobError, unless_stopped},
    store::Store,
};
use crate::{
    game::Rules,
    progress::{Progress, note},
    search::Solver,
    storage::{Container, FileError},
    symmetry::{Layer, Unit},
    table::{BOARDS_PER_BYTE, Record, Tables},
};

/// RocksDB, the program itself and the largest unit need about half of this.
pub(crate) const LEAST_MEMORY: u64 = 128 << 20;
/// A batch is what a `kill -9` can lose.
const BATCH_TIME: Duration = Duration::from_secs(1);
const BATCH_BOARDS_PER_THREAD: u64 = 400_000;
/// A board's record in the batch being solved, the one queued and the one being written, and its work in progress.
const MEMORY_PER_BOARD: u64 = 96;
/// The shared memo gains little past this.
const MEMO_PER_BOARD: u64 = 4096;
const LEAST_MEMO: u64 = 256 << 20;
const DATABASE_PER_BOARD: u64 = 8;
const SHARD_AND_TABLE_PER_BOARD: u64 = 8;

type Batch = Vec<(Unit, Vec<Record>)>;

/// A `solve` command. What it leaves open is taken from the database.
pub(crate) struct Solve<'a> {
    pub db: &'a Path,
    pub rules: Option<Rules>,
    pub depth: Option<u8>,
    pub part: Option<Part>,
    pub memory: u64,
    /// Whether shards and tables will need room too.
    pub will_index: bool,
    /// The tables to cut off on.
    pub tables: &'a dyn Fn() -> Result<Tables, FileError>,
}

impl Solve<'_> {
    pub fn run(&self) -> Result<(), JobError> {
        let mut store = Store::write(self.db, self.rules)?;
        let begun = store.ledger.jobs.clone();
        let jobs = if self.depth.is_none() && self.part.is_none() && !begun.is_empty() {
            begun
        } else {
            let depth = self.depth.or(begun.last().map(|job| job.depth)).unwrap_or(Layer::MAX_DEPTH);
            vec![Job { depth, part: self.part.unwrap_or(Part::WHOLE) }]
        };
        jobs.into_iter().try_for_each(|job| self.run_job(&mut store, job))
    }

    fn run_job(&self, store: &mut Store, job: Job) -> Result<(), JobError> {
        let (layer, tables) = (Layer { rules: store.ledger.rules, depth: job.depth }, (self.tables)()?);
        let (mut tally, pending) = begin(store, layer, job)?;
        let label = if job.part == Part::WHOLE { layer.to_string() } else { format!("{layer}, part {}", job.part) };
        if pending.is_empty() {
            note!("{label}: nothing is left to solve");
            return Ok(());
        }

        let boards: u64 = pending.iter().map(|unit| unit.estimated_boards(layer.rules)).sum();
        let spare = self.memory.saturating_sub(LEAST_MEMORY / 2);
        let batch_boards =
            (BATCH_BOARDS_PER_THREAD * rayon::current_num_threads() as u64).min(spare / 2 / MEMORY_PER_BOARD);
        let memo = if Solver::needs_memo(&tables, layer) {
            (boards * MEMO_PER_BOARD).max(LEAST_MEMO).min(spare / 2)
        } else {
            0
        };
        let own = batch_boards.min(boards) * MEMORY_PER_BOARD + memo;
        // Half of the rest, because a batch may read as much again before the next trim.
        let table_memory = (spare - own) / 2;
        let held_below: u64 = tables.files().filter(|file| file.layer == layer.below()).map(Container::boards).sum();
        let (memory, disk) = (
            LEAST_MEMORY / 2 + own + (held_below / BOARDS_PER_BYTE).min(2 * table_memory),
            boards * (DATABASE_PER_BOARD + if self.will_index { SHARD_AND_TABLE_PER_BOARD } else { 0 }),
        );
        note!(
            "{label}: {} units to solve, about {} boards; needs up to {} of memory and about {} of disk",
            HumanCount(pending.len() as u64),
            HumanCount(boards),
            HumanBytes(memory),
            HumanBytes(disk),
        );
        if let Some(free) = fs4::available_space(self.db).ok().filter(|&free| free < disk) {
            note!("warning: {} has only {} free", self.db.display(), HumanBytes(free));
        }

        let (started, boards_before) = (Instant::now(), tally.boards);
        let mut workers = Workers {
            solver: Solver::new(tables, memo as usize),
            table_memory,
            layer,
            progress: Progress::new(label.clone(), boards, "boards"),
        };
        let (sender, receiver) = bounded::<Batch>(1);
        thread::scope(|scope| {
            let solving = scope.spawn(|| workers.solve_all(&pending, batch_boards, sender));
            // An error drops the receiver, and that stops the workers.
            for batch in receiver {
                store.commit(layer, &batch)?;
                tally.units_done += batch.len();
                tally.boards += batch.iter().map(|(_, records)| records.len() as u64).sum::<u64>();
                store.ledger.record(tally);
                store.ledger.write(self.db)?;
            }
            solving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        drop(workers);
        note!(
            "{label}: solved {} boards in {:.1} s",
            HumanCount(tally.boards - boards_before),
            started.elapsed().as_secs_f64()
        );
        Ok(())
    }
}

/// Enters a job in the ledger, recounts its depth from the markers, and returns the job's unsolved units.
fn begin(store: &mut Store, layer: Layer, job: Job) -> Result<(Tally, Vec<Unit>), FileError> {
    let markers = store.units(layer)?;
    let done: BTreeSet<Unit> = markers.iter().map(|&(unit, _)| unit).collect();
    store.ledger.begin(job);
    let mut units = layer.units();
    units.retain(|&unit| store.ledger.jobs.iter().any(|begun| begun.depth == job.depth && begun.part.holds(unit)));
    let boards = markers.iter().map(|(_, marker)| u64::from(marker.boards)).sum();
    let tally = Tally { depth: job.depth, units_done: done.len(), units_begun: units.len(), boards };
    store.ledger.record(tally);
    store.ledger.write(store.folder())?;
    units.retain(|&unit| job.part.holds(unit) && !done.contains(&unit));
    Ok((tally, units))
}

struct Workers {
    solver: Solver,
    /// What the tables may keep in memory between batches.
    table_memory: u64,
    layer: Layer,
    progress: Progress,
}

impl Workers {
    /// Batches go in unit order, so their files never overlap and RocksDB has nothing to compact.
    fn solve_all(&mut self, mut units: &[Unit], most_boards: u64, sender: Sender<Batch>) -> Result<(), JobError> {
        let mut budget = 0;
        let rules = self.layer.rules;
        let estimate = |unit: &Unit| unit.estimated_boards(rules);
        while let Some(run) = take_run(&mut units, budget, estimate) {
            let boards: u64 = run.iter().map(estimate).sum();
            let started = Instant::now();
            let unit_or_stop = |&unit: &Unit| unless_stopped().is_ok().then(|| self.solve_unit(unit));
            let batch: Batch = run.par_iter().with_max_len(1).filter_map(unit_or_stop).collect::<Result<_, _>>()?;
            let in_time = boards as f64 * BATCH_TIME.div_duration_f64(started.elapsed());
            // The next batch is sized by this one's speed, but a few easy boards must not make it huge.
            budget = (in_time as u64).min(most_boards).min(8 * boards.max(budget));
            if !batch.is_empty() && sender.send(batch).is_err() {
                break;
            }
            unless_stopped()?;
        }
        Ok(())
    }

    fn solve_unit(&self, unit: Unit) -> Result<(Unit, Vec<Record>), FileError> {
        let records = self.solver.solve(self.layer, unit, &unit.arrangements(self.layer.rules))?;
        self.progress.advance(unit.estimated_boards(self.layer.rules));
        Ok((unit, records))
    }
}
