//! PHast+, a perfect hash of the CHD family. `ph` builds it, and this is its only user; the reader is our own.
//!
//! A key's hash picks a *bucket* and a *slice* of slots, and the bucket's *seed* picks a slot in that slice. A seed of
//! zero *bumps* the bucket's keys to the next level. The last level bumps none.

use std::{hash::Hasher, io, ops::Range};

use binout::{Serializer, VByte};
use ph::{
    BuildSeededHasher,
    phast::{CompressedArray, Function2, Params, ShiftOnlyWrapped},
    seeds::Bits8,
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Keys a bucket, in hundredths. There are few keys for a table's size, so it pays more to bump few than to save seeds.
const BUCKET_SIZE: u16 = 350;
/// Short, so that a probe knows within a page or two where its slot is before it has read the seed.
const SLICE: u16 = 128;
/// `ph` overflows on fewer keys than about four, and hangs on none, so a smaller set is padded.
pub(super) const LEAST_KEYS: usize = 8;
/// A real function has two or three.
const MOST_LEVELS: usize = 16;

/// A varint of at most 32 bits.
pub(super) fn number(input: &mut &[u8]) -> Option<u32> {
    VByte::read(input).ok()
}

pub(super) fn put_number(out: &mut Vec<u8>, number: u64) {
    VByte::write(out, number).expect("a Vec takes every write");
}

#[derive(Clone, Copy)]
pub(super) struct Level {
    hash_seed: u32,
    pub buckets: u32,
    /// A slice's length, less one.
    slice_mask: u32,
    pub slices: u32,
    pub first_slot: u32,
    /// Where its seeds start.
    pub first_seed: u32,
}

#[inline]
pub(super) fn scaled(hash: u64, range: u32) -> usize {
    ((u128::from(hash) * u128::from(range)) >> 64) as usize
}

#[inline]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    (product >> 64) as u64 ^ product as u64
}

/// A key's hash on the first level of any function that `ph` builds, and so known before the function is read.
#[inline(always)]
pub(super) fn first_hash(key: u64) -> u64 {
    xxh3_64_with_seed(&key.to_le_bytes(), 0)
}

impl Level {
    #[inline(always)]
    fn hash(&self, key: u64) -> u64 {
        xxh3_64_with_seed(&key.to_le_bytes(), self.hash_seed.into())
    }

    #[inline]
    fn seed_place(&self, hash: u64) -> usize {
        (self.first_seed as usize).wrapping_add(scaled(hash, self.buckets))
    }

    #[inline]
    fn slot(&self, hash: u64, place: u64) -> usize {
        let in_slice = (place & u64::from(self.slice_mask)) as usize;
        (self.first_slot as usize).wrapping_add(scaled(hash, self.slices)).wrapping_add(in_slice)
    }

    /// As `ph` writes one: the buckets, the slice's mask, the slices, the bits of a seed, and then the seeds.
    fn read_built(input: &mut &[u8], whole: usize, hash_seed: u32, first_slot: u32) -> Option<Level> {
        let (buckets, slice_mask, slices) = (number(input)?, number(input)?, number(input)?);
        let first_seed = (*input.split_off_first()? == 8).then_some((whole - input.len()) as u32)?;
        input.split_off(..buckets as usize)?;
        Some(Level { hash_seed, buckets, slice_mask, slices, first_slot, first_seed })
    }
}

/// Sends each of its keys to a slot of its own, and any other key anywhere. The seeds stay where they are stored.
pub(super) struct PerfectHash {
    /// Apart from the rest, because nearly every key ends on one of these.
    pub first: Level,
    second: Level,
    later: Box<[Level]>,
}

