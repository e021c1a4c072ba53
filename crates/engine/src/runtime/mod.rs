//! What every search and every build runs within: a clock, a memory budget, threads, and callbacks.

mod deadline;
mod memory;
mod progress;
mod system;
mod threads;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use taquin_pdb::internal::{Pauses, complete};

pub use self::deadline::CancelToken;
pub(crate) use self::deadline::Deadline;
pub(crate) use self::memory::{MemoryBudget, Reservation};
pub use self::progress::{Notice, Progress};
pub(crate) use self::progress::{NoticeCallback, ProgressCallback};
pub(crate) use self::threads::{Threads, spawn};

/// More threads than this are a mistake on any machine.
const MAX_THREADS: usize = 1024;
/// What a thread touches: its stack, its kernel's scratch, and the allocator's pages for it.
const THREAD_BYTES: u64 = 1 << 20;
/// Threads take at most this fraction of the memory limit.
const THREADS_SHARE: u64 = 4;

/// Locks, even after a user's callback has panicked: no invariant here spans a callback.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What all the calls of a solver share.
pub(crate) struct Resources {
    pub threads: Threads,
    pub memory: MemoryBudget,
    on_notice: Option<NoticeCallback>,
    /// The threads' own memory.
    reserved: Reservation,
}

impl Resources {
    /// 0 threads means one for each core. Threads that do not fit in the memory limit are dropped.
    pub fn new(threads: usize, memory: Option<u64>, on_notice: Option<NoticeCallback>) -> Self {
        let memory = MemoryBudget::new(memory.unwrap_or_else(|| system::available_memory() / 2));
        let wanted = if threads == 0 { system::cores() } else { threads.min(MAX_THREADS) };
        let wanted = if cfg!(feature = "threads") { wanted } else { 1 };
        let helpers = (wanted as u64 - 1).min(memory.limit() / THREADS_SHARE / THREAD_BYTES);
        let reserved = memory.reserve(helpers * THREAD_BYTES).expect("a share of the limit is within it");
        Resources { threads: Threads::new(1 + helpers as usize), memory, on_notice, reserved }
    }

    /// The most that tables and searches can ever have together.
    pub fn usable_memory(&self) -> u64 {
        self.memory.limit() - self.reserved.bytes()
    }

    pub fn notify(&self, notice: Notice) {
        if let Some(callback) = &self.on_notice {
            callback(&notice);
        }
    }
}

/// The resources, limits and progress callback of one call.
#[derive(Clone)]
pub(crate) struct Runtime {
    pub resources: Arc<Resources>,
    pub deadline: Deadline,
    pub on_progress: Option<ProgressCallback>,
    /// Unless set, the call stops as if cancelled rather than read or build a table, or wait for one.
    pub may_block: bool,
    /// On only in a sliced solve, which has one thread.
    pub pauses: Pauses,
}

impl Runtime {
    pub fn new(resources: Arc<Resources>, deadline: Deadline, on_progress: Option<ProgressCallback>) -> Self {
        Runtime { resources, deadline, on_progress, may_block: true, pauses: Pauses::NEVER.clone() }
    }

    pub fn threads(&self) -> &Threads {
        &self.resources.threads
    }

    pub fn memory(&self) -> &MemoryBudget {
        &self.resources.memory
    }

    /// Runs work on a pool of at most `wanted` threads. Work that pauses stays on the caller's thread.
    pub async fn in_pool<T: Send>(&self, wanted: usize, work: impl Future<Output = T> + Send) -> T {
        if self.pauses.are_on() { work.await } else { self.threads().in_pool(wanted, || complete(work)) }
    }

    /// The same call, but ending no later than `limit` from now.
    pub fn within(&self, limit: Duration) -> Self {
        Runtime { deadline: self.deadline.within(limit), ..self.clone() }
    }

    /// A span of time for the policy to learn from. A sliced solve gives none, so that no clock steers it.
    pub fn measured(&self, time: Duration) -> Option<Duration> {
        (!self.pauses.are_on()).then_some(time)
    }

    /// The same call, reporting nothing.
    pub fn silent(&self) -> Self {
        Runtime { on_progress: None, ..self.clone() }
    }
}
