//! Estimates of the moves left.
//!
//! Every estimate is 0 at the goal. Each built-in one changes by at most 1 a move, so it is consistent
//! and therefore admissible.

mod custom;
mod estimate;
mod linear_conflict;
mod manhattan;
mod multi_tile;
mod partition_value;
mod pattern_database;
mod walking_distance;

use std::sync::Arc;

use taquin_kernel::MAX_VIEWS;
use taquin_pdb::Partition;
use taquin_state::Board;
use taquin_state::internal::State;

use self::custom::Custom;
pub use self::custom::Heuristic;
pub(crate) use self::estimate::{Estimate, WithEstimate};
use self::linear_conflict::LinearConflict;
pub(crate) use self::manhattan::Manhattan;
use self::manhattan::Misplaced;
pub(crate) use self::multi_tile::multi_tile_bound;
pub use self::partition_value::PartitionValue;
pub(crate) use self::partition_value::partition_values;
use self::pattern_database::{PatternDatabases, Views};
use self::walking_distance::WalkingDistance;
use crate::error::StopReason;
use crate::geometry::with_state;
use crate::goal_frame::GoalFrame;
use crate::names::HeuristicKind;
use crate::runtime::Runtime;
use crate::tables::Tables;

#[derive(Clone)]
pub(crate) enum HeuristicChoice {
    Misplaced,
    Manhattan,
    /// A misplaced tile is at least one step from home, so this is Manhattan distance by another name.
    Max,
    LinearConflict,
    WalkingDistance,
    /// For a size that has them.
    PatternDatabases,
    /// Linear conflicts if no tables fit in memory.
    PatternDatabasesIfTheyFit,
    Custom(Arc<dyn Heuristic>),
}

impl HeuristicChoice {
    /// Loads any tables.
    pub fn load<'a>(&'a self, tables: &'a Tables, runtime: &Runtime) -> Result<Ready<'a>, StopReason> {
        let views = match self {
            Self::PatternDatabases => Some(Views::load(tables, runtime)?),
            Self::PatternDatabasesIfTheyFit => match Views::load(tables, runtime) {
                Err(StopReason::MemoryLimit) => return Self::LinearConflict.load(tables, runtime),
                loaded => Some(loaded?),
            },
            _ => None,
        };
        Ok(Ready { choice: self, tables, views })
    }

    /// `None` for a custom heuristic.
    pub fn kind(&self) -> Option<HeuristicKind> {
        Some(match self {
            Self::Misplaced => HeuristicKind::Misplaced,
            Self::Manhattan => HeuristicKind::Manhattan,
            Self::Max => HeuristicKind::Max,
            Self::LinearConflict => HeuristicKind::Conflict,
            Self::WalkingDistance => HeuristicKind::Walking,
            Self::PatternDatabases | Self::PatternDatabasesIfTheyFit => HeuristicKind::Pdb,
            Self::Custom(_) => return None,
        })
    }

    /// Its value for a board.
    pub fn value(
        &self,
        goal: &GoalFrame,
        tables: &Tables,
        runtime: &Runtime,
        board: &Board,
    ) -> Result<usize, StopReason> {
        struct Value;

        impl WithEstimate for Value {
            type Output = usize;

            fn run<S: State, E: Estimate>(self, start: S, estimate: &E) -> usize {
                E::value(estimate.start(&start)) as usize
            }
        }

        Ok(self.load(tables, runtime)?.run(goal, board, Value))
    }
}

/// A heuristic with its tables.
pub(crate) struct Ready<'a> {
    pub choice: &'a HeuristicChoice,
    tables: &'a Tables,
    views: Option<Views>,
}

impl Ready<'_> {
    pub fn tables_read(&self, goal: &GoalFrame) -> Option<Arc<[Partition]>> {
        self.views.as_ref().map(|views| goal.tables_read(&views.set.catalogue, views.count))
    }

    /// Runs `task` on a board with this heuristic.
    pub fn run<T: WithEstimate>(&self, goal: &GoalFrame, board: &Board, task: T) -> T::Output {
        use HeuristicChoice as Choice;
        let geometry = goal.geometry();
        with_state!(goal.frame.labels(board), |start| match (self.choice, &self.views) {
            // A search keeps a sum for each view with every board, so two views have a type of their own.
            (_, Some(views @ Views { count: ..=2, .. })) => {
                task.run(start, &PatternDatabases::<2>::new(views, geometry))
            }
            (_, Some(views)) => task.run(start, &PatternDatabases::<MAX_VIEWS>::new(views, geometry)),
            (Choice::Misplaced, _) => task.run(start, &Misplaced(geometry)),
            (Choice::Manhattan | Choice::Max, _) => task.run(start, &Manhattan(geometry)),
            (Choice::LinearConflict, _) => task.run(start, &LinearConflict(geometry)),
            (Choice::WalkingDistance, _) => {
                task.run(start, &WalkingDistance { geometry, tables: self.tables.walking_distance() })
            }
            (Choice::Custom(heuristic), _) => task.run(start, &Custom { heuristic: &**heuristic, goal }),
            (Choice::PatternDatabases | Choice::PatternDatabasesIfTheyFit, None) => {
                unreachable!("`load` gives them their views")
            }
        })
    }
}
