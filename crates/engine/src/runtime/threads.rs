//! The one place where the engine starts threads. Each lives only as long as the work that it was started
//! for, so an idle solver has none, and no work queues behind a long search.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Scope, ScopedJoinHandle};

/// Starts a thread. Callers do with fewer if the system refuses.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    if !cfg!(feature = "threads") {
        return Err(io::ErrorKind::Unsupported.into());
    }
    thread::Builder::new().name("taquin".into()).spawn_scoped(scope, work)
}

/// How many threads a solver's concurrent calls may keep busy together.
pub(crate) struct Threads {
    count: usize,
    busy: AtomicUsize,
}

/// Counts one thread as busy until it is dropped.
pub(crate) struct Permit<'a>(&'a Threads);

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}

impl Threads {
    pub fn new(count: usize) -> Self {
        Threads { count, busy: AtomicUsize::new(0) }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many a caller may use now, its own included.
    pub fn available(&self) -> usize {
        (self.count + 1).saturating_sub(self.busy.load(Relaxed)).clamp(1, self.count)
    }

    /// For a caller's own thread, which works however many others do.
    pub fn acquire(&self) -> Permit<'_> {
        self.busy.fetch_add(1, Relaxed);
        Permit(self)
    }

    /// For a helper, which works only while a core is free.
    pub fn try_acquire(&self) -> Option<Permit<'_>> {
        let take = |busy| (busy < self.count).then_some(busy + 1);
        self.busy.fetch_update(Relaxed, Relaxed, take).ok().map(|_| Permit(self))
    }

    /// Whether a helper should make way for callers that came later.
    pub fn is_oversubscribed(&self) -> bool {
        self.busy.load(Relaxed) > self.count
    }

    /// Runs work that uses rayon, on a pool of its own with at most `wanted` threads.
    #[cfg(feature = "threads")]
    pub fn in_pool<T: Send>(&self, wanted: usize, work: impl FnOnce() -> T + Send) -> T {
        thread::scope(|scope| {
            let pool = |threads| {
                let start = |thread: rayon::ThreadBuilder| spawn(scope, || thread.run()).map(drop);
                rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(start).build()
            };
            let Ok(pool) = pool(wanted.clamp(1, self.count)).or_else(|_| pool(1)) else { return work() };
            if rayon::current_thread_index().is_none() {
                return pool.install(work);
            }
            // A rayon worker would run its own pool's jobs while it waits, and one may need a lock that it holds.
            scope
                .spawn(move || pool.install(work))
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    #[cfg(not(feature = "threads"))]
    pub fn in_pool<T>(&self, _: usize, work: impl FnOnce() -> T) -> T {
        work()
    }
}
