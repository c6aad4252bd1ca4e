//! Files on disk: the checksummed container that shards and tables share, atomic writes, and memory maps.

mod atomic;
mod container;
mod error;
mod folder;
mod mapping;

#[cfg(test)]
pub(crate) use container::reseal;
pub(crate) use container::{Container, ContainerWriter, Kind, Section};
pub(crate) use error::{At, Cause};
pub use error::{FileError, FileErrorKind};
pub(crate) use folder::{Lock, files_of, remove_temporaries};
pub(crate) use mapping::{Contents, prefetch};
#[cfg(feature = "pipeline")]
pub(crate) use {
    atomic::{AtomicFile, temporary},
    folder::{create_folder, is_vacant},
};
