//! An optimal search as independent units of work, for other processes and machines.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::proof::{Branch, Outcome, Pass, Proof};
use super::session::{Mark, Session};
use super::wire::{self, Moves};
use crate::job::Job;
use crate::tables::Demand;
use crate::{Board, Move, Options, Progress, Solution, SolveError, Solver, StopReason};

/// Smaller passes are over before units could be sent anywhere.
const SPLIT_FROM_NODES: u64 = 2_000_000;
/// Branches differ widely in size, so each unit gets several.
const BRANCHES_PER_UNIT: usize = 16;
/// About how many times larger a unit of slack makes a branch.
const GROWTH: f64 = 6.0;
const MAX_UNITS: usize = 1 << 16;

/// Why bytes are not a work unit or a result, or why a result was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the {what}: {cause}")]
pub struct WorkError {
    what: &'static str,
    cause: String,
}

/// A part of one pass of a [`SplitSearch`]. Any solver with its goal can run it, whatever its tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkUnit(UnitFields);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct UnitFields {
    #[serde(with = "wire::board")]
    board: Board,
    #[serde(with = "wire::board")]
    goal: Board,
    #[serde(flatten)]
    pass: Pass,
    /// The expected size of the whole pass, by which a worker chooses its tables.
    pass_nodes: u64,
    branches: Vec<Branch>,
}

/// What came of running a [`WorkUnit`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkResult(ResultFields);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct ResultFields {
    unit: u64,
    #[serde(flatten)]
    outcome: Outcome,
}

impl WorkUnit {
    /// The goal that a solver needs to run it.
    pub fn goal(&self) -> &Board {
        &self.0.goal
    }

    /// The unit as bytes, with a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        wire::seal("unit", &self.0)
    }

    /// The unit that [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WorkError> {
        wire::unseal("unit", bytes).map(WorkUnit).map_err(|cause| WorkError { what: "work unit", cause })
    }

    /// Derived from the contents, so that a result can never be taken for that of other work.
    fn ticket(&self) -> u64 {
        wire::checksum(&self.to_bytes())
    }
}

impl WorkResult {
    /// The nodes that the run generated.
    pub fn generated(&self) -> u64 {
        self.0.outcome.generated
    }

    /// The result as bytes, with a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        wire::seal("result", &self.0)
    }

    /// The result that [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WorkError> {
        wire::unseal("result", bytes)
            .map(WorkResult)
            .map_err(|cause| WorkError { what: "work result", cause })
    }
}

/// An optimal search that hands out its work and merges the results.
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
    session: Session,
    proof: Proof,
    paced_from: Option<Mark>,
}

impl Solver {
    /// Starts an optimal search with tables, to be run as work units. The options' time limit, cancel
    /// token, progress callback and checkpoint work as in [`solve_with`](Self::solve_with).
    pub fn split_search(&self, board: &Board, options: &Options) -> Result<SplitSearch, SolveError> {
        let mut session = unit_session(self, board, options)?;
        let proof = session.open_proof()?;
        Ok(SplitSearch { session, proof, paced_from: None })
    }

    /// Runs a unit on this solver's threads. At the options' time limit or cancellation it returns
    /// early, and the result hands back what is left; a limit of a few seconds keeps a cluster balanced
    /// and its checkpoints fresh. Tables are opened or built before that limit starts.
    pub fn run_unit(&self, unit: &WorkUnit, options: &Options) -> Result<WorkResult, SolveError> {
        let UnitFields { board, goal, pass, pass_nodes, branches } = &unit.0;
        if goal != self.goal() {
            return Err(SolveError::Unsupported(format!(
                "the unit's goal is {goal}, but the solver's is {}",
                self.goal()
            )));
        }
        let mut session =
            unit_session(self, board, &Options { time_limit: None, on_progress: None, ..options.clone() })?;
        let mut proof = session.fresh_proof();
        if !proof.could_reach(*pass) {
            return Err(SolveError::Unsupported("the unit's bound does not suit its board".into()));
        }
        (proof.pass, proof.pending, proof.history) = (*pass, branches.clone().into(), [*pass_nodes; 2]);
        let _shift = self.crew().join();
        let ready =
            session.with_explorer(Demand { nodes: *pass_nodes, plain: false }, false, |_, _, _| Some(()));
        session.watch = crate::job::Watch::start(options);
        match ready.and_then(|()| session.run_pass(&mut proof, *pass_nodes)) {
            Ok(()) | Err(StopReason::TimeLimit | StopReason::Cancelled) => Ok(WorkResult(ResultFields {
                unit: unit.ticket(),
                outcome: Outcome {
                    rest: proof.unsearched().cloned().collect(),
                    solution: proof.solution.map(Moves),
                    generated: proof.statistics.generated,
                    expanded: proof.statistics.expanded,
                },
            })),
            Err(reason) => Err(session.stopped(reason, &proof)),
        }
    }
}

fn unit_session(solver: &Solver, board: &Board, options: &Options) -> Result<Session, SolveError> {
    let job = Job::new(solver, board, options)?;
    if !super::suits(&job) {
        let cause = "only IDA* with tables splits into units: at most 25 cells, in the single-tile metric";
        return Err(SolveError::Unsupported(cause.into()));
    }
    Ok(Session::new(&job).keeping_work())
}

fn weight(branch: &Branch) -> f64 {
    GROWTH.powi(branch.slack.into())
}

