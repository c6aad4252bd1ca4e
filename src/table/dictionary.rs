//! The code for rows: a short Huffman code for a *class* of shapes, the shape's place in its class, and then its rank.
//!
//! The shapes of a class are about equally common, and their ranks take equally many bits. So the class alone says how
//! long a row is, and skipping one is a look-up in a small table, with no branch.

use std::cmp::Reverse;

use binout::{Serializer, VByte};
use rustc_hash::FxHashMap;

use super::{
    bits::{BitWriter, peek, top},
    huffman::{Code, code_lengths},
    perfect_hash::{number, put_number},
    shape::{Shape, Symbol},
    stored_row::StoredRow,
};
use crate::storage::prefetch;

/// The longest code of a class.
const CLASS_BITS: u32 = 9;
const MOST_CLASSES: usize = 256;
/// What one read of the stream gives. No row of a real game is as long.
const ROW_BITS: u32 = 57;
/// How many classes and symbols to prefetch: the commonest come first.
const COMMON: usize = 24;

/// How often each shape occurs.
pub(crate) type Census = FxHashMap<Shape, u64>;

/// Writes the rows of one file.
pub(crate) struct Encoder {
    /// In the order of the code, each with the code's length.
    classes: Vec<(u8, Vec<Shape>)>,
    /// By shape: its row of rank zero.
    words: FxHashMap<Shape, Word>,
}

fn place_bits(shapes: usize) -> u32 {
    shapes.next_power_of_two().ilog2()
}

fn rank_bits(shape: Shape) -> u32 {
    Symbol::new(shape).map_or(0, |symbol| symbol.rank_bits())
}

/// Cuts shapes whose ranks are equally long, the commonest first, into classes, each with its weight.
fn cut_into_classes(mut shapes: &[(u32, Reverse<u64>, Shape)], total: u64, classes: &mut Vec<(u64, Vec<Shape>)>) {
    let weight = |shapes: &[(u32, Reverse<u64>, Shape)]| shapes.iter().map(|(_, weight, _)| weight.0).sum::<u64>();
    while !shapes.is_empty() {
        // A class doubles while its halves are of like weight, or while it is too rare for even the longest code.
        let mut size = 1;
        while let Some(more) = shapes.get(size..shapes.len().min(2 * size)).filter(|more| !more.is_empty())
            && (4 * weight(more) >= 3 * weight(&shapes[..size])
                || weight(shapes) << (CLASS_BITS + 1) <= total
                || weight(&shapes[..size]) << CLASS_BITS < total)
        {
            size += more.len();
        }
        let (class, rest) = shapes.split_at(size);
        classes.push((weight(class), class.iter().map(|&(.., shape)| shape).collect()));
        shapes = rest;
    }
}

impl Encoder {
    pub fn new(mut census: Census) -> Encoder {
        census.entry(Shape::NO_BOARD).or_default();
        let total: u64 = census.values().sum();
        let mut shapes: Vec<_> =
            census.into_iter().map(|(shape, weight)| (rank_bits(shape), Reverse(weight), shape)).collect();
        shapes.sort_unstable();
        // Against a larger total more shapes are rare, and so there are fewer classes. Real tables need no second try.
        let cut = |total: u64| {
            let mut classes = Vec::new();
            shapes.chunk_by(|a, b| a.0 == b.0).for_each(|alike| cut_into_classes(alike, total, &mut classes));
            classes
        };
        let mut cuts = (0..=CLASS_BITS + 1).map(|doublings| cut(total << doublings));
        let mut classes =
            cuts.find(|classes| classes.len() <= MOST_CLASSES).expect("the last has one for each length of rank");
        // A class that is never used makes two or more, so that every row takes a bit or more.
        classes.extend((classes.len() == 1).then(|| (0, vec![Shape::ALL_IMMEDIATE])));
        // Counting the rarest as commoner shortens the longest code.
        let with_floor =
            |floor: u64| code_lengths(&classes.iter().map(|(weight, _)| floor.max(*weight)).collect::<Vec<_>>());
        let floors =
            std::iter::successors(Some((total >> (CLASS_BITS + 2)) + 1), |floor| Some(floor + floor.div_ceil(4)));
        let lengths =
            floors.map(with_floor).find(|lengths| lengths.iter().all(|&length| u32::from(length) <= CLASS_BITS));
        let mut classes: Vec<(u8, Vec<Shape>)> =
            lengths.into_iter().flatten().zip(classes.into_iter().map(|(_, shapes)| shapes)).collect();
        classes.sort_unstable();

        let code = Code::new(&classes.iter().map(|&(length, _)| length).collect::<Vec<_>>()).expect("it is optimal");
        let mut words = FxHashMap::default();
        for ((_, shapes), (word, length)) in classes.iter().zip(code.words()) {
            let (place_bits, rank_bits) = (place_bits(shapes.len()), rank_bits(shapes[0]));
            for (&shape, place) in shapes.iter().zip(0..) {
                let word =
                    Word { value: (word << place_bits | place) << rank_bits, bits: length + place_bits + rank_bits };
                words.entry(shape).or_insert(word);
            }
        }
        Encoder { classes, words }
    }

