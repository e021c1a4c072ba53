//! The JSON results that the command prints and the JavaScript package returns. Internal, with no stable API.
//!
//! `docs/input-output.md` describes the fields.

#![allow(missing_docs, reason = "the crate is internal")]

pub mod answer;
pub mod check;
pub mod review;
pub mod scramble;
mod spelling;

pub use spelling::{Spelling, Written};

/// What a front calls its options, in the messages that name one.
#[derive(Clone, Copy)]
pub struct OptionNames {
    pub notation: &'static str,
    pub solution: &'static str,
}
