//! The layout that shards and tables share: a header, checksummed sections, a directory and a trailer.
//! `docs/formats.md` gives every byte.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{At, Cause, Contents, FileError, atomic::AtomicFile};
use crate::{
    game::Rules,
    symmetry::{Layer, Unit},
};

const VERSION: u16 = 1;
const ENCODING: u8 = 1;
const HEADER_BYTES: usize = 16;
const TRAILER_BYTES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Shard,
    Table,
}

impl Kind {
    /// Also the extension of its files.
    pub fn noun(self) -> &'static str {
        match self {
            Kind::Shard => "shard",
            Kind::Table => "table",
        }
    }

    fn magic(self) -> &'static [u8; 8] {
        match self {
            Kind::Shard => b"QBSHARD\n",
            Kind::Table => b"QBTABLE\n",
        }
    }
}

/// A run of whole units, with a checksum of its own.
pub(crate) struct Section {
    pub units: Vec<Unit>,
    pub boards: u32,
    pub checksum: u64,
    bytes: Range<usize>,
}

/// A file whose header and directory are checked. Each section is checked when it is read.
pub(crate) struct Container {
    pub path: PathBuf,
    pub layer: Layer,
    pub sections: Vec<Section>,
    contents: Contents,
}

impl Container {
    pub fn open(kind: Kind, path: &Path) -> Result<Container, FileError> {
        Container::new(kind, path, Contents::map(path).at(path)?)
    }

    pub fn new(kind: Kind, path: &Path, contents: Contents) -> Result<Container, FileError> {
        let layer = read_header(kind, &contents).at(path)?;
        let sections = read_directory(&contents).at(path)?;
        Ok(Container { path: path.to_owned(), layer, sections, contents })
    }

    pub fn size(&self) -> u64 {
        self.contents.len() as u64
    }

    pub fn boards(&self) -> u64 {
        self.sections.iter().map(|section| u64::from(section.boards)).sum()
    }

    /// In ascending order.
    pub fn units(&self) -> impl Iterator<Item = Unit> {
        self.sections.iter().flat_map(|section| section.units.iter().copied())
    }

    /// Opening leaves this out, since a probe never needs it: an alien unit matches no key.
    pub fn check_units(&self) -> Result<(), FileError> {
        let are_real = self.units().all(|unit| self.layer.has(unit));
        are_real.then_some(()).ok_or(Cause::Corrupt("it lists a unit that its depth does not have")).at(&self.path)
    }

    pub fn check_sections(&self) -> Result<(), FileError> {
        (0..self.sections.len()).try_for_each(|section| self.read(section).map(drop))
    }

    pub fn read(&self, section: usize) -> Result<&[u8], FileError> {
        let bytes = self.reread(section);
        let is_intact = xxh3_64(bytes) == self.sections[section].checksum;
        is_intact.then_some(bytes).ok_or(Cause::Corrupt("a section fails its checksum")).at(&self.path)
    }

    /// A section that has passed [`Container::read`] already.
    #[inline]
    pub fn reread(&self, section: usize) -> &[u8] {
        &self.contents[self.sections[section].bytes.clone()]
    }
}

fn header(kind: Kind, layer: Layer) -> [u8; HEADER_BYTES] {
    let mut header = [0; HEADER_BYTES];
    header[..8].copy_from_slice(kind.magic());
    header[8..10].copy_from_slice(&VERSION.to_le_bytes());
    header[10..13].copy_from_slice(&[layer.rules as u8, layer.depth, ENCODING]);
    header
}

fn read_header(kind: Kind, file: &[u8]) -> Result<Layer, Cause> {
    if file.iter().zip(kind.magic()).any(|(found, expected)| found != expected) {
        return Err(Cause::Foreign(kind.noun()));
    }
    if file.len() < HEADER_BYTES + TRAILER_BYTES {
        return Err(Cause::Corrupt("the file is truncated"));
    }
    let (version, rules, depth, encoding) = (u16::from_le_bytes([file[8], file[9]]), file[10], file[11], file[12]);
    if version != VERSION {
        return Err(Cause::Unknown("format version", version.into()));
    }
    if encoding != ENCODING {
        return Err(Cause::Unknown("row encoding", encoding.into()));
    }
    if depth > Layer::MAX_DEPTH {
        return Err(Cause::Unknown("depth", depth.into()));
    }
    let rules = *Rules::ALL.get(usize::from(rules)).ok_or(Cause::Unknown("rule set", rules.into()))?;
    Ok(Layer { rules, depth })
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], Cause> {
    let (first, rest) = bytes.split_first_chunk().ok_or(Cause::Corrupt("the directory ends early"))?;
    *bytes = rest;
    Ok(*first)
}

