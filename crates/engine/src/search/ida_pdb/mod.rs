//! IDA* on additive pattern databases, up to 25 cells.
//!
//! From the outside in: `passes` runs those of a `proof`; `parallel` shares a pass among threads, `sequential` runs
//! one that pauses, and the `dealer` hands one out as `work_units`; `subtree` searches a part of it on one thread;
//! and `taquin_kernel` expands the nodes. The first passes, which are small, give way to a `fringe` search.

mod all_solutions;
mod checkpoint;
mod dealer;
mod envelope;
mod fringe;
mod instance;
mod parallel;
mod partition_pick;
mod pass_tables;
mod passes;
mod proof;
mod sampling;
mod sequential;
mod subtree;
#[cfg(test)]
mod tests;
mod work_units;

pub(crate) use self::dealer::Dealer;
pub(crate) use self::passes::{AdditiveProver, KernelSettings};
pub use self::work_units::{WorkResult, WorkUnit};
