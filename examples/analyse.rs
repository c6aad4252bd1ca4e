//! Prints the best moves of a position, unless the proof takes over a second.
//!
//! `cargo run --release --no-default-features --example analyse -- ':5 b3:c a1:0'`

use std::time::Duration;

use quartobase::{Engine, Error, Position, Stop};

fn main() -> Result<(), Error> {
    let position: Position = std::env::args().nth(1).as_deref().unwrap_or("6.c./.5.0/89../12d.:e").parse()?;
    match Engine::new().until(&Stop::after(Duration::from_secs(1))).analyze(&position) {
        Ok(analysis) => {
            println!("{position} is {}", analysis.value);
            for valued in analysis.moves.iter().take(5) {
                println!("{} {}", valued.turn, valued.value);
            }
        }
        Err(Error::Stopped) => println!("{position} is too hard for one second"),
        Err(error) => return Err(error),
    }
    Ok(())
}
