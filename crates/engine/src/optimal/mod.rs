//! IDA* on pattern databases, up to 25 cells.
//!
//! From the outside in: a `session` runs the passes of a `proof`; a `team` of threads shares each
//! pass; an `explorer` searches one branch of it; and the `kernel` expands the nodes. The first
//! passes, which are small, give way to a `fringe` search.

mod automaton;
mod checkpoint;
mod duplicates;
mod enumerate;
mod explorer;
mod fringe;
mod frontier;
mod kernel;
mod lanes;
mod layout;
mod node;
#[cfg(target_arch = "x86_64")]
mod pair;
mod position;
mod proof;
mod pruning;
mod session;
mod team;
mod wire;
mod work;

pub use checkpoint::CheckpointError;
pub(crate) use enumerate::each_solution;
pub(crate) use layout::Layout;
pub(crate) use pruning::{Cache, prepare_automaton};
use taquin_pdb::internal::{QuickIndex, Shapes};
pub use work::{SplitSearch, WorkError, WorkResult, WorkUnit};

use self::proof::Proof;
use self::session::Session;
use crate::job::Job;
use crate::strategy::Begun;
use crate::tables::LONG_PASS;
use crate::{Algorithm, HeuristicKind, Metric, Solution, SolveError, StopReason};

const MAX_CELLS: usize = QuickIndex::MAX_CELLS;

/// Whether the options ask for nothing that this search lacks, and the solver has tables for it.
pub(crate) fn suits(job: &Job) -> bool {
    let (options, solver) = (job.options, job.solver);
    let cells = solver.size().cells();
    // Only many tiles on a large board can cut it into more regions than the quick index holds.
    let indexed = |pattern: &taquin_pdb::Pattern| {
        cells <= 16
            || pattern.tile_count() <= 7
            || Shapes::shared(pattern.size(), pattern.tile_count()).quick().is_some()
    };
    matches!(options.algorithm, Algorithm::Auto | Algorithm::Ida)
        && matches!(options.heuristic, HeuristicKind::Auto | HeuristicKind::Pdb)
        && options.metric == Metric::Single
        && options.custom_heuristic.is_none()
        && options.weight.is_none_or(|weight| weight == 1.0)
        && options.restarts == 0
        && cells <= MAX_CELLS
        && solver.ladder().fits(solver.tables())
        && solver.ladder().collections().take(1).flat_map(|collection| &collection.patterns).all(indexed)
}

pub(crate) fn solve(job: &Job) -> Result<Solution, SolveError> {
    let mut session = Session::new(job);
    let proof = session.open_proof()?;
    finish(session, proof)
}

/// Runs the passes that take only milliseconds on the tables at hand.
pub(crate) fn begin(job: &Job) -> Result<Begun<'static>, SolveError> {
    let mut session = Session::new(job);
    let mut proof = session.open_proof()?;
    session.watch.hurried = true;
    // A stop for any reason but the hurry comes again in `finish`.
    let _ = session.run(&mut proof, LONG_PASS);
    session.watch.hurried = false;
    Ok(match session.solution(&proof) {
        Some(solution) => Begun::Solved(solution),
        None => Begun::Unfinished(Box::new(|| finish(session, proof))),
    })
}

fn finish(mut session: Session, mut proof: Proof) -> Result<Solution, SolveError> {
    session.run(&mut proof, u64::MAX)?;
    session.solution(&proof).ok_or_else(|| session.stopped(StopReason::DeadEnd, &proof))
}
