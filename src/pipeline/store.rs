//! The only user of RocksDB: a column family for each depth, and in it a marker and the records of each solved unit.
//!
//! A marker's key is its unit, and a record's is the unit and then five bytes of arrangement, all big-endian. Units
//! arrive whole, in SST files whose ingestion is atomic and synced, so a marker is never without its records.

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

use rayon::prelude::*;
use rocksdb::{
    BlockBasedOptions, Cache, DB, DBCompressionType, DBRawIterator, IngestExternalFileOptions, Options, SstFileWriter,
};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    ledger::Ledger,
    runs::runs,
    shard::{encode_unit, read_row, row_bytes},
};
use crate::{
    game::Rules,
    storage::{At, Cause, FileError, Lock, remove_temporaries, temporary},
    symmetry::{Layer, Unit},
    table::Record,
};

/// One thread writes each SST file, so a large batch makes several.
const BOARDS_PER_FILE: u64 = 200_000;
const WRITER_OPEN_FILES: usize = 128;

impl From<rocksdb::Error> for Cause {
    fn from(error: rocksdb::Error) -> Cause {
        Cause::Other(error.into_string())
    }
}

/// Says that a unit is done, and what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Marker {
    pub boards: u32,
    /// Of the unit's section in a shard, so that databases and shards compare without being read.
    pub checksum: u64,
}

impl Marker {
    fn to_bytes(self) -> Vec<u8> {
        [&self.boards.to_le_bytes()[..], &self.checksum.to_le_bytes()].concat()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Marker> {
        let (boards, checksum) = bytes.split_first_chunk()?;
        Some(Marker { boards: u32::from_le_bytes(*boards), checksum: u64::from_le_bytes(checksum.try_into().ok()?) })
    }
}

pub(super) struct Store {
    pub ledger: Ledger,
    /// `None` if a solve was killed before RocksDB made its first files.
    db: Option<DB>,
    options: Options,
    folder: PathBuf,
    _lock: Lock,
}

fn family(layer: Layer) -> String {
    format!("depth-{}", layer.depth)
}

fn options(open_files: usize) -> Options {
    let mut blocks = BlockBasedOptions::default();
    // Reads are scans, so large blocks with few restart points are both smallest and fastest.
    blocks.set_block_size(64 << 10);
    blocks.set_block_restart_interval(256);
    // With the indexes inside it, one cache bounds the memory however many files and databases there are.
    static CACHE: LazyLock<Cache> = LazyLock::new(|| Cache::new_lru_cache(8 << 20));
    blocks.set_block_cache(&CACHE);
    blocks.set_cache_index_and_filter_blocks(true);
    let mut options = Options::default();
    options.set_block_based_table_factory(&blocks);
    options.set_compression_type(DBCompressionType::Lz4);
    // The defaults cap neither open files nor old logs, and reserve 4 MB of disk for the manifest.
    options.set_max_open_files(open_files as i32);
    options.set_keep_log_file_num(2);
    options.set_manifest_preallocation_size(0);
    options
}

impl Store {
    /// Opens or creates a database for writing. Rules that are given must match those that it has.
    pub fn write(folder: &Path, rules: Option<Rules>) -> Result<Store, FileError> {
        let lock = Lock::exclusive(folder)?;
        let ledger = Ledger::read_unless_empty(folder)?.unwrap_or_else(|| Ledger::new(rules.unwrap_or_default()));
        if let Some(rules) = rules.filter(|&rules| rules != ledger.rules) {
            return Err(
                Cause::Other(format!("this database is for the {} rules, not {rules}", ledger.rules)).at(folder)
            );
        }
        if ledger.jobs.is_empty() {
            ledger.write(folder)?;
        }
        let mut options = options(WRITER_OPEN_FILES);
        options.create_if_missing(true);
        let db = DB::open_cf_with_opts(&options, folder, families(folder, &ledger, &options)?).at(folder)?;
        // Only now: where a folder cannot be locked, it is RocksDB's own lock that keeps a second solve out.
        remove_temporaries(folder)?;
        Ok(Store { ledger, db: Some(db), options, folder: folder.to_owned(), _lock: lock })
    }

    /// Opens a database without changing it, and keeps writers out meanwhile.
    pub fn read(folder: &Path, open_files: usize) -> Result<Store, FileError> {
        let (lock, ledger, options) = (Lock::shared(folder)?, Ledger::read(folder)?, options(open_files));
        let families = families(folder, &ledger, &options)?;
        let db = (!families.is_empty()).then(|| DB::open_cf_with_opts_for_read_only(&options, folder, families, false));
        Ok(Store { ledger, db: db.transpose().at(folder)?, options, folder: folder.to_owned(), _lock: lock })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn scan(&self, layer: Layer) -> Option<DBRawIterator<'_>> {
        let db = self.db.as_ref()?;
        Some(db.raw_iterator_cf(db.cf_handle(&family(layer))?))
    }

