//! An optimal search as independent units of work, for other processes and machines.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use taquin_kernel::Work;
use taquin_pdb::internal::complete;
use taquin_state::{Board, Move};
use web_time::Instant;

use super::envelope::{self, Moves, RESULT, UNIT};
use super::instance::Baseline;
use super::iterations::{IdaSearch, Settings};
use super::parallel::OnStop;
use super::pass_tables::Pruning;
use super::proof::{Proof, Subtree, SubtreeResult};
use crate::error::{ErrorKind, SolveError, StopReason};
use crate::runtime::{Deadline, Progress};
use crate::search::context::Context;
use crate::solution::Solution;
use crate::tables::Demand;

/// Smaller passes are over before units could be sent anywhere.
const SPLIT_FROM_NODES: u64 = 2_000_000;
/// Subtrees differ widely in size, so each unit gets several.
const SUBTREES_PER_UNIT: usize = 16;
/// About how many times larger a unit of slack makes a subtree.
const GROWTH: f64 = 6.0;
const MAX_UNITS: usize = 1 << 16;

/// Why bytes are not a work unit or a result, or why a result was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the {what}: {cause}")]
pub struct WorkError {
    what: &'static str,
    cause: String,
}

impl WorkError {
    /// Always [`ErrorKind::Damaged`].
    pub fn kind(&self) -> ErrorKind {
        ErrorKind::Damaged
    }
}

/// A part of one pass of a [`SplitSearch`]. Any solver with its goal can run it, whatever its tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkUnit(UnitFields);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct UnitFields {
    #[serde(with = "envelope::board")]
    board: Board,
    #[serde(with = "envelope::board")]
    goal: Board,
    bound: u16,
    /// Above 0, only part of the subtrees had to be searched.
    margin: u8,
    /// Given if it is below the bound. Version 1 lacks it, and looks only for solutions as long as the bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u16>,
    /// The expected size of the whole pass, by which a worker chooses its tables.
    pass_nodes: u64,
    #[serde(rename = "branches")]
    subtrees: Vec<Subtree>,
}

/// What came of running a [`WorkUnit`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkResult(ResultFields);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct ResultFields {
    unit: u64,
    #[serde(flatten)]
    result: SubtreeResult,
}

impl WorkUnit {
    /// The goal that a solver needs to run it.
    pub fn goal(&self) -> &Board {
        &self.0.goal
    }

    /// The unit as bytes, with a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::encode(UNIT, if self.0.lower_bound.is_some() { 2 } else { 1 }, &self.0)
    }

    /// The unit that [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WorkError> {
        envelope::decode(UNIT, bytes).map(WorkUnit).map_err(|cause| WorkError { what: "work unit", cause })
    }

    pub(crate) fn board(&self) -> &Board {
        &self.0.board
    }

    /// Derived from the contents, so that a result can never be taken for that of other work.
    fn ticket(&self) -> u64 {
        envelope::checksum(&self.to_bytes())
    }
}

impl WorkResult {
    /// The nodes that the run generated.
    pub fn generated(&self) -> u64 {
        self.0.result.generated
    }

    /// The result as bytes, with a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::encode(RESULT, 1, &self.0)
    }

    /// The result that [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WorkError> {
        envelope::decode(RESULT, bytes)
            .map(WorkResult)
            .map_err(|cause| WorkError { what: "work result", cause })
    }
}

/// An optimal search that shares out its work and merges the results.
///
/// Units may run anywhere, in any order, and more than once.
///
/// ```
/// use taquin_engine::{Board, Options, Solver, WorkUnit};
///
/// let board: Board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
/// let solver = Solver::builder(board.size()).build()?;
/// let mut search = solver.split_search(&board, &Options::new())?;
/// while search.solution().is_none() {
///     for unit in search.split(8)? {
///         let sent = WorkUnit::from_bytes(&unit.to_bytes())?;
///         search.merge(solver.run_unit(&sent, &Options::new())?)?;
///     }
/// }
/// assert_eq!(search.solution().map(|solution| solution.len()), Some(52));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SplitSearch {
    search: IdaSearch,
    proof: Proof,
    /// Where the first units were handed out.
    baseline: Option<Baseline>,
    /// The tickets of the units that were out when a solution ended their pass.
    overtaken: BTreeSet<u64>,
    /// The time up to which the pass that is out has been recorded.
    recorded: Instant,
}

