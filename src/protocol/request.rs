//! Reads requests.

use std::time::Duration;

use serde_json::Value as Json;

use super::{
    id::{self, Id},
    refusal::Refusal,
};
use crate::{
    agents::{AgentKind, Length, check_ongoing},
    game::{Game, Position, Rules},
    input::{Entry, Field, Reader, is_slip, object_fields, unread, without_assignment, without_comment},
};

/// The most `time_ms` that a request may give: an hour.
pub const MAX_TIME_MS: u64 = 3_600_000;

#[derive(Debug)]
pub(crate) enum Op {
    Analyze(Position),
    /// The position is ongoing. Without `time`, the agent thinks on its node budget.
    Move {
        position: Position,
        agent: AgentKind,
        time: Option<Duration>,
        /// The most that it may take without `time`.
        bound: Option<Duration>,
        seed: u64,
    },
    Review(Game),
    Game(Entry),
    Prove(Position),
    Traps(Position),
    Puzzle {
        rules: Rules,
        length: Length,
        seed: u64,
    },
    Info,
    Quit,
}

/// A request as it was read. Even a bad one has its `id`, where that could be found.
#[derive(Debug)]
pub(crate) struct Request {
    pub id: Option<Id>,
    pub op: Result<Op, Refusal>,
}

impl From<Refusal> for Request {
    fn from(refusal: Refusal) -> Request {
        Request { id: None, op: Err(refusal) }
    }
}

impl Request {
    /// `None` for a blank line or a comment. The `query` has further fields, which the text's own come before.
    pub fn parse(text: &str, reader: Reader, query: &[Field]) -> Option<Request> {
        let bare = without_comment(text.lines().find(|line| !reader.notation.is_blank(line))?);
        let mut fields = match object_fields(without_assignment(text)) {
            Some(Ok(fields)) => fields,
            Some(Err(cause)) => return Some(Refusal::new("bad_json", cause).into()),
            None if ["info", "quit"].contains(&&*bare.to_ascii_lowercase()) => vec![Field::new("op", bare)],
            None if bare.starts_with(['[', '{']) && !is_like_board(text) => {
                let not_json = |error| Refusal::new("bad_json", format!("this is not valid JSON: {error}"));
                let not_request =
                    |_: Json| Refusal::bad_request("a JSON request is an object with fields, or 16 cells");
                return Some(serde_json::from_str(text).map_or_else(not_json, not_request).into());
            }
            None => vec![Field::new("position", text)],
        };
        let id = fields.iter().find(|field| field.name == "id").and_then(|field| id::echo(&field.value, text).ok());
        let is_new = |extra: &&Field| !fields.iter().any(|own| own.key == extra.key && !own.value.is_null());
        fields.extend(query.iter().filter(is_new).cloned().collect::<Vec<_>>());
        Some(Request { id, ..Request::of(&fields, reader) })
    }

    pub fn of(fields: &[Field], reader: Reader) -> Request {
        Request { id: None, op: Fields(fields).read_op(reader) }
    }
}

/// Whether an array has about enough cells to be meant for a board.
fn is_like_board(array: &str) -> bool {
    !array.contains("\":") && array.split([',', ' ', '\n']).filter(|word| !word.is_empty()).count() >= 12
}

/// Null stands for absent.
struct Fields<'a>(&'a [Field]);

impl Fields<'_> {
    /// A field of the op's own. One that may be meant for it, by a slip or under an `other` name, is refused.
    fn get(&self, name: &str, others: &[&str]) -> Result<Option<&Json>, Refusal> {
        let (key, mut found) = (name.replace('_', ""), None);
        for field in self.0.iter().filter(|field| !field.value.is_null()) {
            if field.key == key && **found.get_or_insert(&field.value) != field.value {
                return Err(Refusal::bad_request(format!("`{name}` is given twice")));
            }
        }
        let is_meant = |field: &&Field| others.contains(&&*field.key) || (key.len() > 2 && is_slip(&field.key, &key));
        match self.0.iter().filter(|field| found.is_none() && !field.value.is_null()).find(is_meant) {
            Some(field) => Err(unread(field, name).into()),
            None => Ok(found),
        }
    }

    fn text(&self, name: &str, others: &[&str]) -> Result<Option<&str>, Refusal> {
        let refusal = || Refusal::bad_request(format!("`{name}` must be a string"));
        self.get(name, others)?.map(|value| value.as_str().ok_or_else(refusal)).transpose()
    }

    fn number(&self, name: &str, others: &[&str], most: u64) -> Result<Option<u64>, Refusal> {
        let refusal = || Refusal::bad_request(format!("`{name}` must be a whole number from 0 to {most}"));
        let checked = |value: &Json| value.as_u64().filter(|&number| number <= most).ok_or_else(refusal);
        self.get(name, others)?.map(checked).transpose()
    }

    fn seed(&self) -> Result<u64, Refusal> {
        Ok(self.number("seed", &["randomseed"], u64::MAX)?.unwrap_or(0))
    }

    fn read_op(&self, reader: Reader) -> Result<Op, Refusal> {
        let entry = || reader.read_fields(self.0);
        let op = self.text("op", &["opp", "ops", "po", "operation", "command", "cmd", "method", "action"])?;
        match &*op.unwrap_or("analyze").to_ascii_lowercase() {
            "analyze" => Ok(Op::Analyze(entry()?.game.position())),
            "move" => self.read_move(entry()?.game.position()),
            "review" => Ok(Op::Review(entry()?.game)),
            "game" => Ok(Op::Game(entry()?)),
            "prove" => Ok(Op::Prove(entry()?.game.position())),
            "traps" => Ok(Op::Traps(entry()?.game.position())),
            "puzzle" => {
                let length = match self.get("placements", &["length", "plies"])? {
                    Some(value) => value.as_u64().and_then(Length::new),
                    None => Some(Length::USUAL),
                };
                let length = length.ok_or_else(|| Refusal::bad_request("`placements` must be 1, 3, 5 or 7"))?;
                Ok(Op::Puzzle { rules: reader.with_fields(self.0)?.rules_in_force(), length, seed: self.seed()? })
            }
            "info" => Ok(Op::Info),
            "quit" => Ok(Op::Quit),
            _ => Err(Refusal::new(
                "unknown_op",
                "`op` must be analyze, move, review, game, prove, traps, puzzle, info or quit",
            )),
        }
    }

    fn read_move(&self, position: Position) -> Result<Op, Refusal> {
        let agent =
            self.text("agent", &["level", "difficulty", "strength"])?.map_or(Ok(AgentKind::default()), str::parse);
        let agent = agent.map_err(|error| Refusal::new(error.code(), format!("bad `agent`: {error}")))?;
        let clocks = ["time", "ms", "movetime", "timelimit", "timelimitms", "timeout", "timeoutms"];
        let (time, seed) = (self.number("time_ms", &clocks, MAX_TIME_MS)?.map(Duration::from_millis), self.seed()?);
        check_ongoing(&position)?;
        Ok(Op::Move { position, agent, time, bound: None, seed })
    }
}