impl SplitSearch {
    /// Hands out all the work that is not out yet, as at most `count` units of similar size.
    ///
    /// It gives none while the pass waits for results, or once there is a solution. Passes too small
    /// to be worth splitting are run here. Once the time limit has passed or the token is cancelled,
    /// it saves the checkpoint and returns [`SolveError::Stopped`].
    pub fn split(&mut self, count: usize) -> Result<Vec<WorkUnit>, SolveError> {
        let (session, proof) = (&mut self.session, &mut self.proof);
        // A checkpoint can fall between the end of one pass and the start of the next.
        if proof.solution.is_none() && proof.pass_is_over() {
            session.next_pass(proof);
        }
        if proof.tickets().next().is_none() && proof.expected_nodes() < SPLIT_FROM_NODES {
            session.run(proof, SPLIT_FROM_NODES)?;
        }
        if proof.solution.is_some() {
            return Ok(Vec::new());
        }
        let count = count.min(MAX_UNITS);
        if let Err(reason) =
            session.watch.check().and_then(|()| refine(session, proof, count * BRANCHES_PER_UNIT))
        {
            session.save(proof);
            return Err(session.stopped(reason, proof));
        }
        self.paced_from.get_or_insert((session.watch.elapsed(), proof.statistics.generated));
        // Dealt out back and forth, the heaviest first.
        let mut hands = vec![Vec::new(); count.min(proof.pending.len())];
        let seats = (0..hands.len()).chain((0..hands.len()).rev()).cycle();
        for (seat, branch) in seats.zip(std::iter::from_fn(|| proof.pending.pop())) {
            hands[seat].push(branch);
        }
        let (board, goal, pass_nodes) = (&session.board, session.solver.goal(), proof.expected_nodes());
        let unit = |branches: Vec<Branch>| {
            let unit = WorkUnit(UnitFields {
                board: board.clone(),
                goal: goal.clone(),
                pass: proof.pass,
                pass_nodes,
                branches,
            });
            proof.lend(unit.ticket(), unit.0.branches.clone());
            unit
        };
        Ok(hands.into_iter().map(unit).collect())
    }

    /// Takes in a result, and says whether it was awaited. One that was merged before, or that belongs
    /// to another search, is ignored.
    pub fn merge(&mut self, result: WorkResult) -> Result<bool, WorkError> {
        let (ResultFields { unit, outcome }, session, proof) = (result.0, &self.session, &mut self.proof);
        if !proof.is_lent(unit) {
            return Ok(false);
        }
        let solves =
            |moves: &Moves| moves.0.len() == usize::from(proof.pass.bound) && session.is_solution(&moves.0);
        if !outcome.solution.as_ref().is_none_or(solves) {
            proof.recall(unit);
            return Err(WorkError { what: "work result", cause: "its moves do not solve the board".into() });
        }
        proof.settle(unit, outcome);
        if proof.solution.is_some() {
            session.save(proof);
            return Ok(true);
        }
        if proof.pass_is_over() {
            session.next_pass(proof);
        }
        session.save_if_due(proof);
        self.session.report(self.progress());
        Ok(true)
    }

    /// Gives up on a unit's result, so that [`split`](Self::split) hands its work out again.
    pub fn recall(&mut self, unit: &WorkUnit) {
        self.proof.recall(unit.ticket());
    }

    /// The proven bound, the work merged so far, and the share of this iteration that is done.
    pub fn progress(&self) -> Progress<'_> {
        self.session.progress(&self.proof, 0, self.paced_from.unwrap_or((Default::default(), u64::MAX)))
    }

    /// The shortest solution, once a result has brought it.
    pub fn solution(&self) -> Option<Solution> {
        self.session.solution(&self.proof)
    }
}

/// Replaces the heaviest pending branches by their children until there are `wanted` and none stands out.
fn refine(session: &mut Session, proof: &mut Proof, wanted: usize) -> Result<(), StopReason> {
    if proof.pending.is_empty() {
        return Ok(());
    }
    let bound = usize::from(proof.pass.bound);
    // Any tables will do to weigh branches, so the caller builds none for it.
    proof.pending = session.with_explorer(Demand::default(), false, |_, _, explorer| {
        let mut pending = proof.pending.clone();
        let mut total: f64 = 0.0;
        while pending.len() < 4 * wanted {
            if pending.len() >= wanted {
                total = if total == 0.0 { pending.iter().map(weight).sum() } else { total };
            }
            let stands_out =
                |top: &&Branch| weight(top) * wanted as f64 > total && top.moves.0.len() + 1 < bound;
            let Some(top) = pending.peek().filter(stands_out).cloned() else { break };
            let parent = explorer.root.after(&top.moves.0);
            let child = |step: Move| {
                let slack = (bound - top.moves.0.len() - 1)
                    .checked_sub(parent.as_ref()?.after(&[step])?.estimate())?
                    / 2;
                Some(Branch {
                    slack: slack.min(100) as i8,
                    moves: Moves([&top.moves.0[..], &[step]].concat()),
                })
            };
            let children: Vec<Branch> = Move::ALL.into_iter().filter_map(child).collect();
            // A pass ends only by a merge, so its last branch stays even if it is empty.
            if children.is_empty() && pending.len() == 1 {
                break;
            }
            pending.pop();
            pending.extend(children);
        }
        Some(pending)
    })?;
    Ok(())
}

impl fmt::Debug for SplitSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SplitSearch")
            .field("board", &self.session.board)
            .field("pass", &self.proof.pass)
            .finish_non_exhaustive()
    }
}
