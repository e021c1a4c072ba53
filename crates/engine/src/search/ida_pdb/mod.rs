//! IDA* on additive pattern databases, up to 25 cells.
//!
//! From the outside in: `iterations` runs the passes of a `proof`, each after its `plan`; `parallel` shares a
//! pass among threads, and `sequential` runs one that pauses; `subtree` searches a part of it on one thread;
//! and `taquin_kernel` expands the nodes. The first passes, which are small, give way to a `fringe` search.

mod all_solutions;
mod checkpoint;
mod envelope;
mod fringe;
mod instance;
mod iterations;
mod parallel;
mod pass_tables;
mod plan;
mod proof;
mod sampling;
mod sequential;
mod subtree;
#[cfg(test)]
mod tests;
mod work_units;

use taquin_state::{Board, Move};

pub(crate) use self::all_solutions::each_solution;
use self::iterations::IdaSearch;
pub(crate) use self::iterations::Settings;
use self::proof::Proof;
pub(crate) use self::sampling::sample_pass;
pub(crate) use self::work_units::run_unit;
pub use self::work_units::{SplitSearch, WorkError, WorkResult, WorkUnit};
use crate::error::{SolveError, StopReason};
use crate::record::SearchRecord;
use crate::search::context::Context;
use crate::search::upper_bound::Beams;
use crate::solution::{Solution, Statistics};
use crate::tables::Demand;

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

/// [`solve`], for a context that pauses.
pub(crate) async fn solve_in_slices(
    context: &Context,
    board: &Board,
    settings: &Settings,
) -> Result<Solution, StopReason> {
    let mut search = IdaSearch::new(context, board, settings);
    let mut proof = search.instance.initial_proof();
    // The tables may take many slices, and the caller shows the best solution meanwhile.
    if !context.tables.additive.has_at_hand(Demand::default(), &context.runtime) {
        plan::run_beam(&search.instance, &mut proof, &mut search.beams).await;
    }
    search.finish_in_slices(proof).await
}

/// [`prove`], for a context that pauses. `statistics` are those of finding the moves.
pub(crate) async fn prove_in_slices(
    context: &Context,
    board: &Board,
    moves: &[Move],
    statistics: Statistics,
) -> Result<Solution, StopReason> {
    let mut search = IdaSearch::new(context, board, &Settings::default());
    let mut proof = search.instance.initial_proof();
    (search.beams, proof.statistics) = (Beams::spent(), statistics);
    proof.offer(context.goal.canonical_moves(moves));
    search.finish_in_slices(proof).await
}

/// A search that proves one bound at a time, so that several can take turns.
pub(crate) struct Stepwise {
    search: IdaSearch,
    proof: Proof,
}

impl Stepwise {
    pub fn new(context: &Context, board: &Board, settings: &Settings) -> Self {
        let mut search = IdaSearch::new(context, board, settings);
        search.beams = Beams::spent();
        Stepwise { proof: search.instance.initial_proof(), search }
    }

    pub fn lower_bound(&self) -> usize {
        self.proof.lower_bound
    }

    /// Finds a solution as long as the lower bound, or else raises that. The work is added to `statistics`.
    pub async fn step(&mut self, statistics: &mut Statistics) -> Result<Option<Vec<Move>>, StopReason> {
        let resources = self.search.instance.runtime().resources.clone();
        let _permit = (!self.search.instance.runtime().pauses.are_on()).then(|| resources.threads.acquire());
        self.proof.ceiling = self.proof.lower_bound + 1;
        let ended = self.search.run_passes(&mut self.proof, u64::MAX).await;
        statistics.absorb(std::mem::take(&mut self.proof.statistics));
        ended.map(|()| self.search.instance.solution(&self.proof).map(|solution| solution.moves))
    }

    pub fn record(&self) -> &SearchRecord {
        &self.proof.record
    }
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
