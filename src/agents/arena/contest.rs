//! Plays the games of a match.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use rand::{Rng, SeedableRng};

use super::{Entrant, Record, Side, external::External};
use crate::{
    agents::{Agent, AgentKind, agent::Generator, chokerjoker::ChokerJoker},
    engine::Engine,
    game::{Game, Move, Position, Rules, Status},
};

pub(crate) struct Contest {
    /// By side.
    pub entrants: [Entrant; 2],
    pub rules: Rules,
    pub games: u32,
    pub seed: u64,
    /// For each move. Without it, the built-in agents think on node budgets.
    pub time: Option<Duration>,
    /// How long an external engine may take over a move before it forfeits.
    pub timeout: Duration,
    /// Fixes the empty squares at which ChokerJoker starts to solve.
    pub hand_over: Option<usize>,
}

enum Player<'e> {
    BuiltIn(Box<dyn Agent + 'e>),
    External(External),
}

impl Contest {
    /// Whether the seed fixes every game.
    pub fn is_repeatable(&self) -> bool {
        self.time.is_none() && self.entrants.iter().all(|entrant| matches!(entrant, Entrant::BuiltIn(_)))
    }

    /// Plays on as many threads as the current pool has, and reports the games in order.
    pub fn run(&self, engine: &Engine, mut report: impl FnMut(Record) -> Result<()>) -> Result<()> {
        let threads = rayon::current_num_threads();
        let workers = threads.min(self.games as usize);
        let started = &AtomicU32::new(0);
        thread::scope(|scope| {
            let (sender, records) = crossbeam_channel::bounded(workers);
            for sender in vec![sender; workers] {
                // In a shared pool, a move that waits for its own search would take up another game on its clock.
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads / workers).build()?;
                thread::Builder::new().spawn_scoped(scope, move || {
                    let numbers = std::iter::repeat_with(|| started.fetch_add(1, Relaxed) + 1);
                    let mut numbers = numbers.take_while(|&number| number <= self.games);
                    numbers.try_for_each(|number| sender.send(pool.install(|| self.play(engine, number))).ok())
                })?;
            }
            let (mut waiting, mut next) = (BTreeMap::new(), 1);
            for record in records {
                let record = record?;
                waiting.insert(record.number, record);
                while let Some(record) = waiting.remove(&next) {
                    report(record)?;
                    next += 1;
                }
            }
            Ok(())
        })
    }

    fn play(&self, engine: &Engine, number: u32) -> Result<Record> {
        let mut seeds = Generator::seed_from_u64(self.seed);
        seeds.set_stream(number.into());
        let [a, b] = self.entrants.each_ref().map(|entrant| self.seat(entrant, engine, seeds.next_u64()));
        let mut players = [a?, b?];
        let first = if number % 2 == 1 { Side::A } else { Side::B };
        let game = Game::new(Position::start(self.rules));
        let mut record = Record { number, first, game, winner: None, forfeit: None, times: Default::default() };
        let mut side = first;
        loop {
            let (position, start) = (record.game.position(), Instant::now());
            let turn = match &mut players[side as usize] {
                Player::BuiltIn(agent) => Ok(agent.choose(&position, self.time)?.turn),
                Player::External(external) => external.ask(&position, self.time),
            };
            record.times[side as usize].push(start.elapsed());
            if let Err(reason) = turn.and_then(|turn| play_whole_turn(&mut record.game, turn)) {
                return Ok(Record { winner: Some(side.other()), forfeit: Some(reason), ..record });
            }
            match record.game.position().status() {
                Status::Ongoing => side = side.other(),
                Status::Won => return Ok(Record { winner: Some(side), ..record }),
                Status::Drawn => return Ok(record),
            }
        }
    }

    fn seat<'e>(&self, entrant: &Entrant, engine: &'e Engine, seed: u64) -> Result<Player<'e>> {
        Ok(match entrant {
            Entrant::BuiltIn(AgentKind::ChokerJoker) => {
                Player::BuiltIn(Box::new(ChokerJoker::new(self.hand_over, Generator::seed_from_u64(seed))))
            }
            Entrant::BuiltIn(kind) => Player::BuiltIn(kind.create(engine, seed)),
            // 32 bits, since some JSON readers cannot hold more exactly.
            Entrant::External { words, .. } => Player::External(
                External::start(words, seed as u32, self.timeout).with_context(|| format!("cannot start {entrant}"))?,
            ),
        })
    }
}

fn play_whole_turn(game: &mut Game, turn: Move) -> Result<(), String> {
    let illegal = |cause: &dyn std::fmt::Display| format!("illegal move {turn}: {cause}");
    let next = game.position().play(turn).map_err(|error| illegal(&error))?;
    if next.status() == Status::Ongoing && next.hand().is_none() {
        return Err(illegal(&"the game goes on, so a piece must be given"));
    }
    game.play(turn).map_err(|error| illegal(&error))
}
