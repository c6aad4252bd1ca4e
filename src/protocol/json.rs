//! The engine protocol: a request in, one JSON object out.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use crate::{
    agents::{AgentKind, Choice},
    engine::{Analysis, Engine, MoveValue, ReviewedMove},
    game::{Game, InputError, Move, Piece, Position, Quarto, Rules, Square, Status, Value, without_comment},
    lines::TooLong,
    storage::FileError,
};

const PROTOCOL_VERSION: u32 = 1;
/// The most `time_ms` that a request may give: an hour.
pub(crate) const MAX_TIME_MS: u64 = 3_600_000;

/// A refused request: the cause in words, and a stable code.
#[derive(Debug, Serialize)]
pub(crate) struct Refusal {
    pub error: String,
    pub code: &'static str,
}

impl Refusal {
    pub fn bad_request(error: impl Into<String>) -> Refusal {
        Refusal { error: error.into(), code: "bad_request" }
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Refusal {
        Refusal { error: error.to_string(), code: error.code() }
    }
}

impl From<FileError> for Refusal {
    fn from(error: FileError) -> Refusal {
        Refusal { error: error.to_string(), code: "bad_table" }
    }
}

impl From<TooLong> for Refusal {
    fn from(error: TooLong) -> Refusal {
        Refusal { error: error.to_string(), code: "too_long" }
    }
}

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
            Err(error) => Refusal { error: format!("the request is not valid JSON: {error}"), code: "bad_json" }.into(),
        })
    }

    pub fn answer(self, engine: &Engine) -> Reply {
        Reply { id: self.id, body: self.op.and_then(|op| perform(op, engine)).unwrap_or_else(Body::Refusal) }
    }
}

/// The fields of a request object. Unknown ones are ignored, and null stands for absent.
struct Fields(Map<String, Json>);

impl Fields {
    fn text(&self, name: &str) -> Result<Option<&str>, Refusal> {
        match self.0.get(name) {
            None | Some(Json::Null) => Ok(None),
            Some(Json::String(text)) => Ok(Some(text)),
            Some(_) => Err(Refusal::bad_request(format!("`{name}` must be a string"))),
        }
    }

    fn number(&self, name: &str, most: u64) -> Result<Option<u64>, Refusal> {
        let refusal = || Refusal::bad_request(format!("`{name}` must be a whole number from 0 to {most}"));
        let field = self.0.get(name).filter(|field| !field.is_null());
        field.map(|field| field.as_u64().filter(|&number| number <= most).ok_or_else(refusal)).transpose()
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
        "info" => Ok(Op::Info),
        "quit" => Ok(Op::Quit),
        _ => Err(Refusal { error: "`op` must be analyze, move, review, info or quit".into(), code: "unknown_op" }),
    }
}

fn read_move(fields: &Fields, position: Position) -> Result<Op, Refusal> {
    let agent = fields.text("agent")?.map_or(Ok(AgentKind::default()), str::parse);
    let agent = agent.map_err(|error| Refusal { error: format!("bad `agent`: {error}"), code: "bad_agent" })?;
    let time = fields.number("time_ms", MAX_TIME_MS)?.map(Duration::from_millis);
    let seed = fields.number("seed", u64::MAX)?.unwrap_or(0);
    if position.status() != Status::Ongoing {
        return Err(Refusal { error: "the game is over, so there is no move to make".into(), code: "game_over" });
    }
    Ok(Op::Move { position, agent, time, seed })
}

fn perform(op: Op, engine: &Engine) -> Result<Body, Refusal> {
    Ok(match op {
        Op::Analyze(position) => Body::Analysis(AnalysisReply::new(position, engine.analyze(&position)?)),
        Op::Move { position, agent, time, seed } => {
            let Choice { turn, value } = agent.create(engine, seed).choose(&position, time)?;
            Body::Move(MoveReply { turn, value })
        }
        Op::Review(game) => Body::Review(ReviewReply::new(&game, engine.review(&game)?)),
        Op::Info => Body::Info(info(engine)),
        Op::Quit => return Err(Refusal::bad_request("`quit` is not allowed here")),
    })
}

fn info(engine: &Engine) -> Json {
    let tables = engine.tables();
    let layers = tables.layers().into_iter().map(|layer| {
        let (units, all) = (tables.units(layer).len(), layer.unit_count());
        json!({"rules": layer.rules, "depth": layer.depth, "units": units, "units_total": all, "complete": units == all})
    });
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    json!({"name": name, "version": version, "protocol": PROTOCOL_VERSION, "tables": layers.collect::<Json>()})
}

#[derive(Debug, Serialize)]
pub(crate) struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Json>,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Body {
    Analysis(AnalysisReply),
    Move(MoveReply),
    Review(ReviewReply),
    Info(Json),
    Refusal(Refusal),
}

#[derive(Debug, Serialize)]
pub(crate) struct AnalysisReply {
    position: Position,
    rules: Rules,
    status: Status,
    value: Value,
    moves: Vec<MoveEntry>,
    line: Vec<Move>,
    quartos: Vec<Quarto>,
}

#[derive(Debug, Serialize)]
struct MoveEntry {
    #[serde(rename = "move")]
    turn: Move,
    square: Option<Square>,
    give: Option<Piece>,
    value: Value,
}

impl AnalysisReply {
    pub fn new(position: Position, Analysis { value, moves, line }: Analysis) -> AnalysisReply {
        let moves = moves.iter().map(|&MoveValue { turn, value }| MoveEntry {
            turn,
            square: turn.square(),
            give: turn.gift(),
            value,
        });
        let (rules, status, quartos) = (position.rules(), position.status(), position.quartos());
        AnalysisReply { position, rules, status, value, moves: moves.collect(), line, quartos }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct MoveReply {
    #[serde(rename = "move")]
    turn: Move,
    /// Null where the move is a guess.
    value: Option<Value>,
}

#[derive(Debug, Serialize)]
pub(crate) struct ReviewReply {
    /// In the standard spelling.
    game: String,
    /// Where the game ended.
    position: Position,
    rules: Rules,
    status: Status,
    moves: Vec<ReviewedMove>,
}

impl ReviewReply {
    pub fn new(game: &Game, moves: Vec<ReviewedMove>) -> ReviewReply {
        let position = game.position();
        ReviewReply { game: game.to_string(), position, rules: position.rules(), status: position.status(), moves }
    }
}
