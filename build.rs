//! Lists the built-in tables, and completes the link to a prebuilt RocksDB.

use std::{env, error::Error, fs, path::Path};

/// The static site fetches larger tables than this. `bindings/wasm/build/release.js` has the same figure.
const SITE_TABLE_BYTES: u64 = 1 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    list_built_in_tables()?;
    // `include_dir!` does not notice a new file.
    println!("cargo:rerun-if-changed=src/page");
    println!("cargo:rerun-if-env-changed=ROCKSDB_LIB_DIR");
    if env::var_os("CARGO_FEATURE_PIPELINE").is_some()
        && let Ok(folder) = env::var("ROCKSDB_LIB_DIR")
        && !folder.is_empty()
    {
        link_rocksdb(Path::new(&folder));
    }
    Ok(())
}

/// librocksdb-sys asks for `-lrocksdb -lstdc++` from this folder, and a linker takes an archive where it finds no
/// shared library. So the folder's contents decide whether the program is self-contained.
fn link_rocksdb(folder: &Path) {
    if !folder.is_dir() {
        // Cargo reruns this while a watched file is missing, so it decides again once the folder is back.
        println!("cargo:rerun-if-changed={}", folder.join("no-such-file").display());
        println!("cargo:warning=ROCKSDB_LIB_DIR is {}, which does not exist; run tools/setup", folder.display());
        return;
    }
    let has = |name: &str| folder.join(name).exists();
    if has("librocksdb.so") || has("librocksdb.dylib") || !has("librocksdb.a") {
        // This also finds a newer libstdc++ that lies beside the library.
        println!("cargo:rustc-link-arg=-Wl,-rpath,{}", folder.display());
        return;
    }
    // An archive does not name what it needs. RocksDB is named again because GNU ld reads archives once, in order,
    // and it must come before the LZ4 and Snappy that the crates compile.
    for name in ["rocksdb", "snappy_overload", "zstd", "z", "bz2"] {
        if has(&format!("lib{name}.a")) {
            println!("cargo:rustc-link-lib=static:-bundle={name}");
        }
    }
}

fn list_built_in_tables() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=data");
    let is_site = env::var_os("CARGO_CFG_QUARTOBASE_SITE").is_some();
    let mut entries = Vec::new();
    for entry in fs::read_dir("data")? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_fetched = is_site && entry.metadata()?.len() > SITE_TABLE_BYTES;
        if name.ends_with(".table") && !name.starts_with('.') && !is_fetched {
            entries.push(format!(
                "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/data/\", {name:?}))),\n"
            ));
        }
    }
    entries.sort();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in_tables.rs"), format!("&[{}]", entries.concat()))?)
}
