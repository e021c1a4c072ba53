//! Searching one branch of a pass on one thread.

use super::frontier::{self, Frontier};
use super::kernel::{self, Search};
use super::lanes::Portable;
use super::node::{Level, REMEMBERED, Trace};
use super::position::Position;
use super::proof::{Branch, Outcome, Pass};
use super::wire::Moves;
use crate::{InstructionSet, Move};

/// The kernel comes up for air after this many nodes.
pub(super) const SLICE: u64 = 8192;
/// A branch with less slack over the margin is finished rather than handed on.
const WORTH_HANDING_ON: i8 = 2;
/// A probe demands no slack in this last part of a solution, and one unit more every few moves before it.
const PROBE_FREE_PERCENT: usize = 55;
const MOVES_PER_MARGIN: usize = 4;

/// What a search should do next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Go,
    /// Hand on the large part of what is left, and finish the rest.
    Yield,
    /// Return at once, leaving the whole branch unsearched.
    Abort,
}

/// Told the nodes generated and expanded since it was last asked.
pub(super) type Pacer<'a> = &'a mut dyn FnMut(u64, u64) -> Pace;

pub(super) struct Explorer<'a> {
    pub root: Position<'a>,
    pub instructions: InstructionSet,
}

/// A shortest path spends its slack gradually, while nearly all of the tree has spent it early.
/// A probe therefore cuts nodes that are far from the goal and have little slack left.
pub(super) fn levels(pass: Pass, remaining: usize) -> Vec<Level> {
    let from = usize::from(pass.bound) * PROBE_FREE_PERCENT / 100;
    let level = |depth: usize| Level {
        margin: ((remaining - depth).saturating_sub(from) / MOVES_PER_MARGIN).min(pass.margin.into()) as i8,
        path_weight: if depth < REMEMBERED { 1 << (2 * depth) } else { 0 },
    };
    (0..=remaining).map(level).collect()
}

/// `start`, then as many of a node's moves as it remembers.
pub(super) fn extended(start: &[Move], trace: Trace) -> Vec<Move> {
    let known =
        (0..trace.depth.min(REMEMBERED)).map(|place| Move::ALL[(trace.path >> (2 * place)) as usize % 4]);
    start.iter().copied().chain(known).collect()
}

/// Where a branch starts.
pub(super) enum Start<'a> {
    /// It is pruned, or beyond the bound.
    Cut,
    Goal,
    Open(Box<Position<'a>>, Vec<Level>),
}

impl<'a> Explorer<'a> {
    pub fn start(&self, pass: Pass, moves: &[Move]) -> Start<'a> {
        match (self.root.after(moves), usize::from(pass.bound).checked_sub(moves.len())) {
            (Some(position), Some(remaining)) if position.estimate() <= remaining => match remaining {
                0 => Start::Goal,
                _ => Start::Open(Box::new(position), levels(pass, remaining)),
            },
            _ => Start::Cut,
        }
    }

    pub fn kernel<'b>(&self, position: &Position<'b>, levels: &'b [Level]) -> Box<dyn Search + 'b> {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = super::pair::start(self.instructions, position, levels) {
            return kernel;
        } else if let Some(lanes) = super::lanes::Avx2::within(self.instructions) {
            return kernel::start(lanes, position, levels);
        }
        kernel::start(Portable, position, levels)
    }

    /// A frontier with only the root open; see [`frontier::start`].
    pub fn frontier<'b>(&'b self, bound: usize, levels: &'b [Level]) -> Box<dyn Frontier + 'b> {
        #[cfg(target_arch = "x86_64")]
        if let Some(frontier) = super::pair::frontier(self.instructions, &self.root, bound) {
            return frontier;
        } else if let Some(lanes) = super::lanes::Avx2::within(self.instructions) {
            return frontier::start(lanes, &self.root, bound, levels);
        }
        frontier::start(Portable, &self.root, bound, levels)
    }

    /// The solution that a kernel found below `moves`, unless the tables have lied.
    ///
    /// A node forgets its later moves, so this searches again from the last that it remembers.
    pub fn recover(
        &self,
        pass: Pass,
        moves: &[Move],
        trace: Trace,
        pacer: Pacer,
    ) -> Result<Option<Vec<Move>>, Aborted> {
        // All views count again there, and one may object to a probe's margin.
        for margin in (0..=pass.margin).rev() {
            if let Some(solution) =
                self.descend(Pass { margin, ..pass }, &extended(moves, trace), None, pacer)?
            {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    pub fn explore(&self, pass: Pass, branch: &Branch, pacer: Pacer) -> Outcome {
        let mut outcome = Outcome::default();
        let mut counting = |generated, expanded| {
            (outcome.generated, outcome.expanded) =
                (outcome.generated + generated, outcome.expanded + expanded);
            pacer(generated, expanded)
        };
        let mut rest = Vec::new();
        match self.descend(pass, &branch.moves.0, Some(&mut rest), &mut counting) {
            Ok(solution) => Outcome { solution: solution.map(Moves), rest, ..outcome },
            Err(Aborted) => Outcome { rest: vec![branch.clone()], ..outcome },
        }
    }

    /// Without `rest`, it never yields.
    fn descend(
        &self,
        pass: Pass,
        moves: &[Move],
        mut rest: Option<&mut Vec<Branch>>,
        pacer: Pacer,
    ) -> Result<Option<Vec<Move>>, Aborted> {
        let (position, levels) = match self.start(pass, moves) {
            Start::Cut => return Ok(None),
            Start::Goal => return Ok(Some(moves.to_vec())),
            Start::Open(position, levels) => (position, levels),
        };
        let (mut kernel, mut found) = (self.kernel(&position, &levels), Vec::new());
        while !kernel.is_done() {
            let (generated, expanded) = kernel.advance(SLICE, &mut found);
            let pace = pacer(generated, expanded);
            for trace in found.drain(..) {
                if let Some(solution) = self.recover(pass, moves, trace, pacer)? {
                    return Ok(Some(solution));
                }
            }
            match (pace, &mut rest) {
                (Pace::Abort, _) if !kernel.is_done() => return Err(Aborted),
                (Pace::Yield, Some(rest)) => kernel.shed(&mut |trace| {
                    let wanted = trace.depth <= REMEMBERED
                        && trace.slack - levels[trace.depth].margin >= WORTH_HANDING_ON;
                    rest.extend(
                        wanted.then(|| Branch { slack: trace.slack, moves: Moves(extended(moves, trace)) }),
                    );
                    wanted
                }),
                _ => {}
            }
        }
        Ok(None)
    }
}

pub(super) struct Aborted;
