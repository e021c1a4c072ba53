//! A solver's threads, shared among its concurrent calls.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Locks, even after a user's callback has panicked: no invariant here spans a callback.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Crew {
    size: usize,
    busy: AtomicUsize,
    helpers: OnceLock<Option<ThreadPool>>,
}

/// Counts one thread as busy until it is dropped.
pub(crate) struct Shift<'a>(&'a Crew);

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Ordering::Relaxed);
    }
}

fn pool(threads: usize) -> Option<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(threads).thread_name(|index| format!("taquin-{index}")).build().ok()
}

impl Crew {
    pub fn new(size: usize) -> Self {
        Crew { size, busy: AtomicUsize::new(0), helpers: OnceLock::new() }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Runs parallel work on a pool of its own, so that it never queues behind a long search.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let Some(pool) = pool(self.size) else { return work() };
        if rayon::current_thread_index().is_none() {
            return pool.install(work);
        }
        // A rayon worker would run its own pool's jobs while it waits, and one may need a lock that it holds.
        let ended = std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// The threads that help a caller's own; started when first asked for.
    pub fn helpers(&self) -> Option<&ThreadPool> {
        self.helpers.get_or_init(|| if self.size > 1 { pool(self.size - 1) } else { None }).as_ref()
    }

    /// A caller always works, however many others do.
    pub fn join(&self) -> Shift<'_> {
        self.busy.fetch_add(1, Ordering::Relaxed);
        Shift(self)
    }

    /// A helper works only in a free place, so a hired one never waits for a thread.
    pub fn hire(&self) -> Option<Shift<'_>> {
        let take = |busy| (busy < self.size).then_some(busy + 1);
        self.busy.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).ok().map(|_| Shift(self))
    }

    pub fn is_overbooked(&self) -> bool {
        self.busy.load(Ordering::Relaxed) > self.size
    }
}
