//! The pipeline stays within `--memory`.
#![cfg(all(feature = "pipeline", target_os = "linux"))]

use std::{fs, io::Read, thread::sleep, time::Duration};

use crate::workshop::{SMALL_PART, Workshop};

/// The most that a command ever had resident, in MiB, and its notes.
fn peak(shop: &Workshop, line: &str) -> (u64, String) {
    let (mut child, mut kib, mut notes) = (shop.command(line).spawn().unwrap(), 0, String::new());
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find(|line| line.starts_with("VmHWM"));
        kib = line.map_or(kib, |line| line.split_whitespace().nth(1).unwrap().parse().unwrap());
        sleep(Duration::from_millis(2));
    }
    child.stderr.take().unwrap().read_to_string(&mut notes).unwrap();
    assert!(child.wait().unwrap().success() && kib > 0, "{notes}");
    (kib >> 10, notes)
}

#[test]
fn every_step_takes_fewer_threads_rather_than_more_memory() {
    let shop = Workshop::new();
    for step in [
        "build --depth 10 --part 1/2000 --work work --out tables",
        "export-shards --db work/rocks --out shards",
        "index --shards shards --out indexed",
    ] {
        let (mib, notes) = peak(&shop, &format!("{step} --threads 64 --memory 128M"));
        assert!(mib <= 128 && notes.contains("using 2 threads instead of 64"), "{step}: {mib} MiB, {notes}");
    }
}

#[test]
fn the_steps_take_their_default_threads_from_the_environment() {
    let shop = Workshop::new();
    let mut solve = shop.command(&format!("solve --db rocks --memory 128M {SMALL_PART}"));
    let notes = String::from_utf8(solve.env("RAYON_NUM_THREADS", "61").output().unwrap().stderr).unwrap();
    assert!(notes.contains("using 2 threads instead of 61"), "{notes}");
}

#[test]
fn an_export_does_not_grow_with_the_number_of_databases() {
    let shop = Workshop::new();
    shop.run(&format!("solve --db last {SMALL_PART}")).ok();
    shop.run("solve --db empty --depth 10 --part 4/20000").ok();
    let export =
        |count: usize| peak(&shop, &format!("merge {}--db last --out out-{count}", "--db empty ".repeat(count))).0;
    assert!(export(600) < export(40) + 16);
    assert!(
        shop.contents("out-600").into_iter().eq(Workshop::with_fixtures("v1").contents("shards").into_iter().skip(1))
    );
}
