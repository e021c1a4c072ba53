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

mod buffer;
mod builder;
mod format;
mod grid;
mod migrate;
mod order;
mod pages;
mod partition;
mod pattern;
mod reader;
mod sets;
mod shapes;
mod shuffle;
mod store;
mod table;
mod transpose;

pub use format::FileError;
pub use partition::{Partition, PartitionError};
pub use pattern::{Pattern, PatternError};
pub use store::{Store, StoredFile};
pub use table::Table;

/// Shared with the other taquin crates; not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::buffer::Buffer;
    pub use crate::builder::{Monitor, build};
    pub use crate::format::{Subject, read_bytes};
    pub use crate::grid::cells_of;
    pub use crate::order::{FACTORIAL, passing, rank};
    pub use crate::shapes::{QuickIndex, Shapes};
    pub use crate::table::Placement;
}
