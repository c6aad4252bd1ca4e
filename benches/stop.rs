//! What a stop that is not yet due costs the search. Short rounds with and without one alternate, so that both meet
//! the same load on the machine.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use quartobase::{Engine, Position, Stop};

const ROUNDS: usize = 400;

fn main() {
    let engine = Engine::builder().built_in_tables(false).open().unwrap();
    // The dearest kind: a flag and a deadline.
    let stop = Stop::on(Arc::default()).or_after(Duration::from_secs(3600));
    for (depth, count) in [(7, 10), (8, 50), (10, 1000)] {
        let path = format!("{}/benches/positions/speed-depth{depth}.tsv", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let positions: Vec<Position> = text.lines().filter_map(|line| line.split_once('\t')?.0.parse().ok()).collect();
        let timed = |stop: &Stop, positions: &[Position]| {
            // New threads have empty memos, so both sides search the same nodes. The first position warms them up.
            let engine = engine.with_threads(1).unwrap();
            engine.values(&positions[..1]).unwrap();
            let started = Instant::now();
            (engine.until(stop).values(&positions[1..]).unwrap(), started.elapsed().as_secs_f64())
        };
        let ratio = |(round, positions): (usize, &[Position])| {
            let mut order = [&stop, &Stop::NEVER];
            order.rotate_left(round % 2);
            let mut results = order.map(|stop| timed(stop, positions));
            results.rotate_left(round % 2);
            let [with, without] = results;
            assert_eq!(with.0, without.0);
            with.1 / without.1
        };
        let mut ratios: Vec<f64> = positions.chunks(count).cycle().take(ROUNDS).enumerate().map(ratio).collect();
        ratios.sort_by(f64::total_cmp);
        println!(
            "depth {depth}: {:+.2}% of the time, the median of {ROUNDS} rounds",
            100.0 * (ratios[ROUNDS / 2] - 1.0)
        );
    }
}
