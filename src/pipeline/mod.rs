//! From nothing to tables: solve into RocksDB, export sorted shards, index them, and verify the result.

#[cfg(feature = "pipeline")]
mod build;
mod cut_off;
#[cfg(feature = "pipeline")]
mod export;
mod index;
#[cfg(feature = "pipeline")]
mod ledger;
mod part;
mod publish;
mod referee;
mod runs;
mod shard;
#[cfg(feature = "pipeline")]
mod solve;
mod stop;
#[cfg(feature = "pipeline")]
mod store;
mod verify;

pub(crate) use cut_off::CutOffTrial;
pub(crate) use index::index;
pub(crate) use part::Part;
pub(crate) use publish::Coverage;
pub(crate) use shard::Shards;
pub(crate) use stop::{JobError, stop_on_signals};
pub(crate) use verify::{check_bytes, check_logic};
#[cfg(feature = "pipeline")]
pub(crate) use {
    build::Build,
    export::export,
    ledger::Ledger,
    solve::{LEAST_MEMORY, Solve},
};

#[cfg(test)]
mod tests;
