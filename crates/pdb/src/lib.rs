//! Disjoint additive pattern databases for sliding-tile puzzles, at one bit an entry.
//!
//! A [`Table`] holds, for every placement of a [`Pattern`]'s tiles and the blank, the fewest moves
//! *of those tiles* that bring them home. A move shifts one tile, so the distances of disjoint
//! patterns add up to a lower bound on the whole solution.
//!
//! ```
//! use taquin_pdb::{Pattern, Table};
//! use taquin_state::{Cell, Size};
//!
//! // The tiles whose homes are cells 1 and 2 of a 3x3 board, with the blank's home in cell 0.
//! let pattern = Pattern::new(Size::square(3)?, [1, 2].map(Cell::new), Cell::new(0))?;
//! let table = Table::build(pattern);
//! let exchanged = [2, 1].map(Cell::new);
//! assert_eq!(table.distance(&exchanged, Cell::new(0)), Some(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Most programs want `taquin-engine`, which chooses, builds and stores tables by itself.

mod additive;
mod monitor;
#[doc(hidden)]
pub mod multi_tile;
#[doc(hidden)]
pub mod non_additive;
#[doc(hidden)]
pub mod parallel;
mod pauses;
mod prefetch;
#[doc(hidden)]
pub mod pruning;
mod storage;
mod symmetry;

pub use additive::partition::{Partition, PartitionError};
pub use additive::pattern::{Pattern, PatternError};
pub use additive::table::Table;
pub use storage::format::FileError;
pub use storage::store::{Store, StoredFile};

/// Shared with the other taquin crates; not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use bytes::Bytes;

    pub use crate::additive::builder::build;
    pub use crate::additive::masks::cells_of;
    pub use crate::additive::numbering::Numbering;
    pub use crate::additive::order::{FACTORIAL, passing, rank};
    pub use crate::additive::shapes::{QuickIndex, Shapes};
    pub use crate::additive::table::{Placement, read_payload};
    pub use crate::monitor::{Interrupted, Monitor, Unmonitored};
    pub use crate::pauses::{Paused, Pauses, complete};
    pub use crate::prefetch::prefetch;
    pub use crate::storage::buffer::Buffer;
    pub use crate::storage::contents::Contents;
    pub use crate::storage::draft::{BuildLock, Claim, replace_file};
    pub use crate::storage::export::{Export, Padded};
    pub use crate::storage::format::Subject;
    pub use crate::storage::reader::Reader;
    pub use crate::symmetry::{Frame, Symmetry};
}
