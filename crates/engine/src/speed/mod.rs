//! What speed-solvers ask for.

use crate::job::Job;
use crate::{Solution, SolveError};

/// What this module adds to the crate's public API.
pub(crate) mod api {}

/// What a solver keeps between calls.
#[derive(Default)]
pub(crate) struct Cache {}

pub(crate) fn solve_multi(_job: &Job) -> Result<Solution, SolveError> {
    Err(SolveError::Unsupported("this search is not built yet".into()))
}

pub(crate) fn prepare(_: &crate::Solver, _: &crate::job::Watch) -> Result<(), crate::StopReason> {
    Ok(())
}
