//! Boards, goals and moves as people type and save them.

mod error;
mod notation;
mod parse;
mod reader;

pub use error::{ParseError, ReadError};
pub use notation::Notation;
pub use reader::BoardReader;
