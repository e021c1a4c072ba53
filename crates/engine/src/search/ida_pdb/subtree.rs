//! Searching one subtree of a pass on one thread.

use std::time::Duration;

use taquin_kernel::{DepthFirst, InstructionSet, Position, REMEMBERED, Trace, Work};
use taquin_pdb::internal::{Pauses, complete};
use taquin_state::Move;

use super::envelope::Moves;
use super::instance::Instance;
use super::proof::{Subtree, SubtreeResult};
use crate::tables::{AdditiveSet, AutomatonSet, Loaded};

/// The kernel returns to its caller after this many nodes.
pub(super) const SLICE: u64 = 8192;
/// A subtree with less slack is finished rather than handed back.
const WORTH_HANDING_BACK: i32 = 2;

/// A look-up failed, or contradicted the board.
#[derive(Debug)]
pub(super) struct CorruptTable;

/// The search was told to return at once.
pub(super) struct Aborted;

/// What a search should do next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Control {
    Continue,
    /// Hand back the large subtrees that are left, and finish the rest.
    Split,
    /// Return at once, leaving the whole subtree unsearched.
    Abort,
}

/// Told the work done since it was last asked.
pub(super) type Controller<'a> = &'a mut (dyn FnMut(Work) -> Control + Send);

/// The root of a subtree.
pub(super) enum Start<'a> {
    /// It is pruned, or beyond the bound.
    Cut,
    Goal,
    Open(Box<dyn DepthFirst + 'a>),
}

/// A board on the tables of one pass.
pub(super) struct SubtreeSearch<'a> {
    pub instance: &'a Instance,
    pub tables: &'a Loaded<AdditiveSet>,
    pub automata: Option<&'a Loaded<AutomatonSet>>,
    pub root: Position<'a>,
    pub instructions: InstructionSet,
}

/// `start`, then as many of a node's moves as it remembers.
pub(super) fn extended(start: &[Move], trace: Trace) -> Vec<Move> {
    start.iter().copied().chain(trace.moves()).collect()
}

impl<'a> SubtreeSearch<'a> {
    /// Counts nodes towards the price of stronger tables and a longer automaton.
    pub fn record(&self, nodes: u64, time: Option<Duration>) {
        let tables = &self.instance.context.tables;
        tables.additive.record(self.tables, nodes, time);
        if let Some(automata) = self.automata {
            tables.automata.record(automata, nodes, None);
        }
    }

    /// The nodes after which the kernel returns.
    pub fn slice(&self) -> u64 {
        if self.pauses().are_on() { Pauses::PIECE } else { SLICE }
    }

    pub fn pauses(&self) -> &Pauses {
        &self.instance.runtime().pauses
    }

    /// Whether a result can be believed: its solution solves the board, and no read has failed.
    pub fn is_sound(&self, result: &SubtreeResult) -> bool {
        result.solution.as_ref().is_none_or(|moves| self.instance.is_solution(&moves.0))
            && self.tables.is_sound()
    }

    pub fn start(&self, bound: usize, moves: &[Move]) -> Start<'a> {
        match self.root.after(moves).zip(bound.checked_sub(moves.len())) {
            Some((position, _)) if position.estimate() == 0 => Start::Goal,
            Some((position, remaining)) if position.estimate() <= remaining => {
                Start::Open(taquin_kernel::depth_first(&position, remaining, self.instructions))
            }
            _ => Start::Cut,
        }
    }

    /// The solution that a kernel found below `moves`. On corrupt tables there is none, or a wrong one.
    ///
    /// A node forgets its later moves, so this searches again from the last that it remembers.
    pub fn recover(
        &self,
        moves: &[Move],
        trace: Trace,
        controller: Controller,
    ) -> Result<Option<Vec<Move>>, Aborted> {
        let remembered = extended(moves, trace);
        if trace.depth <= REMEMBERED {
            return Ok(Some(remembered));
        }
        complete(self.descend(moves.len() + trace.depth, &remembered, None, controller))
    }

    pub async fn search(&self, bound: usize, subtree: &Subtree, controller: Controller<'_>) -> SubtreeResult {
        let (mut total, mut rest) = (Work::default(), Vec::new());
        let mut counting = |work| {
            total += work;
            controller(work)
        };
        let ended = self.descend(bound, &subtree.moves.0, Some(&mut rest), &mut counting).await;
        let (solution, rest) = match ended {
            Ok(solution) => (solution.map(Moves), rest),
            Err(Aborted) => (None, vec![subtree.clone()]),
        };
        SubtreeResult { solution, rest, generated: total.generated, expanded: total.expanded }
    }

    /// Without `rest`, it never splits.
    async fn descend(
        &self,
        bound: usize,
        moves: &[Move],
        mut rest: Option<&mut Vec<Subtree>>,
        controller: Controller<'_>,
    ) -> Result<Option<Vec<Move>>, Aborted> {
        let mut kernel = match self.start(bound, moves) {
            Start::Cut => return Ok(None),
            Start::Goal => return Ok(Some(moves.to_vec())),
            Start::Open(kernel) => kernel,
        };
        let mut found = Vec::new();
        while !kernel.is_done() {
            let work = kernel.advance(self.slice(), &mut found);
            self.pauses().after(work.generated).await;
            let control = controller(work);
            for trace in found.drain(..) {
                if let Some(solution) = self.recover(moves, trace, controller)? {
                    return Ok(Some(solution));
                }
            }
            match (control, &mut rest) {
                (Control::Abort, _) if !kernel.is_done() => return Err(Aborted),
                (Control::Split, Some(rest)) => kernel.remove_if(&mut |trace| {
                    let is_large = trace.depth <= REMEMBERED && trace.slack >= WORTH_HANDING_BACK;
                    if is_large {
                        rest.push(Subtree::new(trace.slack as usize, extended(moves, trace)));
                    }
                    is_large
                }),
                _ => {}
            }
        }
        Ok(None)
    }
}
