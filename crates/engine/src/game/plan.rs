//! A solution of some moment of a game.

use std::fmt;
use std::sync::Arc;

use taquin_state::{Board, Move};

use crate::solver::Solver;

/// A moment of a game.
pub(super) struct Snapshot {
    pub solver: Solver,
    pub start: Board,
    pub moves: Vec<Move>,
    pub board: Board,
}

/// A solution that a [`HintSearch`](crate::HintSearch) found, for [`Game::adopt`](crate::Game::adopt). Cheap to clone.
#[derive(Clone)]
pub struct Plan {
    pub(super) snapshot: Arc<Snapshot>,
    pub(super) moves: Arc<[Move]>,
    pub(super) lower_bound: usize,
}

impl Plan {
    /// The board that was searched.
    pub fn board(&self) -> &Board {
        &self.snapshot.board
    }

    /// The moves from that board to the goal.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether no solution of that board is shorter.
    pub fn is_proven(&self) -> bool {
        self.lower_bound == self.moves.len()
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("board", self.board())
            .field("length", &self.moves.len())
            .field("lower_bound", &self.lower_bound)
            .finish()
    }
}
