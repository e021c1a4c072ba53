//! What is left to search. Threads, checkpoints and work units all share this one record.
//!
//! No solution is shorter than the pass's bound. In a full pass, the first solution of that length,
//! if there is one, starts with a subtree that is pending or lent out; so when none is left the bound
//! rises by two. Probes come before each full pass, and prove nothing unless they find a solution.

use std::collections::{BTreeMap, BinaryHeap};

use serde::{Deserialize, Serialize};
use taquin_kernel::Work;
use taquin_state::Move;

use super::envelope::Moves;
use crate::solution::Statistics;

/// Limits on how much larger one full pass is than the one before.
const GROWTH: std::ops::RangeInclusive<f64> = 2.0..=12.0;

/// A probe with margin 1 would cost as much as the last full pass, which is more than it saves.
const MARGINS: std::ops::RangeInclusive<u8> = 2..=5;
/// A probe expected to have fewer nodes than this finds nothing.
const SMALLEST_PROBE: u64 = 300;
/// A probe is costly once it has more nodes than the last full pass divided by this.
const COSTLY_PROBE: u64 = 6;
/// A probe demands no slack in this last part of a solution, and one unit more every few moves before it.
const PROBE_FREE_PERCENT: usize = 55;
const MOVES_PER_MARGIN: usize = 4;
/// No pass has a greater margin, in this version or a later one.
const MAX_MARGIN: u8 = 16;

/// One depth-first search of the whole tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Pass {
    pub bound: u16,
    /// The slack that a probe demands far from the goal; 0 in a full pass.
    pub margin: u8,
}

impl Pass {
    /// The slack demanded of a node that has this many moves left.
    ///
    /// A shortest path spends its slack gradually, while nearly all of the tree has spent it early.
    /// A probe therefore cuts nodes that are far from the goal and have little slack left.
    pub fn margin_with(self, moves_left: usize) -> i8 {
        let free = usize::from(self.bound) * PROBE_FREE_PERCENT / 100;
        (moves_left.saturating_sub(free) / MOVES_PER_MARGIN).min(self.margin.into()) as i8
    }
}

/// The subtree under some first moves, in the canonical frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Subtree {
    /// Each unit of slack makes the subtree several times larger, and likelier to hold a solution.
    pub slack: i8,
    pub moves: Moves,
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
    pub pass: Pass,
    pub pending: BinaryHeap<Subtree>,
    lent: BTreeMap<u64, Vec<Subtree>>,
    pub solution: Option<Vec<Move>>,
    pub statistics: Statistics,
    pub pass_nodes: u64,
    /// The nodes of the last two full passes, the later last.
    pub history: [u64; 2],
    /// Whether the board is its own mirror image in the diagonal.
    symmetric: bool,
}

impl Proof {
    /// `bound` is a lower bound with the parity of the solutions.
    pub fn new(bound: u16, symmetric: bool) -> Self {
        let mut proof = Proof {
            pass: Pass { bound, margin: 0 },
            pending: BinaryHeap::new(),
            lent: BTreeMap::new(),
            solution: (bound == 0).then(Vec::new),
            statistics: Statistics::default(),
            pass_nodes: 0,
            history: [0; 2],
            symmetric,
        };
        proof.restart();
        proof
    }

    fn restart(&mut self) {
        // The mirror exchanges U with L and R with D, so the first solution starts with U or R.
        let starts: &[&[Move]] = if self.symmetric { &[&[Move::Up], &[Move::Right]] } else { &[&[]] };
        self.pending =
            starts.iter().map(|moves| Subtree { slack: i8::MAX, moves: Moves(moves.to_vec()) }).collect();
        self.pass_nodes = 0;
    }

    /// Whether a pass from outside can be one of this fresh proof's.
    pub fn could_reach(&self, pass: Pass) -> bool {
        pass.bound.checked_sub(self.pass.bound).is_some_and(|rise| rise % 2 == 0) && pass.margin <= MAX_MARGIN
    }

    pub fn lend(&mut self, ticket: u64, subtrees: Vec<Subtree>) {
        self.lent.insert(ticket, subtrees);
    }

    /// Takes back the subtrees of a ticket unsearched.
    pub fn recall(&mut self, ticket: u64) {
        self.pending.extend(self.lent.remove(&ticket).into_iter().flatten());
    }

    pub fn is_lent(&self, ticket: u64) -> bool {
        self.lent.contains_key(&ticket)
    }

    pub fn tickets(&self) -> impl Iterator<Item = u64> {
        self.lent.keys().copied()
    }

    /// Takes in the result for a ticket, whose solution has been replayed.
    pub fn settle(&mut self, ticket: u64, result: SubtreeResult) {
        self.lent.remove(&ticket);
        self.pending.extend(result.rest);
        self.pass_nodes = self.pass_nodes.saturating_add(result.generated);
        self.statistics.add(Work { generated: result.generated, expanded: result.expanded });
        self.solution = self.solution.take().or(result.solution.map(|moves| moves.0));
    }

    pub fn unsearched(&self) -> impl Iterator<Item = &Subtree> {
        self.pending.iter().chain(self.lent.values().flatten())
    }

    pub fn pass_is_over(&self) -> bool {
        self.solution.is_some() || self.pending.is_empty() && self.lent.is_empty()
    }

    /// Records that this bound has no solution, as a full pass of this many nodes would have shown.
    pub fn end_full_pass(&mut self, nodes: u64) {
        (self.pass.margin, self.pass_nodes) = (0, nodes);
        self.pending.clear();
    }

    /// Moves on from a pass that is over and found nothing.
    pub fn next_pass(&mut self) {
        if self.pass.margin > 0 {
            // Each probe holds the one before it, so after a costly one the rest would cost as much again.
            let cheap = self.pass_nodes <= self.history[1] / COSTLY_PROBE;
            self.pass.margin =
                Some(self.pass.margin - 1).filter(|next| cheap && MARGINS.contains(next)).unwrap_or(0);
        } else {
            self.history = [self.history[1], self.pass_nodes];
            let margin =
                MARGINS.take_while(|&margin| self.size_with(margin) >= SMALLEST_PROBE).last().unwrap_or(0);
            self.pass = Pass { bound: self.pass.bound.saturating_add(2), margin };
        }
        self.restart();
    }

    fn size_with(&self, margin: u8) -> u64 {
        let [earlier, last] = self.history.map(|nodes| nodes.max(1) as f64);
        (last * (last / earlier).clamp(*GROWTH.start(), *GROWTH.end()).powi(1 - i32::from(margin))) as u64
    }

    /// About how many nodes this pass has in all.
    pub fn expected_nodes(&self) -> u64 {
        self.size_with(self.pass.margin).max(self.pass_nodes)
    }

    /// The nodes done and the nodes expected at this bound, with `unsettled` more done in this pass.
    pub fn iteration_nodes(&self, unsettled: u64) -> (f64, f64) {
        let size = |margin| self.size_with(margin) as f64;
        let (before, after) = (
            size((self.pass.margin + 1).max(*MARGINS.start())),
            (0..self.pass.margin)
                .filter(|margin| *margin == 0 || MARGINS.contains(margin))
                .map(size)
                .sum::<f64>(),
        );
        let done = self.pass_nodes.saturating_add(unsettled) as f64;
        // A pass that outgrows its forecast is taken to have a tenth to go.
        (before + done, before + size(self.pass.margin).max(done * 1.1) + after)
    }
}
