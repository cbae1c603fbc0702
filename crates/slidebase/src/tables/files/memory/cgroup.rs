//! The memory limits of Linux's control groups, which containers and job schedulers set.
//!
//! The files are described in the kernel's `admin-guide/cgroup-v2.rst` and `cgroup-v1/memory.rst`.
//! Whatever cannot be read counts as no limit.

use std::{fs, path::Path};

#[derive(Clone, Copy)]
enum Version {
    One,
    Two,
}

/// How many more bytes this process may use, if a control group limits that.
pub fn available_bytes() -> Option<u64> {
    let memberships = fs::read_to_string("/proc/self/cgroup").ok()?;
    let (version, group) = memory_group(&memberships)?;
    let mount = Path::new(match version {
        Version::One => "/sys/fs/cgroup/memory",
        Version::Two => "/sys/fs/cgroup",
    });
    // The limit of every group above this one holds too. A container may see its own group at the
    // mount itself, and then only that last directory exists.
    let groups = Path::new(group.trim_start_matches('/')).ancestors();
    groups.filter_map(|group| available_in(&mount.join(group), version)).min()
}

/// The group that governs this process's memory. Each line is `number:controllers:group`.
fn memory_group(memberships: &str) -> Option<(Version, &str)> {
    let mut unified = None;
    for line in memberships.lines() {
        let (_, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(':')?;
        if controllers.split(',').any(|controller| controller == "memory") {
            return Some((Version::One, group));
        }
        if controllers.is_empty() {
            unified = Some((Version::Two, group));
        }
    }
    unified
}

/// What one group's limit leaves, counting the swap that it may use.
fn available_in(group: &Path, version: Version) -> Option<u64> {
    // Version 2 writes no limit as `max`, which is not a number.
    let number_in = |file: &str| fs::read_to_string(group.join(file)).ok()?.trim().parse().ok();
    let limit: u64 = match version {
        Version::One => number_in("memory.limit_in_bytes")?,
        Version::Two => number_in("memory.max")?,
    };
    let swap_limit = match version {
        Version::One => {
            let with_swap = number_in("memory.memsw.limit_in_bytes");
            with_swap.map(|with_swap| with_swap.saturating_sub(limit))
        }
        Version::Two => number_in("memory.swap.max"),
    };
    let swap = free_swap().min(swap_limit.unwrap_or(u64::MAX));

    // Cached files, such as mapped tables, are not counted, since the system drops them to make room.
    let counters = match version {
        Version::One => ["total_rss", "total_shmem"],
        Version::Two => ["anon", "shmem"],
    };
    let statistics = fs::read_to_string(group.join("memory.stat")).unwrap_or_default();
    let used = counters.iter().filter_map(|name| number_after(name, &statistics)).sum();
    Some(limit.saturating_add(swap).saturating_sub(used))
}

fn free_swap() -> u64 {
    let statistics = fs::read_to_string("/proc/meminfo").unwrap_or_default();
    let kibibytes = number_after("SwapFree:", &statistics).unwrap_or(0);
    kibibytes.saturating_mul(1024)
}

/// The number on the line whose first word is `name`.
fn number_after(name: &str, text: &str) -> Option<u64> {
    for line in text.lines() {
        let mut words = line.split_whitespace();
        if words.next() == Some(name) {
            return words.next()?.parse().ok();
        }
    }
    None
}
