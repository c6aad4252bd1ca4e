//! Gets a fuzzer past the checksums.

use xxhash_rust::xxh3::xxh3_64;

use super::pages::{PAGE, PAGE_CONTENTS, seal_all};

/// The file with every checksum made to hold. `None` if its directory cannot be followed.
pub(crate) fn with_checksums_mended(file: &[u8]) -> Option<Vec<u8>> {
    let number = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let (trailer, is_paged) = (file.len().checked_sub(16)?, *file.get(8)? > 1);
    let (header, directory) = (if is_paged { PAGE } else { 16 }, number(trailer)?);
    let (mut mended, mut entry, mut start) = (file.to_vec(), directory, header);
    while entry < trailer {
        let section = mended.get_mut(start..start + number(entry)?)?;
        let mut checksum = xxh3_64(section);
        if is_paged {
            let contents: Vec<u8> =
                section.as_chunks::<PAGE>().0.iter().flat_map(|page| &page[..PAGE_CONTENTS]).copied().collect();
            checksum = xxh3_64(&contents);
            let sealed = seal_all(&contents, checksum);
            section[..sealed.len()].copy_from_slice(&sealed);
        }
        start += section.len();
        mended.get_mut(entry + 8..entry + 16)?.copy_from_slice(&checksum.to_le_bytes());
        entry += 20 + 4 * number(entry + 16)?;
    }
    let checksum = xxh3_64(&[mended.get(..header)?, mended.get(directory..trailer)?].concat());
    mended[trailer + 8..].copy_from_slice(&checksum.to_le_bytes());
    Some(mended)
}
