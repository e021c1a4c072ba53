//! Reads puzzles as people type and save them: grids, lists, CSV and JSON, with their goals, sizes and names.
//!
//! ```
//! use taquin_input::Puzzle;
//!
//! let (puzzle, _warnings) = Puzzle::from_text("Start: 1 0 2 3\nGoal: blank-first", None, None)?;
//! assert_eq!(puzzle.board().to_string(), "1 0/2 3");
//! assert_eq!(puzzle.goal().to_string(), "blank-first");
//! # Ok::<(), taquin_state::ParseError>(())
//! ```
//!
//! `docs/input.md` is the grammar, and the modules follow it.
//!
//! | Step | Modules |
//! |---|---|
//! | bytes into lines | `lines` |
//! | a line into its comment, labels and cells | `label`, `row`, `grid`, `beside` |
//! | lines into records | `text`, `table`, `object` |
//! | each record gets its goal | `pairing` |
//! | a record's cells into a board and a goal | `tiles` |

mod beside;
mod brackets;
mod cell;
mod error;
mod expected;
mod goal;
mod grid;
mod label;
mod lines;
mod name;
mod object;
mod pairing;
mod puzzle;
mod reader;
mod record;
mod row;
mod shape;
mod table;
mod text;
mod tiles;
mod vocabulary;

pub use error::{ReadError, ReadWarning};
pub use goal::read_goal;
pub use lines::read_text;
pub use name::{escape_name, guard_cell};
pub use puzzle::Puzzle;
pub use reader::BoardReader;
