//! The results that the command prints as JSON, and that the packages for JavaScript and Python return.
//!
//! Internal, with no stable API.
//!
//! `docs/input-output.md` describes the fields.

#![allow(missing_docs, reason = "the crate is internal")]

pub mod answer;
pub mod check;
mod refusal;
pub mod review;
pub mod scramble;
mod spelling;
pub mod stages;
pub mod steps;
pub mod trace;

pub use refusal::{Cause, Refusal};
pub use spelling::{Spelling, Written};

/// What a front calls its options, in the messages that name one.
#[derive(Clone, Copy)]
pub struct OptionNames {
    pub notation: &'static str,
    pub solution: &'static str,
}
