//! Boards, goals and moves as people type and save them.
//!
//! Every line ends in a board, an error or a warning, unless it is empty, a comment, a known note, or a
//! heading of a board that follows. From the bytes up:
//!
//! 1. [`syntax`] decodes the source, and turns its lines into a queue of labels, rows of tokens and records.
//! 2. [`tiles`] makes a board of one row or several.
//! 3. A [`record`] has named fields, from CSV or JSON. Each that holds a board is read as an input of its own.
//! 4. [`boards`] applies the sizes and names that stand above a board, and [`puzzles`] gives it its goal.

mod boards;
mod error;
mod notation;
mod parse;
mod puzzles;
mod reader;
mod record;
mod settings;
mod slides;
mod syntax;
mod tiles;

pub use error::{ParseError, ReadError, ReadWarning};
pub use notation::Notation;
pub use puzzles::Puzzle;
pub use reader::BoardReader;
pub use syntax::lines::read_text;
