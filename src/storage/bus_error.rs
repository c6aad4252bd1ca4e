//! Survives a mapped file that is cut short, or whose disk fails.
//!
//! A read of such a page raises SIGBUS, which ends the process. Our handler maps zeros there instead and lets the read
//! go on; the page then fails its checksum, and the probe is an ordinary error.

use std::{
    ffi::{c_int, c_void},
    io, mem, ptr,
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
};

/// The addresses of one map, or none if `end` is zero. A handler may take no lock, so the list only ever grows, and
/// its entries are used again.
struct Entry {
    start: AtomicUsize,
    end: AtomicUsize,
    next: OnceLock<&'static Entry>,
}

impl Entry {
    const fn new() -> Entry {
        Entry { start: AtomicUsize::new(0), end: AtomicUsize::new(0), next: OnceLock::new() }
    }
}

static FIRST: Entry = Entry::new();
/// The free entries, and the last of the list.
static ROOM: Mutex<(Vec<&'static Entry>, &'static Entry)> = Mutex::new((Vec::new(), &FIRST));
/// The action that ours replaced, and the size of a page of memory.
static INSTALLED: OnceLock<(libc::sigaction, usize)> = OnceLock::new();

/// While it lives, bus errors in one map read as zeros.
pub(super) struct Guard(&'static Entry);

impl Guard {
    pub fn new(start: usize, len: usize) -> io::Result<Guard> {
        let (free, last) = &mut *ROOM.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if INSTALLED.get().is_none() {
            INSTALLED.set(install()?).ok();
        }
        let entry = free.pop().unwrap_or_else(|| {
            *last = last.next.get_or_init(|| Box::leak(Box::new(Entry::new())));
            last
        });
        entry.start.store(start, SeqCst);
        entry.end.store(start + len, SeqCst);
        Ok(Guard(entry))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.end.store(0, SeqCst);
        ROOM.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).0.push(self.0);
    }
}

fn install() -> io::Result<(libc::sigaction, usize)> {
    // SAFETY: all zeros is a valid action, with an empty mask, and the handler has the signature that SA_SIGINFO asks for.
    unsafe {
        let [mut action, mut previous]: [libc::sigaction; 2] = mem::zeroed();
        action.sa_sigaction = on_bus_error as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        if libc::sigaction(libc::SIGBUS, &action, &mut previous) != 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((previous, libc::sysconf(libc::_SC_PAGESIZE) as usize))
    }
}

extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, _context: *mut c_void) {
    let Some((previous, page)) = INSTALLED.get() else { return };
    // SAFETY: the kernel passes valid information, which for this signal has an address.
    let address = unsafe { (*info).si_addr() } as usize;
    let is_ours = std::iter::successors(Some(&FIRST), |entry| entry.next.get().copied())
        .any(|entry| address < entry.end.load(SeqCst) && address >= entry.start.load(SeqCst));
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED;
    // SAFETY: these are plain system calls. The page that is replaced is in a map of ours, which the faulting thread
    // keeps alive, and which is only ever copied from. Any other fault goes to the action that was there before.
    unsafe {
        if !is_ours
            || libc::mmap((address / page * page) as _, *page, libc::PROT_READ, flags, -1, 0) == libc::MAP_FAILED
        {
            libc::sigaction(signal, previous, ptr::null_mut());
        }
    }
}
