//! A set of table files, which may overlap and may cover any part of any layer.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use super::{Scanner, built_in, file::Table, flat_block::FlatCache, outline::PackedOutline};
use crate::{
    game::Rules,
    storage::{Access, Cause, Container, Contents, FileError, Kind, files_of, prefetch},
    symmetry::{Layer, Unit},
};

/// A table and a section of it.
pub(super) type Place = [u32; 2];
const NOWHERE: Place = [u32::MAX; 2];

/// Where a layer's units are. A perfect hash answers for any key, so this list is what makes a partial table safe.
#[derive(Default)]
pub(super) struct Holdings {
    /// Ascending.
    units: Vec<Unit>,
    /// By the unit's number in its layer.
    places: Vec<Place>,
    /// Likewise: of the unit's block, once it has been probed.
    pub outlines: Vec<PackedOutline>,
}

impl Holdings {
    #[inline(always)]
    pub fn prefetch(&self, unit_number: usize) {
        prefetch(&self.outlines[unit_number..][..1]);
        prefetch(&self.places[unit_number..][..1]);
    }

    #[inline]
    pub fn place(&self, unit_number: usize) -> Option<Place> {
        Some(self.places[unit_number]).filter(|&place| place != NOWHERE)
    }
}

#[derive(Default)]
pub(crate) struct Tables {
    access: Access,
    tables: Vec<Table>,
    holdings: [[OnceLock<Holdings>; Layer::MAX_DEPTH as usize + 1]; Rules::ALL.len()],
    /// For version 1. Scans go through the blocks in order, so they need few, and add a byte a board to each.
    pub(super) probed_blocks: FlatCache<40>,
    pub(super) scanned_blocks: FlatCache<8>,
}

impl Tables {
    /// The tables in these folders, and the built-in ones if asked. A folder without tables is an error.
    pub fn open(folders: &[PathBuf], built_in: bool) -> Result<Tables, FileError> {
        Tables::open_for(Access::default(), folders, built_in)
    }

    pub fn open_for(access: Access, folders: &[PathBuf], built_in: bool) -> Result<Tables, FileError> {
        let mut tables = Tables { access, ..Tables::default() };
        for folder in folders {
            if tables.add_folder(folder)? == 0 {
                return Err(Cause::Missing("table").at(folder));
            }
        }
        for (name, bytes) in built_in::FILES.iter().filter(|_| built_in) {
            tables.add(Container::new(Kind::Table, &Path::new("built-in").join(name), Contents::BuiltIn(bytes))?);
        }
        Ok(tables)
    }

    /// Returns how many tables the folder has.
    pub fn add_folder(&mut self, folder: &Path) -> Result<usize, FileError> {
        let paths = files_of(Kind::Table, folder)?;
        for path in &paths {
            self.add(Container::open(Kind::Table, path, self.access)?);
        }
        Ok(paths.len())
    }

    pub fn add(&mut self, file: Container) {
        self.holdings[file.layer.rules as usize][usize::from(file.layer.depth)].take();
        self.tables.push(Table::new(file));
    }

    pub fn files(&self) -> impl Iterator<Item = &Container> {
        self.tables.iter().map(|table| &table.file)
    }

    /// The layers that any table is of, in ascending order.
    pub fn layers(&self) -> Vec<Layer> {
        self.files().map(|file| file.layer).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    #[inline]
    pub(super) fn holdings(&self, layer: Layer) -> Option<&Holdings> {
        let holdings = self.holdings[layer.rules as usize].get(usize::from(layer.depth))?.get_or_init(|| {
            let mut found = Vec::new();
            for (file, table) in self.files().zip(0..).filter(|(file, _)| file.layer == layer) {
                for (section, block) in file.sections.iter().zip(0..) {
                    found.extend(section.units.iter().map(|&unit| (unit, [table, block])));
                }
            }
            // Where units overlap, the first table of the latest version answers.
            found.sort_by_key(|&(unit, place)| (unit, !self.at(place).0.file.is_paged, place));
            found.dedup_by_key(|(unit, _)| *unit);
            let mut places = vec![NOWHERE; if found.is_empty() { 0 } else { layer.unit_count() }];
            for (number, place) in found.iter().filter_map(|&(unit, place)| layer.number_of(unit).zip(Some(place))) {
                places[number] = place;
            }
            let outlines = places.iter().map(|_| PackedOutline::default()).collect();
            Holdings { units: found.into_iter().map(|(unit, _)| unit).collect(), places, outlines }
        });
        (!holdings.units.is_empty()).then_some(holdings)
    }

    /// The units held of a layer, in ascending order.
    #[inline]
    pub fn units(&self, layer: Layer) -> &[Unit] {
        self.holdings(layer).map_or(&[], |holdings| &holdings.units)
    }

    /// Whether every unit of a layer is held.
    pub fn is_complete(&self, layer: Layer) -> bool {
        self.holdings(layer).is_some_and(|holdings| !holdings.places.contains(&NOWHERE))
    }

    pub fn holds(&self, layer: Layer, unit: Unit) -> bool {
        self.locate(layer, unit).is_some()
    }

    pub(super) fn locate(&self, layer: Layer, unit: Unit) -> Option<Place> {
        self.holdings(layer)?.place(layer.number_of(unit)?)
    }

    #[inline]
    pub(super) fn at(&self, [table, section]: Place) -> (&Table, usize) {
        (&self.tables[table as usize], section as usize)
    }

    /// The file that answers for a unit, to name in an error.
    pub fn path_of(&self, layer: Layer, unit: Unit) -> &Path {
        self.locate(layer, unit).map_or(Path::new("tables"), |place| &self.at(place).0.file.path)
    }

    /// Whether any boards with this many pieces are held.
    #[inline]
    pub fn has_boards(&self, rules: Rules, placed: usize) -> bool {
        self.holdings(Layer::of_boards(rules, placed)).is_some()
    }

    pub fn scanner(&self) -> Scanner<'_> {
        Scanner::new(self)
    }

    /// Checks that each further copy of a unit agrees with the copy that answers. The units must be real.
    pub fn check_copies(&self) -> Result<(), FileError> {
        let (mut answers, mut copies) = (self.scanner(), self.scanner());
        for (table, number) in self.tables.iter().zip(0..) {
            let layer = table.file.layer;
            for (section, copy) in table.file.sections.iter().zip((0..).map(|section| [number, section])) {
                let fingerprint = |place: Place| self.at(place).0.fingerprint(self.at(place).1);
                for &unit in &section.units {
                    let Some(first) = self.locate(layer, unit).filter(|&first| fingerprint(first) != fingerprint(copy))
                    else {
                        continue;
                    };
                    let boards = unit.arrangements(layer.rules);
                    if copies.records_in(copy, unit, &boards)? != answers.records_in(first, unit, &boards)? {
                        return Err(FileError::conflict(&table.file.path, self.path_of(layer, unit), layer, unit));
                    }
                }
            }
        }
        Ok(())
    }
}
