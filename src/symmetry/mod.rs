//! Symmetry: the maps that leave the game unchanged, canonical boards, and the work units that they fall into.

mod canonical;
mod copies;
mod layer;
mod maps;
mod orbits;
mod unit;

pub(crate) use canonical::{Canonical, Key};
pub(crate) use layer::Layer;
pub(crate) use maps::{Map, square_maps};
pub(crate) use unit::Unit;

#[cfg(test)]
mod tests;
