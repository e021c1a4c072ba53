//! Estimates of the moves left.
//!
//! Every estimate is 0 at the goal. Each built-in one changes by at most 1 a move, so it is consistent
//! and therefore admissible.

mod custom;
mod estimate;
mod linear_conflict;
mod manhattan;
mod multi_tile;
mod pattern_database;
mod walking_distance;

use std::sync::Arc;

use taquin_state::Board;
use taquin_state::internal::State;

use self::custom::Custom;
pub use self::custom::Heuristic;
pub(crate) use self::estimate::{Estimate, WithEstimate};
use self::linear_conflict::LinearConflict;
pub(crate) use self::manhattan::Manhattan;
use self::manhattan::Misplaced;
pub(crate) use self::multi_tile::multi_tile_bound;
use self::pattern_database::PatternDatabases;
use self::walking_distance::WalkingDistance;
use crate::error::StopReason;
use crate::geometry::with_state;
use crate::goal_frame::GoalFrame;
use crate::runtime::Runtime;
use crate::tables::Tables;

#[derive(Clone)]
pub(crate) enum HeuristicChoice {
    Misplaced,
    Manhattan,
    LinearConflict,
    WalkingDistance,
    /// For a size that has them.
    PatternDatabases,
    /// Linear conflicts if no tables fit in memory.
    PatternDatabasesIfTheyFit,
    Custom(Arc<dyn Heuristic>),
}

impl HeuristicChoice {
    /// Runs `task` on a board with this heuristic, once any tables are loaded.
    pub fn run<T: WithEstimate>(
        &self,
        goal: &GoalFrame,
        tables: &Tables,
        runtime: &Runtime,
        board: &Board,
        task: T,
    ) -> Result<T::Output, StopReason> {
        let geometry = goal.geometry();
        with_state!(goal.frame.labels(board), |start| Ok(match self {
            Self::Misplaced => task.run(start, &Misplaced(geometry)),
            Self::Manhattan => task.run(start, &Manhattan(geometry)),
            Self::LinearConflict => task.run(start, &LinearConflict(geometry)),
            Self::WalkingDistance => {
                task.run(start, &WalkingDistance { geometry, tables: tables.walking_distance() })
            }
            Self::PatternDatabases => task.run(start, &PatternDatabases::load(tables, runtime, geometry)?),
            Self::PatternDatabasesIfTheyFit => match PatternDatabases::load(tables, runtime, geometry) {
                Err(StopReason::MemoryLimit) => task.run(start, &LinearConflict(geometry)),
                loaded => task.run(start, &loaded?),
            },
            Self::Custom(heuristic) => task.run(start, &Custom { heuristic: &**heuristic, goal }),
        }))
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

        self.run(goal, tables, runtime, board, Value)
    }
}