impl PerfectHash {
    /// The function and its seeds. The keys must be distinct, or `ph` hangs, and below 2^63.
    pub fn build(mut keys: Vec<u64>) -> (PerfectHash, Vec<u8>) {
        keys.extend((keys.len()..LEAST_KEYS).map(|filler| u64::MAX - filler as u64));
        let (count, params, mut built) = (keys.len(), Params::new_psl(Bits8, BUCKET_SIZE, SLICE), Vec::new());
        // The threaded constructors give bytes that depend on the number of threads.
        Function2::<_, ShiftOnlyWrapped<3>, NoFreeSlots, _>::with_vec_p_hash_sc(
            keys,
            &params,
            Xxh3Keys,
            ShiftOnlyWrapped,
        )
        .write(&mut built)
        .expect("a Vec takes every write");
        let (mut hash, _) = PerfectHash::read_built(&mut &built[..], count as u32).expect("ph has just written it");
        let mut seeds = Vec::new();
        for level in [&mut hash.first, &mut hash.second].into_iter().chain(&mut hash.later) {
            let first = std::mem::replace(&mut level.first_seed, seeds.len() as u32);
            seeds.extend(&built[first as usize..][..level.buckets as usize]);
        }
        (hash, seeds)
    }

    /// Reads a function of some keys as `ph` writes it, from the front of `input`, which is where its seeds stay. Also
    /// returns the free slots: for each slot past the number of keys, an unused one before that number.
    pub fn read_built(input: &mut &[u8], keys: u32) -> Option<(PerfectHash, Vec<u32>)> {
        let whole = input.len();
        let (first, mut slot) = (Level::read_built(input, whole, 0, 0)?, 0u32);
        let mut next_free_slot = |input: &mut &[u8]| {
            slot = slot.checked_add(number(input)?)?;
            Some(slot)
        };
        let free_slots = (0..number(input)?).map(|_| next_free_slot(input)).collect::<Option<_>>()?;
        let (bumping, mut later) = (number(input).filter(|&count| (count as usize) < MOST_LEVELS)?, Vec::new());
        for index in 0..=bumping {
            let hash_seed = if index < bumping { index + 1 } else { number(input)? };
            let first_slot = keys.checked_add(number(input)?)?;
            later.push(Level::read_built(input, whole, hash_seed, first_slot)?);
        }
        Some((PerfectHash { first, second: later[0], later: later[1..].into() }, free_slots))
    }

    fn levels(&self) -> impl Iterator<Item = &Level> {
        [&self.first, &self.second].into_iter().chain(&self.later)
    }

    /// All but the seeds.
    pub fn write(&self, out: &mut Vec<u8>) {
        put_number(out, self.levels().count() as u64);
        for level in self.levels() {
            for number in [level.hash_seed, level.buckets, level.slice_mask, level.slices, level.first_slot] {
                put_number(out, number.into());
            }
        }
    }

    /// The inverse of [`PerfectHash::write`]. Also returns the number of seeds.
    pub fn read(input: &mut &[u8]) -> Option<(PerfectHash, u32)> {
        let (count, mut seeds) = (number(input).filter(|&count| (2..=MOST_LEVELS).contains(&(count as usize)))?, 0u32);
        let mut level = || {
            let [hash_seed, buckets, slice_mask, slices, first_slot] = [(); 5].map(|()| number(input));
            let first_seed = seeds;
            seeds = seeds.checked_add(buckets?)?;
            let (hash_seed, slice_mask, first_slot) = (hash_seed?, slice_mask?, first_slot?);
            Some(Level { hash_seed, buckets: buckets?, slice_mask, slices: slices?, first_slot, first_seed })
        };
        let hash = PerfectHash {
            first: level()?,
            second: level()?,
            later: (2..count).map(|_| level()).collect::<Option<_>>()?,
        };
        Some((hash, seeds))
    }

    /// Where the key's seed is, and its slot unless it was bumped. That is known without a read from memory.
    #[inline(always)]
    pub fn likely_places(&self, key: u64) -> (usize, Range<usize>) {
        let hash = self.first.hash(key);
        let first = scaled(hash, self.first.slices);
        (self.first.seed_place(hash), first..first.saturating_add(self.first.slice_mask as usize).saturating_add(1))
    }

