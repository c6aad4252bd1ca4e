//! The clock of the static site's module, which imports it from its worker and so needs no generated bindings.

use std::time::Duration;

#[link(wasm_import_module = "host")]
// SAFETY: the worker supplies `performance.now`, which takes nothing and touches no memory.
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

/// As much of [`std::time::Instant`] as a deadline needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Instant(Duration);

impl Instant {
    pub fn now() -> Instant {
        Instant(Duration::from_micros((milliseconds() * 1e3) as u64))
    }

    pub fn checked_add(self, time: Duration) -> Option<Instant> {
        self.0.checked_add(time).map(Instant)
    }
}
