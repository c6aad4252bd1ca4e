//! Tablebases: rows of outcomes, the blocks that hold them behind a perfect hash, and sets of table files.

mod bits;
mod block;
mod built_in;
mod huffman;
mod perfect_hash;
mod row;
mod row_code;
mod set;
mod shape;

#[cfg(feature = "pipeline")]
pub(crate) use block::BOARDS_PER_BYTE;
pub(crate) use block::encode_block;
pub(crate) use row::{Record, Row};
pub(crate) use set::Tables;
