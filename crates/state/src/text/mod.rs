//! Boards, goals and moves as people type and save them.
//!
//! Bytes become [`lines`], lines become [`token`]s, and those become [`entry`] values, with
//! [`brackets`] turning nested lists into rows. The [`reader`] then takes a board from one entry
//! ([`whole`], [`flat`]) or from several ([`grid`], [`mod@column`]). Every entry ends in a board or in an error,
//! unless it is empty or the title or size of a board that follows.

mod brackets;
mod column;
mod entry;
mod error;
mod flat;
mod grid;
mod heading;
mod lines;
mod notation;
mod packed;
mod parse;
mod reader;
mod row;
mod token;
mod whole;

pub use error::{ParseError, ReadError};
pub use notation::Notation;
pub use reader::BoardReader;
