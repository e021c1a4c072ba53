//! What a search did, and a search in work units.

mod beam;
mod beams;
mod constructive;
mod context;
pub(crate) mod ida_pdb;
mod incumbent;
mod multi_tile;
mod provers;
mod schedule;
mod split;
mod stages;
pub(crate) mod textbook;
mod windows;

pub(crate) use self::constructive::{Arrangement, Builder, reduced, solve as constructive_solution};
pub(crate) use self::context::{Context, Visit};
pub(crate) use self::incumbent::Incumbent;
pub(crate) use self::schedule::{DEFAULT_LIMIT, Effort, Method, Schedule};
pub use self::split::SplitSearch;
pub(crate) use self::stages::{StageSearch, StagedSolve};
pub use self::textbook::Expansion;
pub use crate::record::{Iteration, SearchRecord};
pub use crate::solution::Statistics;
