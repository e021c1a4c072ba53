//! Why a solver could not be made, or gave no solution.

use std::fmt;

use crate::{Board, GoalError, Size, Statistics, Unsolvable};

/// Why a solver could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
}

/// Why a call gave no solution.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No moves reach the goal.
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
    /// A limit or a dead end stopped the search.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The board is not of the solver's size.
    #[error("the board is {board}, but the solver is for {solver}")]
    #[non_exhaustive]
    WrongSize {
        /// The board's size.
        board: Size,
        /// The solver's size.
        solver: Size,
    },
    /// The options contradict each other, or do not suit this board.
    #[error("{0}")]
    Unsupported(String),
}

/// What stopped a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit passed.
    TimeLimit,
    /// The search would need more memory than it may use.
    MemoryLimit,
    /// The cancel token fired.
    Cancelled,
    /// Hill climbing reached this board, which no move improves.
    LocalMinimum(Board),
    /// An incomplete search ran out of boards to try.
    DeadEnd,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            StopReason::TimeLimit => f.write_str("the time limit was reached"),
            StopReason::MemoryLimit => f.write_str("the memory limit was reached"),
            StopReason::Cancelled => f.write_str("the search was cancelled"),
            StopReason::LocalMinimum(board) => write!(f, "stuck in a local minimum at {board}"),
            StopReason::DeadEnd => f.write_str("the search ran out of boards to try"),
        }
    }
}

/// A search that ended without the answer asked for, and what it had proven.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}; no solution is shorter than {lower_bound} moves")]
pub struct Stopped {
    pub(crate) reason: StopReason,
    pub(crate) lower_bound: usize,
    pub(crate) statistics: Statistics,
}

impl Stopped {
    /// What stopped it.
    pub fn reason(&self) -> &StopReason {
        &self.reason
    }

    /// Proven: no solution is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// The work done.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}
