//! From checked flags to calls of the engine.

use std::borrow::Cow;

use taquin_engine::{Algorithm, Board, Metric, Options, Size, Solution, SolveError, Solver};

use super::args::{Args, Style};
use super::progress;
use crate::input::{Entry, Invalid};
use crate::solvers::Solvers;
use crate::status;

/// Above this, a search is long or timed, and uses every thread by itself.
const MOST_CELLS_SIDE_BY_SIDE: usize = 16;

/// A board and its solver.
pub struct Task {
    /// The board's place in the input, from 1.
    pub number: u64,
    pub entry: Entry,
    pub solver: Solver,
}

/// What a search gave.
pub struct Searched {
    pub entry: Entry,
    pub goal: Board,
    pub result: Result<Solution, SolveError>,
}

pub type Outcome = Result<Searched, Invalid>;

pub fn task(number: u64, entry: Result<Entry, Invalid>, solvers: &mut Solvers) -> Result<Task, Invalid> {
    let entry = entry?;
    let invalid = |error| Invalid::new(format!("board {number}: {error}"), entry.id.as_deref());
    let solver = solvers.get(&entry).map_err(invalid)?;
    Ok(Task { number, entry, solver })
}

/// How every board of a run is searched.
pub struct Plan {
    options: Options,
    keeps_boards: bool,
    metric: Metric,
}

impl Plan {
    pub fn new(args: &Args) -> Self {
        // Princeton's format says "minimum", and only optimal searches have checkpoints.
        let optimal = args.optimal || args.format == Style::Princeton || args.checkpoint.is_some();
        let mut options = (args.time_limit.options())
            .algorithm(args.algorithm)
            .heuristic(args.heuristic)
            .metric(args.metric.get())
            .optimal(optimal)
            .restarts(args.restarts)
            .seed(args.seed);
        if let Some(weight) = args.weight {
            options = options.weight(weight);
        }
        if let Some(path) = &args.checkpoint {
            options = options.checkpoint(path);
        }
        let frugal =
            matches!(args.algorithm, Algorithm::Auto | Algorithm::Ida | Algorithm::Hill | Algorithm::Rows);
        Plan { options, keeps_boards: !frugal || args.weight.is_some(), metric: args.metric.get() }
    }

    /// Whether a search needs all the memory or all the threads.
    pub fn runs_alone(&self, size: Size) -> bool {
        self.keeps_boards || size.cells() > MOST_CELLS_SIDE_BY_SIDE
    }

    /// Dropping the options clears their progress bar.
    pub fn options(&self, task: &Task) -> Cow<'_, Options> {
        if !status::shows_progress() {
            return Cow::Borrowed(&self.options);
        }
        Cow::Owned(self.options.clone().on_progress(progress::line(task.number, self.metric)))
    }

    pub fn solve(&self, task: Task) -> Searched {
        let result = task.solver.solve_with(&task.entry.board, &self.options(&task));
        Searched { entry: task.entry, goal: task.solver.goal().clone(), result }
    }
}
