//! The shortener, for solutions that come from elsewhere.

use super::best::Best;
use super::grid::{Grid, push_reduced};
use crate::job::Job;
use crate::{Board, IllegalMove, Metric, Move, Options, Solution, SolveError, Solver};

/// Why some moves could not be shortened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShortenError {
    /// A move leaves the board.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The moves are legal, but end elsewhere.
    #[error("the moves do not reach the goal")]
    Unfinished,
    /// The board or the options do not suit the solver.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl Solver {
    /// Shortens a solution of `board` by replacing stretches of it with shortest ones.
    ///
    /// The result is never longer than `moves`. Of the options, the time limit (two seconds if there is
    /// none), the cancel token and the progress callback apply; when stopped, it returns what it has.
    /// The multi-tile metric is refused.
    ///
    /// ```
    /// use taquin_engine::{Board, Move, Options, Solver};
    ///
    /// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// let moves: Vec<Move> = "URDLURDLURDLRR".chars().filter_map(Move::from_letter).collect();
    /// let solution = Solver::builder(board.size()).build()?.shorten(&board, &moves, &Options::new())?;
    /// assert_eq!(solution.to_string(), "RR");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(
        &self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Solution, ShortenError> {
        let job = super::with_default_limit(&Job::new(self, board, options)?);
        if options.metric != Metric::Single {
            return Err(SolveError::Unsupported("the shortener counts single-tile moves only".into()).into());
        }
        if board.after(moves)? != *self.goal() {
            return Err(ShortenError::Unfinished);
        }
        let mut reduced = Vec::with_capacity(moves.len());
        moves.iter().for_each(|&step| push_reduced(&mut reduced, step));
        let mut best = Best::new(&job, Grid::new(board, self.goal()), reduced);
        best.shorten(&job.watch);
        Ok(best.into_solution())
    }
}
