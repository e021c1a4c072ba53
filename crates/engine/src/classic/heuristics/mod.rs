//! Estimates of the moves left.
//!
//! Every estimate is 0 at the goal. Each built-in one changes by at most 1 a move, so it is consistent
//! and therefore admissible.

mod conflict;
mod custom;
mod distance;
mod pdb;
mod walking;

use taquin_state::internal::State;

pub use custom::Heuristic;
pub(super) use distance::Manhattan;
pub(super) use walking::WalkingTables;

use super::grid::{Grid, with_state};
use crate::job::Watch;
use crate::strategy::OPTIMAL_BY_DEFAULT;
use crate::tables::Estimator;
use crate::{Board, HeuristicKind, Options, SolveError, Solver, StopReason};

/// A heuristic as the searches use it: each board's value comes from its parent's.
pub(super) trait Estimate {
    /// What a board's children need to know of it.
    type Memo: Copy;

    fn start(&self, state: &impl State) -> Self::Memo;

    /// The memo of `after`, in which a tile has just slid from cell `from` to cell `to`.
    fn advance(&self, before: Self::Memo, after: &impl State, from: usize, to: usize) -> Self::Memo;

    fn value(memo: Self::Memo) -> u32;
}

/// Work that is compiled for each kind of state and heuristic, and chosen once.
pub(super) trait Task {
    type Output;

    fn run<S: State, E: Estimate>(self, start: S, estimate: &E) -> Self::Output;
}

/// A heuristic that is ready for a solver's size and goal.
pub(super) enum Chosen<'a> {
    Misplaced(distance::Misplaced<'a>),
    Manhattan(Manhattan<'a>),
    Conflict(conflict::Conflict<'a>),
    Walking(walking::Walking<'a>),
    Pdb(Estimator),
    Custom(custom::Custom<'a>),
}

/// Why a heuristic is not ready.
pub(super) enum Unavailable {
    NoTables,
    Stopped(StopReason),
}

impl<'a> Chosen<'a> {
    pub fn new(solver: &'a Solver, options: &'a Options, watch: &Watch) -> Result<Self, Unavailable> {
        let grid: &Grid = solver.grid();
        if let Some(heuristic) = &options.custom_heuristic {
            return Ok(Chosen::Custom(custom::Custom::new(solver, &**heuristic)));
        }
        Ok(match options.heuristic {
            HeuristicKind::Misplaced => Chosen::Misplaced(distance::Misplaced(grid)),
            // A misplaced tile is at least one step from home, so Manhattan distance is always the larger.
            HeuristicKind::Manhattan | HeuristicKind::Max => Chosen::Manhattan(Manhattan(grid)),
            HeuristicKind::Auto if grid.cells() <= OPTIMAL_BY_DEFAULT => match solver.estimator(watch) {
                Ok(Some(estimator)) => Chosen::Pdb(estimator),
                Ok(None) | Err(StopReason::MemoryLimit) => Chosen::Conflict(conflict::Conflict(grid)),
                Err(reason) => return Err(Unavailable::Stopped(reason)),
            },
            HeuristicKind::Auto | HeuristicKind::Conflict => Chosen::Conflict(conflict::Conflict(grid)),
            HeuristicKind::Walking => {
                let tables = solver.classic().walking.get_or_init(|| WalkingTables::new(grid));
                Chosen::Walking(walking::Walking { grid, tables })
            }
            HeuristicKind::Pdb => Chosen::Pdb(
                solver.estimator(watch).map_err(Unavailable::Stopped)?.ok_or(Unavailable::NoTables)?,
            ),
        })
    }

    pub fn run<T: Task>(&self, solver: &Solver, board: &Board, task: T) -> T::Output {
        with_state!(solver, board, |start| self.run_from(start, task))
    }

    fn run_from<T: Task>(&self, start: impl State, task: T) -> T::Output {
        match self {
            Chosen::Misplaced(estimate) => task.run(start, estimate),
            Chosen::Manhattan(estimate) => task.run(start, estimate),
            Chosen::Conflict(estimate) => task.run(start, estimate),
            Chosen::Walking(estimate) => task.run(start, estimate),
            Chosen::Pdb(estimate) => task.run(start, estimate),
            Chosen::Custom(estimate) => task.run(start, estimate),
        }
    }
}

pub(super) fn no_tables(solver: &Solver) -> SolveError {
    SolveError::Unsupported(format!(
        "there are no pattern databases for a {} board; use the conflict heuristic",
        solver.size()
    ))
}

struct Value;

impl Task for Value {
    type Output = usize;

    fn run<S: State, E: Estimate>(self, start: S, estimate: &E) -> usize {
        E::value(estimate.start(&start)) as usize
    }
}

impl Solver {
    /// A heuristic's value for a board: no solution has fewer single-tile moves.
    ///
    /// [`HeuristicKind::Pdb`], and [`HeuristicKind::Auto`] up to 16 cells, open or build tables and need
    /// a solvable board. The others take any board of the solver's size.
    ///
    /// ```
    /// use taquin_engine::{Board, Goal, HeuristicKind, Solver};
    ///
    /// let board: Board = "0 3 8/4 1 7/2 6 5".parse()?;
    /// let solver = Solver::builder(board.size()).goal(Goal::BlankFirst).build()?;
    /// assert_eq!(solver.estimate(&board, HeuristicKind::Misplaced)?, 8);
    /// assert_eq!(solver.estimate(&board, HeuristicKind::Manhattan)?, 14);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, board: &Board, heuristic: HeuristicKind) -> Result<usize, SolveError> {
        if board.size() != self.size() {
            return Err(SolveError::WrongSize { board: board.size(), solver: self.size() });
        }
        let uses_tables = heuristic == HeuristicKind::Pdb
            || (heuristic == HeuristicKind::Auto && self.size().cells() <= OPTIMAL_BY_DEFAULT);
        if uses_tables && let Some(reason) = board.why_unsolvable(self.goal()) {
            return Err(reason.into());
        }
        let options = Options::new().heuristic(heuristic);
        match Chosen::new(self, &options, &Watch::start(&options)) {
            Ok(chosen) => Ok(chosen.run(self, board, Value)),
            Err(Unavailable::NoTables) => Err(no_tables(self)),
            Err(Unavailable::Stopped(reason)) => {
                Err(crate::Stopped { reason, lower_bound: 0, statistics: Default::default() }.into())
            }
        }
    }
}
