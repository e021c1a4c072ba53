//! Pattern databases: their directory and files, partitions of your own, and what a table holds.

// There are four kinds: `additive` pattern databases, `multi_tile` and `non_additive` ones, and pruning `automata`.
// Each describes its sets of tables as `tier`s, from the cheapest to the strongest. The one `policy` picks
// a tier for a search, and the `loader` gets its tables from the one `cache`, from disk or from a builder.

mod additive;
mod automata;
mod cache;
mod choice;
mod goal_class;
mod keeper;
mod loader;
mod multi_tile;
mod non_additive;
mod partition_choice;
mod partitions;
mod policy;
mod spec;
mod tier;
mod walking_distance;

pub(crate) use additive::{AdditiveSet, NODE_SECONDS};
pub(crate) use automata::AutomatonSet;
pub(crate) use cache::TableCache;
pub use choice::{TableChoice, TableSet};
pub(crate) use goal_class::{GoalClass, TableRegistry, Tables};
#[doc(hidden)]
pub use keeper::TableKeeper;
pub(crate) use multi_tile::{MULTI_TILE_MAX_CELLS, OrientedTables, TABLES_PER_ORIENTATION};
pub(crate) use non_additive::{MAX_TABLES, NonAdditiveSet};
pub use partition_choice::PartitionChoice;
pub(crate) use policy::{Demand, Forecast};
pub(crate) use tier::Loaded;
pub(crate) use walking_distance::WalkingTables;
#[cfg(test)]
pub(crate) use {additive::AdditiveRecipe, spec::Set};

pub use taquin_pdb::{Partition, Store, StoredFile};

pub use crate::analysis::stored_table::{Histogram, StoredTable};
pub use crate::heuristics::PartitionValue;
pub use crate::runtime::Notice;
