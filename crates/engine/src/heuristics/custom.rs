//! An embedder's heuristic. Whatever it returns, the searches see 0 at the goal and no value that
//! could overflow.

use taquin_state::{Board, State};

use super::estimate::Estimate;
use crate::goal_frame::GoalFrame;

/// Your own estimate of the moves left, for [`Options::custom_heuristic`](crate::Options::custom_heuristic).
///
/// ```
/// use taquin_engine::{Algorithm, Board, Heuristic, Options, Solver};
///
/// /// The blank has to walk home.
/// struct BlankDistance;
///
/// impl Heuristic for BlankDistance {
///     fn estimate(&self, board: &Board, goal: &Board) -> usize {
///         board.size().distance(board.blank(), goal.blank())
///     }
///
///     fn is_admissible(&self) -> bool {
///         true
///     }
/// }
///
/// let board: Board = "4 1 2/5 0 3".parse()?;
/// let options = Options::new().algorithm(Algorithm::Ida).custom_heuristic(BlankDistance);
/// let solution = Solver::builder(board.size()).build()?.solve_with(&board, &options)?;
/// assert_eq!((solution.len(), solution.is_optimal()), (5, true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Heuristic: Send + Sync {
    /// The estimated number of single-tile moves from `board` to `goal`. It is never asked of the goal itself.
    fn estimate(&self, board: &Board, goal: &Board) -> usize;

    /// Whether the estimate is never too high. Only then does a search with it prove a lower bound, and
    /// so call a solution optimal. It need not be consistent.
    fn is_admissible(&self) -> bool {
        false
    }
}

/// Above any real distance, and low enough to add a path's length to.
const HIGHEST: usize = 1 << 30;

pub(crate) struct Custom<'a> {
    pub heuristic: &'a dyn Heuristic,
    pub goal: &'a GoalFrame,
}

impl Estimate for Custom<'_> {
    type Memo = u32;

    fn start(&self, state: &impl State) -> u32 {
        let (board, goal) = (self.goal.original_board(state), &self.goal.board);
        if board == *goal { 0 } else { self.heuristic.estimate(&board, goal).min(HIGHEST) as u32 }
    }

    fn advance(&self, _: u32, after: &impl State, _: usize, _: usize) -> u32 {
        self.start(after)
    }

    fn value(memo: u32) -> u32 {
        memo
    }
}
