//! All that a search is given, besides its board.

use std::ops::ControlFlow;
use std::sync::Arc;

use taquin_state::{Board, Goal, Move};

use crate::error::StopReason;
use crate::goal_frame::GoalFrame;
use crate::heuristics::HeuristicChoice;
use crate::runtime::Runtime;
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

    /// The same call towards another goal, which has a size. It reports nothing.
    pub fn towards(&self, goal: &Goal) -> Self {
        let goal = Arc::new(GoalFrame::of(goal));
        let tables = self.registry.tables(self.tables.class_of(&goal));
        Context { runtime: self.runtime.silent(), tables, goal, registry: self.registry.clone() }
    }

    /// The same call, reporting nothing.
    pub fn silent(&self) -> Self {
        self.with_runtime(self.runtime.silent())
    }

    pub fn estimate(&self, board: &Board, heuristic: &HeuristicChoice) -> Result<usize, StopReason> {
        heuristic.value(&self.goal, &self.tables, &self.runtime, board)
    }
}
