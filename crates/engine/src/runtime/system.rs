//! What the machine offers this process.

/// Assumed where the system does not say how much memory it has.
const FALLBACK_MEMORY: u64 = 2 << 30;

pub(super) fn cores() -> usize {
    if cfg!(feature = "threads") { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 }
}

/// The least of the free memory, and of what the process's control group and `ulimit` leave.
pub(super) fn available_memory() -> u64 {
    reported_memory().unwrap_or(FALLBACK_MEMORY).min(address_space())
}

/// Asking the system means reading its files.
#[cfg(not(feature = "files"))]
fn reported_memory() -> Option<u64> {
    None
}

#[cfg(feature = "files")]
fn reported_memory() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 {
        return None;
    }
    let process = sysinfo::get_current_pid().ok().and_then(|pid| {
        let refresh = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, refresh);
        system.process(pid)
    });
    let group = process.and_then(|process| process.cgroup_limits()).or_else(|| system.cgroup_limits());
    let group = group.map(|limits| Room { cap: limits.total_memory, in_use: limits.rss });
    let machine = Room { cap: system.total_memory(), in_use: system.used_memory() };
    Some(least_room(system.available_memory(), [machine].into_iter().chain(group)))
}

/// A cap on memory, and what programs hold under it. File cache does not count, since it gives way.
#[cfg(feature = "files")]
struct Room {
    cap: u64,
    in_use: u64,
}

/// What macOS calls `available` includes the active pages of other programs, so it is only one of the limits.
#[cfg(feature = "files")]
fn least_room(available: u64, rooms: impl IntoIterator<Item = Room>) -> u64 {
    rooms.into_iter().map(|room| room.cap.saturating_sub(room.in_use)).fold(available, u64::min)
}

fn address_space() -> u64 {
    let limit = isize::MAX as u64;
    #[cfg(all(feature = "files", unix, not(target_os = "openbsd")))]
    let limit = {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data]
            .into_iter()
            .filter_map(|kind| getrlimit(kind).current)
            .fold(limit, u64::min)
    };
    limit
}

#[cfg(all(test, feature = "files"))]
mod tests {
    use super::*;

    #[test]
    fn what_is_in_use_counts_against_every_cap() {
        let room = |cap, in_use| Room { cap, in_use };
        assert_eq!(least_room(900, [room(1000, 100), room(500, 400)]), 100, "a group that is nearly full");
        assert_eq!(least_room(900, [room(1000, 700)]), 300, "active pages that are called available");
        assert_eq!(least_room(200, [room(1000, 700), room(500, 0)]), 200);
        assert_eq!(least_room(900, [room(500, 501)]), 0);
    }
}
