//! How `--memory` is spent, and what it is by default.

use std::{fs, path::Path};

/// The program, RocksDB and the lists of units.
const BASE: u64 = 40 << 20;
/// The most that a thread needs in any step: at depth 9, the offers to one set of squares and the results in line.
const PER_THREAD: u64 = 44 << 20;
/// A thread that searches has small units, and its share of the blocks of version 1 that probes keep.
const PER_SEARCHING_THREAD: u64 = 24 << 20;
pub(crate) const LEAST_MEMORY: u64 = BASE + 2 * PER_THREAD;

/// The most threads that stay within some memory.
pub(crate) fn threads_within(memory: u64) -> usize {
    (memory.saturating_sub(BASE) / PER_THREAD).max(1) as usize
}

/// The most that a memo may take.
pub(super) fn memo_within(memory: u64) -> u64 {
    let threads = rayon::current_num_threads() as u64;
    memory.saturating_sub(BASE + threads * PER_SEARCHING_THREAD).min(memory / 2)
}

/// The most that a step takes, on the current threads.
pub(super) fn needed(memo: u64) -> u64 {
    BASE + memo + rayon::current_num_threads() as u64 * if memo > 0 { PER_SEARCHING_THREAD } else { PER_THREAD }
}

/// Half of what the process may use.
pub(crate) fn default_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limit = cgroup_limit(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(u64::MAX);
    (system.total_memory().min(limit) / 2).max(LEAST_MEMORY)
}

/// The least limit of the process's own control group and those above it. sysinfo reads only the root's.
fn cgroup_limit(groups: &str, mount: &Path) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, names) = match controllers {
            "" => (mount.to_owned(), &["memory.max", "memory.high"][..]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (mount.join(controllers), &["memory.limit_in_bytes"][..])
            }
            _ => return None,
        };
        let folders = Path::new(group.trim_start_matches('/')).ancestors().map(|group| root.join(group));
        let files = folders.flat_map(|folder| names.iter().map(move |name| folder.join(name)));
        // No limit is the word `max`, or a huge number.
        files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_the_least_from_the_own_cgroup_up() {
        let mount = tempfile::TempDir::new().unwrap();
        for (file, limit) in [
            ("slurm/memory.max", "max\n"),
            ("slurm/job/memory.max", "3000\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("slurm/other/memory.max", "5\n"),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/user/memory.limit_in_bytes", "2000\n"),
        ] {
            fs::create_dir_all(mount.path().join(file).parent().unwrap()).unwrap();
            fs::write(mount.path().join(file), limit).unwrap();
        }
        assert_eq!(cgroup_limit("0::/slurm/job/step\n", mount.path()), Some(3000));
        assert_eq!(cgroup_limit("5:cpu:/slurm/other\n4:memory:/user\n0::/\n", mount.path()), Some(2000));
        assert_eq!(cgroup_limit("0::/slurm\n", mount.path()), None);
    }
}
