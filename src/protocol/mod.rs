//! Messages, without I/O.

pub(crate) mod ecam;
pub(crate) mod json;
#[cfg(test)]
mod mutation;
pub(crate) mod twente;
