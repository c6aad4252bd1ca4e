//! Files on disk: the checksummed container that shards and tables share, atomic writes, and memory maps.

mod atomic;
mod container;
mod error;
mod folder;
mod mapping;

pub(crate) use atomic::{AtomicFile, is_temporary};
#[cfg(test)]
pub(crate) use container::reseal;
pub(crate) use container::{Container, ContainerWriter, Kind, Section};
pub use error::FileError;
pub(crate) use error::{At, Cause};
pub(crate) use folder::{Lock, entries, files_of};
pub(crate) use mapping::{AtomicWords, Contents};
