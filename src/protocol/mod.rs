//! Messages, without I/O.

pub(crate) mod ecam;
pub(crate) mod json;
pub(crate) mod served;
pub(crate) mod twente;

#[cfg(test)]
mod tests;
