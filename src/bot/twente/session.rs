//! The games of one connection.

use std::{
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::Receiver;

use super::{
    connection::{Connection, Event},
    game::{Duty, ServerGame},
    login::WAIT_AFTER_ERROR,
};
use crate::{
    bot::{Bot, Report, clock::Clock, dial::Failure},
    game::Move,
    progress::note,
    protocol::twente::{Action, Command, Ending, Message, Name},
    quoting::printable,
    stop::{Stop, StopGuard},
};

/// Some servers end the game at an unclaimed line. Their `GAMEOVER` gets this long to arrive before we claim it.
const WAIT_BEFORE_CLAIM: Duration = Duration::from_millis(500);
/// The same move is sent at most this often.
const MAX_SENDINGS: u32 = 2;

/// Queues and plays until the report is complete.
pub(super) fn play_games(
    connection: &mut Connection,
    bot: &Bot,
    name: &Name,
    queue: Option<&Name>,
    report: &mut Report,
) -> Result<(), Failure> {
    while !report.is_complete() {
        connection.send(Command::Queue(queue))?;
        let game = await_game(connection, bot, name)?;
        let mut contest = Contest { connection, bot, name, game, clock: Clock::new(bot.clock), step: Step::Waiting };
        let ending = contest.play().inspect_err(|_| note!("abandoned a game after `{}`", contest.game.notation()))?;
        if let Ending::Disconnect(_) = ending {
            note!("a player left the game");
        }
        report.add(&contest.game.finish(&ending)).map_err(|error| Failure::Fatal(error.into()))?;
    }
    Ok(())
}

fn await_game(connection: &mut Connection, bot: &Bot, name: &Name) -> Result<ServerGame, Failure> {
    loop {
        match connection.next_event(None, None)? {
            Event::Message(Message::NewGame(players)) => match ServerGame::new(players, name.as_str(), bot.rules) {
                Some(game) => return Ok(game),
                None => note!("warning: ignoring a game between two other players"),
            },
            Event::Message(Message::Error(text)) => note_error(&text),
            _ => {}
        }
    }
}

fn note_error(text: &str) {
    note!("warning: the server reports an error: {}", printable(text));
}

/// One game in progress.
struct Contest<'a> {
    connection: &'a mut Connection,
    bot: &'a Bot,
    name: &'a Name,
    game: ServerGame,
    clock: Clock,
    step: Step,
}

/// Where the present turn stands.
enum Step {
    Waiting,
    /// Leaving this step stops the agent.
    Thinking {
        choice: Receiver<Move>,
        _guard: StopGuard,
    },
    /// The move is sent at the deadline, unless the server moves the game on first.
    Due {
        action: Action,
        deadline: Instant,
        sendings: u32,
    },
    /// The move counts once the server repeats it.
    Sent {
        action: Action,
        sendings: u32,
    },
}

impl Contest<'_> {
    fn play(&mut self) -> Result<Ending, Failure> {
        let mut turn_began = self.begin_turn()?;
        loop {
            let event = match &self.step {
                Step::Thinking { choice, .. } => self.connection.next_event(Some(choice), None)?,
                Step::Due { deadline, .. } => self.connection.next_event(None, Some(*deadline))?,
                Step::Waiting | Step::Sent { .. } => self.connection.next_event(None, None)?,
            };
            match event {
                Event::Chosen(turn) => self.send(self.game.action(turn), 0)?,
                Event::DeadlinePassed => {
                    if let Step::Due { action, sendings, .. } = self.step {
                        self.send(action, sendings)?;
                    }
                }
                Event::Message(Message::Move(action)) => match self.game.play(action.turn()) {
                    Ok(()) => {
                        if !matches!(self.step, Step::Waiting) {
                            self.clock.charge(turn_began.elapsed());
                        }
                        turn_began = self.begin_turn()?;
                    }
                    Err(cause) => note!("warning: ignoring the server's move {}: {cause}", action.turn()),
                },
                Event::Message(Message::NewGame(players)) => {
                    if let Some(game) = ServerGame::new(players, self.name.as_str(), self.bot.rules) {
                        note!("warning: the server began a new game after `{}`", self.game.notation());
                        (self.game, self.clock) = (game, Clock::new(self.bot.clock));
                        turn_began = self.begin_turn()?;
                    }
                }
                Event::Message(Message::Error(text)) => {
                    note_error(&text);
                    if let Step::Sent { action, sendings } = self.step {
                        self.step = Step::Due { action, deadline: Instant::now() + WAIT_AFTER_ERROR, sendings };
                    }
                }
                Event::Message(Message::GameOver(ending)) => return Ok(ending),
                Event::Message(_) => {}
            }
        }
    }

    /// Returns when the turn began. A choice that was still to come is dropped with its channel.
    fn begin_turn(&mut self) -> Result<Instant, Failure> {
        let now = Instant::now();
        self.step = match self.game.duty() {
            Duty::Wait => Step::Waiting,
            Duty::Claim(action) => {
                Step::Due { action, deadline: now + WAIT_BEFORE_CLAIM.min(self.clock.allowance(0)), sendings: 0 }
            }
            Duty::Choose(position) => {
                let deadline = now + self.clock.allowance(position.board().empty().len());
                let (thinker, (sender, choice)) = (self.bot.thinker.clone(), crossbeam_channel::bounded(1));
                let (stop, _guard) = Stop::on_drop();
                thread::Builder::new().spawn(move || sender.send(thinker.choose(position, deadline, &stop)).ok())?;
                Step::Thinking { choice, _guard }
            }
        };
        Ok(now)
    }

    fn send(&mut self, action: Action, sendings: u32) -> Result<(), Failure> {
        if sendings == MAX_SENDINGS {
            // The protocol has no way to resign, and staying would keep the opponent waiting for ever.
            return Err(Failure::Lost(format!("the server keeps refusing `{}`", Command::Move(action))));
        }
        self.step = Step::Sent { action, sendings: sendings + 1 };
        self.connection.send(Command::Move(action))
    }
}
