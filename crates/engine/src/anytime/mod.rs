//! Quick answers for big boards.
//!
//! A valid solution exists from the first step on, so a limit or a cancellation only ends its improvement.

mod attempt;
mod beam;
mod best;
mod grid;
mod pace;
mod rows;
mod schedule;
mod shorten;
mod stretch;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::best::Best;
use self::grid::Grid;
use crate::classic::refusal;
use crate::job::Job;
use crate::{Algorithm, HeuristicKind, Options, Solution, SolveError};

/// What this module adds to the crate's public API.
pub(crate) mod api {
    pub use super::shorten::ShortenError;
}

const DEFAULT_LIMIT: Duration = Duration::from_secs(2);

pub(crate) fn solve(job: &Job, algorithm: Algorithm) -> Result<Solution, SolveError> {
    check_options(job.options, algorithm)?;
    let job = with_default_limit(job);
    let start = Grid::new(job.board, job.solver.goal());
    let first = rows::Builder::new(start.clone()).finish();
    let mut best = Best::new(&job, start, first);
    if algorithm != Algorithm::Rows {
        schedule::improve(&mut best, algorithm == Algorithm::Auto);
    }
    Ok(best.into_solution())
}

fn check_options(options: &Options, algorithm: Algorithm) -> Result<(), SolveError> {
    refusal::check(options, algorithm)?;
    let reason = if options.optimal {
        format!("{algorithm} cannot promise an optimal solution; astar and ida can")
    } else if options.custom_heuristic.is_some() || options.heuristic != HeuristicKind::Auto {
        format!("{algorithm} takes no heuristic; astar and ida do")
    } else {
        return Ok(());
    };
    Err(SolveError::Unsupported(reason))
}

fn with_default_limit<'a>(job: &Job<'a>) -> Job<'a> {
    let mut job = job.clone();
    if job.watch.remaining().is_none() && job.options.time_limit.is_none() {
        job.watch = job.watch.within(DEFAULT_LIMIT.saturating_sub(job.watch.elapsed()));
    }
    job
}
