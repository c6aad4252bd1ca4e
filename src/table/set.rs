//! A set of table files, which may overlap and may cover any part of any layer.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use super::{
    Record, Row,
    block::{Block, immediate_entries, immediate_entries_of},
    built_in,
};
use crate::{
    game::{Board, Position, Rules, Value},
    storage::{At, Cause, Container, Contents, FileError, Kind, files_of},
    symmetry::{Canonical, Key, Layer, Unit},
};

const MALFORMED: Cause = Cause::Corrupt("a block is malformed");

struct Table {
    file: Container,
    /// Each is checked and read on first use.
    blocks: Vec<OnceLock<Block>>,
}

impl Table {
    #[inline]
    fn row(&self, block: usize, key: Key, immediate: u16) -> Result<Row, FileError> {
        let loaded = match self.blocks[block].get() {
            Some(loaded) => loaded,
            None => self.load(block)?,
        };
        loaded
            .row(self.file.reread(block), key, self.file.layer.row_length(), immediate)
            .ok_or_else(|| MALFORMED.at(&self.file.path))
    }

    fn records(&self, block: usize, unit: Unit, arrangements: &[u64]) -> Result<Vec<Record>, FileError> {
        let record = |&arrangement: &u64| {
            let key = unit.key(arrangement);
            Ok(Record { arrangement, row: self.row(block, key, immediate_entries_of(self.file.layer, key))? })
        };
        arrangements.iter().map(record).collect()
    }

    #[cold]
    fn load(&self, block: usize) -> Result<&Block, FileError> {
        let boards = self.file.sections[block].boards as usize;
        let loaded = Block::read(self.file.read(block)?, boards).ok_or(MALFORMED).at(&self.file.path)?;
        Ok(self.blocks[block].get_or_init(|| loaded))
    }
}

/// Where a layer's units are. A perfect hash answers for any key, so this list is what makes a partial table safe.
#[derive(Default)]
struct Holdings {
    /// Ascending.
    units: Vec<Unit>,
    /// By unit: its table and block.
    places: Vec<[u32; 2]>,
}

#[derive(Default)]
pub(crate) struct Tables {
    tables: Vec<Table>,
    holdings: [[OnceLock<Holdings>; Layer::MAX_DEPTH as usize + 1]; Rules::ALL.len()],
}

