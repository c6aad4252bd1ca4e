//! Pages: cache lines that each carry a checksum, so that a probe checks only the few bytes that it reads.

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) const PAGE: usize = 64;
/// The bytes of a page before its checksum.
pub(crate) const PAGE_CONTENTS: usize = 60;

/// A copy of a page, as little-endian words, which is how it stays in registers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Page(pub [u64; PAGE / 8]);

impl Page {
    #[inline(always)]
    pub fn of(bytes: &[u8; PAGE]) -> Page {
        Page(std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word])))
    }

    /// The contents, and then the checksum.
    #[inline(always)]
    pub fn bytes(self) -> [u8; PAGE] {
        let mut bytes = [0; PAGE];
        for word in 0..PAGE / 8 {
            bytes[8 * word..][..8].copy_from_slice(&self.0[word].to_le_bytes());
        }
        bytes
    }

    pub fn contents(self) -> [u8; PAGE_CONTENTS] {
        *self.bytes().first_chunk().expect("a page is longer than its contents")
    }

    /// It depends on the page's number and on its whole section, so a page from anywhere else fails it. It is never
    /// zero, so a hole in a file fails too.
    #[inline(always)]
    fn checksum(mut self, number: usize, section: u64) -> u32 {
        self.0[7] &= u64::from(u32::MAX);
        (xxh3_64_with_seed(&self.bytes(), section.wrapping_add(number as u64)) as u32).max(1)
    }

    #[inline(always)]
    pub(super) fn is_intact(self, number: usize, section: u64) -> bool {
        self.checksum(number, section) == (self.0[7] >> 32) as u32
    }
}

/// `section` is the checksum of `contents`, which fill a whole number of pages.
pub(super) fn seal_all(contents: &[u8], section: u64) -> Vec<u8> {
    let mut pages = vec![[0; PAGE]; contents.len() / PAGE_CONTENTS];
    for (number, (page, contents)) in pages.iter_mut().zip(contents.chunks(PAGE_CONTENTS)).enumerate() {
        page[..PAGE_CONTENTS].copy_from_slice(contents);
        let checksum = Page::of(page).checksum(number, section);
        page[PAGE_CONTENTS..].copy_from_slice(&checksum.to_le_bytes());
    }
    pages.into_flattened()
}

/// The inverse of [`seal_all`]. `None` if any page is damaged.
pub(super) fn unseal_all(pages: &[u8], section: u64) -> Option<Vec<u8>> {
    let mut contents = Vec::with_capacity(pages.len());
    for (number, page) in pages.as_chunks().0.iter().enumerate() {
        Page::of(page).is_intact(number, section).then(|| contents.extend_from_slice(&page[..PAGE_CONTENTS]))?;
    }
    Some(contents)
}
