//! Compares units with the published solution, which has a checksum of each: that of its section in a shard.

use std::{path::Path, sync::OnceLock};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{JobError, shard_format::encode_unit, stop::unless_stopped};
use crate::{
    game::Rules,
    progress::Progress,
    storage::{Access, Cause, Container, FileError, Kind},
    symmetry::{Layer, Unit},
    table::Tables,
};

/// The bytes of each checksum that `stats --short` keeps.
pub(crate) const SHORT_BYTES: usize = 4;

/// By unit. Each file is what `stats --short --checksums` wrote for every depth.
fn checksums(layer: Layer) -> &'static [u8] {
    static FILES: [&[u8]; Rules::ALL.len()] =
        [include_bytes!("../../data/classic.checksums"), include_bytes!("../../data/squares.checksums")];
    static READ: [OnceLock<Vec<&[u8]>>; Rules::ALL.len()] = [const { OnceLock::new() }; _];
    let by_depth = || {
        let mut file = FILES[layer.rules as usize];
        let lengths = (0..=Layer::MAX_DEPTH).map(|depth| Layer { depth, ..layer }.unit_count() * SHORT_BYTES);
        lengths.map(|length| file.split_off(..length).expect("the tests check the published files")).collect()
    };
    READ[layer.rules as usize].get_or_init(by_depth)[usize::from(layer.depth)]
}

/// Whether the published solution has other values for a unit, or no such unit.
pub(crate) fn differs(layer: Layer, unit: Unit, checksum: u64) -> bool {
    let published = |number: usize| &checksums(layer)[number * SHORT_BYTES..][..SHORT_BYTES];
    layer.number_of(unit).is_none_or(|number| *published(number) != checksum.to_le_bytes()[..SHORT_BYTES])
}

/// The fault of a unit that [`differs`].
pub(super) fn unlike(layer: Layer, unit: Unit, advice: &str) -> Cause {
    Cause::Other(format!("unit {unit} of {layer} differs from the published solution{advice}"))
}

/// The same, in a shard or a table.
pub(crate) fn wrong_file(path: &Path, layer: Layer, unit: Unit) -> FileError {
    unlike(layer, unit, "; delete this file, and build it again").at(path)
}

/// Those of some units, which the tables hold, that differ from the published solution.
pub(super) fn wrong_units(tables: &Tables, layer: Layer, units: &[Unit]) -> Result<Vec<Unit>, JobError> {
    let progress = Progress::new(format!("comparing {layer}"), layer.estimated_boards(units), "boards");
    let judged = units.par_iter().with_max_len(64).map_init(
        || tables.scanner(),
        |scanner, &unit| {
            unless_stopped()?;
            let checksum = scanner.records(layer, unit)?.map(|records| xxh3_64(&encode_unit(layer, &records)));
            progress.advance(unit.estimated_boards(layer.rules));
            Ok(checksum.is_none_or(|checksum| differs(layer, unit, checksum)).then_some(unit))
        },
    );
    judged.filter_map(Result::transpose).collect()
}

/// The units held of a layer that differ from the published solution. They must be real.
pub(crate) fn units_unlike_published(tables: &Tables, layer: Layer) -> Result<Vec<Unit>, JobError> {
    wrong_units(tables, layer, tables.units(layer))
}

/// Checks every byte of a table, and compares it with the published solution.
pub(super) fn check_table(path: &Path) -> Result<(), JobError> {
    let (file, mut tables) = (Container::open(Kind::Table, path, Access::Whole)?, Tables::default());
    let layer = file.layer;
    file.check_sections().and_then(|()| file.check_units())?;
    tables.add(file);
    units_unlike_published(&tables, layer)?.first().map_or(Ok(()), |&unit| Err(wrong_file(path, layer, unit).into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_end_with_the_last_unit_of_the_deepest_depth() {
        let files = [
            include_bytes!("../../data/classic.checksums").len(),
            include_bytes!("../../data/squares.checksums").len(),
        ];
        for (rules, length) in Rules::ALL.into_iter().zip(files) {
            assert_eq!(
                (0..=Layer::MAX_DEPTH).map(|depth| checksums(Layer { rules, depth }).len()).sum::<usize>(),
                length
            );
        }
    }
}
