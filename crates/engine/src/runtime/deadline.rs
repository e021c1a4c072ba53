//! When a call has to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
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
    /// In a sliced solve, the nanoseconds between its slices, which do not count.
    idle: Option<Arc<AtomicU64>>,
    end: Option<Duration>,
    cancel: Option<CancelToken>,
}

impl Deadline {
    /// Starts the clock.
    pub fn new(limit: Option<Duration>, cancel: Option<CancelToken>) -> Self {
        Deadline { started: Instant::now(), idle: None, end: limit, cancel }
    }

    /// The same, with a clock that can be [set back](Self::set_back_to).
    pub fn for_slices(self) -> Self {
        Deadline { idle: Some(Arc::default()), ..self }
    }

    /// Takes the time since the clock showed `then` off it, and off its clones.
    pub fn set_back_to(&self, then: Duration) {
        if let Some(idle) = &self.idle {
            idle.store((self.started.elapsed() - then).as_nanos() as u64, Ordering::Relaxed);
        }
    }

    /// The same clock and token, but ending no later than `limit` from now.
    pub fn within(&self, limit: Duration) -> Self {
        let end = self.elapsed().saturating_add(limit);
        Deadline { end: Some(self.end.map_or(end, |own| own.min(end))), ..self.clone() }
    }

    /// Reads the clock, so call it every few thousand nodes rather than at each.
    pub fn check(&self) -> Result<(), StopReason> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if self.end.is_some_and(|end| self.elapsed() >= end) {
            Err(StopReason::TimeLimit)
        } else {
            Ok(())
        }
    }

    pub fn elapsed(&self) -> Duration {
        let idle = self.idle.as_ref().map_or(0, |idle| idle.load(Ordering::Relaxed));
        self.started.elapsed().saturating_sub(Duration::from_nanos(idle))
    }

    pub fn remaining(&self) -> Option<Duration> {
        self.end.map(|end| end.saturating_sub(self.elapsed()))
    }

    /// Infinite without a time limit.
    pub fn seconds_left(&self) -> f64 {
        self.remaining().map_or(f64::INFINITY, |left| left.as_secs_f64())
    }
}