fn directory_checksum(header: &[u8], directory: &[u8]) -> u64 {
    let mut hasher = Xxh3::new();
    hasher.update(header);
    hasher.update(directory);
    hasher.digest()
}

fn read_directory(file: &[u8]) -> Result<Vec<Section>, Cause> {
    let (body, mut trailer) = file.split_at(file.len() - TRAILER_BYTES);
    let (start, checksum) = (u64::from_le_bytes(take(&mut trailer)?), u64::from_le_bytes(take(&mut trailer)?));
    let mut directory = usize::try_from(start)
        .ok()
        .and_then(|start| body.get(start..))
        .filter(|directory| directory_checksum(&file[..HEADER_BYTES], directory) == checksum)
        .ok_or(Cause::Corrupt("the file is truncated, or its directory fails its checksum"))?;

    let mut sections = Vec::new();
    let mut end = HEADER_BYTES as u64;
    while !directory.is_empty() {
        let (length, boards) = (u32::from_le_bytes(take(&mut directory)?), u32::from_le_bytes(take(&mut directory)?));
        let (checksum, count) = (u64::from_le_bytes(take(&mut directory)?), u32::from_le_bytes(take(&mut directory)?));
        let units = (0..count).map(|_| take(&mut directory).map(Unit::from_bytes)).collect::<Result<_, _>>()?;
        sections.push(Section { units, boards, checksum, bytes: end as usize..(end + u64::from(length)) as usize });
        end += u64::from(length);
    }
    if end != start || !sections.iter().flat_map(|section| &section.units).is_sorted_by(|a, b| a < b) {
        return Err(Cause::Corrupt("the directory does not match the sections"));
    }
    Ok(sections)
}

pub(crate) struct ContainerWriter {
    file: AtomicFile,
    header: [u8; HEADER_BYTES],
    directory: Vec<u8>,
    written: u64,
}

impl ContainerWriter {
    pub fn create(kind: Kind, layer: Layer, path: &Path) -> Result<ContainerWriter, FileError> {
        let (mut file, header) = (AtomicFile::create(path)?, header(kind, layer));
        file.write(&header)?;
        Ok(ContainerWriter { file, header, directory: Vec::new(), written: HEADER_BYTES as u64 })
    }

    /// Sections come in ascending order of their units.
    pub fn push(&mut self, units: &[Unit], boards: u32, bytes: &[u8]) -> Result<(), FileError> {
        self.directory.extend((bytes.len() as u32).to_le_bytes());
        self.directory.extend(boards.to_le_bytes());
        self.directory.extend(xxh3_64(bytes).to_le_bytes());
        self.directory.extend((units.len() as u32).to_le_bytes());
        self.directory.extend(units.iter().flat_map(|unit| unit.to_bytes()));
        self.written += bytes.len() as u64;
        self.file.write(bytes)
    }

    pub fn commit(mut self) -> Result<(), FileError> {
        self.file.write(&self.directory)?;
        self.file.write(&self.written.to_le_bytes())?;
        self.file.write(&directory_checksum(&self.header, &self.directory).to_le_bytes())?;
        self.file.commit()
    }
}

/// Mends the lengths and checksums of a damaged copy of a `valid` file of one section, so that a fuzzer gets past them.
#[cfg(test)]
pub(crate) fn reseal(mut file: Vec<u8>, valid: &[u8]) -> Vec<u8> {
    let section_end = read_directory(valid).unwrap()[0].bytes.end;
    let (start, trailer) = (section_end + file.len() - valid.len(), file.len() - TRAILER_BYTES);
    let section = file.get(HEADER_BYTES..start).unwrap_or_default();
    let (length, checksum) = (section.len() as u32, xxh3_64(section));
    file[start..][..4].copy_from_slice(&length.to_le_bytes());
    file[start + 8..][..8].copy_from_slice(&checksum.to_le_bytes());
    let checksum = directory_checksum(&file[..HEADER_BYTES], &file[start..trailer]);
    file.splice(trailer.., [(start as u64).to_le_bytes(), checksum.to_le_bytes()].concat());
    file
}