    /// What [`Dictionary::read`] reads.
    pub fn dictionary(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_number(&mut bytes, self.classes.len() as u64);
        for (length, shapes) in &self.classes {
            bytes.push(*length);
            put_number(&mut bytes, shapes.len() as u64);
            shapes.iter().for_each(|shape| put_number(&mut bytes, shape.0));
        }
        bytes
    }

    /// `None` if the census did not have the shape, or no game has such a row.
    pub(super) fn word(&self, (shape, rank): (Shape, u64)) -> Option<Word> {
        self.words
            .get(&shape)
            .filter(|word| word.bits <= ROW_BITS)
            .map(|word| Word { value: word.value | rank, ..*word })
    }
}

/// A row's bits.
#[derive(Clone, Copy)]
pub(super) struct Word {
    value: u64,
    bits: u32,
}

impl Word {
    #[inline]
    pub fn write(self, stream: &mut BitWriter) {
        stream.push(self.value, self.bits);
    }
}

/// What takes a row's bits to its symbol.
#[derive(Clone, Copy, Default)]
struct Class {
    /// Added, wrapping, to the code and the place.
    offset: u32,
    /// Of the code and the place together, and of the rank.
    symbol_bits: u8,
    rank_bits: u8,
}

/// Reads the rows of one file.
#[repr(align(64))]
pub(super) struct Dictionary {
    /// By the first bits of a row: all its bits, and its class.
    row_bits: [u8; 1 << CLASS_BITS],
    class_numbers: [u8; 1 << CLASS_BITS],
    classes: [Class; MOST_CLASSES],
    symbols: Vec<Symbol>,
}

impl Dictionary {
    /// `None` if it is malformed.
    pub fn read(mut input: &[u8]) -> Option<Box<Dictionary>> {
        let (mut lengths, mut places, mut symbols) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..number(&mut input)? {
            lengths.push(input.split_off_first().copied().filter(|&length| (1..=CLASS_BITS).contains(&length.into()))?);
            let first = symbols.len();
            for _ in 0..number(&mut input)? {
                symbols.push(Symbol::new(Shape(VByte::read(&mut input).ok()?))?);
            }
            places.push(first..symbols.len());
        }
        symbols.shrink_to_fit();
        let (mut row_bits, mut class_numbers, mut classes) =
            ([0; 1 << CLASS_BITS], [0; 1 << CLASS_BITS], [Class::default(); MOST_CLASSES]);
        for (number, ((word, length), places)) in Code::new(&lengths)?.words().zip(places).enumerate() {
            let (place_bits, rank_bits) = (place_bits(places.len()), symbols[places.clone()].first()?.rank_bits());
            let bits = Some(length + place_bits + rank_bits).filter(|&bits| bits <= ROW_BITS)?;
            let first = (word << (CLASS_BITS - length)) as usize;
            let entries = first..first + (1 << (CLASS_BITS - length));
            row_bits[entries.clone()].fill(bits as u8);
            class_numbers[entries].fill(number.try_into().ok()?);
            classes[number] = Class {
                offset: (places.start as u32).wrapping_sub((word << place_bits) as u32),
                symbol_bits: (length + place_bits) as u8,
                rank_bits: rank_bits as u8,
            };
        }
        Some(Box::new(Dictionary { row_bits, class_numbers, classes, symbols }))
    }

    /// Asks at once for what most rows need, which would otherwise miss the cache in turn.
    #[inline]
    pub fn prefetch(&self) {
        prefetch(&self.row_bits);
        prefetch(&self.class_numbers);
        prefetch(&self.classes[..COMMON]);
        prefetch(&self.symbols[..self.symbols.len().min(COMMON)]);
    }

    #[inline(always)]
    fn bits_of(&self, bits: u64) -> usize {
        self.row_bits[top(bits, CLASS_BITS) as usize].into()
    }

    /// The symbol and rank of the row at a bit position of `stream`, which it moves past the row. `None` if the bits make no sense.
    #[inline(always)]
    pub fn next(&self, stream: &[u8], position: &mut usize) -> Option<(&Symbol, u64)> {
        let bits = peek(stream, *position)?;
        let class = self.classes[usize::from(self.class_numbers[top(bits, CLASS_BITS) as usize])];
        let symbol = self.symbols.get(class.offset.wrapping_add(top(bits, class.symbol_bits.into()) as u32) as usize)?;
        *position += self.bits_of(bits);
        Some((symbol, top(bits << (class.symbol_bits % 64), class.rank_bits.into())))
    }

    /// The row that follows `skipped` others. It moves the position past that row.
    #[inline(always)]
    pub fn row_after(&self, stream: &[u8], position: &mut usize, skipped: usize) -> Option<StoredRow<'_>> {
        // Two rows for each read, unless the first is so long that the second's class is not in it.
        for _ in 0..skipped / 2 {
            let bits = peek(stream, *position)?;
            let first = self.bits_of(bits);
            let rest =
                if first as u32 <= ROW_BITS - CLASS_BITS { bits << first } else { peek(stream, *position + first)? };
            *position += first + self.bits_of(rest);
        }
        *position += self.bits_of(peek(stream, *position)?) * (skipped % 2);
        self.next(stream, position).map(|(symbol, rank)| StoredRow { symbol, rank })
    }
}
