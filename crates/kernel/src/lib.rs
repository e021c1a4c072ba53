//! The inner loops of IDA* on additive pattern databases, and all of their `unsafe`, behind a safe API.
//! This crate is internal to taquin: nothing in it is stable.
//!
//! A [`Catalogue`] names the partitions, and a [`Layout`] joins it with its tables. A [`Position`] is a
//! board in them, from which [`depth_first`] or a [`Fringe`] searches. Each type checks what the unsafe
//! code relies on when it is made. No check depends on a table's entries: wrong ones give a wrong
//! estimate, and nothing worse.

mod automaton;
mod catalogue;
mod dispatch;
mod fringe;
mod lanes;
mod layout;
mod node;
mod position;
mod prefetch;
mod scalar;
mod search;
#[cfg(target_arch = "x86_64")]
mod vector;

pub use automaton::Automaton;
pub use catalogue::{Catalogue, Groups, NotAPartition};
pub use dispatch::{depth_first, fringe};
pub use fringe::Fringe;
pub use lanes::InstructionSet;
pub use layout::{Layout, MAX_CELLS};
pub use node::{REMEMBERED, Trace};
pub use position::{Distances, Position};
pub use prefetch::prefetch;
pub use search::{DepthFirst, Work};
