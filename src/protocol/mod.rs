//! Messages, without I/O.

pub(crate) mod json;
