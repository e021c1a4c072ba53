//! Boards, goals and moves as people type and save them.
//!
//! Every line ends in a board, an error or a warning, unless it is empty, a comment, or a heading of a
//! board that follows. The layers, from the bytes up:
//!
//! 1. [`lines`] decodes the source.
//! 2. [`syntax`] turns each line into [`entry`] values: a [`record`] from a [`table`] or an [`object`],
//!    or a [`label`] or a row of [`token`]s from [`free`] text. [`vocabulary`] says what a word names.
//! 3. [`boards`] takes a board from one entry ([`whole`], [`flat`]) or several ([`grid`], [`mod@column`]),
//!    by the rule in [`tiles`]. A record's [`contents`] go through all the layers again.
//! 4. [`puzzles`] gives each board its goal.

mod aligned;
mod boards;
mod brackets;
mod column;
mod comment;
mod contents;
mod csv;
mod entry;
mod error;
mod flat;
mod free;
mod grid;
mod headerless;
mod heading;
mod label;
mod lines;
mod notation;
mod object;
mod packed;
mod parse;
mod puzzles;
mod reader;
mod record;
mod row;
mod rows;
mod settings;
mod shape;
mod slides;
mod syntax;
mod table;
mod tiles;
mod token;
mod vocabulary;
mod whole;

pub use error::{ParseError, ReadError, ReadWarning};
pub use lines::read_text;
pub use notation::Notation;
pub use puzzles::Puzzle;
pub use reader::BoardReader;
