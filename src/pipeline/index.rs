//! Shards to tables.

use std::path::Path;

use super::{Coverage, JobError, Part, Shards, publish::Publisher};
use crate::{
    storage::{At, FileError, Kind},
    symmetry::Unit,
    table::encode_block,
};

/// Builds tables for a part of every depth of the shards, or of one.
pub(crate) fn index(folder: &Path, out: &Path, depth: Option<u8>, part: Part) -> Result<Vec<Coverage>, JobError> {
    let shards = Shards::open(folder)?;
    let publisher = Publisher::open(Kind::Table, out)?;
    let layers = shards.layers().filter(|layer| depth.is_none_or(|depth| depth == layer.depth));
    layers
        .map(|layer| {
            let mut units = shards.units(layer);
            units.retain(|&(unit, _)| part.holds(unit));
            publisher.publish(layer, &units, |units: &[Unit]| {
                let records = units.iter().map(|&unit| Ok((unit, shards.whole_unit(layer, unit)?)));
                encode_block(layer, &records.collect::<Result<Vec<_>, FileError>>()?).at(folder)
            })
        })
        .collect()
}
