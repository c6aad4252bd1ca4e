//! Lists the built-in tables, and lets the binary find a prebuilt RocksDB at run time.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    list_built_in_tables()?;
    println!("cargo:rerun-if-env-changed=ROCKSDB_LIB_DIR");
    if env::var_os("CARGO_FEATURE_PIPELINE").is_some()
        && let Ok(folder) = env::var("ROCKSDB_LIB_DIR")
    {
        // This also finds the newer libstdc++ that lies beside the library.
        println!("cargo:rustc-link-arg=-Wl,-rpath,{folder}");
    }
    Ok(())
}

fn list_built_in_tables() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=data");
    let mut entries = Vec::new();
    for entry in fs::read_dir("data")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".table") && !name.starts_with('.') {
            entries.push(format!(
                "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/data/\", {name:?}))),\n"
            ));
        }
    }
    entries.sort();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in_tables.rs"), format!("&[{}]", entries.concat()))?)
}
