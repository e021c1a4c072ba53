//! What a sliding-tile puzzle is: sizes, boards, goals, moves and solvability.
//!
//! ```
//! use taquin_state::{Board, Goal, Move};
//!
//! let mut board: Board = "1 2 3/4 5 6/7 0 8".parse()?;
//! assert!(board.can_reach(Goal::BlankLast));
//! board.apply(&[Move::Right])?;
//! assert!(Goal::BlankLast.is_met_by(&board));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `parse` takes a plain board. The crate `taquin-input` reads every other form.

mod board;
mod goal;
mod moves;
mod names;
mod notation;
mod packed;
mod parse;
mod size;
mod slides;
mod solvability;
mod steps;

pub use board::{Board, BoardError, IllegalMove, Tile};
pub use goal::{Goal, GoalError};
pub use moves::{Metric, Move};
pub use names::NameError;
pub use notation::Notation;
pub use packed::{Packed, State, Unpacked};
pub use parse::ParseError;
pub use size::{Cell, Size, SizeError};
pub use solvability::Unsolvable;
pub use steps::Step;

/// Shared with the other taquin crates; not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::names::check_name;
    pub use crate::parse::{Remedy, counted, not_a_goal, quoted, ragged};
}
