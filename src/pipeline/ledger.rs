//! The small file that marks a folder as our database, and says what it has begun.
//!
//! `status` reads only this file: opening RocksDB beside a writer can race with compaction.

use std::{collections::BTreeSet, fs, io::ErrorKind, path::Path};

use serde::{Deserialize, Serialize};

use super::Part;
use crate::{
    game::Rules,
    storage::{At, AtomicFile, Cause, FileError, is_vacant},
    symmetry::Layer,
};

const FILE_NAME: &str = "quartobase.json";
const VERSION: u32 = 1;

/// One `solve` command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub depth: u8,
    pub part: Part,
}

/// What is solved of one depth. It can lag behind the database by one commit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub depth: u8,
    pub units_done: usize,
    /// In the parts that were begun.
    pub units_begun: usize,
    pub boards: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Ledger {
    version: u32,
    pub rules: Rules,
    /// The latest last.
    pub jobs: Vec<Job>,
    pub tallies: Vec<Tally>,
}

impl Ledger {
    pub(super) fn new(rules: Rules) -> Ledger {
        Ledger { version: VERSION, rules, jobs: Vec::new(), tallies: Vec::new() }
    }

    pub fn read(folder: &Path) -> Result<Ledger, FileError> {
        Ledger::read_unless_empty(folder)?.ok_or(Cause::Foreign("database")).at(folder)
    }

    /// `None` if the folder is empty, and so free for a new database.
    pub(super) fn read_unless_empty(folder: &Path) -> Result<Option<Ledger>, FileError> {
        let path = folder.join(FILE_NAME);
        match fs::read(&path) {
            Ok(bytes) => Ledger::parse(&bytes).map(Some).at(&path),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                if is_vacant(folder)? {
                    Ok(None)
                } else {
                    Err(Cause::Foreign("database, and not empty").at(folder))
                }
            }
            Err(error) => Err(error).at(&path),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Ledger, Cause> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let corrupt = |error: serde_json::Error| Cause::Other(format!("corrupt: {error}"));
        match serde_json::from_slice::<Versioned>(bytes).map_err(corrupt)?.version {
            VERSION => {}
            other => return Err(Cause::Unknown("format version", other)),
        }
        let ledger: Ledger = serde_json::from_slice(bytes).map_err(corrupt)?;
        let deepest = ledger.depths().into_iter().chain(ledger.tallies.iter().map(|tally| tally.depth)).max();
        match deepest {
            Some(depth) if depth > Layer::MAX_DEPTH => Err(Cause::Unknown("depth", depth.into())),
            _ => Ok(ledger),
        }
    }

    pub(super) fn write(&self, folder: &Path) -> Result<(), FileError> {
        let mut file = AtomicFile::create(&folder.join(FILE_NAME))?;
        file.write(&serde_json::to_vec(self).map_err(std::io::Error::from).at(folder)?)?;
        file.commit()
    }

    pub(super) fn depths(&self) -> BTreeSet<u8> {
        self.jobs.iter().map(|job| job.depth).collect()
    }

    pub(super) fn begin(&mut self, job: Job) {
        self.jobs.retain(|&begun| begun != job);
        self.jobs.push(job);
    }

    pub(super) fn record(&mut self, tally: Tally) {
        self.tallies.retain(|other| other.depth != tally.depth);
        self.tallies.push(tally);
        self.tallies.sort_by_key(|tally| tally.depth);
    }
}
