//! One depth of a build: what is left of it, what that costs, and the folders of its parts.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Part, Shards, disk::Sizes};
use crate::{
    storage::{At, FileError, Lock, entries, temporary},
    symmetry::{Layer, Unit},
    table::Tables,
};

/// Roughly what a board costs, in microseconds of one core. They only weigh the steps, for the time left.
const SLICED_COST: f64 = 1.0;
const DERIVED_COST: f64 = 0.6;
const SEARCHED_COST: f64 = 200.0;
const INDEX_COST: f64 = 0.08;

pub(super) struct Stage {
    pub layer: Layer,
    pub part: Part,
    /// The part's units that the tables lack, in ascending order.
    pub missing: Vec<Unit>,
    /// The folders that a split build has left of this part.
    pub begun: Vec<PathBuf>,
    is_searched: bool,
}

impl Stage {
    pub fn new(layer: Layer, part: Part, built: &Tables, work: &Path, is_searched: bool) -> Result<Stage, FileError> {
        let mut stage = Stage { layer, part, missing: part.units(layer), begun: Vec::new(), is_searched };
        stage.missing.retain(|&unit| !built.holds(layer, unit));
        for path in if work.exists() { entries(work)? } else { Vec::new() } {
            let name = path.file_stem().and_then(|name| name.to_str()?.rsplit_once("-part-"));
            if let Some(piece) = name.and_then(|(_, piece)| piece.replace("-of-", "/").parse::<Part>().ok())
                && [stage.folder(work, piece), temporary(&stage.folder(work, piece))].contains(&path)
                && piece.is_within(part)
                && path.is_dir()
            {
                stage.begun.push(path);
            }
        }
        Ok(stage)
    }

    /// Where a split build works on a part.
    pub fn folder(&self, work: &Path, piece: Part) -> PathBuf {
        work.join(format!("{}-d{}-part-{}", self.layer.rules, self.layer.depth, piece.to_string().replace('/', "-of-")))
    }

    /// Of solving some units, and of indexing them.
    pub fn costs(&self, units: &[Unit]) -> [f64; 2] {
        let solve = match self.layer.depth {
            Layer::MAX_DEPTH => SLICED_COST,
            _ if self.is_searched => SEARCHED_COST,
            _ => DERIVED_COST,
        };
        [solve, INDEX_COST].map(|cost| cost * self.layer.estimated_boards(units) as f64)
    }

    /// The bytes that the stage will add to `work`, if it is not split.
    pub fn work_left(&self, work: &Path) -> Result<u64, FileError> {
        let (shards, mut units) = (work.join("shards"), self.part.units(self.layer));
        if self.missing.is_empty() {
            return Ok(0);
        }
        if shards.exists() {
            let shards = Shards::for_layer(&shards, self.layer)?;
            units.retain(|&unit| !shards.has(self.layer, unit));
        }
        Ok(Sizes::of(self.layer, &units).work())
    }
}

/// Removes a part's folder. It is renamed first, so that a kill never leaves half a database under the real name.
pub(super) fn drop_folder(folder: &Path) -> Result<(), FileError> {
    let (dropped, db) = (temporary(folder), folder.join("rocks"));
    fs::remove_dir_all(&dropped).ok();
    if folder.exists() {
        // Another build may be at work in it.
        db.exists().then(|| Lock::exclusive(&db)).transpose()?;
        fs::rename(folder, &dropped).and_then(|()| fs::remove_dir_all(&dropped)).at(folder)?;
    }
    Ok(())
}
