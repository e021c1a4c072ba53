//! IDA* on pattern databases.

use crate::job::Job;
use crate::{Solution, SolveError};

pub(crate) fn suits(_job: &Job) -> bool {
    false
}

pub(crate) fn solve(job: &Job) -> Result<Solution, SolveError> {
    crate::classic::solve(job, crate::Algorithm::Ida)
}
