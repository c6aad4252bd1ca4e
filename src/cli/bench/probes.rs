//! Times probes of a whole table.

use std::time::{Duration, Instant};

use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{
    game::Position,
    storage::{Container, FileError},
    symmetry::Layer,
    table::Tables,
};

const PROBES: usize = 500_000;

/// Random positions from all the units held, each with a piece in hand that is safe where there is one.
pub(super) fn positions(tables: &Tables, layer: Layer, random: &mut impl Rng) -> Result<Vec<Position>, FileError> {
    tables.files().filter(|file| file.layer == layer).try_for_each(Container::check_units)?;
    let (units, mut positions) = (tables.units(layer), Vec::new());
    let all = layer.estimated_boards(units);
    for &unit in units {
        let (mut pieces, share): (Vec<_>, _) =
            (unit.pieces.collect(), unit.estimated_boards(layer.rules) * PROBES as u64);
        for _ in 0..share.div_ceil(all) {
            pieces.shuffle(random);
            let board = unit.board(pieces.iter().fold(0, |all, piece| all << 4 | piece.index() as u64));
            let safe: Vec<_> = board.safe_pieces(layer.rules).collect();
            let hand = safe.choose(random).copied().or(board.left().next()).filter(|_| layer.depth > 0);
            if !board.is_won(layer.rules) {
                positions.push(Position::trusted(board, hand, layer.rules).random_copy(random));
            }
        }
    }
    positions.shuffle(random);
    Ok(positions)
}

/// The second of two passes, so that nothing comes from the disk.
pub(super) fn warm_pass<T>(pass: impl Fn() -> Result<T, FileError>) -> Result<(Duration, T), FileError> {
    pass()?;
    let started = Instant::now();
    pass().map(|values| (started.elapsed(), values))
}
