//! Micro-benchmarks of the public API, on the benchmark sets. Each checks its answers before it is timed.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use quartobase::{Engine, Position};

/// The first positions of a set, with their values.
fn set(depth: usize, count: usize) -> Vec<(Position, String)> {
    let path = format!("{}/benches/positions/speed-depth{depth}.tsv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('\t'));
    rows.take(count).map(|(position, value)| (position.parse().unwrap(), value.to_owned())).collect()
}

fn time_each<T, R>(criterion: &mut Criterion, name: &str, inputs: &[T], work: impl Fn(&T) -> R) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(inputs.len() as u64)).sample_size(20);
    group
        .bench_function("all", |bencher| bencher.iter(|| inputs.iter().for_each(|input| drop(black_box(work(input))))));
}

fn time_values(criterion: &mut Criterion, name: &str, engine: &Engine, set: &[(Position, String)]) {
    for (position, value) in set {
        assert_eq!(&engine.value(position).unwrap().to_string(), value, "{position}");
    }
    time_each(criterion, name, set, |(position, _)| engine.value(position));
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let (with_tables, search_only) = (Engine::new(), Engine::builder().built_in_tables(false).open().unwrap());

    let texts: Vec<String> = set(10, 10_000).iter().map(|(position, _)| position.to_string()).collect();
    time_each(criterion, "parse", &texts, |text| text.parse::<Position>().unwrap());
    time_each(criterion, "canonical", &set(10, 10_000), |(position, _)| position.canonical());
    time_values(criterion, "probe depth 7", &with_tables, &set(7, 300));
    // Shallower searches would find their own work in the memo from the second round on.
    time_values(criterion, "search depth 9", &search_only, &set(9, 5_000));
    time_values(criterion, "search depth 10", &search_only, &set(10, 20_000));
    time_each(criterion, "analyze depth 9", &set(9, 100), |(position, _)| with_tables.analyze(position));
    criterion.final_summary();
}
