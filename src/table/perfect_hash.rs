//! The only user of `ph`: PHast+, a minimal perfect hash of the CHD family, made safe to read from a file.

use std::{hash::Hasher, io, ops::Range};

use binout::{Serializer, VByte};
use ph::{
    BuildSeededHasher,
    phast::{CompressedArray, Function2, Params, ShiftOnlyWrapped},
    seeds::Bits8,
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Keys a bucket, in hundredths.
const BUCKET_SIZE: u16 = 450;
/// `ph` overflows on fewer keys than about four, and hangs on none, so a smaller set is padded.
const LEAST_KEYS: usize = 8;
/// The slots in a slice of a large function.
const SLICE: usize = 1024;

/// Sends each of its keys to a slot of its own, and any other key anywhere.
pub(super) struct PerfectHash(Function2<Bits8, ShiftOnlyWrapped<3>, FreeSlots, Xxh3Keys>);

impl PerfectHash {
    /// How many slots a function of this many keys has.
    pub fn slots(keys: usize) -> usize {
        keys.max(LEAST_KEYS)
    }

    /// The keys must be distinct, or `ph` hangs, and below 2^63.
    pub fn new(mut keys: Vec<u64>) -> PerfectHash {
        keys.extend((keys.len()..LEAST_KEYS).map(|filler| u64::MAX - filler as u64));
        // The threaded constructors give bytes that depend on the number of threads.
        PerfectHash(Function2::with_vec_p_hash_sc(keys, &Params::new(Bits8, BUCKET_SIZE), Xxh3Keys, ShiftOnlyWrapped))
    }

    #[inline]
    pub fn slot(&self, key: u64) -> usize {
        self.0.get(&key)
    }

    /// Where most keys' slots lie, known without a read from memory: a key's hash picks a slice, and its seed a place there.
    #[inline]
    pub fn likely_slots(key: u64, slots: usize) -> Range<usize> {
        let slices = slots.saturating_sub(SLICE);
        let first = ((u128::from(Xxh3Keys.hash_one(key, 0)) * slices as u128) >> 64) as usize;
        first..first + SLICE
    }

    pub fn write(&self, out: &mut Vec<u8>) -> io::Result<()> {
        self.0.write(out)
    }

    /// Reads a function from the front of `input`. `None` if it is malformed.
    ///
    /// `ph` trusts the sizes that it reads, and indexes without checks, so the layout is walked here first.
    pub fn read(input: &mut &[u8]) -> Option<PerfectHash> {
        let whole = *input;
        let has_buckets = |buckets: usize| (buckets > 0).then_some(());
        has_buckets(skip_seeds(input)?)?;
        let free_slots = number(input)?;
        (0..free_slots).try_for_each(|_| number(input).map(drop))?;
        for _ in 0..number(input)? {
            number(input)?;
            has_buckets(skip_seeds(input)?)?;
        }
        number(input).and(number(input))?;
        let last_level = whole.len() - input.len();
        let last_is_empty = skip_seeds(input)? == 0;
        let mut checked = whole[..whole.len() - input.len()].to_vec();
        if last_is_empty {
            // No real key gets this far, but a stray one would read past the end: give it one bucket to land in.
            checked.splice(last_level.., [1, 0, 0, 8, 0]);
        }
        Function2::read_with_hasher_sc(&mut &checked[..], Xxh3Keys, ShiftOnlyWrapped).ok().map(PerfectHash)
    }
}

fn number(input: &mut &[u8]) -> Option<usize> {
    <VByte as Serializer<u32>>::read(input).ok().map(|number| number as usize)
}

/// Skips a level: its buckets, slice length, slices, bits a seed, and seeds. Returns the number of buckets.
fn skip_seeds(input: &mut &[u8]) -> Option<usize> {
    let (buckets, slice_mask, _slices) = (number(input)?, number(input)?, number(input)?);
    let is_sane = slice_mask < 1 << 13 && *input.split_off_first()? == 8;
    input.split_off(..buckets).filter(|_| is_sane).map(<[u8]>::len)
}

/// The slots that the first level leaves free, in ascending order, stored as gaps. Unlike the arrays of `ph`, it checks
/// its bounds, and its bytes do not depend on Cargo features.
struct FreeSlots(Vec<u32>);

impl CompressedArray for FreeSlots {
    fn new(slots: Vec<usize>, _last: usize, _keys: usize) -> FreeSlots {
        FreeSlots(slots.into_iter().map(|slot| slot as u32).collect())
    }

    #[inline]
    fn get(&self, index: usize) -> usize {
        self.0.get(index).map_or(usize::MAX, |&slot| slot as usize)
    }

    fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        VByte::write(out, self.0.len())?;
        let mut previous = 0;
        self.0.iter().try_for_each(|&slot| VByte::write(out, slot - std::mem::replace(&mut previous, slot)))
    }

    fn write_bytes(&self) -> usize {
        let mut bytes = Vec::new();
        self.write(&mut bytes).map_or(0, |()| bytes.len())
    }

    fn read(input: &mut dyn io::Read) -> io::Result<FreeSlots> {
        let count: usize = VByte::read(input)?;
        let mut slot = 0u32;
        let slots = (0..count).map(|_| {
            slot = slot.wrapping_add(VByte::read(input)?);
            Ok(slot)
        });
        slots.collect::<io::Result<_>>().map(FreeSlots)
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
    fn most_slots_are_where_they_are_expected() {
        let keys: Vec<u64> = (0..200_000).map(|key| key * 7919).collect();
        let hash = PerfectHash::new(keys.clone());
        let expected = keys.iter().filter(|&&key| PerfectHash::likely_slots(key, keys.len()).contains(&hash.slot(key)));
        assert!(expected.count() > keys.len() * 9 / 10);
    }

    #[test]
    fn functions_of_every_size_survive_a_round_trip() {
        for count in (0..300).chain([4_000, 5_000, 9_000, 300_000]) {
            let keys: Vec<u64> = (0..count).map(|key| key * 7919).collect();
            let mut bytes = Vec::new();
            PerfectHash::new(keys.clone()).write(&mut bytes).unwrap();
            let mut input = &bytes[..];
            let hash = PerfectHash::read(&mut input).unwrap();
            assert!(input.is_empty());
            let mut slots: Vec<usize> = keys.iter().map(|&key| hash.slot(key)).collect();
            slots.sort_unstable();
            assert!(slots.is_sorted_by(|a, b| a < b), "{count} keys");
            assert!(slots.last() < Some(&PerfectHash::slots(keys.len())), "{count} keys");
        }
    }
}
