//! Lets two agents play until one has a forced win, and draws that position with its values.
//!
//! `cargo run --release --no-default-features --example puzzle_picture > puzzle.svg`

use quartobase::{AgentKind, Engine, Error, Limits, Position, Rules, Status, Value};

fn main() -> Result<(), Error> {
    let engine = Engine::new();
    let mut players = AgentKind::GREEDY.create(&engine, 1);
    let mut position = Position::start(Rules::Classic);
    while !matches!(engine.value(&position)?, Value::Win(3..)) {
        position = match position.status() {
            Status::Ongoing => position.play(players.choose(&position, &Limits::default())?.turn)?,
            Status::Won | Status::Drawn => Position::start(Rules::Classic),
        };
    }
    println!("{}", position.diagram_with_values(&engine.moves(&position)?));
    Ok(())
}
