//! What a sliding-tile puzzle is: sizes, boards, goals, moves, solvability and their text forms.
//!
//! ```
//! use taquin_state::{Board, Goal, Move};
//!
//! let mut board: Board = "1 2 3/4 5 6/7 0 8".parse()?;
//! let goal = Goal::BlankLast.board(board.size())?;
//! assert!(board.can_reach(&goal));
//! board.apply(&[Move::Right])?;
//! assert_eq!(board, goal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod goal;
mod goal_set;
mod moves;
mod names;
mod packed;
mod size;
mod solvability;
mod steps;
mod symmetry;
mod text;

pub use board::{Board, BoardError, IllegalMove, Tile};
pub use goal::{Goal, GoalError};
pub use goal_set::{GoalSet, GoalSetError};
pub use moves::{Metric, Move};
pub use names::NameError;
pub use size::{Cell, Size, SizeError};
pub use solvability::Unsolvable;
pub use steps::Step;
pub use text::{BoardReader, Notation, ParseError, Puzzle, ReadError, ReadWarning, read_text};

/// Shared with the other taquin crates; not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::packed::{Packed16, Packed25, State, Unpacked};
    pub use crate::symmetry::{Frame, Symmetry};
    pub use crate::text::GoalSpec;
}
