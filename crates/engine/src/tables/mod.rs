//! Which tables a solver uses, and where it gets them.

mod estimator;
mod ladder;
mod partitions;
mod prepare;
mod set;
mod shelf;

pub(crate) use estimator::{Estimator, Memo};
pub(crate) use ladder::{Demand, LONG_PASS, Ladder, Rung};
pub use prepare::TableSet;
pub(crate) use set::{Collection, MAX_PARTS, MAX_VIEWS, ORIENTATIONS, bits};
pub(crate) use shelf::{BlobSpec, NoticeCallback, Shelf};
