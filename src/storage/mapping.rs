//! Every memory map, and the hint that hides their latency.

use std::{fs::File, io, ops::Deref, path::Path};

use memmap2::Mmap;

/// The bytes of a stored file.
pub(crate) enum Contents {
    Mapped(Mmap),
    BuiltIn(&'static [u8]),
    Owned(std::sync::Arc<[u8]>),
}

impl Contents {
    pub fn map(path: &Path) -> io::Result<Contents> {
        let file = File::open(path)?;
        // SAFETY: stored files are written under another name, renamed, and never changed in place.
        Ok(Contents::Mapped(unsafe { Mmap::map(&file)? }))
    }
}

impl Deref for Contents {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Contents::Mapped(map) => map,
            Contents::BuiltIn(bytes) => bytes,
            Contents::Owned(bytes) => bytes,
        }
    }
}

/// Asks for the cache lines of some items ahead of their use, where the processor has a way to.
#[inline(always)]
pub(crate) fn prefetch<T>(_items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of_val(_items)).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has the instruction, and a prefetch neither faults nor changes memory.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(_items.as_ptr().wrapping_byte_add(offset).cast()) }
    }
}
