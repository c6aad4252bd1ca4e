//! The program needs nothing of the folder that it was built from.
#![cfg(all(target_os = "linux", target_env = "gnu", feature = "pipeline"))]

use std::{collections::BTreeSet, path::Path};

use crate::{
    support::finish,
    workshop::{SMALL_PART, Workshop},
};

const BASIC: [&str; 7] = ["ld-linux", "libc.so", "libm.so", "libgcc_s.so", "libdl.so", "libpthread.so", "librt.so"];

/// Every library that the loader starts during a build, so also any that `ldd` would not show.
fn loaded_libraries() -> BTreeSet<String> {
    let workshop = Workshop::new();
    let mut build = workshop.command(&format!("build {SMALL_PART} --work work --out tables"));
    let outcome = finish(build.env_clear().env("LD_DEBUG", "libs"), b"");
    let paths = outcome.err.lines().filter_map(|line| Some(line.split_once("calling init: ")?.1.to_owned())).collect();
    outcome.ok();
    paths
}

#[test]
fn a_build_loads_only_the_systems_basic_libraries() {
    let loaded = loaded_libraries();
    let has = |name: &str| loaded.iter().any(|path| path.contains(name));
    assert!(has("/libc.so"), "{loaded:?}");

    let folder = option_env!("ROCKSDB_LIB_DIR");
    let is_from_setup = folder.is_some_and(|folder| folder.contains("/quartobase/rocksdb-"));
    if !is_from_setup && folder.is_some_and(|folder| Path::new(folder).join("librocksdb.so").exists()) {
        return assert!(has("/librocksdb.so"), "a user's own shared RocksDB is not in use: {loaded:?}");
    }
    for path in &loaded {
        // Any other RocksDB may use the system's C++ runtime.
        let is_basic = BASIC.iter().any(|name| path.contains(name)) || !is_from_setup && path.contains("libstdc++");
        let is_cached = path.contains("/quartobase/rocksdb-");
        assert!(is_basic && !is_cached, "the program loads {path}; run tools/setup again");
    }
}
