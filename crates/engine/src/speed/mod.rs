//! What speed-solvers ask for: the multi-tile metric, every shortest solution, and the review of a solve.
//!
//! Every length and every bound that leaves this module is in the metric of the call.

mod bound;
mod enumerate;
mod multi;
mod review;
mod reviewer;
mod unproven;

use self::multi::{Deepening, Ladder, MAX_CELLS};
use crate::job::{Job, Watch};
use crate::{Algorithm, HeuristicKind, Metric, Solution, SolveError, Solver, StopReason, TableSet};

/// What this module adds to the crate's public API.
pub(crate) mod api {
    pub use super::enumerate::Enumeration;
    pub use super::review::{Mistake, Review, ReviewError};
}

/// What a solver keeps between calls.
#[derive(Default)]
pub(crate) struct Cache {
    ladder: Ladder,
}

pub(crate) fn solve_multi(job: &Job) -> Result<Solution, SolveError> {
    let options = job.options;
    let unproven = match options.algorithm {
        Algorithm::Auto => job.board.size().cells() > MAX_CELLS && !options.optimal,
        Algorithm::Beam | Algorithm::Rows => true,
        Algorithm::Ida => false,
        other => {
            return refuse(format!("{other} counts single-tile moves only; use auto, ida, beam or rows"));
        }
    };
    require_multi_options(job)?;
    if unproven {
        return unproven::solve(job);
    }
    require_multi_tables(job)?;
    let mut search = Deepening::new(job);
    match search.shortest(usize::MAX)? {
        Some(moves) => Ok(job.solved(moves, search.lower_bound, search.statistics)),
        None => Err(job.stopped(StopReason::DeadEnd, search.lower_bound, search.statistics)),
    }
}

/// Builds and stores the multi-tile tables of a set that the solver's memory allows, up to 16 cells.
pub(crate) fn prepare_set(solver: &Solver, set: TableSet, watch: &Watch) -> Result<(), StopReason> {
    solver.speed().ladder.prepare(solver, set, watch)
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, SolveError> {
    Err(SolveError::Unsupported(reason.into()))
}

/// Refuses the options that cannot prove a length, for a `task` that depends on that.
fn require_exact(job: &Job, task: &str) -> Result<(), SolveError> {
    let options = job.options;
    if !matches!(options.algorithm, Algorithm::Auto | Algorithm::Ida) {
        refuse(format!("{task} needs the algorithm auto or ida, not {}", options.algorithm))
    } else if options.weight.is_some_and(|weight| weight != 1.0) {
        refuse(format!("{task} takes no weight"))
    } else if options.custom_heuristic.as_ref().is_some_and(|heuristic| !heuristic.is_admissible()) {
        refuse(format!("{task} needs an admissible heuristic"))
    } else if options.metric == Metric::Multi {
        require_multi_options(job)
    } else {
        Ok(())
    }
}

fn require_multi_options(job: &Job) -> Result<(), SolveError> {
    let options = job.options;
    if options.custom_heuristic.is_some()
        || !matches!(options.heuristic, HeuristicKind::Auto | HeuristicKind::Pdb)
    {
        refuse("that heuristic counts single-tile moves, and would overestimate multi-tile moves")
    } else if options.weight.is_some_and(|weight| weight != 1.0) {
        refuse("a weight works in the single-tile metric only")
    } else if options.restarts > 0 {
        refuse("restarts are for hill, which counts single-tile moves only")
    } else if options.checkpoint.is_some() {
        refuse("a checkpoint works in the single-tile metric only")
    } else {
        Ok(())
    }
}

fn require_multi_tables(job: &Job) -> Result<(), SolveError> {
    match job.board.size() {
        size if size.cells() <= MAX_CELLS => Ok(()),
        size => refuse(format!(
            "a multi-tile length can be proven up to {MAX_CELLS} cells, and {size} has {}",
            size.cells()
        )),
    }
}
