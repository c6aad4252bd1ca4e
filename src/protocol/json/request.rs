//! Reads requests.

use std::time::Duration;

use serde_json::{Map, Value as Json};

use super::Refusal;
use crate::{
    agents::{AgentKind, check_ongoing},
    game::{Game, Position, Rules, without_comment},
    puzzle::Length,
};

/// The most `time_ms` that a request may give: an hour.
pub(crate) const MAX_TIME_MS: u64 = 3_600_000;

#[derive(Debug)]
pub(crate) enum Op {
    Analyze(Position),
    /// The position is ongoing. Without `time`, the agent thinks on its node budget.
    Move {
        position: Position,
        agent: AgentKind,
        time: Option<Duration>,
        seed: u64,
    },
    Review(Game),
    Game(Game),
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
    pub id: Option<Json>,
    pub op: Result<Op, Refusal>,
}

impl From<Refusal> for Request {
    fn from(refusal: Refusal) -> Request {
        Request { id: None, op: Err(refusal) }
    }
}

impl Request {
    /// `None` for a blank line or a comment. `rules` apply unless the request names its own.
    pub fn parse(text: &str, rules: Rules) -> Option<Request> {
        let bare = text.lines().map(without_comment).find(|line| !line.is_empty())?;
        if !bare.starts_with(['{', '[']) {
            let op = match bare.to_ascii_lowercase().as_str() {
                "info" => Ok(Op::Info),
                "quit" => Ok(Op::Quit),
                _ => Position::parse(text, rules).map(Op::Analyze).map_err(Refusal::from),
            };
            return Some(Request { id: None, op });
        }
        Some(match serde_json::from_str(text.trim().trim_start_matches('\u{feff}')) {
            Ok(Json::Object(mut fields)) => Request { id: fields.remove("id"), op: read_op(&Fields(fields), rules) },
            Ok(_) => Refusal::bad_request("a JSON request must be an object").into(),
            Err(error) => Refusal::new("bad_json", format!("the request is not valid JSON: {error}")).into(),
        })
    }
}

/// The fields of a request object. Unknown ones are ignored, and null stands for absent.
struct Fields(Map<String, Json>);

impl Fields {
    fn get(&self, name: &str) -> Option<&Json> {
        self.0.get(name).filter(|field| !field.is_null())
    }

    fn text(&self, name: &str) -> Result<Option<&str>, Refusal> {
        match self.get(name) {
            None => Ok(None),
            Some(Json::String(text)) => Ok(Some(text)),
            Some(_) => Err(Refusal::bad_request(format!("`{name}` must be a string"))),
        }
    }

    fn number(&self, name: &str, most: u64) -> Result<Option<u64>, Refusal> {
        let refusal = || Refusal::bad_request(format!("`{name}` must be a whole number from 0 to {most}"));
        self.get(name).map(|field| field.as_u64().filter(|&number| number <= most).ok_or_else(refusal)).transpose()
    }

    fn seed(&self) -> Result<u64, Refusal> {
        Ok(self.number("seed", u64::MAX)?.unwrap_or(0))
    }

    fn required_text(&self, name: &str) -> Result<&str, Refusal> {
        self.text(name)?.ok_or_else(|| Refusal::bad_request(format!("the request has no `{name}`")))
    }
}

fn read_op(fields: &Fields, rules: Rules) -> Result<Op, Refusal> {
    let rules = fields.text("rules")?.map_or(Ok(rules), str::parse)?;
    let game = || Ok::<_, Refusal>(Game::parse(fields.required_text("position")?, rules)?);
    match fields.required_text("op")? {
        "analyze" => Ok(Op::Analyze(game()?.position())),
        "move" => read_move(fields, game()?.position()),
        "review" => Ok(Op::Review(game()?)),
        "game" => Ok(Op::Game(game()?)),
        "puzzle" => {
            let length = fields.get("placements").map_or(Ok(Length::USUAL), |field| puzzle_length(field.as_u64()))?;
            Ok(Op::Puzzle { rules, length, seed: fields.seed()? })
        }
        "info" => Ok(Op::Info),
        "quit" => Ok(Op::Quit),
        _ => Err(Refusal::new("unknown_op", "`op` must be analyze, move, review, game, puzzle, info or quit")),
    }
}

fn read_move(fields: &Fields, position: Position) -> Result<Op, Refusal> {
    let agent = fields.text("agent")?.map_or(Ok(AgentKind::default()), str::parse);
    let agent = agent.map_err(|error| Refusal::new(error.code(), format!("bad `agent`: {error}")))?;
    let time = fields.number("time_ms", MAX_TIME_MS)?.map(Duration::from_millis);
    let seed = fields.seed()?;
    check_ongoing(&position)?;
    Ok(Op::Move { position, agent, time, seed })
}

/// From a request's `placements`, where that is a whole number.
pub(crate) fn puzzle_length(placements: Option<u64>) -> Result<Length, Refusal> {
    placements.and_then(Length::new).ok_or_else(|| Refusal::bad_request("`placements` must be 1, 3, 5 or 7"))
}
