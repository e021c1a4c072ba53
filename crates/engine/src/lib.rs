//! A sliding-tile puzzle solver that proves shortest solutions.
//!
//! ```
//! use taquin_engine::{Board, Solver};
//!
//! let board: Board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
//! let solver = Solver::builder(board.size()).build()?;
//! let solution = solver.solve(&board)?;
//! assert_eq!(solution.len(), 52);
//! assert!(solution.is_optimal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate never prints, exits or chooses the allocator, and touches no file unless given a path.

mod anytime;
mod builder;
mod classic;
mod crew;
mod error;
mod game;
mod job;
mod optimal;
mod options;
mod prefetch;
mod progress;
mod scramble;
mod solution;
mod solver;
mod speed;
mod strategy;
mod tables;

pub use anytime::api::*;
pub use builder::SolverBuilder;
pub use classic::api::*;
pub use error::{BuildError, SolveError, StopReason, Stopped};
pub use game::*;
pub use optimal::{CheckpointError, SplitSearch, WorkError, WorkResult, WorkUnit};
pub use options::{Algorithm, CancelToken, HeuristicKind, InstructionSet, Options};
pub use progress::{Notice, Progress};
pub use scramble::*;
pub use solution::{Solution, Statistics};
pub use solver::Solver;
pub use speed::api::*;
pub use tables::TableSet;
pub use taquin_pdb::{FileError, Partition, PartitionError, PatternError, Store, StoredFile};
pub use taquin_state::{
    Board, BoardError, BoardReader, Cell, Goal, GoalError, IllegalMove, Metric, Move, Notation, ParseError,
    ReadError, Size, SizeError, Tile, Unsolvable,
};

/// Shared with the other taquin crates; not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use taquin_state::internal::*;

    pub use crate::crew::lock;
    pub use crate::strategy::Begun;
}

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
