//! Reads a block of version 2: a perfect hash of its groups, the length of each, and then their rows.
//!
//! A probe reads a seed, a page of lengths and one group, so it checks three or four pages.

use std::convert::Infallible;

use super::{
    dictionary::Dictionary,
    perfect_hash::{PerfectHash, number},
    stored_row::StoredRow,
};
use crate::{
    storage::{Cause, Container, FileError, PAGE_CONTENTS},
    symmetry::{Group, Key, Unit},
};

pub(super) const MALFORMED: Cause = Cause::Corrupt("a block is malformed");
/// A page of lengths starts with the offset of its first group.
pub(super) const SLOTS_PER_PAGE: usize = PAGE_CONTENTS - size_of::<u32>();
/// Room for the numbers at the front of any real block.
pub(super) const HEAD_PAGES: usize = 4;
/// A group's length is a byte, and it may start at the end of a page.
const GROUP_PAGES: usize = 6;

/// What the perfect hash knows a group by.
#[inline]
pub(super) fn group_key(unit: Unit, stem: u64) -> u64 {
    u64::from(u32::from_be_bytes(unit.to_bytes())) << 20 | stem
}

/// The numbers at the front of a block. The rest stays in the file.
pub(super) struct Block {
    hash: PerfectHash,
    slots: u32,
    /// Where the seeds start, in bytes, and the lengths and the groups, in pages.
    seeds: u32,
    lengths: u32,
    groups: u32,
    /// The mean, times 2^16.
    pages_per_slot: u32,
}

impl Block {
    /// `head` is the start of a block of this many pages. `None` if it is malformed.
    pub fn read(head: &[u8], pages: usize) -> Option<Block> {
        let mut rest = head;
        let (slots, (hash, seed_count)) = (number(&mut rest)?, PerfectHash::read(&mut rest)?);
        let seeds = (head.len() - rest.len()) as u32;
        let lengths = seeds.checked_add(seed_count)?.div_ceil(PAGE_CONTENTS as u32);
        let groups = lengths + slots.div_ceil(SLOTS_PER_PAGE as u32);
        let pages_per_slot = (((pages as u64).checked_sub(groups.into())? << 16).checked_div(slots.into())?) as u32;
        Some(Block { hash, slots, seeds, lengths, groups, pages_per_slot })
    }

    /// Where a slot's group lies after the lengths, given its page of those.
    #[inline]
    fn extent(lengths: &[u8; PAGE_CONTENTS], slot: usize) -> (usize, usize) {
        let (first, lengths) = lengths.split_first_chunk().expect("a page is longer than an offset");
        let place = slot % SLOTS_PER_PAGE;
        // Eight at a time, in pairs, with the later ones masked: no branch, and no sum passes 16 bits.
        const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let masks = [[u8::MAX; SLOTS_PER_PAGE], [0; SLOTS_PER_PAGE]].as_flattened();
        let words = lengths.as_chunks().0.iter().zip(masks[SLOTS_PER_PAGE - place..][..SLOTS_PER_PAGE].as_chunks().0);
        let pairs = words.map(|(&word, &mask)| u64::from_le_bytes(word) & u64::from_le_bytes(mask));
        let sums: u64 = pairs.map(|word| (word & EVEN_BYTES) + (word >> 8 & EVEN_BYTES)).sum();
        let before = (sums.wrapping_mul(0x0001_0001_0001_0001) >> 48) as usize;
        ((u32::from_le_bytes(*first) as usize).saturating_add(before), lengths[place].into())
    }

    #[inline(always)]
    fn lengths_page(&self, slot: usize) -> usize {
        self.lengths as usize + slot / SLOTS_PER_PAGE
    }

    /// The pages of a board's seed and lengths, and roughly those of its group, which spares a walk of the page table.
    #[inline(always)]
    pub fn likely_pages(&self, key: Key) -> [usize; 6] {
        let (seed, slots) = self.hash.likely_places(group_key(key.unit, Group::stem_of(key.arrangement)));
        let group = |slot: usize| {
            (self.groups as usize).wrapping_add(((slot as u64).wrapping_mul(self.pages_per_slot.into()) >> 16) as usize)
        };
        let (seed, lengths) =
            (seed.saturating_add(self.seeds as usize) / PAGE_CONTENTS, self.lengths_page(slots.start));
        [seed, lengths, lengths + 1, lengths + 2, group(slots.start), group(slots.end)]
    }

    /// Finds a board's group.
    #[inline(always)]
    pub fn find_in_file(&self, file: &Container, section: usize, key: Key) -> Result<Extent, FileError> {
        let mut page = [0; PAGE_CONTENTS];
        let slot = self.hash.slot(group_key(key.unit, Group::stem_of(key.arrangement)), |place| {
            let place = place.saturating_add(self.seeds as usize);
            file.read_page(section, place / PAGE_CONTENTS, &mut page).map(|()| page[place % PAGE_CONTENTS])
        })?;
        if slot >= self.slots as usize {
            return Err(MALFORMED.at(&file.path));
        }
        file.read_page(section, self.lengths_page(slot), &mut page)?;
        let (start, length) = Block::extent(&page, slot);
        let first_page = self.groups as usize + start / PAGE_CONTENTS;
        Ok(Extent { first_page, offset: (start % PAGE_CONTENTS) as u8, length: length as u8 })
    }

    /// The bit position of a group in the `whole` block, or `Some(None)` if it has no boards. `None` if that is malformed.
    #[inline]
    pub fn find(&self, whole: &[u8], unit: Unit, stem: u64) -> Option<Option<usize>> {
        let seeds = whole.get(self.seeds as usize..)?;
        let slot = self.hash.slot(group_key(unit, stem), |place| seeds.get(place).copied().ok_or(())).ok()?;
        let pages = whole.as_chunks().0;
        let lengths = pages.get(self.lengths as usize..self.groups as usize)?.get(slot / SLOTS_PER_PAGE)?;
        let (start, length) = Block::extent(lengths, slot);
        let start = (self.groups as usize * PAGE_CONTENTS).checked_add(start).filter(|&start| start <= whole.len())?;
        Some((length > 0).then_some(8 * start))
    }
}

/// Where a group is in its block.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    first_page: usize,
    /// In bytes.
    offset: u8,
    length: u8,
}

impl Extent {
    #[inline(always)]
    pub fn prefetch(self, file: &Container, section: usize) {
        // Nearly every group lies on one page or two.
        file.prefetch(section, self.first_page, 2);
    }

    /// The row of one of the group's boards. `None` if the block is malformed.
    #[inline(always)]
    pub fn row(
        self,
        file: &Container,
        section: usize,
        dictionary: &Dictionary,
        key: Key,
    ) -> Result<Option<StoredRow>, FileError> {
        let (offset, mut pages) = (usize::from(self.offset), [[0; PAGE_CONTENTS]; GROUP_PAGES]);
        let count = (offset + usize::from(self.length)).div_ceil(PAGE_CONTENTS);
        for (number, page) in (self.first_page..).zip(&mut pages[..count]) {
            file.read_page(section, number, page)?;
        }
        let row = dictionary.row_after(pages.as_flattened(), &mut (8 * offset), Group::place_of(key.arrangement));
        Ok(row.filter(|_| self.length > 0))
    }
}

/// The slot of one of a function's own keys.
pub(super) fn slot_of(hash: &PerfectHash, seeds: &[u8], key: u64) -> usize {
    let Ok(slot) = hash.slot(key, |place| Ok::<_, Infallible>(seeds[place]));
    slot
}
