//! Pages: cache lines that each carry a checksum, so that a probe checks only the few bytes that it reads.

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(super) const PAGE: usize = 64;
/// The bytes of a page before its checksum.
pub(crate) const PAGE_CONTENTS: usize = 60;

/// A page as little-endian words, which is how it stays in registers.
pub(super) type Words = [u64; PAGE / 8];

#[inline(always)]
pub(super) fn words(page: &[u8; PAGE]) -> Words {
    std::array::from_fn(|word| u64::from_le_bytes(page.as_chunks().0[word]))
}

#[inline(always)]
fn bytes(words: Words) -> [u8; PAGE] {
    let mut bytes = [0; PAGE];
    for word in 0..PAGE / 8 {
        bytes[8 * word..][..8].copy_from_slice(&words[word].to_le_bytes());
    }
    bytes
}

/// The page with its checksum in its last four bytes. That depends on the page's number and on its whole section, so a
/// page from anywhere else fails it. It is never zero, so a hole in a file fails too.
#[inline(always)]
fn sealed(mut page: Words, number: usize, section: u64) -> Words {
    page[7] &= u64::from(u32::MAX);
    let checksum = xxh3_64_with_seed(&bytes(page), section.wrapping_add(number as u64)) as u32;
    page[7] |= u64::from(checksum.max(1)) << 32;
    page
}

/// Copies a page's contents out, and returns whether they are intact.
#[inline(always)]
pub(super) fn unseal(page: Words, number: usize, section: u64, contents: &mut [u8; PAGE_CONTENTS]) -> bool {
    contents.copy_from_slice(&bytes(page)[..PAGE_CONTENTS]);
    sealed(page, number, section)[7] == page[7]
}

/// `section` is the checksum of `contents`, which fill a whole number of pages.
pub(super) fn seal_all(contents: &[u8], section: u64) -> Vec<u8> {
    let mut pages = vec![[0; PAGE]; contents.len() / PAGE_CONTENTS];
    for (number, (page, contents)) in pages.iter_mut().zip(contents.chunks(PAGE_CONTENTS)).enumerate() {
        page[..PAGE_CONTENTS].copy_from_slice(contents);
        *page = bytes(sealed(words(page), number, section));
    }
    pages.into_flattened()
}

/// The inverse of [`seal_all`]. `None` if any page is damaged.
pub(super) fn unseal_all(pages: &[u8], section: u64) -> Option<Vec<u8>> {
    let mut contents = vec![[0; PAGE_CONTENTS]; pages.len() / PAGE];
    let mut both = pages.as_chunks().0.iter().zip(&mut contents).enumerate();
    let is_intact = both.all(|(number, (page, contents))| unseal(words(page), number, section, contents));
    is_intact.then(|| contents.into_flattened())
}
