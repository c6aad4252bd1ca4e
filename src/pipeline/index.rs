//! Shards to tables.

use std::path::Path;

use super::{Coverage, JobError, Shards, publish::Publisher};
use crate::{
    storage::{At, FileError, Kind},
    symmetry::Unit,
    table::encode_block,
};

/// Builds tables for every layer of the shards, or for one depth.
pub(crate) fn index(folder: &Path, out: &Path, depth: Option<u8>) -> Result<Vec<Coverage>, JobError> {
    let shards = Shards::open(folder)?;
    let publisher = Publisher::open(Kind::Table, out)?;
    let layers = shards.layers().filter(|layer| depth.is_none_or(|depth| depth == layer.depth));
    layers
        .map(|layer| {
            publisher.publish(layer, &shards.units(layer), |units: &[Unit]| {
                let records = units.iter().map(|&unit| Ok((unit, shards.whole_unit(layer, unit)?)));
                encode_block(layer, &records.collect::<Result<Vec<_>, FileError>>()?).at(folder)
            })
        })
        .collect()
}
