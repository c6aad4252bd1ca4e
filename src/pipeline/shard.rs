//! A folder of shards, each with a section for each of its units.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    Source,
    published::{differs, wrong_file},
    shard_format::decode_records,
};
use crate::{
    game::Rules,
    storage::{Access, At, Cause, Container, FileError, Kind, Section, files_of},
    symmetry::{Layer, Unit},
    table::Record,
};

/// The shards of a folder, all of one rule set. They may overlap. None differs from the published solution.
#[derive(Default)]
pub(crate) struct Shards {
    files: Vec<Container>,
    /// The file and section of each unit.
    places: BTreeMap<Layer, BTreeMap<Unit, (usize, usize)>>,
}

impl Shards {
    /// A folder without shards is an error.
    pub fn open(folder: &Path) -> Result<Shards, FileError> {
        let shards = Shards::of(files_of(Kind::Shard, folder)?)?;
        if shards.files.is_empty() {
            return Err(Cause::Missing("shard").at(folder));
        }
        Ok(shards)
    }

    /// Those that may be of a layer, or of other rules. There may be none.
    #[cfg(feature = "pipeline")]
    pub(super) fn for_layer(folder: &Path, layer: Layer) -> Result<Shards, FileError> {
        Shards::of(crate::storage::files_for(Kind::Shard, folder, layer)?)
    }

    fn of(paths: Vec<PathBuf>) -> Result<Shards, FileError> {
        let mut shards = Shards::default();
        for path in paths {
            let file = Container::open(Kind::Shard, &path, Access::Whole)?;
            file.check_units()?;
            shards.check_rules(file.layer, &path)?;
            shards.places.entry(file.layer).or_default();
            for (index, section) in file.sections.iter().enumerate() {
                let [unit] = section.units[..] else {
                    return Err(Cause::Corrupt("a section must hold one unit").at(&path));
                };
                if differs(file.layer, unit, section.checksum) {
                    return Err(wrong_file(&path, file.layer, unit));
                }
                shards.places.entry(file.layer).or_default().insert(unit, (shards.files.len(), index));
            }
            shards.files.push(file);
        }
        Ok(shards)
    }

    /// Refuses a newcomer, from `source`, that is of other rules than these shards.
    pub(super) fn check_rules(&self, layer: Layer, source: &Path) -> Result<(), FileError> {
        match self.files.first().filter(|first| first.layer.rules != layer.rules) {
            Some(first) => Err(mixed_rules(source, layer.rules, &first.path, first.layer.rules)),
            None => Ok(()),
        }
    }

    #[cfg(feature = "pipeline")]
    pub(super) fn has(&self, layer: Layer, unit: Unit) -> bool {
        self.places.get(&layer).is_some_and(|units| units.contains_key(&unit))
    }

    fn section(&self, (file, section): (usize, usize)) -> &Section {
        &self.files[file].sections[section]
    }

    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        self.places.keys().copied()
    }

    /// The units of a layer in ascending order, each with its number of boards.
    pub fn units(&self, layer: Layer) -> Vec<(Unit, u32)> {
        self.places
            .get(&layer)
            .into_iter()
            .flatten()
            .map(|(&unit, &place)| (unit, self.section(place).boards))
            .collect()
    }
}

/// For one of [`Shards::units`].
impl Source for Shards {
    fn records(&self, layer: Layer, unit: Unit) -> Result<Vec<Record>, FileError> {
        let place = self.places[&layer][&unit];
        let file = &self.files[place.0];
        let records = decode_records(layer, self.section(place).boards, &file.read(place.1)?);
        records.ok_or(Cause::Corrupt("a unit has other boards than its own")).at(&file.path)
    }

    fn path_of(&self, layer: Layer, unit: Unit) -> &Path {
        &self.files[self.places[&layer][&unit].0].path
    }
}

pub(super) fn mixed_rules(path: &Path, rules: Rules, other: &Path, other_rules: Rules) -> FileError {
    Cause::Other(format!("mixed rules: this is {rules}, but {} is {other_rules}", other.display())).at(path)
}
