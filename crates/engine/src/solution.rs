//! What a search found, and what it cost.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use taquin_kernel::Work;
use taquin_state::{Metric, Move};

use crate::error::StopReason;
use crate::record::SearchRecord;
use crate::stage::Stage;
use crate::status::Status;

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub(crate) generated: u64,
    pub(crate) expanded: u64,
    pub(crate) stored: u64,
    pub(crate) elapsed: Duration,
}

impl Statistics {
    /// Children whose heuristic was evaluated, over all iterations and threads.
    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// Boards whose children were generated.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The most boards held at once, for the searches that keep them.
    pub fn stored(&self) -> u64 {
        self.stored
    }

    /// Wall time, with any loading or building of tables.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    pub(crate) fn add(&mut self, Work { generated, expanded }: Work) {
        self.absorb(Statistics { generated, expanded, ..Statistics::default() });
    }

    /// Counts in another part of the same search.
    pub(crate) fn absorb(&mut self, part: Statistics) {
        self.generated = self.generated.saturating_add(part.generated);
        self.expanded = self.expanded.saturating_add(part.expanded);
        self.stored = self.stored.max(part.stored);
    }
}

/// The answer of every search: moves that reach the goal, a proven lower bound, and how far the search got.
///
/// It displays as one letter for each move of the blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) moves: Arc<Vec<Move>>,
    pub(crate) length: usize,
    pub(crate) metric: Metric,
    pub(crate) lower_bound: usize,
    pub(crate) statistics: Statistics,
    pub(crate) record: SearchRecord,
    /// `None` if the length meets the bound.
    pub(crate) stop_reason: Option<StopReason>,
    pub(crate) stages: Vec<Stage>,
}

impl Solution {
    /// The moves of the blank, one for each tile that slides, in either metric.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The length, in the metric that was asked for.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Whether the board was already solved.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// The metric of [`len`](Self::len) and [`lower_bound`](Self::lower_bound).
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Proven: no solution is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether the solution is proven shortest.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.len()
    }

    /// How far the search got.
    pub fn status(&self) -> Status {
        match self.stop_reason {
            Some(_) => Status::Stopped,
            None if self.is_optimal() => Status::Optimal,
            None => Status::Solved,
        }
    }

    /// Why the status is [`Status::Stopped`].
    pub fn stop_reason(&self) -> Option<&StopReason> {
        self.stop_reason.as_ref()
    }

    /// The stages, whose moves joined are the solution's. Empty without [`Options::stages`](crate::Options::stages).
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The work done.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// What ran.
    pub fn record(&self) -> &SearchRecord {
        &self.record
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|step| step.fmt(f))
    }
}
