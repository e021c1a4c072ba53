//! Estimates of the moves left.
//!
//! Every estimate is 0 at the goal. Each built-in one changes by at most 1 a move, so it is consistent
//! and therefore admissible. Only IDA* gets one that is merely admissible.

mod colours;
mod custom;
mod estimate;
mod linear_conflict;
mod manhattan;
mod partition_value;
mod pattern_database;
mod slides;
mod table_free;
mod walking_distance;

use std::sync::Arc;

use taquin_kernel::MAX_VIEWS;
use taquin_pdb::internal::complete;
use taquin_state::{Board, Metric, State, Unpacked};

use self::colours::{ColourEstimate, WrongCells};
use self::custom::Custom;
pub use self::custom::Heuristic;
pub(crate) use self::estimate::{Estimate, WithEstimate};
use self::linear_conflict::LinearConflict;
pub(crate) use self::manhattan::Manhattan;
use self::manhattan::Misplaced;
pub use self::partition_value::PartitionValue;
pub(crate) use self::partition_value::partition_values;
use self::pattern_database::{ASSUMED_NODES, PatternDatabases, Views};
use self::slides::Slides;
pub(crate) use self::table_free::table_free_bound;
use self::walking_distance::WalkingDistance;
use crate::error::StopReason;
use crate::geometry::with_state;
use crate::goal_frame::GoalFrame;
use crate::names::HeuristicKind;
use crate::record::SearchRecord;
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
    /// Loads any tables, for a search of this board. A search that does not count its nodes gives no demand.
    pub async fn load<'a>(
        &'a self,
        goal: &'a GoalFrame,
        tables: &'a Tables,
        runtime: &Runtime,
        board: &'a Board,
        metric: Metric,
        demand: Option<Demand>,
    ) -> Result<Ready<'a>, StopReason> {
        let mut ready = Ready {
            choice: self,
            goal,
            tables,
            board,
            metric,
            views: None,
            non_additive: None,
            carries: false,
        };
        if self.kind() != Some(HeuristicKind::Pdb) {
            return Ok(ready);
        }
        if goal.colouring.is_some() {
            // Its nodes take about four times as long as an ordinary goal's.
            let assumed = Demand { needs_whole: true, ..Demand::nodes(ASSUMED_NODES / 4) };
            ready.non_additive = ready.load_non_additive(demand.unwrap_or(assumed), runtime).await?;
            if ready.non_additive.as_ref().is_none_or(|set| set.is_empty()) {
                (ready.choice, ready.carries) = (&Self::Manhattan, demand.is_some());
            }
            return Ok(ready);
        }
        match Views::load(tables, runtime).await {
            Err(StopReason::MemoryLimit) if matches!(self, Self::PatternDatabasesIfTheyFit) => {
                ready.choice = &Self::LinearConflict;
            }
            views => ready.views = Some(views?),
        }
        Ok(ready)
    }

    /// Whether the bounds that rest on it count.
    pub fn is_admissible(&self) -> bool {
        if let Self::Custom(custom) = self { custom.is_admissible() } else { true }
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

        impl WithEstimate<'_> for Value {
            type Output = usize;

            const TAKES_ALL: bool = true;

            fn run<S: State, E: Estimate>(self, start: S, estimate: E) -> usize {
                E::value(estimate.start(&start)) as usize
            }
        }

        Ok(complete(self.load(goal, tables, runtime, board, Metric::Single, None))?.run(Value))
    }
}

/// A heuristic with its tables, for one board.
pub(crate) struct Ready<'a> {
    choice: &'a HeuristicChoice,
    goal: &'a GoalFrame,
    tables: &'a Tables,
    board: &'a Board,
    metric: Metric,
    views: Option<Views>,
    /// Whether the blank's ways make up for the tables that a goal lacks.
    carries: bool,
    pub non_additive: Option<Arc<Loaded<NonAdditiveSet>>>,
}

impl Ready<'_> {
    /// `None` if the goal has no tables, or none fit in memory. Those that prove corrupt on the board are replaced.
    async fn load_non_additive(
        &self,
        demand: Demand,
        runtime: &Runtime,
    ) -> Result<Option<Arc<Loaded<NonAdditiveSet>>>, StopReason> {
        let Ready { goal, tables, board, metric, .. } = *self;
        let Some((policy, colouring)) = tables.non_additive(metric).zip(goal.colouring.as_ref()) else {
            return Ok(None);
        };
        loop {
            let set = match policy.select(demand, runtime).await {
                Err(StopReason::MemoryLimit) => return Ok(None),
                selected => selected?,
            };
            let estimate = ColourEstimate::new(goal.geometry(), colouring, metric, Some(&set));
            if estimate.checked_start(&Unpacked::pack(goal.labels(board))).is_some() && set.is_sound() {
                return Ok(Some(set));
            }
            policy.discard(&set)?;
        }
    }

    /// Notes which heuristic and tables these are.
    pub fn describe(&self, record: &mut SearchRecord) {
        record.heuristic = self.choice.kind();
        record.tables =
            self.views.as_ref().map(|views| self.goal.tables_read(&views.set.catalogue, views.count));
    }

    /// Runs `task` on the board with this heuristic.
    pub fn run<'a, T: WithEstimate<'a>>(&'a self, task: T) -> T::Output {
        use HeuristicChoice as Choice;
        let Ready { goal, board, metric, .. } = *self;
        let geometry = goal.geometry();
        if let Some(colouring) = &goal.colouring {
            let tables = self.non_additive.as_ref().map(|set| &***set);
            return with_state!(goal.labels(board), |start| match self.choice {
                Choice::Misplaced if T::TAKES_ALL => task.run(start, WrongCells(colouring)),
                _ => task.run(
                    start,
                    ColourEstimate::new(geometry, colouring, metric, tables).carrying(self.carries)
                ),
            });
        } else if metric == Metric::Multi {
            return task.run(Unpacked::pack(goal.labels(board)), Slides(geometry));
        } else if !T::TAKES_ALL {
            return task.run(Unpacked::pack(goal.labels(board)), LinearConflict(geometry));
        }
        with_state!(goal.labels(board), |start| match (self.choice, &self.views) {
            // A search keeps a sum for each view with every board, so two views have a type of their own.
            (_, Some(views @ Views { count: ..=2, .. })) => {
                task.run(start, PatternDatabases::<2>::new(views, geometry))
            }
            (_, Some(views)) => task.run(start, PatternDatabases::<MAX_VIEWS>::new(views, geometry)),
            (Choice::Misplaced, _) => task.run(start, Misplaced(geometry)),
            (Choice::Manhattan | Choice::Max, _) => task.run(start, Manhattan(geometry)),
            (Choice::LinearConflict, _) => task.run(start, LinearConflict(geometry)),
            (Choice::WalkingDistance, _) => {
                task.run(start, WalkingDistance { geometry, tables: self.tables.walking_distance() })
            }
            (Choice::Custom(heuristic), _) => task.run(start, Custom { heuristic: &**heuristic, goal }),
            (Choice::PatternDatabases | Choice::PatternDatabasesIfTheyFit, None) => {
                unreachable!("`load` gives them their views")
            }
        })
    }
}
