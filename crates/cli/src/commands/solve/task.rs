//! One entry of the input, from its solver to its result.

use std::borrow::Cow;

use taquin_engine::{Metric, Options, Puzzle, Size, Solution, SolveError, Solver};

use super::progress;
use crate::input::Invalid;
use crate::interrupt::{self, Hold};
use crate::solvers::Solvers;
use crate::status;

/// A board and its solver.
pub struct Search {
    /// The board's place in the input, from 1.
    number: u64,
    metric: Metric,
    pub entry: Puzzle,
    pub solver: Solver,
}

impl Search {
    /// The options with this board's progress bar, which is cleared when they are dropped.
    pub fn options<'a>(&self, options: &'a Options) -> Cow<'a, Options> {
        if !status::shows_progress() {
            return Cow::Borrowed(options);
        }
        Cow::Owned(options.clone().on_progress(progress::line(self.number, self.metric)))
    }

    fn run(self, options: &Options) -> Searched {
        let result = self.solver.solve_with(self.entry.board(), &self.options(options));
        Searched { entry: self.entry, result }
    }
}

/// What a search gave.
pub struct Searched {
    pub entry: Puzzle,
    pub result: Result<Solution, SolveError>,
}

pub type Outcome = Result<Searched, Invalid>;

/// An entry that has been read. Ctrl-C waits until its answer is printed.
pub struct Task {
    pub search: Result<Search, Invalid>,
    hold: Hold,
}

impl Task {
    pub fn new(number: u64, entry: Result<Puzzle, Invalid>, metric: Metric, solvers: &mut Solvers) -> Self {
        let search = entry.and_then(|entry| match solvers.get(&entry) {
            Ok(solver) => Ok(Search { number, metric, entry, solver }),
            Err(error) => Err(Invalid::new(format!("board {number}: {error}"), entry.id())),
        });
        Task { search, hold: interrupt::hold() }
    }

    pub fn solve(self, options: &Options) -> (Outcome, Hold) {
        (self.search.map(|search| search.run(options)), self.hold)
    }
}

impl taquin_engine::Task for Task {
    type Answer = (Outcome, Hold);

    fn board_size(&self) -> Option<Size> {
        self.search.as_ref().ok().map(|search| search.solver.size())
    }

    fn run(self, _: &Solver, options: &Options) -> Self::Answer {
        self.solve(options)
    }
}
