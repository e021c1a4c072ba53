//! One call of the solver: its board, its limits and the ways it can end.

use std::time::{Duration, Instant};

use crate::{
    Board, CancelToken, Move, Options, Progress, Solution, SolveError, Solver, Statistics, StopReason,
    Stopped,
};

/// The clock and the cancel token of a call.
#[derive(Clone, Debug)]
pub(crate) struct Watch {
    started: Instant,
    deadline: Option<Instant>,
    cancel: Option<CancelToken>,
    /// Whether to stop, as if cancelled, rather than build a table, read one whole or wait for one.
    pub hurried: bool,
}

impl Watch {
    pub fn start(options: &Options) -> Self {
        let started = Instant::now();
        let deadline = options.time_limit.and_then(|limit| started.checked_add(limit));
        Watch { started, deadline, cancel: options.cancel.clone(), hurried: false }
    }

    /// The same watch, but ending no later than `limit` from now.
    pub fn within(&self, limit: Duration) -> Self {
        let deadline = [self.deadline, Instant::now().checked_add(limit)].into_iter().flatten().min();
        Watch { deadline, ..self.clone() }
    }

    /// Reads the clock, so call it every few thousand nodes rather than at each.
    pub fn check(&self) -> Result<(), StopReason> {
        if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(StopReason::TimeLimit)
        } else {
            Ok(())
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}

/// A board that has the solver's size and can reach its goal.
#[derive(Clone)]
pub(crate) struct Job<'a> {
    pub solver: &'a Solver,
    pub board: &'a Board,
    pub options: &'a Options,
    pub watch: Watch,
}

impl<'a> Job<'a> {
    pub fn new(solver: &'a Solver, board: &'a Board, options: &'a Options) -> Result<Self, SolveError> {
        let watch = Watch::start(options);
        if board.size() != solver.size() {
            return Err(SolveError::WrongSize { board: board.size(), solver: solver.size() });
        }
        match board.why_unsolvable(solver.goal()) {
            Some(reason) => Err(reason.into()),
            None => Ok(Job { solver, board, options, watch }),
        }
    }

    pub fn report(&self, mut progress: Progress<'_>) {
        if let Some(callback) = &self.options.on_progress {
            progress.statistics.elapsed = self.watch.elapsed();
            callback(&progress);
        }
    }

    /// `moves` are on the original board, and `lower_bound` is in the call's metric.
    pub fn solved(&self, moves: Vec<Move>, lower_bound: usize, mut statistics: Statistics) -> Solution {
        debug_assert_eq!(self.board.after(&moves).as_ref(), Ok(self.solver.goal()));
        statistics.elapsed = self.watch.elapsed();
        Solution { moves, metric: self.options.metric, lower_bound, statistics }
    }

    pub fn stopped(&self, reason: StopReason, lower_bound: usize, mut statistics: Statistics) -> SolveError {
        statistics.elapsed = self.watch.elapsed();
        Stopped { reason, lower_bound, statistics }.into()
    }
}
