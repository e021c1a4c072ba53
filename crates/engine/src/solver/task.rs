//! The items of a batch.

use taquin_state::{Board, Size};

use super::Solver;
use crate::error::SolveError;
use crate::options::Options;
use crate::solution::Solution;

/// An item of the stream that [`Solver::solve_many`] takes.
///
/// A [`Board`] or a reference to one is answered with itself and its result. Implement this to carry an
/// id along, to give each board its own goal, or to keep the place of input that is not a board.
pub trait Task {
    /// What is delivered for it.
    type Answer: Send;

    /// The size of its board, or `None` if it needs no search.
    fn board_size(&self) -> Option<Size>;

    /// Answers it, with the batch's solver and options.
    fn run(self, solver: &Solver, options: &Options) -> Self::Answer;
}

impl Task for Board {
    type Answer = (Board, Result<Solution, SolveError>);

    fn board_size(&self) -> Option<Size> {
        Some(self.size())
    }

    fn run(self, solver: &Solver, options: &Options) -> Self::Answer {
        let result = solver.solve_with(&self, options);
        (self, result)
    }
}

impl<'a> Task for &'a Board {
    type Answer = (&'a Board, Result<Solution, SolveError>);

    fn board_size(&self) -> Option<Size> {
        Some(self.size())
    }

    fn run(self, solver: &Solver, options: &Options) -> Self::Answer {
        (self, solver.solve_with(self, options))
    }
}
