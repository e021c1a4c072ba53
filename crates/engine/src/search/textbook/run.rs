//! What every search keeps: its counts, its clock, and a lower bound that is always proven.

use std::time::Duration;

use taquin_state::{Board, Metric, Move};

use super::trace::{Expansion, ExpansionCallback, Traced};
use crate::error::{StopReason, Stopped};
use crate::geometry::Geometry;
use crate::heuristics::HeuristicChoice;
use crate::names::Algorithm;
use crate::record::SearchRecord;
use crate::runtime::{Progress, Reservation};
use crate::search::context::Context;
use crate::solution::{Solution, Statistics};

const REPORT_EVERY: Duration = Duration::from_millis(250);

/// The moves that reach the goal, in the canonical frame. No search is started at the goal.
pub(super) type Found = Result<Vec<Move>, StopReason>;

pub(crate) struct Run<'a> {
    pub context: &'a Context,
    board: &'a Board,
    pub geometry: &'a Geometry,
    pub statistics: Statistics,
    pub record: SearchRecord,
    on_expansion: Option<&'a ExpansionCallback>,
    lower_bound: usize,
    /// Whether bounds that rest on the heuristic count.
    trusted: bool,
    /// Every solution's length has the parity of the blank's distance from home, if it has one.
    parity: Option<usize>,
    /// The clock is read when the count of expansions has none of these bits.
    clock_mask: u64,
    next_report: Duration,
}

impl<'a> Run<'a> {
    pub fn new(
        context: &'a Context,
        board: &'a Board,
        algorithm: Algorithm,
        heuristic: Option<&HeuristicChoice>,
    ) -> Self {
        let size = board.size();
        let custom = match heuristic {
            Some(HeuristicChoice::Custom(custom)) => Some(custom),
            _ => None,
        };
        // An expansion can cost a pass over the board, and a custom heuristic anything.
        let between_checks =
            if custom.is_some() { 1 } else { ((1 << 14) / size.cells()).next_power_of_two() };
        Run {
            context,
            board,
            geometry: context.goal.geometry(),
            statistics: Statistics::default(),
            record: SearchRecord::new(algorithm, heuristic.and_then(HeuristicChoice::kind)),
            on_expansion: None,
            lower_bound: 0,
            trusted: custom.is_none_or(|heuristic| heuristic.is_admissible()),
            parity: context.goal.parity(board),
            clock_mask: between_checks as u64 - 1,
            next_report: REPORT_EVERY,
        }
    }

    pub fn trace(&mut self, callback: &'a ExpansionCallback) {
        (self.on_expansion, self.clock_mask) = (Some(callback), 0);
    }

    /// The board after some moves in the canonical frame.
    pub fn board_after(&self, moves: &[Move]) -> Board {
        self.board.after(&self.context.goal.original_moves(moves)).expect("a search makes legal moves")
    }

    /// An empty reservation for one of the search's structures.
    pub fn reservation(&self) -> Reservation {
        self.context.runtime.memory().for_heap()
    }

    /// The shortest length from `least` upwards that a solution can have.
    #[inline]
    pub fn possible_length(&self, least: usize) -> usize {
        least + self.parity.map_or(0, |parity| (least + parity) % 2)
    }

    /// Records that no solution is shorter than `bound`, provided that the heuristic is admissible.
    #[inline]
    pub fn prove(&mut self, bound: usize) {
        if bound > self.lower_bound && self.trusted {
            self.lower_bound = self.possible_length(bound);
            self.report();
        }
    }

    /// Counts an expansion, unless it is time to stop. Only a traced search calls `describe`.
    #[inline(always)]
    pub(super) fn expand(&mut self, describe: impl FnOnce(&Self) -> Traced) -> Result<(), StopReason> {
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
        if self.context.runtime.on_progress.is_some()
            && self.context.runtime.deadline.elapsed() >= self.next_report
        {
            self.report();
        }
        self.context.runtime.deadline.check()
    }

    #[cold]
    fn report(&mut self) {
        self.next_report = self.context.runtime.deadline.elapsed() + REPORT_EVERY;
        let (lower_bound, statistics) = (self.lower_bound, self.statistics);
        self.context.runtime.report(Progress { lower_bound, statistics, ..Progress::default() });
    }

    pub fn finish(self, found: Found) -> Result<Solution, Stopped> {
        let Run { context, board, lower_bound, statistics, record, .. } = self;
        let moves =
            found.map_err(|reason| context.stopped(reason, lower_bound, statistics, record.clone()))?;
        // A bound above the length shows that a heuristic's claim to be admissible was false.
        let lower_bound = if lower_bound > moves.len() { 0 } else { lower_bound };
        Ok(context.solved(
            board,
            context.goal.original_moves(&moves),
            Metric::Single,
            lower_bound,
            statistics,
            record,
        ))
    }
}
