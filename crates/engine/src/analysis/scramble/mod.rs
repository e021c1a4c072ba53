//! Random boards, and boards at an exact distance.
//!
//! A seed means the same boards on every platform and in every release. So choices come only from
//! [`SeededRng`], and the solver is asked only for distances, which no change to it can alter.

mod distance;
mod layer;
mod rng;
mod walk;

pub(crate) use distance::find;
pub(crate) use layer::Layer;
pub(crate) use rng::SeededRng;
