//! What the machine offers this process.

/// Assumed where the system does not say how much memory it has.
const FALLBACK_MEMORY: u64 = 2 << 30;

pub(super) fn cores() -> usize {
    if cfg!(feature = "threads") { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 }
}

/// The least of the free memory, the cap of the process's control group, and what `ulimit` leaves.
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
    // A group's cap counts in full: what it has in use is mostly file cache, which gives way.
    let group = process.and_then(|process| process.cgroup_limits()).or_else(|| system.cgroup_limits());
    let group = group.map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.available_memory().min(group))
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