impl Tables {
    /// The tables in these folders, and the built-in ones if asked. A folder without tables is an error.
    pub fn open(folders: &[PathBuf], built_in: bool) -> Result<Tables, FileError> {
        let mut tables = Tables::default();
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
            self.add(Container::open(Kind::Table, path)?);
        }
        Ok(paths.len())
    }

    pub fn add(&mut self, file: Container) {
        self.holdings[file.layer.rules as usize][usize::from(file.layer.depth)].take();
        self.tables.push(Table { blocks: file.sections.iter().map(|_| OnceLock::new()).collect(), file });
    }

    pub fn files(&self) -> impl Iterator<Item = &Container> {
        self.tables.iter().map(|table| &table.file)
    }

    /// Drops the blocks that probes have read into memory, if they take more than `most` bytes. They are read again as needed.
    #[cfg(feature = "pipeline")]
    pub fn trim(&mut self, most: u64) {
        if self.memory() > most {
            self.tables.iter_mut().flat_map(|table| &mut table.blocks).for_each(|block| drop(block.take()));
        }
    }

    /// About how many bytes the blocks that have been read take.
    #[cfg(feature = "pipeline")]
    pub fn memory(&self) -> u64 {
        self.tables.iter().flat_map(|table| &table.blocks).filter_map(OnceLock::get).map(Block::memory).sum()
    }

    /// The layers that any table is of, in ascending order.
    pub fn layers(&self) -> Vec<Layer> {
        self.files().map(|file| file.layer).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    #[inline]
    fn holdings(&self, layer: Layer) -> Option<&Holdings> {
        let holdings = self.holdings[layer.rules as usize].get(usize::from(layer.depth))?.get_or_init(|| {
            let mut found = Vec::new();
            for (file, table) in self.files().zip(0..).filter(|(file, _)| file.layer == layer) {
                for (section, block) in file.sections.iter().zip(0..) {
                    found.extend(section.units.iter().map(|&unit| (unit, [table, block])));
                }
            }
            found.sort();
            found.dedup_by_key(|(unit, _)| *unit);
            let (units, places) = found.into_iter().unzip();
            Holdings { units, places }
        });
        (!holdings.units.is_empty()).then_some(holdings)
    }

    /// The units held of a layer, in ascending order.
    pub fn units(&self, layer: Layer) -> &[Unit] {
        self.holdings(layer).map_or(&[], |holdings| &holdings.units)
    }

    #[inline]
    fn place(&self, layer: Layer, unit: Unit) -> Option<(&Table, usize)> {
        let holdings = self.holdings(layer)?;
        let [table, block] = holdings.places[holdings.units.binary_search(&unit).ok()?];
        Some((&self.tables[table as usize], block as usize))
    }

    /// The file that answers for a unit, to name in an error.
    pub fn path_of(&self, layer: Layer, unit: Unit) -> &Path {
        self.place(layer, unit).map_or(Path::new("tables"), |(table, _)| &table.file.path)
    }

    /// Whether any boards with this many pieces are held.
    #[inline]
    pub fn has_boards(&self, rules: Rules, placed: usize) -> bool {
        self.holdings(Layer::of_boards(rules, placed)).is_some()
    }

    /// The row of an unfinished board, in the order of its canonical form, if a table holds it.
    #[inline]
    pub fn row(&self, rules: Rules, board: Board, canonical: &Canonical) -> Result<Option<Row>, FileError> {
        let Some((table, block)) = self.place(Layer::of_boards(rules, board.placed()), canonical.key.unit) else {
            return Ok(None);
        };
        let winning = board.winning_pieces(rules).map(|piece| canonical.piece(piece));
        table.row(block, canonical.key, immediate_entries(!canonical.key.unit.pieces, winning)).map(Some)
    }

    /// The value of an ongoing position, if a table covers it.
    #[inline]
    pub fn probe(&self, position: &Position) -> Result<Option<Value>, FileError> {
        let (rules, board) = (position.rules(), position.board());
        if *position == Position::start(rules)
            && let Some(records) = self.records_of(Layer { rules, depth: 0 }, Unit::default(), &[0])?
        {
            return Ok(records.first().map(|record| record.row.value(0)));
        }
        if !self.has_boards(rules, board.placed()) {
            return Ok(None);
        }
        let canonical = Canonical::of(board, rules);
        Ok(self.row(rules, board, &canonical)?.map(|row| match position.hand() {
            Some(hand) => row.value((!canonical.key.unit.pieces).rank(canonical.piece(hand))),
            None => row.best_gift(board.left().len()),
        }))
    }

    /// All of a unit's records, if a table holds it. The unit must be one of the layer's.
    pub fn records(&self, layer: Layer, unit: Unit) -> Result<Option<Vec<Record>>, FileError> {
        self.records_of(layer, unit, &unit.arrangements(layer.rules))
    }

    /// The records of some of a unit's own boards, if a table holds it.
    pub fn records_of(&self, layer: Layer, unit: Unit, arrangements: &[u64]) -> Result<Option<Vec<Record>>, FileError> {
        self.place(layer, unit).map(|(table, block)| table.records(block, unit, arrangements)).transpose()
    }

    /// Checks that each further copy of a unit agrees with the copy that answers. The units must be real.
    pub fn check_copies(&self) -> Result<(), FileError> {
        for table in &self.tables {
            let layer = table.file.layer;
            for (block, section) in table.file.sections.iter().enumerate() {
                for &unit in &section.units {
                    let differs = |&(first, at): &(&Table, usize)| first.file.sections[at].checksum != section.checksum;
                    let Some((first, first_block)) = self.place(layer, unit).filter(differs) else { continue };
                    let arrangements = unit.arrangements(layer.rules);
                    if table.records(block, unit, &arrangements)? != first.records(first_block, unit, &arrangements)? {
                        return Err(FileError::conflict(&table.file.path, &first.file.path, layer, unit));
                    }
                }
            }
        }
        Ok(())
    }
}
