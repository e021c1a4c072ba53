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

#![forbid(unsafe_code)]

pub mod analysis;
mod batch;
mod colouring;
pub mod error;
mod game;
mod geometry;
mod goal_frame;
mod heuristics;
mod members;
mod method;
mod names;
mod options;
mod record;
mod runtime;
mod scrambler;
pub mod search;
mod solution;
mod solver;
pub mod tables;

pub use error::{ErrorKind, SolveError, StopReason};
pub use game::{Game, Hint};
pub use heuristics::Heuristic;
pub use names::{Algorithm, HeuristicKind};
pub use options::Options;
pub use runtime::{CancelToken, Progress};
pub use scrambler::Scrambler;
pub use search::ida_pdb::{WorkResult, WorkUnit};
pub use solution::{Solution, Status};
pub use solver::{SlicedSolve, Solver, SolverBuilder, Task};
pub use tables::{TableChoice, TableSet};
#[cfg(feature = "input")]
pub use taquin_input::Puzzle;
pub use taquin_state::{Board, Cell, Goal, Metric, Move, Notation, Size, Tile};

/// Reading boards and goals in any form, from a text or a stream.
#[cfg(feature = "input")]
pub mod input {
    pub use taquin_input::{BoardReader, ReadWarning, read_goal, read_text};
}

/// Shared with the other taquin crates; not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use taquin_kernel::InstructionSet;

    pub use crate::runtime::lock;
    use crate::search::Incumbent;
    pub use crate::search::textbook::{BucketQueue, QueueOperation};
    pub use crate::solver::Begun;
    pub use crate::tables::TableKeeper;
    use crate::{Board, Metric, Options, SolveError, Solver};

    /// About how many nodes a pass of IDA* with tables generates, from `width` of each depth and slack.
    pub fn sample_pass(
        solver: &Solver,
        board: &Board,
        bound: usize,
        width: usize,
    ) -> Result<f64, SolveError> {
        solver
            .additive_prover(board, &Options::new())?
            .sample_pass(bound, width)
            .map_err(SolveError::CutShort)
    }

    /// The pushes and pops of A* with Manhattan distance on a solvable board, for the queue's benchmark.
    pub fn queue_operations(solver: &Solver, board: &Board) -> Result<Vec<QueueOperation>, SolveError> {
        let best = Incumbent::new(solver.context(&Options::new(), None), board, Metric::Single, true);
        crate::search::textbook::queue_operations(&best).map_err(SolveError::CutShort)
    }
}

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// Runs the examples of `docs/embedding.md` as tests, through a link that `cargo package` follows.
#[cfg(doctest)]
#[doc = include_str!("../embedding.md")]
struct Embedding;
