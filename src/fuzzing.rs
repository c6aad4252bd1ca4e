//! What the targets in `.fuzz/` run. Each takes any bytes, must not panic, and says whether they were valid.

use std::{path::Path, sync::LazyLock};

use crate::{
    bot::{ecam::messages as ecam, twente::messages as twente},
    engine::Engine,
    game::{Game, Piece, Rules},
    input::{Notation, Reader},
    pipeline::decode_records,
    stop::Stop,
    storage::{Container, Contents, Kind, with_checksums_mended},
    symmetry::{Layer, Unit},
    table::{Census, Encoder, Tables, encode_block, take_census},
};

/// The file as it is or, if that is refused, with its checksums mended, so that the bytes behind them are reached.
fn container(kind: Kind, bytes: &[u8]) -> Option<Container> {
    let open = |bytes: &[u8]| Container::new(kind, Path::new("fuzzed"), Contents::Owned(bytes.into())).ok();
    let file =
        open(bytes).filter(|file| file.check_sections().is_ok()).or_else(|| open(&with_checksums_mended(bytes)?))?;
    file.check_units().is_ok().then_some(file)
}

/// A few units that are quick to list.
fn some_units(layer: Layer, units: impl Iterator<Item = Unit>) -> Vec<Unit> {
    units.filter(|unit| unit.estimated_boards(layer.rules) < 10_000).take(3).collect()
}

/// A table of any version, probed and scanned.
pub fn table(bytes: &[u8]) -> bool {
    let Some(file) = container(Kind::Table, bytes) else { return false };
    let (layer, units, mut tables) = (file.layer, some_units(file.layer, file.units()), Tables::default());
    tables.add(file);
    let read = |&unit: &Unit| {
        let (mut scanner, boards) = (tables.scanner(), unit.arrangements_in(layer.rules, |group| group.stem % 64 < 4));
        let has_merits = scanner.merits(layer, unit, |group| group.stem % 64 < 4, |_, _| ()).is_ok();
        let records = scanner.records_of(layer, unit, &boards).ok().flatten();
        let entries = records.iter().flatten().flat_map(|record| record.positions(layer, unit));
        let probed = entries.step_by(7).take(50).filter(|(position, _)| tables.probe(position).is_ok()).count();
        has_merits && records.is_some() && (probed > 0 || boards.is_empty())
    };
    units.iter().map(read).fold(!units.is_empty(), |all, is_valid| all & is_valid)
}

/// A shard, read and indexed.
pub fn shard(bytes: &[u8]) -> bool {
    let Some(file) = container(Kind::Shard, bytes) else { return false };
    let index = |number: usize| {
        let (layer, section, mut census) = (file.layer, &file.sections[number], Census::default());
        let unit = *some_units(layer, section.units.iter().copied()).first()?;
        let records = decode_records(layer, section.boards, &file.read(number).ok()?)?;
        // In the program, the published checksum vouches for the boards.
        let pieces =
            |arrangement: u64| (0..layer.placed()).map(move |slot| Piece::from_nibble(arrangement >> (4 * slot)));
        let is_own =
            |arrangement| unit.pieces == pieces(arrangement).collect() && arrangement >> (4 * layer.placed()) == 0;
        records.iter().all(|record| is_own(record.arrangement)).then_some(())?;
        take_census(layer, &records, &mut census);
        encode_block(layer, &[(unit, records)], &Encoder::new(census)).ok()
    };
    (0..file.sections.len().min(3)).filter_map(index).count() > 0
}

/// A database's `quartobase.json`.
#[cfg(feature = "pipeline")]
pub fn ledger(bytes: &[u8]) -> bool {
    let Ok(ledger) = crate::pipeline::Ledger::parse(bytes) else { return false };
    ledger.depths().into_iter().all(|depth| depth <= Layer::MAX_DEPTH)
}

/// A file of positions and games. What is read must print as text that reads the same.
pub fn notation(bytes: &[u8]) -> bool {
    let notations = [Notation::Standard, Notation::Escapade, Notation::OneBased];
    let readers = notations.map(|notation| Reader::new().notation(notation));
    let readers = readers.into_iter().chain([Reader::new().prompt(), Reader::new().rules(Rules::Squares).past_lines()]);
    let entries = readers.flat_map(|reader| {
        reader.entries(bytes).flatten().flatten().chain(reader.one(&String::from_utf8_lossy(bytes)))
    });
    let reads_back =
        |game: &Game| assert_eq!(Game::parse(&game.to_string(), game.position().rules()).as_ref(), Ok(game));
    entries.inspect(|entry| reads_back(&entry.game)).count() > 0
}

/// A request to the engine, whose long searches are stopped at once. The reply must be JSON.
pub fn request(bytes: &[u8]) -> bool {
    static ENGINE: LazyLock<Engine> = LazyLock::new(Engine::new);
    let reply = ENGINE.until(&Stop::when(|| true)).reply(&String::from_utf8_lossy(bytes), Rules::Classic);
    serde_json::from_str::<serde::de::IgnoredAny>(&reply).expect("every reply is JSON");
    !reply.contains("\"bad_")
}

/// A message from a tournament server of either kind.
pub fn server_message(bytes: &[u8]) -> bool {
    let body = ecam::Framing::split(bytes).ok().flatten().map_or(bytes, |(_, body)| body);
    twente::Message::parse(&String::from_utf8_lossy(bytes)).is_ok()
        | ecam::Request::parse(body, Rules::Classic).is_ok()
        | ecam::Admission::parse(body).is_ok()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::testing::mutants;

    /// The seeds that `tools/fuzz` starts from must be valid, or the targets would never get far.
    #[test]
    fn fuzz_each_target_from_its_seeds() {
        type Target = fn(&[u8]) -> bool;
        let targets: &[(&str, Target)] = &[
            ("table", table),
            ("shard", shard),
            #[cfg(feature = "pipeline")]
            ("ledger", ledger),
            ("notation", notation),
            ("request", request),
            ("server_message", server_message),
        ];
        for &(name, target) in targets {
            let (root, mut outcomes) = (Path::new(env!("CARGO_MANIFEST_DIR")), [0; 2]);
            for line in fs::read_to_string(root.join(".fuzz/seeds.tsv")).unwrap().lines() {
                let seed = match line.split('\t').collect::<Vec<_>>()[..] {
                    [own, "file", path] if own == name => fs::read(root.join(path)).unwrap(),
                    [own, "text", text] if own == name => text.into(),
                    _ => continue,
                };
                assert!(target(&seed), "{line}");
                mutants(&seed).for_each(|mutant| outcomes[usize::from(target(&mutant))] += 1);
            }
            assert!(outcomes.iter().all(|&count| count > 0), "{name}: {outcomes:?}");
        }
    }
}
