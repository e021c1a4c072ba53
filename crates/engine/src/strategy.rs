//! The choice of a search for a call's options.

use crate::job::Job;
use crate::{Algorithm, HeuristicKind, Metric, Solution, SolveError, anytime, classic, optimal, speed};

/// Up to this many cells, a shortest solution is cheap enough to be the default.
pub(crate) const OPTIMAL_BY_DEFAULT: usize = 16;

pub(crate) fn solve(job: &Job) -> Result<Solution, SolveError> {
    let options = job.options;
    if options.metric == Metric::Multi {
        return speed::solve_multi(job);
    }
    let chosen = options.custom_heuristic.is_some() || options.heuristic != HeuristicKind::Auto;
    let exact = options.optimal
        || options.checkpoint.is_some()
        || chosen
        || job.board.size().cells() <= OPTIMAL_BY_DEFAULT;
    match options.algorithm {
        Algorithm::Auto if options.weight.is_some() => classic::solve(job, Algorithm::AStar),
        Algorithm::Auto if !exact => anytime::solve(job, Algorithm::Auto),
        Algorithm::Auto | Algorithm::Ida if optimal::suits(job) => optimal::solve(job),
        Algorithm::Auto => classic::solve(job, Algorithm::Ida),
        algorithm @ (Algorithm::Beam | Algorithm::Rows) => anytime::solve(job, algorithm),
        algorithm => classic::solve(job, algorithm),
    }
}
