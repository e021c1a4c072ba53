//! The inner loops of IDA* on additive pattern databases, and all of their `unsafe`, behind a safe API.
//! This crate is internal to taquin: nothing in it is stable.
//!
//! A [`Catalogue`] names the partitions, and a [`Layout`] joins it with its tables. A [`Position`] is a
//! board in them, from which [`depth_first()`] or [`fringe()`] searches. Both `expand` batches of `nodes`,
//! whose `packing` suits `simd`, and `lookup` reads the tables.
//!
//! Each type checks what the unsafe code relies on when it is made. No check depends on a table's entries:
//! wrong ones give a wrong estimate, and nothing worse.

mod addresses;
mod automaton;
mod catalogue;
mod columns;
mod depth_first;
mod dispatch;
mod expand;
mod fringe;
mod layout;
mod lookup;
mod nodes;
mod packing;
mod position;
mod simd;

pub use automaton::Automaton;
pub use catalogue::{Catalogue, Groups, MAX_VIEWS, NotAPartition};
pub use depth_first::DepthFirst;
pub use dispatch::{MAX_BOUND, depth_first, fringe};
pub use expand::Work;
pub use fringe::Fringe;
pub use layout::{Layout, MAX_CELLS};
pub use nodes::{REMEMBERED, Trace};
pub use position::{Distances, Position};
pub use simd::InstructionSet;
