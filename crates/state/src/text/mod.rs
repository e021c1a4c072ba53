//! Boards, goals and moves as people type and save them.
//!
//! Every line ends in a board, an error or a warning, unless it is empty, a comment, a known note, or a
//! heading of a board that follows. From the bytes up:
//!
//! 1. [`scan`] turns lines into a queue of entries, each with what labels, columns or keys say about it.
//! 2. [`boards`] decides where each board starts and ends, and applies the headings above it.
//! 3. [`puzzles`] gives each board its goal.
//!
//! All three rest on [`tiles`], which says when some cells are a board, and on the [`vocabulary`].
//!
//! On request, cells that are no board may be [`words`] instead, which [`goal_spec`] makes a board and a goal.

mod boards;
mod error;
mod goal_spec;
mod notation;
mod parse;
mod puzzles;
mod reader;
mod scan;
mod slides;
mod tiles;
mod vocabulary;
mod words;

pub(crate) use error::quoted;
pub use error::{ParseError, ReadError, ReadWarning};
pub use goal_spec::GoalSpec;
pub use notation::Notation;
pub use reader::{BoardReader, Puzzle};
pub use scan::lines::read_text;
