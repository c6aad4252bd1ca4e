//! Symmetry: the maps that leave the game unchanged, canonical boards, and the work units that they fall into.

mod canonical;
mod copies;
mod layer;
mod listing;
mod maps;
mod orbits;
mod stabiliser;
mod transform;
mod unit;

pub(crate) use canonical::{Canonical, Classified, Key};
pub(crate) use layer::Layer;
pub(crate) use listing::{GROUP, Group, ORDERS, TAIL};
pub(crate) use maps::{Map, square_maps};
pub(crate) use stabiliser::Stabiliser;
pub use transform::Symmetry;
pub(crate) use unit::Unit;

#[cfg(test)]
mod tests;
