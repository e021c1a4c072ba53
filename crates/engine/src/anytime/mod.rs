//! Quick answers for big boards.

use crate::job::Job;
use crate::{Solution, SolveError};

/// What this module adds to the crate's public API.
pub(crate) mod api {}

/// What a solver keeps between calls.
#[derive(Default)]
pub(crate) struct Cache {}

pub(crate) fn solve(_job: &Job, _algorithm: crate::Algorithm) -> Result<Solution, SolveError> {
    Err(SolveError::Unsupported("this search is not built yet".into()))
}