/// Runs a unit of the context's goal. Its tables are loaded first; `start_clock` then gives its deadline.
pub(crate) fn run_unit(
    context: &Context,
    unit: &WorkUnit,
    settings: &Settings,
    start_clock: impl FnOnce() -> Deadline,
) -> Result<WorkResult, SolveError> {
    let UnitFields { board, bound, pass_nodes, subtrees, .. } = &unit.0;
    let mut search = IdaSearch::new(context, board, settings);
    search.on_stop = OnStop::KeepWork;
    let mut proof = search.instance.initial_proof();
    if !proof.could_reach((*bound).into()) {
        return Err(SolveError::Unsupported("the unit's bound does not suit its board".into()));
    }
    proof.lower_bound = (*bound).into();
    proof.start_pass(proof.lower_bound);
    proof.pending = subtrees.clone().into();
    proof.history = [*pass_nodes; 2];
    let _permit = context.runtime.threads().acquire();
    let loaded = search.with_tables(Demand::nodes(*pass_nodes), Pruning::Duplicates, |_, _| Ok(()));
    search.instance.context.runtime.deadline = start_clock();
    match loaded.and_then(|()| complete(search.run_pass(&mut proof, Demand::nodes(*pass_nodes)))) {
        Ok(()) | Err(StopReason::TimeLimit | StopReason::Cancelled) => {}
        Err(reason) => return Err(search.instance.stopped(reason, &proof).into()),
    }
    let result = SubtreeResult {
        rest: proof.unsearched().cloned().collect(),
        solution: proof.best.map(Moves),
        generated: proof.statistics.generated,
        expanded: proof.statistics.expanded,
    };
    Ok(WorkResult(ResultFields { unit: unit.ticket(), result }))
}

fn weight(subtree: &Subtree) -> f64 {
    GROWTH.powi(subtree.slack.into())
}

impl SplitSearch {
    pub(crate) fn new(context: &Context, board: &Board, settings: &Settings) -> Result<Self, SolveError> {
        let (mut search, proof) = IdaSearch::open(context, board, settings)?;
        search.on_stop = OnStop::KeepWork;
        Ok(SplitSearch {
            search,
            proof,
            baseline: None,
            overtaken: BTreeSet::new(),
            recorded: Instant::now(),
        })
    }

    /// Hands out all the work that is not out yet, as at most `count` units of similar size.
    ///
    /// It gives none while the pass waits for results, or once the solution is proven. Passes too small
    /// to be worth splitting are run here. Once the time limit has passed or the token is cancelled,
    /// it saves the checkpoint and returns [`SolveError::Stopped`].
    pub fn split(&mut self, count: usize) -> Result<Vec<WorkUnit>, SolveError> {
        let SplitSearch { search, proof, baseline, recorded, .. } = self;
        // A checkpoint can fall between the end of one pass and the start of the next.
        if !proof.is_complete() && proof.pass_is_over() {
            search.next_pass(proof);
        }
        // Beams may change which pass is next, and so make it a small one.
        while !proof.is_complete() && !proof.has_lent() {
            complete(search.plan(proof));
            if proof.expected_nodes() > SPLIT_FROM_NODES {
                break;
            }
            search.run(proof, SPLIT_FROM_NODES)?;
        }
        if proof.is_complete() {
            search.save(proof);
            return Ok(Vec::new());
        }
        let count = count.min(MAX_UNITS);
        if let Err(reason) = search
            .instance
            .runtime()
            .deadline
            .check()
            .and_then(|()| refine(search, proof, count * SUBTREES_PER_UNIT))
        {
            search.save(proof);
            return Err(search.stopped(reason, proof).into());
        }
        baseline.get_or_insert(search.instance.baseline(proof));
        if !proof.has_lent() {
            *recorded = Instant::now();
        }
        // Dealt out back and forth, the heaviest first.
        let mut shares = vec![Vec::new(); count.min(proof.pending.len())];
        let turns = (0..shares.len()).chain((0..shares.len()).rev()).cycle();
        for (turn, subtree) in turns.zip(std::iter::from_fn(|| proof.pending.pop())) {
            shares[turn].push(subtree);
        }
        let pass_nodes = proof.expected_nodes();
        let unit = |subtrees: Vec<Subtree>| {
            let unit = WorkUnit(UnitFields {
                board: search.instance.board.clone(),
                goal: search.instance.context.goal.board.clone(),
                bound: proof.bound as u16,
                margin: 0,
                lower_bound: (proof.lower_bound < proof.bound).then_some(proof.lower_bound as u16),
                pass_nodes,
                subtrees,
            });
            proof.lend(unit.ticket(), unit.0.subtrees.clone());
            unit
        };
        Ok(shares.into_iter().map(unit).collect())
    }

