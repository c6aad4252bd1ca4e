//! What the unit tests share: seeded generators, and a minimax too plain to be wrong.

use std::{ops::RangeInclusive, path::Path};

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    game::{Game, Move, Position, Rules, Status, Value},
    storage::{ContainerWriter, Kind},
    symmetry::{Layer, Unit},
    table::{Census, Encoder, Record, encode_block, take_census},
};

pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Games of about this many turns, under either rules, that put off their end where they can.
pub fn any_game(turns: RangeInclusive<usize>) -> impl Strategy<Value = Game> {
    (prop::sample::select(&Rules::ALL[..]), prop::collection::vec(any::<u16>(), turns)).prop_map(|(rules, choices)| {
        let mut game = Game::new(Position::start(rules));
        for choice in choices {
            let position = game.position();
            let mut moves = position.moves();
            let is_quiet = |turn: &Move| {
                turn.gift().is_some_and(|gift| position.after(*turn).board().safe_pieces(rules).contains(gift))
            };
            if choice % 16 != 0 && moves.iter().any(is_quiet) {
                moves.retain(is_quiet);
            }
            if !moves.is_empty() {
                game.play(moves[usize::from(choice / 16) % moves.len()]).unwrap();
            }
        }
        game
    })
}

pub fn naive_value(position: Position) -> Value {
    match (position.status(), position.hand()) {
        (Status::Won, _) => Value::Win(0),
        (Status::Drawn, _) => Value::Draw,
        (_, None) => {
            position.board().left().map(|piece| naive_value(position.after(Move::Give(piece))).flipped()).max().unwrap()
        }
        (_, Some(_)) => {
            let placements = || position.board().empty().map(|square| position.after(Move::Place(square)));
            if placements().any(|next| next.status() == Status::Won) {
                return Value::Win(1);
            }
            placements().map(|next| naive_value(next).before_placing()).max().unwrap()
        }
    }
}

/// The positions and values of a file in `tests/positions`.
pub fn known_values(file: &str, rules: Rules) -> Vec<(Position, String)> {
    let text = std::fs::read_to_string(format!("{}/tests/positions/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect::<Vec<_>>());
    rows.map(|row| (Position::parse(row[0], rules).unwrap(), row[1].to_owned())).collect()
}

/// A table of any records, right or wrong.
pub fn write_table(path: &Path, layer: Layer, units: &[(Unit, Vec<Record>)]) {
    let mut census = Census::default();
    units.iter().for_each(|(_, records)| take_census(layer, records, &mut census));
    let (encoder, mut writer) = (Encoder::new(census), ContainerWriter::create(Kind::Table, layer, path).unwrap());
    writer.push(&[], 0, encoder.dictionary()).unwrap();
    for unit in units.chunks(1) {
        writer.push(&[unit[0].0], unit[0].1.len() as u32, encode_block(layer, unit, &encoder).unwrap()).unwrap();
    }
    writer.commit().unwrap();
}

/// Copies of `valid` with a few seeded edits each: as many as `QUARTOBASE_FUZZ_ROUNDS` says, or 500.
pub fn mutants(valid: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let rounds = std::env::var("QUARTOBASE_FUZZ_ROUNDS").map_or(500, |text| text.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    (0..rounds).map(move |_| {
        let mut bytes = valid.to_vec();
        for _ in 0..random.random_range(1..=3) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + random.random_range(0..=2));
            let from = random.random_range(0..valid.len());
            let patch = match random.random_range(0..4) {
                0 => vec![],
                1 => vec![random.random()],
                2 => vec![valid[from]],
                _ => valid[from..].iter().copied().take(random.random_range(1..=12)).collect(),
            };
            bytes.splice(start..end, patch);
        }
        bytes
    })
}
