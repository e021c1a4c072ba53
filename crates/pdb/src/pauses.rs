//! Work that its caller can run a little at a time, on its own thread.
//!
//! Long loops are `async` so that the compiler keeps their state across a pause. There is no executor, and
//! nothing is waited for. The same loops serve blocking calls, where they never pause.

use std::future::poll_fn;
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
        if !self.are_on() {
            return parallel::map(items, work);
        }
        let mut results = Vec::with_capacity(items.len());
        for item in items {
            results.push(work(item));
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
pub struct Paused<T> {
    work: Pin<Box<dyn Future<Output = T> + Send>>,
    nodes: Arc<AtomicU64>,
}

impl<T> Paused<T> {
    pub fn new<W: Future<Output = T> + Send + 'static>(work: impl FnOnce(Pauses) -> W) -> Self {
        let nodes = Arc::<AtomicU64>::default();
        Paused { work: Box::pin(work(Pauses(Some(nodes.clone())))), nodes }
    }

    /// Runs to the next pause, or to the result. After that it must not be resumed.
    pub fn resume(&mut self) -> Option<T> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// The nodes up to the last pause.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}
