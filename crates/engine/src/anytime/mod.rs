//! Quick answers for big boards.
//!
//! A valid solution exists from the first step on, so a limit or a cancellation only ends its improvement.

mod best;
mod grid;
mod rows;
mod shorten;
mod stretch;

use std::time::Duration;

use self::best::{Best, LONGEST_SPAN};
use self::grid::Grid;
use crate::job::Job;
use crate::{Algorithm, Solution, SolveError};

/// What this module adds to the crate's public API.
pub(crate) mod api {
    pub use super::shorten::ShortenError;
}

/// What a solver keeps between calls.
#[derive(Default)]
pub(crate) struct Cache {}

const DEFAULT_LIMIT: Duration = Duration::from_secs(2);

pub(crate) fn solve(job: &Job, algorithm: Algorithm) -> Result<Solution, SolveError> {
    if job.options.optimal {
        return Err(SolveError::Unsupported(format!("{algorithm} cannot promise a shortest solution")));
    }
    let job = with_default_limit(job);
    let start = Grid::new(job.board, job.solver.goal());
    let first = rows::Builder::new(start.clone()).finish();
    let mut best = Best::new(&job, start, first);
    if algorithm != Algorithm::Rows {
        best.shorten(LONGEST_SPAN, &job.watch);
    }
    Ok(best.into_solution())
}

fn with_default_limit<'a>(job: &Job<'a>) -> Job<'a> {
    let mut job = job.clone();
    if job.watch.remaining().is_none() && job.options.time_limit.is_none() {
        job.watch = job.watch.within(DEFAULT_LIMIT.saturating_sub(job.watch.elapsed()));
    }
    job
}
