//! Sharing work within a rayon pool. Without the `threads` feature there never is one.

/// This thread's number in its pool.
pub fn thread_index() -> Option<usize> {
    #[cfg(feature = "threads")]
    return rayon::current_thread_index();
    #[cfg(not(feature = "threads"))]
    None
}

/// Works on the items side by side when called on a pool, and otherwise one after another.
pub fn map<T: Send, R: Send, C: FromIterator<R>>(items: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> C {
    #[cfg(feature = "threads")]
    if thread_index().is_some() {
        use rayon::prelude::*;
        return items.into_par_iter().with_max_len(1).map(work).collect::<Vec<_>>().into_iter().collect();
    }
    items.into_iter().map(work).collect()
}

/// Runs work on this thread's pool, or else on the global one.
pub(crate) fn on_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "threads")]
    return rayon::scope(|_| work());
    #[cfg(not(feature = "threads"))]
    work()
}
