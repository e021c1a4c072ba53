//! The choice of a search for a call's options.

use crate::job::Job;
use crate::{Algorithm, HeuristicKind, Metric, Solution, SolveError, anytime, classic, optimal, speed};

/// Up to this many cells, a shortest solution is cheap enough to be the default.
pub(crate) const OPTIMAL_BY_DEFAULT: usize = 16;

enum Strategy {
    MultiTile,
    Optimal,
    Classic(Algorithm),
    Anytime(Algorithm),
}

fn choose(job: &Job) -> Strategy {
    let options = job.options;
    let chosen = options.custom_heuristic.is_some() || options.heuristic != HeuristicKind::Auto;
    let exact = options.optimal
        || options.checkpoint.is_some()
        || chosen
        || job.board.size().cells() <= OPTIMAL_BY_DEFAULT;
    match options.algorithm {
        _ if options.metric == Metric::Multi => Strategy::MultiTile,
        Algorithm::Auto if options.weight.is_some() => Strategy::Classic(Algorithm::AStar),
        Algorithm::Auto if !exact => Strategy::Anytime(Algorithm::Auto),
        Algorithm::Auto | Algorithm::Ida if optimal::suits(job) => Strategy::Optimal,
        Algorithm::Auto => Strategy::Classic(Algorithm::Ida),
        algorithm @ (Algorithm::Beam | Algorithm::Rows) => Strategy::Anytime(algorithm),
        algorithm => Strategy::Classic(algorithm),
    }
}

pub(crate) fn solve(job: &Job) -> Result<Solution, SolveError> {
    match choose(job) {
        Strategy::MultiTile => speed::solve_multi(job),
        Strategy::Optimal => optimal::solve(job),
        Strategy::Classic(algorithm) => classic::solve(job, algorithm),
        Strategy::Anytime(algorithm) => anytime::solve(job, algorithm),
    }
}

/// A search of which only the brief first part has run.
#[doc(hidden)]
pub enum Begun<'a> {
    Solved(Solution),
    Unfinished(Box<dyn FnOnce() -> Result<Solution, SolveError> + Send + 'a>),
}

pub(crate) fn begin(job: Job<'_>) -> Result<Begun<'_>, SolveError> {
    // On larger boards, a pass can be far longer than foreseen.
    let brief = job.board.size().cells() <= OPTIMAL_BY_DEFAULT && job.options.checkpoint.is_none();
    match choose(&job) {
        Strategy::Optimal if brief => optimal::begin(&job),
        _ => Ok(Begun::Unfinished(Box::new(move || solve(&job)))),
    }
}
