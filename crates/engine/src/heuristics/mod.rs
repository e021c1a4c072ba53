//! Estimates of the moves left.
//!
//! Every estimate is 0 at the goal. Each built-in one changes by at most 1 a move, so it is consistent
//! and therefore admissible.

mod custom;
mod estimate;
mod goal_set;
mod linear_conflict;
mod manhattan;
mod multi_tile;
mod partition_value;
mod pattern_database;
mod walking_distance;

use std::sync::Arc;

use taquin_kernel::MAX_VIEWS;
use taquin_pdb::Partition;
use taquin_pdb::internal::complete;
use taquin_state::{Board, Metric, State, Unpacked};

use self::custom::Custom;
pub use self::custom::Heuristic;
pub(crate) use self::estimate::{Estimate, WithEstimate};
pub(crate) use self::goal_set::SetEstimate;
use self::goal_set::WrongCells;
pub(crate) use self::linear_conflict::LinearConflict;
pub(crate) use self::manhattan::Manhattan;
use self::manhattan::Misplaced;
pub(crate) use self::multi_tile::multi_tile_bound;
pub use self::partition_value::PartitionValue;
pub(crate) use self::partition_value::partition_values;
use self::pattern_database::{ASSUMED_NODES, PatternDatabases, Views};
use self::walking_distance::WalkingDistance;
use crate::error::StopReason;
use crate::geometry::with_state;
use crate::goal_frame::GoalFrame;
use crate::names::HeuristicKind;
use crate::runtime::Runtime;
use crate::tables::{Demand, Loaded, NonAdditiveSet, Tables};

/// A goal that many boards meet has no linear conflicts, walking distance or custom heuristic.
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
    /// Loads any tables, for a search of this board.
    pub fn load<'a>(
        &'a self,
        goal: &GoalFrame,
        tables: &'a Tables,
        runtime: &Runtime,
        board: &Board,
    ) -> Result<Ready<'a>, StopReason> {
        if goal.colouring.is_some() && self.kind() == Some(HeuristicKind::Pdb) {
            // Its nodes take about four times as long as an ordinary goal's.
            let demand = Demand { needs_whole: true, ..Demand::nodes(ASSUMED_NODES / 4) };
            let set = complete(non_additive_tables(goal, tables, runtime, board, Metric::Single, demand))?;
            let choice =
                if set.as_ref().is_some_and(|set| !set.is_empty()) { self } else { &Self::Manhattan };
            return Ok(Ready { choice, tables, views: None, non_additive: set });
        }
        let views = match self {
            Self::PatternDatabases => Some(Views::load(tables, runtime)?),
            Self::PatternDatabasesIfTheyFit => match Views::load(tables, runtime) {
                Err(StopReason::MemoryLimit) => {
                    return Self::LinearConflict.load(goal, tables, runtime, board);
                }
                loaded => Some(loaded?),
            },
            _ => None,
        };
        Ok(Ready { choice: self, tables, views, non_additive: None })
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

        Ok(self.load(goal, tables, runtime, board)?.run(goal, board, Value))
    }
}

/// The tables that suit a demand, for a goal that many boards meet. `None` if it has none, or none fit in memory.
/// Those that prove corrupt on the board are replaced.
pub(crate) async fn non_additive_tables(
    goal: &GoalFrame,
    tables: &Tables,
    runtime: &Runtime,
    board: &Board,
    metric: Metric,
    demand: Demand,
) -> Result<Option<Arc<Loaded<NonAdditiveSet>>>, StopReason> {
    let Some((policy, colouring)) = tables.non_additive(metric).zip(goal.colouring.as_ref()) else {
        return Ok(None);
    };
    loop {
        let set = match policy.select_pausing(demand, runtime).await {
            Err(StopReason::MemoryLimit) => return Ok(None),
            selected => selected?,
        };
        let estimate = SetEstimate::new(goal.geometry(), colouring, metric, Some(&set));
        if estimate.checked_start(&Unpacked::pack(goal.labels(board))).is_some() && set.is_sound() {
            return Ok(Some(set));
        }
        policy.discard(&set)?;
    }
}

/// A heuristic with its tables.
pub(crate) struct Ready<'a> {
    pub choice: &'a HeuristicChoice,
    tables: &'a Tables,
    views: Option<Views>,
    non_additive: Option<Arc<Loaded<NonAdditiveSet>>>,
}

impl Ready<'_> {
    pub fn tables_read(&self, goal: &GoalFrame) -> Option<Arc<[Partition]>> {
        self.views.as_ref().map(|views| goal.tables_read(&views.set.catalogue, views.count))
    }

    /// Runs `task` on a board with this heuristic.
    pub fn run<T: WithEstimate>(&self, goal: &GoalFrame, board: &Board, task: T) -> T::Output {
        use HeuristicChoice as Choice;
        let geometry = goal.geometry();
        if let Some(colouring) = &goal.colouring {
            let tables = self.non_additive.as_ref().map(|set| &***set);
            return with_state!(goal.labels(board), |start| match self.choice {
                Choice::Misplaced => task.run(start, &WrongCells(colouring)),
                _ => task.run(start, &SetEstimate::new(geometry, colouring, Metric::Single, tables)),
            });
        }
        with_state!(goal.labels(board), |start| match (self.choice, &self.views) {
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
