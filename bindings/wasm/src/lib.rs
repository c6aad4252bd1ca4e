//! The engine as a WebAssembly module, for the worker of the npm package and the static site. `tools/wasm-cargo` compiles it.
//!
//! Each export takes the length of its input, which it then reads from the [`host`].

#![cfg(target_family = "wasm")]

mod host;

use std::cell::RefCell;

use quartobase::{Engine, EngineBuilder, Rules};

/// A module's memory is taken when it is asked for, and phones have little. The tables leave the memo little to keep.
const MEMO_BYTES: usize = 8 << 20;

thread_local! {
    static BUILDER: RefCell<EngineBuilder> = RefCell::new(Engine::builder().memo_bytes(MEMO_BYTES));
    static ENGINE: RefCell<Engine> = RefCell::new(open());
}

fn open() -> Engine {
    BUILDER.with_borrow(Clone::clone).open().expect("the host checks each table that it reads")
}

/// Reads a table file, and uses it from now on.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn add_table(length: usize) {
    BUILDER.set(BUILDER.with_borrow(Clone::clone).table_bytes("the downloaded table", host::read(length)));
    ENGINE.set(open());
}

/// Reads a request of the engine protocol, and writes its reply.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn reply(length: usize) {
    let request = host::read(length);
    host::write(&ENGINE.with_borrow(|engine| engine.reply(&String::from_utf8_lossy(&request), Rules::Classic)));
}
