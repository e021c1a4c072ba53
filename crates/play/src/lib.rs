//! The sliding-tile puzzle as a terminal game and as pictures: SVG, and Graphviz's DOT for a search's tree.
//!
//! ```
//! use taquin_engine::{Board, Solver};
//! use taquin_play::Picture;
//!
//! let board: Board = "4 1 3/7 2 6/0 5 8".parse()?;
//! let solution = Solver::builder(board.size()).build()?.solve(&board)?;
//! let svg = Picture::new(&board).moves(solution.moves())?.to_string();
//! assert!(svg.contains("<animateTransform"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `TerminalGame` needs the `terminal` feature, which is on by default. Pictures need no feature.

mod picture;
#[cfg(feature = "terminal")]
mod terminal;
mod tree;

pub use picture::{Picture, PictureError};
#[cfg(feature = "terminal")]
pub use terminal::{Ending, PlayError, TerminalGame};
pub use tree::{SearchTree, TreeTooLarge};
