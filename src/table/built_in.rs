//! The tables that ship inside the binary. `build.rs` lists the files of `data/`.

pub(super) static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in_tables.rs"));
