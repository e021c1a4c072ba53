//! All that a search is given, besides its board.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use taquin_state::{Board, Metric, Move};

use crate::error::{StopReason, Stopped};
use crate::goal_frame::GoalFrame;
use crate::heuristics::HeuristicChoice;
use crate::record::SearchRecord;
use crate::runtime::Runtime;
use crate::solution::{Solution, Statistics};
use crate::tables::{TableRegistry, Tables};

/// Is given each solution in turn, until it breaks.
pub(crate) type Visit<'a> = dyn FnMut(&[Move]) -> ControlFlow<()> + 'a;

#[derive(Clone)]
pub(crate) struct Context {
    pub runtime: Runtime,
    pub tables: Arc<Tables>,
    pub goal: Arc<GoalFrame>,
    pub registry: Arc<TableRegistry>,
}

impl Context {
    pub fn with_runtime(&self, runtime: Runtime) -> Self {
        Context {
            runtime,
            tables: self.tables.clone(),
            goal: self.goal.clone(),
            registry: self.registry.clone(),
        }
    }

    /// The same call towards one of the boards that meet its goal. It reports nothing.
    pub fn towards(&self, member: Board) -> Self {
        let size = member.size();
        let goal = Arc::new(GoalFrame::new(&member.into(), size).expect("a board suits its own size"));
        let tables = self.registry.tables(self.tables.class_of(&goal));
        Context { runtime: self.runtime.silent(), tables, goal, registry: self.registry.clone() }
    }

    /// For a part of the call that ends no later than `limit` from now, and reports nothing.
    pub fn silent_within(&self, limit: Duration) -> Self {
        self.with_runtime(self.runtime.silent().within(limit))
    }

    pub fn estimate(&self, board: &Board, heuristic: &HeuristicChoice) -> Result<usize, StopReason> {
        heuristic.value(&self.goal, &self.tables, &self.runtime, board)
    }

    /// `moves` are on the original board, and `lower_bound` is in `metric`.
    pub fn solved(
        &self,
        board: &Board,
        moves: Vec<Move>,
        metric: Metric,
        lower_bound: usize,
        mut statistics: Statistics,
        record: SearchRecord,
    ) -> Solution {
        debug_assert!(self.goal.is_reached(board, &moves));
        statistics.elapsed = self.runtime.deadline.elapsed();
        Solution { moves, metric, lower_bound, statistics, record }
    }

    pub fn stopped(
        &self,
        reason: StopReason,
        lower_bound: usize,
        mut statistics: Statistics,
        record: SearchRecord,
    ) -> Stopped {
        statistics.elapsed = self.runtime.deadline.elapsed();
        Stopped { reason, lower_bound, statistics, record: Box::new(record), best: None }
    }

    /// For work with tables that was stopped before it proved anything.
    pub fn stopped_at_once(&self, reason: StopReason) -> Stopped {
        self.stopped(reason, 0, Statistics::default(), SearchRecord::ida_with_tables())
    }
}
