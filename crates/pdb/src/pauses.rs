//! Work that its caller can run a little at a time, on its own thread.
//!
//! Long loops are `async` so that the compiler keeps their state across a pause. There is no executor, and
//! nothing is waited for. The same loops serve blocking calls, where they never pause.

use std::future::{poll_fn, ready};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use crate::parallel;

/// Where work pauses. It counts the nodes that the work has generated.
#[doc(hidden)]
#[derive(Clone)]
pub struct Pauses(Option<Arc<AtomicU64>>);

impl Pauses {
    /// For a blocking call.
    pub const NEVER: &Pauses = &Pauses(None);
    /// The work between two pauses is about as long as this many nodes of a search.
    pub const PIECE: u64 = 2048;

    /// For work that a [`Paused`] runs.
    pub fn on() -> Self {
        Pauses(Some(Arc::default()))
    }

    /// The nodes up to the last pause.
    pub fn nodes(&self) -> u64 {
        self.0.as_ref().map_or(0, |total| total.load(Relaxed))
    }

    pub fn are_on(&self) -> bool {
        self.0.is_some()
    }

    /// Pauses after this many nodes.
    pub async fn after(&self, nodes: u64) {
        let Some(total) = &self.0 else { return };
        total.fetch_add(nodes, Relaxed);
        let mut has_paused = false;
        poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
            .await
    }

    /// Pauses after a piece of work that has no nodes to count.
    pub async fn after_piece(&self) {
        self.after(Self::PIECE).await
    }

    /// [`parallel::map`], or where pauses are on, one item after another with a pause after each.
    pub(crate) async fn map<T: Send, R: Send, C: FromIterator<R>>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> C {
        self.map_pausing(items, |item| ready(work(item))).await
    }

    /// The same, for work that also pauses by itself.
    pub async fn map_pausing<T: Send, R: Send, W: Future<Output = R>, C: FromIterator<R>>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> W + Send + Sync,
    ) -> C {
        if !self.are_on() {
            return parallel::map(items, |item| complete(work(item)));
        }
        let mut results = Vec::with_capacity(items.len());
        for item in items {
            results.push(work(item).await);
            self.after_piece().await;
        }
        results.into_iter().collect()
    }
}

/// Runs work to its end, through any pauses.
#[doc(hidden)]
pub fn complete<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// Work that is paused.
#[doc(hidden)]
pub struct Paused<T>(Pin<Box<dyn Future<Output = T> + Send>>);

impl<T> Paused<T> {
    pub fn new(work: impl Future<Output = T> + Send + 'static) -> Self {
        Paused(Box::pin(work))
    }

    /// Runs to the next pause, or to the result. After that it must not be resumed.
    pub fn resume(&mut self) -> Option<T> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}
