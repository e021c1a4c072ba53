//! What is left to search. Threads, checkpoints and work units all share this one record.
//!
//! No solution is shorter than the lower bound. If any is within the pass's bound, the first of the
//! shortest starts with a subtree that is pending or lent out; so when none is left, the lower bound rises
//! above the pass's. The proof is complete when it meets the best solution.

use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};
use taquin_kernel::{MAX_BOUND, Work};
use taquin_state::Move;

use super::envelope::Moves;
use crate::solution::Statistics;
use crate::tables::Demand;

/// Limits on how much larger one pass is taken to be than the one before.
const GROWTH: std::ops::RangeInclusive<f64> = 2.0..=12.0;
/// The growth falls towards the square of the branching factor: each pass keeps this share of its excess.
const FINAL_GROWTH: f64 = 5.0;
const EXCESS_KEPT: f64 = 0.7;

/// The subtree under some first moves, in the canonical frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Subtree {
    /// Each unit of slack makes the subtree several times larger, and likelier to hold a solution.
    pub slack: i8,
    pub moves: Moves,
}

impl Subtree {
    pub fn new(slack: usize, moves: Vec<Move>) -> Self {
        Subtree { slack: slack.try_into().unwrap_or(i8::MAX), moves: Moves(moves) }
    }
}

impl Ord for Subtree {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.slack, self.moves.0.len(), &other.moves.0).cmp(&(
            other.slack,
            other.moves.0.len(),
            &self.moves.0,
        ))
    }
}

impl PartialOrd for Subtree {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// What came of searching some subtrees.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SubtreeResult {
    pub solution: Option<Moves>,
    /// What was not searched.
    pub rest: Vec<Subtree>,
    pub generated: u64,
    pub expanded: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Proof {
    pub lower_bound: usize,
    /// The pass's: the lower bound, or two more if that is all that the best solution leaves to search.
    pub bound: usize,
    /// Solutions of this length or more are not wanted, so a lower bound that reaches it ends the work too.
    pub ceiling: usize,
    /// The shortest solution known, in the canonical frame.
    pub best: Option<Vec<Move>>,
    pub pending: BinaryHeap<Subtree>,
    lent: Vec<(u64, Vec<Subtree>)>,
    pub statistics: Statistics,
    pub pass_nodes: u64,
    /// The nodes of the two passes below the lower bound, the later last.
    pub history: [u64; 2],
    /// Whether those passes had other tables than this one has.
    has_new_tables: bool,
    /// Whether the board is its own mirror image in the diagonal.
    symmetric: bool,
}

impl Proof {
    /// The lower bound has the parity of the solutions.
    pub fn new(lower_bound: usize, symmetric: bool) -> Self {
        let mut proof = Proof {
            lower_bound,
            bound: lower_bound,
            ceiling: usize::MAX,
            best: (lower_bound == 0).then(Vec::new),
            pending: BinaryHeap::new(),
            lent: Vec::new(),
            statistics: Statistics::default(),
            pass_nodes: 0,
            history: [0; 2],
            has_new_tables: false,
            symmetric,
        };
        proof.start_pass(lower_bound);
        proof
    }

    pub fn start_pass(&mut self, bound: usize) {
        // The mirror exchanges U with L and R with D, so the first solution starts with U or R.
        let starts: &[&[Move]] = if self.symmetric { &[&[Move::Up], &[Move::Right]] } else { &[&[]] };
        self.pending = starts.iter().map(|moves| Subtree::new(usize::MAX, moves.to_vec())).collect();
        self.lent.clear();
        self.bound = bound;
        self.pass_nodes = 0;
    }

    /// Whether a bound from outside can be one of this fresh proof's.
    pub fn could_reach(&self, bound: usize) -> bool {
        bound.checked_sub(self.lower_bound).is_some_and(|rise| rise % 2 == 0) && bound <= MAX_BOUND
    }

    pub fn upper_bound(&self) -> Option<usize> {
        self.best.as_ref().map(Vec::len)
    }

    pub fn is_complete(&self) -> bool {
        self.upper_bound().is_some_and(|length| length <= self.lower_bound)
            || self.ceiling <= self.lower_bound
    }

    /// Takes in a solution that has been replayed.
    pub fn offer(&mut self, moves: Vec<Move>) {
        if self.upper_bound().is_none_or(|length| moves.len() < length) {
            self.best = Some(moves);
        }
    }

