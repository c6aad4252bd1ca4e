//! A unit's section in a shard: its records in key order.

use binout::{Serializer, VByte};

use crate::{
    symmetry::Layer,
    table::{Record, Row},
};

/// The bytes that a layer's rows take, at two entries a byte.
pub(super) fn row_bytes(layer: Layer) -> usize {
    layer.row_length().div_ceil(2)
}

/// Each record is the step from the arrangement before, as a varint, and then the row.
pub(super) fn encode_unit(layer: Layer, records: &[Record]) -> Vec<u8> {
    let (mut bytes, mut previous, spare) =
        (Vec::with_capacity(records.len() * (row_bytes(layer) + 2) + 8), 0, 8 - row_bytes(layer));
    for record in records {
        VByte::write(&mut bytes, record.arrangement.wrapping_sub(previous)).expect("a Vec takes every write");
        // Copying a fixed length and taking some back is far quicker than copying a varying one.
        bytes.extend(record.row.0.to_le_bytes());
        bytes.truncate(bytes.len() - spare);
        previous = record.arrangement;
    }
    bytes
}

/// `None` unless there are that many records, in ascending order. Their arrangements may be anything.
pub(crate) fn decode_records(layer: Layer, boards: u32, mut bytes: &[u8]) -> Option<Vec<Record>> {
    let (mut records, mut arrangement) = (Vec::with_capacity(bytes.len().min(boards as usize)), 0u64);
    let row_mask = u64::MAX >> (64 - 8 * row_bytes(layer));
    while !bytes.is_empty() {
        // Nearly every step is short, and the general reader is slow.
        let step;
        (step, bytes) = match *bytes {
            [low, ref rest @ ..] if low < 128 => (u64::from(low), rest),
            [low, high, ref rest @ ..] if high < 128 => (u64::from(low % 128) | u64::from(high) << 7, rest),
            _ => (VByte::read(&mut bytes).ok()?, bytes),
        };
        arrangement = arrangement.checked_add(step).filter(|_| step > 0 || records.is_empty())?;
        let row = match bytes.first_chunk() {
            Some(&eight) => u64::from_le_bytes(eight),
            None => bytes.iter().rev().fold(0, |row, &byte| row << 8 | u64::from(byte)),
        };
        bytes = bytes.get(row_bytes(layer)..)?;
        records.push(Record { arrangement, row: Row(row & row_mask) });
    }
    (records.len() == boards as usize).then_some(records)
}