    /// `seed_at` reads a seed. Stray keys and malformed functions give any number, so the caller checks its bounds.
    #[inline(always)]
    pub fn slot<E>(&self, key: u64, seed_at: impl FnMut(usize) -> Result<u8, E>) -> Result<usize, E> {
        self.slot_foreseen(key, seed_at, |_, _| ())
    }

    /// [`PerfectHash::slot`], which tells `on_bump` of each later level and its hash before reading its seed.
    #[inline(always)]
    pub fn slot_foreseen<E>(
        &self,
        key: u64,
        mut seed_at: impl FnMut(usize) -> Result<u8, E>,
        on_bump: impl Fn(&Level, u64),
    ) -> Result<usize, E> {
        let (mut level, mut next, mut later) = (&self.first, Some(&self.second), self.later.iter());
        let mut hash = level.hash(key);
        loop {
            let seed = u64::from(seed_at(level.seed_place(hash))?);
            match next {
                Some(bumped_to) if seed == 0 => {
                    (level, hash, next) = (bumped_to, bumped_to.hash(key), later.next());
                    on_bump(level, hash);
                }
                Some(_) => return Ok(level.slot(hash, hash.wrapping_add(3 * seed))),
                None => {
                    let mixed = folded_product(seed ^ 0xa076_1d64_78bd_642f, 0x1d8e_4e27_c47d_124f);
                    return Ok(level.slot(hash, folded_product(mixed, hash)));
                }
            }
        }
    }
}

/// `ph` would map the later levels' slots into the gaps of the first. An unused slot costs us a byte, and that array more.
struct NoFreeSlots;

impl CompressedArray for NoFreeSlots {
    fn new(_slots: Vec<usize>, _last: usize, _keys: usize) -> NoFreeSlots {
        NoFreeSlots
    }

    fn get(&self, index: usize) -> usize {
        index
    }

    fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        out.write_all(&[0])
    }

    fn write_bytes(&self) -> usize {
        1
    }

    fn read(input: &mut dyn io::Read) -> io::Result<NoFreeSlots> {
        input.read_exact(&mut [0]).map(|()| NoFreeSlots)
    }
}

/// xxh3 of a key's little-endian bytes. The default hasher of `ph` changes with Cargo features and Rust versions.
struct Xxh3Keys;

/// Holds the seed until a key is written, and then the hash.
struct KeyHasher(u64);

impl BuildSeededHasher for Xxh3Keys {
    type Hasher = KeyHasher;

    #[inline]
    fn build_hasher(&self, seed: u64) -> KeyHasher {
        KeyHasher(seed)
    }
}

impl Hasher for KeyHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.write(&key.to_le_bytes());
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_reader_gives_every_key_a_slot_of_its_own_and_most_a_likely_one() {
        for count in (0..300).chain([4_000, 5_000, 9_000, 300_000]) {
            let keys: Vec<u64> = (0..count).map(|key| key * 7919).collect();
            let ((built, seeds), mut bytes) = (PerfectHash::build(keys.clone()), Vec::new());
            built.write(&mut bytes);
            let (hash, seed_count) = PerfectHash::read(&mut &bytes[..]).unwrap();
            assert_eq!(seed_count as usize, seeds.len());
            let slot = |&key: &u64| hash.slot(key, |place| seeds.get(place).copied().ok_or(place)).unwrap();
            let mut slots: Vec<usize> = keys.iter().map(slot).collect();
            let likely =
                keys.iter().zip(&slots).filter(|&(&key, slot)| hash.likely_places(key).1.contains(slot)).count();
            slots.sort_unstable();
            assert!(slots.is_sorted_by(|a, b| a < b), "{count} keys");
            assert!(count < 4_000 || likely > keys.len() * 9 / 10 && slots.last() < Some(&(keys.len() * 12 / 10)));
        }
    }
}
