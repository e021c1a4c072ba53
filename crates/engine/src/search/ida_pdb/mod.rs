//! IDA* on additive pattern databases, up to 25 cells.
//!
//! From the outside in: `iterations` runs the passes of a `proof`, each after its `plan`; `parallel` shares a
//! pass among threads; `subtree` searches a part of it on one; and `taquin_kernel` expands the nodes. The
//! first passes, which are small, give way to a `fringe` search.

mod all_solutions;
mod checkpoint;
mod envelope;
mod fringe;
mod instance;
mod iterations;
mod parallel;
mod plan;
mod proof;
mod sampling;
mod subtree;
#[cfg(test)]
mod tests;
mod work_units;

use taquin_state::{Board, Move};

pub(crate) use self::all_solutions::each_solution;
use self::iterations::IdaSearch;
pub(crate) use self::iterations::Settings;
pub(crate) use self::sampling::sample_pass;
pub(crate) use self::work_units::run_unit;
pub use self::work_units::{SplitSearch, WorkError, WorkResult, WorkUnit};
use crate::error::SolveError;
use crate::search::context::Context;
use crate::search::upper_bound::Beams;
use crate::solution::Solution;

/// A pass of fewer nodes takes only milliseconds.
const BRIEF_PASS: u64 = 200_000;

pub(crate) fn solve(context: &Context, board: &Board, settings: &Settings) -> Result<Solution, SolveError> {
    let (search, proof) = IdaSearch::open(context, board, settings)?;
    search.finish(proof)
}

/// Proves a solution shortest, or finds a shorter one.
pub(crate) fn prove(context: &Context, board: &Board, moves: &[Move]) -> Result<Solution, SolveError> {
    let (mut search, mut proof) = IdaSearch::open(context, board, &Settings::default())?;
    search.beams = Beams::spent();
    proof.offer(context.goal.canonical_moves(moves));
    search.finish(proof)
}

/// A search of which only the brief first part has run.
#[doc(hidden)]
pub enum Begun<'a> {
    Solved(Solution),
    Unfinished(Box<dyn FnOnce() -> Result<Solution, SolveError> + Send + 'a>),
}

/// Runs the passes that take only milliseconds on the tables at hand.
pub(crate) fn begin(
    context: &Context,
    board: &Board,
    settings: &Settings,
) -> Result<Begun<'static>, SolveError> {
    let (mut search, mut proof) = IdaSearch::open(context, board, settings)?;
    search.instance.context.runtime.may_block = false;
    // A stop for any other reason comes again in `finish`.
    let _ = search.run(&mut proof, BRIEF_PASS);
    search.instance.context.runtime.may_block = true;
    Ok(match search.instance.solution(&proof) {
        Some(solution) => Begun::Solved(solution),
        None => Begun::Unfinished(Box::new(|| search.finish(proof))),
    })
}
