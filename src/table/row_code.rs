//! A block's rows, each a Huffman code for its shape and then its rank, with an offset to every 32nd.

use std::{collections::BTreeMap, ops::Range};

use binout::{Serializer, VByte};

use super::{
    Row,
    bits::{BitWriter, peek, top},
    huffman::{Code, code_lengths},
    shape::Shape,
};
use crate::storage::prefetch;

const ROWS_PER_GROUP: usize = 32;
/// A span starts with a 32-bit offset, and each of its groups has 16 bits from there: a row takes at most 77 bits.
const GROUPS_PER_SPAN: usize = 16;
const SPAN_BYTES: usize = 4 + 2 * GROUPS_PER_SPAN;
/// Rows whose code is no longer than this are skipped with one look-up.
const QUICK_BITS: u32 = 11;
const NOT_QUICK: u8 = u8::MAX;
/// Slots are in random order, so a row lies within about this many bytes of where the mean length puts it.
const DRIFT: usize = 128;
/// How many to prefetch: the commonest come first.
const COMMON_SYMBOLS: usize = 16;

fn rank_bits(orders: u64) -> u32 {
    orders.next_power_of_two().ilog2()
}

/// Codes the shape and rank of each row, in the order of their slots.
pub(super) fn encode_rows(rows: &[(Shape, u64)], out: &mut Vec<u8>) -> std::io::Result<()> {
    let mut weights = BTreeMap::new();
    for (shape, _) in rows {
        *weights.entry(*shape).or_insert(0) += 1;
    }
    let lengths = code_lengths(&weights.values().copied().collect::<Vec<_>>());
    let mut symbols: Vec<(u8, Shape)> = lengths.into_iter().zip(weights.into_keys()).collect();
    symbols.sort();
    VByte::write(out, symbols.len())?;
    for &(length, shape) in &symbols {
        out.push(length);
        VByte::write(out, shape.0)?;
    }

    let code =
        Code::new(&symbols.iter().map(|&(length, _)| length).collect::<Vec<_>>()).expect("the lengths are optimal");
    let with_rank_bits = |(&(_, shape), word): (&(u8, Shape), _)| (shape, (word, shape.orders().map_or(0, rank_bits)));
    let words: BTreeMap<Shape, ((u64, u32), u32)> = symbols.iter().zip(code.words()).map(with_rank_bits).collect();
    let mut stream = BitWriter::default();
    for span in rows.chunks(ROWS_PER_GROUP * GROUPS_PER_SPAN) {
        let start = stream.position();
        let mut offsets = [0; GROUPS_PER_SPAN];
        for (offset, group) in offsets.iter_mut().zip(span.chunks(ROWS_PER_GROUP)) {
            *offset = (stream.position() - start) as u16;
            for (shape, rank) in group {
                let ((word, length), rank_bits) = words[shape];
                stream.push(word, length);
                stream.push(*rank, rank_bits);
            }
        }
        out.extend((start as u32).to_le_bytes());
        out.extend(offsets.into_iter().flat_map(u16::to_le_bytes));
    }
    out.extend(stream.finish());
    Ok(())
}

struct Symbol {
    shape: Shape,
    orders: u64,
    rank_bits: u32,
}

/// The dictionary of a block's rows. The rows themselves stay in the mapped file.
pub(super) struct RowDecoder {
    code: Code,
    symbols: Vec<Symbol>,
    /// By the first bits of a row: all its bits.
    row_bits: Box<[u8; 1 << QUICK_BITS]>,
    /// Where the spans and the bit stream start in the block.
    spans: usize,
    stream: usize,
    /// The mean, times 2^16.
    bytes_per_row: usize,
}

impl RowDecoder {
    /// Reads the dictionary that starts at `start` in the block. `None` if it is malformed.
    pub fn new(block: &[u8], start: usize, rows: usize) -> Option<RowDecoder> {
        let mut input = block.get(start..)?;
        let count: usize = VByte::read(&mut input).ok()?;
        let (mut lengths, mut symbols) = (Vec::new(), Vec::new());
        for _ in 0..count {
            lengths.push(*input.split_off_first()?);
            let shape = Shape(VByte::read(&mut input).ok()?);
            let orders = shape.orders()?;
            symbols.push(Symbol { shape, orders, rank_bits: rank_bits(orders) });
        }
        let code = Code::new(&lengths)?;
        let mut row_bits = Box::new([NOT_QUICK; 1 << QUICK_BITS]);
        for ((word, length), symbol) in code.words().zip(&symbols).take_while(|((_, length), _)| *length <= QUICK_BITS)
        {
            let spare = QUICK_BITS - length;
            row_bits[(word << spare) as usize..][..1 << spare].fill((length + symbol.rank_bits) as u8);
        }
        let spans = block.len() - input.len();
        let stream = spans + rows.div_ceil(ROWS_PER_GROUP * GROUPS_PER_SPAN) * SPAN_BYTES;
        let bytes_per_row = (block.len().checked_sub(stream)? << 16).checked_div(rows)?;
        Some(RowDecoder { code, symbols, row_bits, spans, stream, bytes_per_row })
    }

    /// Asks at once for all that the row in one of these slots needs, which would otherwise miss the cache in turn.
    #[inline]
    pub fn prefetch(&self, block: &[u8], slots: Range<usize>) {
        let span = |slot: usize| self.spans + slot / (ROWS_PER_GROUP * GROUPS_PER_SPAN) * SPAN_BYTES;
        let row = |slot: usize| self.stream + ((slot * self.bytes_per_row) >> 16);
        for bytes in [
            span(slots.start)..span(slots.end) + SPAN_BYTES,
            row(slots.start).saturating_sub(DRIFT)..row(slots.end) + DRIFT,
        ] {
            prefetch(block.get(bytes.start..bytes.end.min(block.len())).unwrap_or_default());
        }
        prefetch(&self.row_bits[..]);
        self.code.prefetch();
        prefetch(&self.symbols[..self.symbols.len().min(COMMON_SYMBOLS)]);
    }

    /// The row in a slot, which has `length` entries. `None` if the bits make no sense.
    #[inline]
    pub fn row(&self, block: &[u8], slot: usize, length: usize) -> Option<Row> {
        let (group, stream) = (slot / ROWS_PER_GROUP, block.get(self.stream..)?);
        let span = block.get(self.spans + group / GROUPS_PER_SPAN * SPAN_BYTES..)?;
        let offset = u16::from_le_bytes(*span.get(4 + 2 * (group % GROUPS_PER_SPAN)..)?.first_chunk()?);
        let mut position = u32::from_le_bytes(*span.first_chunk()?) as usize + usize::from(offset);
        for _ in 0..slot % ROWS_PER_GROUP {
            let bits = peek(stream, position)?;
            position += match self.row_bits[top(bits, QUICK_BITS) as usize] {
                NOT_QUICK => self.code.decode(bits).map(|(symbol, length)| length + self.symbols[symbol].rank_bits)?,
                row_bits => row_bits.into(),
            } as usize;
        }
        let (symbol, code_length) = self.code.decode(peek(stream, position)?)?;
        let Symbol { shape, orders, rank_bits } = self.symbols[symbol];
        shape.row(orders, top(peek(stream, position + code_length as usize)?, rank_bits), length)
    }
}
