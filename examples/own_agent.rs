//! Writes an agent, and plays it against the first four built-in levels.
//!
//! `cargo run --release --no-default-features --example own_agent`

use quartobase::{Agent, Choice, Engine, Error, Limits, Match, Move, Player, Position};

/// Wins if it can, and otherwise leaves the opponent as few safe moves as it can.
struct Squeezer;

impl Agent for Squeezer {
    fn choose(&mut self, position: &Position, _: &Limits) -> Result<Choice, Error> {
        let freedom = |&turn: &Move| position.play(turn).map_or(usize::MAX, |next| next.safe_moves().len());
        let win = position.winning_squares().next().map(Move::Place);
        let turn = win.or_else(|| position.safe_moves().into_iter().min_by_key(freedom)).or(position.moves().pop());
        turn.map(Choice::guess).ok_or_else(|| Error::other("the game is over"))
    }
}

fn main() -> Result<(), Error> {
    let engine = Engine::new();
    for level in 1..=4 {
        let opponent: Player = format!("level:{level}").parse()?;
        let result = Match::new(Player::new("squeezer", |_seed| Squeezer), opponent).games(100).play(&engine)?;
        println!("against level:{level}: {} wins, {} draws, {} losses", result.wins, result.draws, result.losses);
    }
    Ok(())
}
