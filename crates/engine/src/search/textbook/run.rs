//! What every textbook search keeps while it runs: its counts, its clock and its trace.

use std::time::Duration;

use taquin_state::{Board, Move};

use super::trace::{Expansion, ExpansionCallback, Traced};
use crate::error::StopReason;
use crate::geometry::Geometry;
use crate::heuristics::HeuristicChoice;
use crate::runtime::{Progress, Reservation};
use crate::search::context::Context;
use crate::search::incumbent::Incumbent;
use crate::solution::Statistics;

const REPORT_EVERY: Duration = Duration::from_millis(250);

/// The moves that reach the goal, in the canonical frame. No search is started at the goal.
pub(super) type Found = Result<Vec<Move>, StopReason>;

/// The incumbent gets its counts when it is dropped.
pub(super) struct Run<'a> {
    best: &'a Incumbent,
    pub context: &'a Context,
    pub geometry: &'a Geometry,
    pub statistics: Statistics,
    on_expansion: Option<&'a ExpansionCallback>,
    /// The highest bound that it has passed on; none is, if its heuristic may overestimate.
    proven: usize,
    /// The clock is read when the count of expansions has none of these bits.
    clock_mask: u64,
    next_report: Duration,
}

impl<'a> Run<'a> {
    pub fn new(
        best: &'a Incumbent,
        heuristic: Option<&HeuristicChoice>,
        on_expansion: Option<&'a ExpansionCallback>,
    ) -> Self {
        let context = &best.context;
        // An expansion can cost a pass over the board, and a caller's code anything.
        let calls_back = on_expansion.is_some() || matches!(heuristic, Some(HeuristicChoice::Custom(_)));
        let between_checks =
            if calls_back { 1 } else { ((1 << 14) / best.board.size().cells()).next_power_of_two() };
        Run {
            best,
            context,
            geometry: context.goal.geometry(),
            statistics: best.statistics(),
            on_expansion,
            proven: if heuristic.is_none_or(HeuristicChoice::is_admissible) { 0 } else { usize::MAX },
            clock_mask: between_checks as u64 - 1,
            next_report: context.runtime.deadline.elapsed() + REPORT_EVERY,
        }
    }

    /// The board after some moves in the canonical frame.
    pub fn board_after(&self, moves: &[Move]) -> Board {
        self.best.board.after(&self.context.goal.original_moves(moves)).expect("a search makes legal moves")
    }

    /// An empty reservation for one of the search's structures.
    pub fn reservation(&self) -> Reservation {
        self.context.runtime.memory().for_heap()
    }

    /// Records that no solution is shorter than `bound`, provided that the heuristic is admissible.
    #[inline]
    pub fn prove(&mut self, bound: usize) {
        if bound > self.proven {
            self.proven = bound;
            self.best.set_statistics(self.statistics);
            self.best.prove(bound);
        }
    }

    /// Hands in a solution, in the canonical frame.
    pub fn offer(&self, moves: &[Move]) {
        self.best.set_statistics(self.statistics);
        self.best.offer(self.context.goal.original_moves(moves));
    }

    /// Counts an expansion, unless it is time to stop. Only a traced search calls `describe`.
    #[inline(always)]
    pub fn expand(&mut self, describe: impl FnOnce(&Self) -> Traced) -> Result<(), StopReason> {
        if self.statistics.expanded & self.clock_mask == 0 {
            self.check()?;
            if let Some(callback) = self.on_expansion {
                self.announce(callback, describe(self))?;
            }
        }
        self.statistics.expanded += 1;
        Ok(())
    }

    #[cold]
    fn announce(&self, callback: &ExpansionCallback, node: Traced) -> Result<(), StopReason> {
        let goal = &self.context.goal;
        let expansion = Expansion {
            number: self.statistics.expanded + 1,
            board: self.board_after(&node.moves),
            node: Traced { moves: goal.original_moves(&node.moves), ..node },
        };
        if callback(&expansion).is_break() { Err(StopReason::Cancelled) } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), StopReason> {
        let runtime = &self.context.runtime;
        if runtime.on_progress.is_some() && runtime.deadline.elapsed() >= self.next_report {
            self.next_report = runtime.deadline.elapsed() + REPORT_EVERY;
            self.best.report(Progress { statistics: self.statistics, ..Progress::default() });
        }
        runtime.deadline.check()
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.best.set_statistics(self.statistics);
    }
}
