//! What a game keeps of a hint's search between two frames.

use std::time::Duration;

use taquin_state::{Board, Move};

use crate::solver::SlicedSolve;

/// A clone of the game starts its own search.
#[derive(Default)]
pub(super) struct PausedHint {
    pub search: Option<Box<PausedSearch>>,
    /// The time spent on the plan since the game last needed a search.
    pub spent: Duration,
}

pub(super) struct PausedSearch {
    /// The board that is searched, and the moves that led to it.
    pub board: Board,
    pub played: Vec<Move>,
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
