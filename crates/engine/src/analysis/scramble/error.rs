//! Why there is no scramble.

use crate::error::{ErrorKind, SolveError, StopReason};

/// Why no board was dealt at the distance asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScrambleError {
    /// No such board exists.
    #[error("no board is {distance} moves from this goal: none needs more than {limit}")]
    #[non_exhaustive]
    TooFar {
        /// The distance asked for.
        distance: usize,
        /// No board is farther from the goal than this.
        limit: usize,
    },
    /// Such a board may exist, but none was found and proven.
    #[error("no board was proven to need exactly {distance} moves: {reason}; the closest needs {closest}")]
    #[non_exhaustive]
    NotFound {
        /// The distance asked for.
        distance: usize,
        /// The proven distance that came closest.
        closest: usize,
        /// What ended the search.
        reason: StopReason,
    },
    /// The solver has another goal than the scrambler.
    #[error("the solver and the scrambler have different goals")]
    OtherGoal,
    /// The solver failed for another cause than a limit.
    #[error(transparent)]
    Solve(SolveError),
    /// The range ends before it starts.
    #[error("no distance is at least {least} and at most {most}")]
    #[non_exhaustive]
    EmptyRange {
        /// Its start.
        least: usize,
        /// Its end.
        most: usize,
    },
}

impl ScrambleError {
    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::TooFar { .. } | Self::OtherGoal | Self::EmptyRange { .. } => ErrorKind::Invalid,
            Self::NotFound { reason, .. } => reason.kind(),
            Self::Solve(error) => error.kind(),
        }
    }
}
