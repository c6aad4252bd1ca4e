//! From nothing to tables: solve into RocksDB, export sorted shards, index them, and verify the result.

#[cfg(feature = "pipeline")]
mod build;
#[cfg(feature = "pipeline")]
mod database;
#[cfg(feature = "pipeline")]
mod disk;
#[cfg(feature = "pipeline")]
mod export;
mod index;
#[cfg(feature = "pipeline")]
mod memory;
mod ordered;
mod part;
mod publish;
mod published;
mod referee;
mod runs;
mod shard;
mod shard_format;
#[cfg(feature = "pipeline")]
mod solve;
mod source;
#[cfg(feature = "pipeline")]
mod stage;
mod stop;
mod summary;
mod verify;

pub(crate) use index::{index, rewrite, write_tables};
pub(crate) use part::Part;
pub(crate) use publish::Coverage;
pub(crate) use published::{SHORT_BYTES, differs, units_unlike_published, wrong_file};
pub(crate) use shard::Shards;
#[cfg(any(fuzzing, test))]
pub(crate) use shard_format::decode_records;
pub(crate) use source::Source;
pub(crate) use stop::{JobError, stop_on_signals};
pub(crate) use summary::{Figures, published_figures, summarise};
pub(crate) use verify::{check_bytes, check_logic};
#[cfg(feature = "pipeline")]
pub(crate) use {
    build::Build,
    database::Ledger,
    export::Export,
    memory::{LEAST_MEMORY, default_memory, threads_within},
    solve::Solve,
};

#[cfg(test)]
mod tests;