    /// The finished units, in ascending order.
    pub fn units(&self, layer: Layer) -> Result<Vec<(Unit, Marker)>, FileError> {
        let mut units = Vec::new();
        let Some(mut scan) = self.scan(layer) else {
            return Ok(units);
        };
        scan.seek_to_first();
        while let Some((key, value)) = scan.item() {
            let unit = key.try_into().ok().map(Unit::from_bytes).filter(|&unit| layer.has(unit));
            let (unit, marker) =
                unit.zip(Marker::from_bytes(value)).ok_or(Cause::Corrupt("a unit has no marker")).at(&self.folder)?;
            units.push((unit, marker));
            scan.seek([&unit.to_bytes()[..], &[u8::MAX; 6]].concat());
        }
        // On a corrupt block, or out of file descriptors, a scan just ends early.
        scan.status().at(&self.folder)?;
        Ok(units)
    }

    /// A finished unit's records, as a shard holds them.
    pub fn shard_section(&self, layer: Layer, unit: Unit, marker: Marker) -> Result<Vec<u8>, FileError> {
        let (prefix, mut records) = (unit.to_bytes(), Vec::new());
        if let Some(mut scan) = self.scan(layer) {
            scan.seek([&prefix[..], &[0]].concat());
            while let Some((key, value)) = scan.item()
                && let Some(arrangement) = key.strip_prefix(&prefix)
            {
                let arrangement = arrangement.iter().fold(0, |all, &byte| all << 8 | u64::from(byte));
                records.push(Record { arrangement, row: read_row(value) });
                scan.next();
            }
            scan.status().at(&self.folder)?;
        }
        let bytes = encode_unit(layer, &records);
        let is_whole = marker == Marker { boards: records.len() as u32, checksum: xxh3_64(&bytes) };
        is_whole.then_some(bytes).ok_or(Cause::Corrupt("a unit does not match its marker")).at(&self.folder)
    }

    /// Adds whole units, in ascending order: all of them or none. There must be at least one.
    pub fn commit(&mut self, layer: Layer, units: &[(Unit, Vec<Record>)]) -> Result<(), FileError> {
        let files = runs(units, BOARDS_PER_FILE, |(_, records)| records.len() as u64);
        let written = files.into_par_iter().enumerate().map(|(index, units)| {
            let path = temporary(&self.folder.join(format!("incoming-{index}")));
            write_sst(&self.options, &path, layer, units).at(&path).map(|()| path)
        });
        let outcome = written.collect::<Result<_, _>>().and_then(|paths| self.ingest(layer, paths).at(&self.folder));
        outcome.or_else(|error| remove_temporaries(&self.folder).and(Err(error)))
    }

    fn ingest(&mut self, layer: Layer, paths: Vec<PathBuf>) -> Result<(), Cause> {
        let (db, name) = (self.db.as_mut().expect("a store that writes is open"), family(layer));
        if db.cf_handle(&name).is_none() {
            db.create_cf(&name, &self.options)?;
        }
        let mut options = IngestExternalFileOptions::default();
        options.set_move_files(true);
        Ok(db.ingest_external_file_cf_opts(db.cf_handle(&name).expect("it was just made"), &options, paths)?)
    }
}

/// The column families that exist, each with our options.
fn families(folder: &Path, ledger: &Ledger, options: &Options) -> Result<Vec<(String, Options)>, FileError> {
    if ledger.jobs.is_empty() && !folder.join("CURRENT").exists() {
        return Ok(Vec::new());
    }
    Ok(DB::list_cf(options, folder).at(folder)?.into_iter().map(|name| (name, options.clone())).collect())
}

fn write_sst(
    options: &Options,
    path: &Path,
    layer: Layer,
    units: &[(Unit, Vec<Record>)],
) -> Result<(), rocksdb::Error> {
    let mut writer = SstFileWriter::create(options);
    writer.open(path)?;
    for (unit, records) in units {
        let marker = Marker { boards: records.len() as u32, checksum: xxh3_64(&encode_unit(layer, records)) };
        writer.put(unit.to_bytes(), marker.to_bytes())?;
        let mut key = [0; 9];
        key[..4].copy_from_slice(&unit.to_bytes());
        for record in records {
            key[4..].copy_from_slice(&record.arrangement.to_be_bytes()[3..]);
            writer.put(key, &record.row.0.to_le_bytes()[..row_bytes(layer)])?;
        }
    }
    writer.finish()
}
