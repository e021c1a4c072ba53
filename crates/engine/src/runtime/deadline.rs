//! When a call has to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::error::StopReason;

/// Stops searches from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    cancelled: AtomicBool,
    parent: Option<CancelToken>,
}

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this token to stop soon.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
    }

    /// A token that is cancelled with `parent`, and can be without it.
    pub(crate) fn child_of(parent: Option<CancelToken>) -> Self {
        CancelToken(Arc::new(Flag { cancelled: AtomicBool::new(false), parent }))
    }
}

/// The clock, the time limit and the cancel token of a call.
#[derive(Clone, Debug)]
pub(crate) struct Deadline {
    started: Instant,
    end: Option<Instant>,
    cancel: Option<CancelToken>,
}

impl Deadline {
    /// Starts the clock.
    pub fn new(limit: Option<Duration>, cancel: Option<CancelToken>) -> Self {
        let started = Instant::now();
        Deadline { started, end: limit.and_then(|limit| started.checked_add(limit)), cancel }
    }

    /// The same clock and token, but ending no later than `limit` from now.
    pub fn within(&self, limit: Duration) -> Self {
        let end = [self.end, Instant::now().checked_add(limit)].into_iter().flatten().min();
        Deadline { end, ..self.clone() }
    }

    /// Reads the clock, so call it every few thousand nodes rather than at each.
    pub fn check(&self) -> Result<(), StopReason> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if self.end.is_some_and(|end| Instant::now() >= end) {
            Err(StopReason::TimeLimit)
        } else {
            Ok(())
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn remaining(&self) -> Option<Duration> {
        self.end.map(|end| end.saturating_duration_since(Instant::now()))
    }
}