    pub fn lend(&mut self, ticket: u64, subtrees: Vec<Subtree>) {
        self.lent.push((ticket, subtrees));
    }

    /// Takes back the subtrees of a ticket unsearched.
    pub fn recall(&mut self, ticket: u64) {
        self.pending.extend(self.lent.extract_if(.., |loan| loan.0 == ticket).flat_map(|loan| loan.1));
    }

    pub fn is_lent(&self, ticket: u64) -> bool {
        self.lent.iter().any(|loan| loan.0 == ticket)
    }

    pub fn has_lent(&self) -> bool {
        !self.lent.is_empty()
    }

    /// Takes in the result for a ticket, whose solution has been replayed.
    pub fn settle(&mut self, ticket: u64, result: SubtreeResult) {
        self.lent.retain(|loan| loan.0 != ticket);
        self.take_in(result);
    }

    /// The same for a subtree that was not lent.
    pub fn take_in(&mut self, result: SubtreeResult) {
        self.pending.extend(result.rest);
        self.pass_nodes = self.pass_nodes.saturating_add(result.generated);
        self.statistics.add(Work { generated: result.generated, expanded: result.expanded });
        if let Some(solution) = result.solution {
            self.offer(solution.0);
        }
    }

    pub fn unsearched(&self) -> impl Iterator<Item = &Subtree> {
        self.pending.iter().chain(self.lent.iter().flat_map(|loan| &loan.1))
    }

    /// Whether nothing would be lost by starting another pass instead.
    pub fn pass_is_fresh(&self) -> bool {
        self.pass_nodes == 0 && self.lent.is_empty()
    }

    /// Whether the best solution is within the pass's bound. The subtrees then no longer count.
    pub fn pass_has_solution(&self) -> bool {
        self.upper_bound().is_some_and(|length| length <= self.bound)
    }

    pub fn pass_is_over(&self) -> bool {
        self.pass_has_solution() || self.pending.is_empty() && self.lent.is_empty()
    }

    /// Records that this bound has no solution, as a pass of this many nodes would have shown.
    pub fn end_pass(&mut self, nodes: u64) {
        self.pass_nodes = nodes;
        self.pending.clear();
    }

    /// Moves on from a pass that is over.
    pub fn next_pass(&mut self) {
        if !self.pass_has_solution() {
            let is_comparable = !std::mem::take(&mut self.has_new_tables);
            let earlier =
                if is_comparable { self.history[1] } else { (self.pass_nodes as f64 / self.growth()) as u64 };
            self.history = [earlier, self.pass_nodes];
            self.lower_bound = self.bound + 2;
        }
        self.start_pass(self.lower_bound);
    }

    /// The bound of the pass that would complete the proof, if no solution is shorter than the best.
    pub fn last_bound(&self) -> Option<usize> {
        self.upper_bound()?.checked_sub(2)
    }

    /// Scales the forecast to tables on which a search is `speedup` times faster.
    pub fn change_tables(&mut self, speedup: f64) {
        self.history = self.history.map(|nodes| (nodes as f64 / speedup) as u64);
        self.has_new_tables = true;
    }

    fn growth(&self) -> f64 {
        let [earlier, last] = self.history.map(|nodes| nodes.max(1) as f64);
        (last / earlier).clamp(*GROWTH.start(), *GROWTH.end())
    }

    /// About how many nodes a pass has, whose bound is at least the lower bound.
    pub fn forecast(&self, bound: usize) -> u64 {
        let next = |growth: &f64| Some(growth.min(FINAL_GROWTH + (growth - FINAL_GROWTH) * EXCESS_KEPT));
        let growths = std::iter::successors(next(&self.growth()), next);
        let rises = (bound - self.lower_bound) / 2 + 1;
        (self.history[1].max(1) as f64 * growths.take(rises).product::<f64>()) as u64
    }

    /// About how many nodes this pass has in all.
    pub fn expected_nodes(&self) -> u64 {
        self.forecast(self.bound).max(self.pass_nodes)
    }

    /// The nodes of this pass, and those of the last where that is another. The rest are few.
    pub fn demand(&self) -> Demand {
        let last = self.last_bound().filter(|&last| last > self.bound);
        Demand {
            later: last.map_or(0, |last| self.forecast(last)),
            done: self.statistics.generated,
            ..Demand::nodes(self.expected_nodes())
        }
    }
}
