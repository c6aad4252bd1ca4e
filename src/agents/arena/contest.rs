//! Plays the games of a match.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use rand::{Rng, SeedableRng};

use super::{GameRecord, MatchResult, Player, Side, external::External, player::Maker};
use crate::{
    agents::{Agent, Limits, agent::Generator, without_panic},
    engine::Engine,
    error::Error,
    game::{Game, Move, Position, Rules, Status},
    stop::Stop,
};

/// Games between two players, who take turns to start. Each game has its own seed and fresh agents.
///
/// An illegal move forfeits its game, and the match goes on.
///
/// ```
/// use quartobase::{Engine, Match};
///
/// let result = Match::new("perfect".parse()?, "random".parse()?).games(4).seed(1).play(&Engine::new())?;
/// assert_eq!((result.wins + result.draws, result.losses), (4, 0));
/// # Ok::<(), quartobase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Match {
    /// By side.
    pub(crate) players: [Player; 2],
    pub(crate) rules: Rules,
    pub(crate) games: u32,
    pub(crate) seed: u64,
    limits: Limits,
    /// How long a program may take over a move before it forfeits.
    pub(crate) timeout: Duration,
    /// Fixes the empty squares at which ChokerJoker starts to solve.
    pub(crate) hand_over: Option<usize>,
}

/// A player in one game.
enum Seat {
    Agent(Box<dyn Agent>),
    Program(External),
}

impl Match {
    /// 100 games under the classic rules, with seed 0 and no clock.
    pub fn new(a: Player, b: Player) -> Match {
        let (rules, limits) = (Rules::Classic, Limits::default());
        Match { players: [a, b], rules, games: 100, seed: 0, limits, timeout: Duration::MAX, hand_over: None }
    }

    /// How many games to play.
    pub fn games(self, games: u32) -> Match {
        Match { games, ..self }
    }

    /// Fixes the games of built-in agents without a clock, on any number of threads.
    pub fn seed(self, seed: u64) -> Match {
        Match { seed, ..self }
    }

    /// The rules to play under.
    pub fn rules(self, rules: Rules) -> Match {
        Match { rules, ..self }
    }

    /// The time for each move, and a stop for the whole match. Agents are told both.
    pub fn limits(self, limits: Limits) -> Match {
        Match { limits, ..self }
    }

    /// Whether the seed is known to fix every game.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.limits.time.is_none() && self.players.iter().all(|player| matches!(player.maker, Maker::BuiltIn(_)))
    }

    /// Plays the games side by side, on as many threads as the engine has.
    ///
    /// # Errors
    /// If an agent fails or panics, or the stop is due.
    pub fn play(&self, engine: &Engine) -> Result<MatchResult, Error> {
        self.play_reporting(engine, |_| Ok(()))
    }

    /// [`Match::play`], which also hands each game to `report`, in order and on the calling thread.
    ///
    /// # Errors
    /// Also if `report` fails, which ends the match.
    pub fn play_reporting<E: From<Error>>(
        &self,
        engine: &Engine,
        mut report: impl FnMut(&GameRecord) -> Result<(), E>,
    ) -> Result<MatchResult, E> {
        let workers = engine.threads().min(self.games as usize);
        let started = &AtomicU64::new(0);
        let ((abandoned, guard), stop) = (Stop::on_drop(), self.limits.stop.clone());
        let limits = &Limits::new(self.limits.time, Stop::when(move || abandoned.is_due() || stop.is_due()));
        thread::scope(|scope| {
            // A failure ends the games that are still being played.
            let _guard = guard;
            let (sender, records) = crossbeam_channel::bounded(workers);
            for sender in vec![sender; workers] {
                // In a shared pool, a move that waits for its own search would take up another game on its clock.
                let engine = engine.with_threads(engine.threads() / workers)?;
                let work = move || {
                    let numbers = std::iter::repeat_with(|| started.fetch_add(1, Relaxed) + 1);
                    let play = |number| engine.on_own_threads(|| without_panic(|| self.game(&engine, number, limits)));
                    let mut numbers = numbers.take_while(|&number| number <= self.games.into());
                    numbers.try_for_each(|number| sender.send(play(number as u32)).ok())
                };
                thread::Builder::new().spawn_scoped(scope, work).map_err(Error::other)?;
            }
            let (mut result, mut waiting, mut reported) = (MatchResult::new(self.clone()), BTreeMap::new(), 0);
            for record in records {
                let record = record?;
                waiting.insert(record.number - 1, record);
                while let Some(record) = waiting.remove(&reported) {
                    report(&record)?;
                    result.add(&record);
                    reported += 1;
                }
            }
            Ok(result)
        })
    }

    fn game(&self, engine: &Engine, number: u32, limits: &Limits) -> Result<GameRecord, Error> {
        let mut seeds = Generator::seed_from_u64(self.seed);
        seeds.set_stream(number.into());
        let [a, b] = self.players.each_ref().map(|player| self.seat(player, engine, seeds.next_u64()));
        let mut seats = [a?, b?];
        let first = if number % 2 == 1 { Side::A } else { Side::B };
        let game = Game::new(Position::start(self.rules));
        let mut record = GameRecord { number, first, game, winner: None, forfeit: None, times: Default::default() };
        let mut side = first;
        loop {
            limits.stop.check()?;
            let (position, start) = (record.game.position(), Instant::now());
            let turn = match &mut seats[side as usize] {
                Seat::Agent(agent) => Ok(agent.choose(&position, limits)?.turn),
                Seat::Program(program) => program.ask(&position, limits.time),
            };
            record.times[side as usize].push(start.elapsed());
            if let Err(reason) = turn.and_then(|turn| play_whole_turn(&mut record.game, turn)) {
                return Ok(GameRecord { winner: Some(side.other()), forfeit: Some(reason), ..record });
            }
            match record.game.position().status() {
                Status::Ongoing => side = side.other(),
                Status::Won => return Ok(GameRecord { winner: Some(side), ..record }),
                Status::Drawn => return Ok(record),
            }
        }
    }

    fn seat(&self, player: &Player, engine: &Engine, seed: u64) -> Result<Seat, Error> {
        match &player.maker {
            Maker::BuiltIn(kind) => Ok(Seat::Agent(kind.create_with_hand_over(engine, seed, self.hand_over))),
            Maker::Own(make) => Ok(Seat::Agent(make(seed))),
            // 32 bits, since some JSON readers cannot hold more exactly.
            Maker::Program(words) => External::start(words, seed as u32, self.timeout)
                .map(Seat::Program)
                .map_err(|error| Error::other(format!("cannot start {player}: {error}"))),
        }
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
