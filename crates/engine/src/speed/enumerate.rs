//! Every shortest solution of a board.
//!
//! The length is proven first. One more iteration then runs at that length, refusing only a move that
//! undoes the last: duplicate pruning would lose solutions. It walks a tree, so none comes twice.

use std::ops::ControlFlow;

use super::multi::{Deepening, Wanted};
use crate::job::Job;
use crate::{Board, Metric, Move, Options, SolveError, Solver, Statistics, classic, optimal, strategy};

/// How [`Solver::each_solution`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enumeration {
    length: usize,
    count: u64,
    complete: bool,
    statistics: Statistics,
}

impl Enumeration {
    /// The length of every solution, in the metric that was asked for. It is proven shortest.
    pub fn length(&self) -> usize {
        self.length
    }

    /// How many solutions were visited.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the search ran to its end, which it does unless the callback breaks.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The work done.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}

impl Solver {
    /// Calls `visit` once with each shortest solution, in no fixed order, until it breaks.
    ///
    /// `visit` runs on the calling thread, and no solution is kept. If a limit stops the search, the
    /// solutions already visited are shortest all the same.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use taquin_engine::{Board, Options, Solver};
    ///
    /// let board: Board = "0 3/2 1".parse()?;
    /// let solver = Solver::builder(board.size()).build()?;
    /// let mut solutions = Vec::new();
    /// let all = solver.each_solution(&board, &Options::new(), |moves| {
    ///     solutions.push(moves.to_vec());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((all.length(), solutions.len()), (6, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn each_solution(
        &self,
        board: &Board,
        options: &Options,
        mut visit: impl FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<Enumeration, SolveError> {
        enumerate(self, board, options, &mut visit)
    }
}

fn enumerate(
    solver: &Solver,
    board: &Board,
    options: &Options,
    visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
) -> Result<Enumeration, SolveError> {
    let options = options.clone().optimal(true);
    let job = Job::new(solver, board, &options)?;
    super::require_exact(&job, "listing every shortest solution")?;
    let (mut count, mut complete) = (0, true);
    let mut counted = |moves: &[Move]| {
        let flow = visit(moves);
        count += 1;
        complete = flow.is_continue();
        flow
    };
    let (length, mut statistics) = if options.metric == Metric::Multi {
        super::require_multi_tables(&job)?;
        let mut search = Deepening::new(&job);
        search.shortest(usize::MAX)?;
        search.iterate(Wanted::All, &mut counted)?;
        (search.lower_bound, search.statistics)
    } else {
        single_tile(&job, &mut counted)?
    };
    statistics.elapsed = job.watch.elapsed();
    Ok(Enumeration { length, count, complete, statistics })
}

fn single_tile(
    job: &Job,
    visit: &mut dyn FnMut(&[Move]) -> ControlFlow<()>,
) -> Result<(usize, Statistics), SolveError> {
    let first = strategy::solve(job)?;
    let (length, mut statistics) = (first.len(), first.statistics);
    if length == 0 {
        let _ = visit(&[]);
        return Ok((0, statistics));
    }
    let last = if optimal::suits(job) {
        optimal::each_solution(job, length, visit)
    } else {
        classic::each_solution(job, length, visit)
    };
    statistics.absorb(last.map_err(|reason| job.stopped(reason, length, statistics))?);
    Ok((length, statistics))
}