    /// Takes in a result, and says whether it was awaited. One that was merged before, or that belongs
    /// to another search, is ignored.
    pub fn merge(&mut self, result: WorkResult) -> Result<bool, WorkError> {
        let ResultFields { unit, result } = result.0;
        let SplitSearch { search, proof, overtaken, recorded, .. } = self;
        if overtaken.remove(&unit) {
            proof.statistics.add(Work { generated: result.generated, expanded: result.expanded });
            return Ok(true);
        } else if !proof.is_lent(unit) {
            return Ok(false);
        }
        let solves = |moves: &Moves| {
            (proof.lower_bound..=proof.bound).contains(&moves.0.len())
                && search.instance.is_solution(&moves.0)
        };
        if !result.solution.as_ref().is_none_or(solves) {
            proof.recall(unit);
            return Err(WorkError { what: "work result", cause: "its moves do not solve the board".into() });
        }
        // The workers choose their own tables.
        proof.record.tables = None;
        proof.record.count(
            proof.bound,
            result.generated,
            std::mem::replace(recorded, Instant::now()).elapsed(),
        );
        proof.settle(unit, result);
        if proof.pass_is_over() {
            overtaken.extend(proof.tickets());
            search.next_pass(proof);
        }
        if proof.is_complete() {
            search.save(proof);
            return Ok(true);
        }
        search.save_if_due(proof);
        self.search.instance.runtime().report(self.progress());
        Ok(true)
    }

    /// Gives up on a unit's result, so that [`split`](Self::split) shares its work out again.
    pub fn recall(&mut self, unit: &WorkUnit) {
        self.overtaken.remove(&unit.ticket());
        self.proof.recall(unit.ticket());
    }

    /// The proven bound, the work merged so far, and the share of this iteration that is done.
    pub fn progress(&self) -> Progress<'_> {
        self.search.instance.progress(&self.proof, 0, self.baseline)
    }

    /// The shortest solution, once it is proven.
    pub fn solution(&self) -> Option<Solution> {
        self.search.instance.solution(&self.proof)
    }
}

/// Replaces the heaviest pending subtrees by their children until there are `wanted` and none stands out.
fn refine(search: &mut IdaSearch, proof: &mut Proof, wanted: usize) -> Result<(), StopReason> {
    if proof.pending.is_empty() {
        return Ok(());
    }
    let bound = proof.bound;
    // Any tables will do to weigh subtrees, so the caller builds none for it.
    proof.pending = search.with_tables(Demand::default(), Pruning::Duplicates, |_, subtrees| {
        let mut pending = proof.pending.clone();
        let mut total: f64 = 0.0;
        while pending.len() < 4 * wanted {
            if pending.len() >= wanted {
                total = if total == 0.0 { pending.iter().map(weight).sum() } else { total };
            }
            let stands_out =
                |top: &&Subtree| weight(top) * wanted as f64 > total && top.moves.0.len() + 3 < bound;
            let Some(top) = pending.peek().filter(stands_out).cloned() else { break };
            let parent = subtrees.root.after(&top.moves.0);
            let child = |step: Move| {
                let slack = (bound - top.moves.0.len() - 1)
                    .checked_sub(parent.as_ref()?.after(&[step])?.estimate())?
                    / 2;
                Some(Subtree::new(slack, [&top.moves.0[..], &[step]].concat()))
            };
            let children: Vec<Subtree> = Move::ALL.into_iter().filter_map(child).collect();
            // A pass ends only by a merge, so its last subtree stays even if it is empty.
            if children.is_empty() && pending.len() == 1 {
                break;
            }
            pending.pop();
            pending.extend(children);
        }
        Ok(pending)
    })?;
    Ok(())
}

impl fmt::Debug for SplitSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SplitSearch")
            .field("board", &self.search.instance.board)
            .field("bound", &self.proof.bound)
            .finish_non_exhaustive()
    }
}
