//! What a game keeps of a search between two frames.

use std::sync::Arc;
use std::time::Duration;

use super::plan::Snapshot;
use crate::solver::SlicedSolve;

/// A game's search between two hints. A clone of the game starts its own.
#[derive(Default)]
pub(super) struct PausedHint {
    pub search: Option<Box<Search>>,
    /// The time spent on the plan since the game last needed a search.
    pub spent: Duration,
}

pub(super) struct Search {
    pub origin: Arc<Snapshot>,
    pub solve: SlicedSolve,
    /// The length and the lower bound of the last plan that it gave the game.
    pub given: Option<(usize, usize)>,
    /// Whether that plan starts by taking back moves.
    pub is_behind: bool,
    /// Whether its options asked for a proof.
    pub is_optimal: bool,
}

impl Clone for PausedHint {
    fn clone(&self) -> Self {
        PausedHint { search: None, spent: self.spent }
    }
}
