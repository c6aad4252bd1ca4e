//! Answers requests.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::{
    id::Id,
    refusal::Refusal,
    request::{Op, Request},
    timeline::Timeline,
};
use crate::{
    agents::{Choice, Limits, Puzzle},
    engine::{Analysis, Engine, Handle, MoveValue, ReviewedMove, Stoppable, Trap},
    error::Error,
    game::{Game, Move, Piece, Position, Quarto, Rules, Square, Status, Value},
    input::{MAX_LINE, Reader, TooLong},
    proof::Strategy,
};

const PROTOCOL_VERSION: u32 = 1;

impl<H: Handle> Engine<H> {
    /// The reply to one request of the JSON protocol, as `quartobase engine` gives it, without the end of the line.
    ///
    /// `rules` apply unless the request names its own. A request that fails gets an object with `error` and `code`,
    /// and so do `quit`, an empty one, and one that is stopped.
    ///
    /// ```
    /// use quartobase::{Engine, Rules};
    ///
    /// let reply = Engine::new().reply(r#"{"op": "move", "position": "6.c./.5.0/89../12d.:e"}"#, Rules::Classic);
    /// assert_eq!(reply, r#"{"move":"c3:3","value":"W3"}"#);
    /// ```
    pub fn reply(&self, request: &str, rules: Rules) -> String {
        let request = if request.len() > MAX_LINE {
            Some(Refusal::from(TooLong).into())
        } else {
            Request::parse(request, Reader::new().default_rules(rules), &[])
        };
        to_line(&request.unwrap_or_else(|| Refusal::empty_request().into()).answer(self.unstopped().until(self.stop())))
    }
}

pub(crate) fn to_line(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("a reply is JSON")
}

impl Request {
    pub fn answer(self, engine: Stoppable) -> Reply {
        let body = self.op.and_then(|op| perform(op, engine)).unwrap_or_else(Body::Refusal);
        Reply { id: self.id, body }
    }
}

fn perform(op: Op, engine: Stoppable) -> Result<Body, Refusal> {
    Ok(match op {
        Op::Analyze(position) => Body::Analysis(AnalysisReply::new(position, engine.analyze(&position)?)),
        Op::Move { position, agent, time, bound, seed } => {
            let choose =
                |time, stop| agent.create(engine.unstopped(), seed).choose(&position, &Limits::new(time, stop));
            // An agent uses the time that a clock gives it, so it gets one only for the last tenth of its bound.
            let stop = bound.into_iter().fold(engine.stop().clone(), |stop, bound| stop.or_after(bound - bound / 10));
            let Choice { turn, value } = match (choose(time, stop), bound) {
                (Err(Error::Stopped), Some(bound)) => choose(Some(bound / 10), engine.stop().clone())?,
                (choice, _) => choice?,
            };
            Body::Move(MoveReply { turn, value })
        }
        Op::Review(game) => Body::Review(ReviewReply::new(&game, engine.review(&game)?)),
        Op::Game(entry) => Body::Game(Timeline::of(entry)),
        Op::Prove(position) => Body::Strategy(engine.prove(&position)?),
        Op::Traps(position) => Body::Traps { position, rules: position.rules(), moves: engine.traps(&position)? },
        Op::Puzzle { rules, length, seed } => Body::Puzzle(Puzzle::find(engine, rules, length, seed)?),
        Op::Info => Body::Info(info(engine.unstopped())),
        Op::Quit => return Err(Refusal::bad_request("`quit` is not allowed here")),
    })
}

fn info(engine: &Engine) -> Json {
    let tables = engine.tables();
    let layers = tables.layers().into_iter().map(|layer| {
        let (units, all) = (tables.units(layer).len(), layer.unit_count());
        json!({"rules": layer.rules, "depth": layer.depth, "units": units, "units_total": all, "complete": tables.is_complete(layer)})
    });
    let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
    json!({"name": name, "version": version, "protocol": PROTOCOL_VERSION, "tables": layers.collect::<Json>()})
}

#[derive(Debug, Serialize)]
pub(crate) struct Reply {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Body {
    Analysis(AnalysisReply),
    Move(MoveReply),
    Review(ReviewReply),
    Game(Timeline),
    Strategy(Strategy),
    Traps { position: Position, rules: Rules, moves: Vec<Trap> },
    Puzzle(Puzzle),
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
    /// Remarks on the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl ReviewReply {
    pub fn new(game: &Game, moves: Vec<ReviewedMove>) -> ReviewReply {
        let position = game.position();
        let (rules, status, warnings) = (position.rules(), position.status(), Vec::from_iter(won_block(game)));
        ReviewReply { game: game.to_string(), position, rules, status, moves, warnings }
    }
}

/// A remark for a game that stops just where the `squares` rules would have ended it.
fn won_block(game: &Game) -> Option<String> {
    let (before, turn) = game.steps().last()?;
    let has_block = |position: Position| position.board().is_won(Rules::Squares);
    let is_unfinished = game.position().status() != Status::Won;
    (is_unfinished && has_block(game.position()) && !has_block(before)).then(|| {
        format!("the last move ({turn}) completes a 2x2 block, which wins under the squares rules but not under these")
    })
}
