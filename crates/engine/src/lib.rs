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

mod analysis;
mod batch;
mod colouring;
mod error;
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
mod search;
mod solution;
mod solver;
mod tables;

pub use analysis::all_solutions::Enumeration;
pub use analysis::census::CensusError;
pub use analysis::review::{Mistake, Review, ReviewError};
pub use analysis::scramble::ScrambleError;
pub use analysis::stored_table::{Histogram, StoredTable};
pub use error::{BuildError, CheckpointError, ErrorKind, SolveError, StopReason, Stopped};
pub use game::{Game, Hint, HintSearch, Plan};
pub use heuristics::{Heuristic, PartitionValue};
pub use names::{Algorithm, HeuristicKind};
pub use options::Options;
pub use record::{Iteration, SearchRecord};
pub use runtime::{CancelToken, Notice, Progress};
pub use scrambler::Scrambler;
pub use search::anytime::ShortenError;
pub use search::ida_pdb::{SplitSearch, WorkError, WorkResult, WorkUnit};
pub use search::textbook::Expansion;
pub use solution::{Solution, Statistics};
pub use solver::{SlicedSolve, Solver, SolverBuilder, Task};
pub use tables::{PartitionChoice, TableChoice, TableSet};
#[cfg(feature = "input")]
pub use taquin_input::{BoardReader, Puzzle, ReadError, ReadWarning, read_goal, read_text};
#[doc(hidden)]
pub use taquin_kernel::InstructionSet;
pub use taquin_pdb::{FileError, Partition, PartitionError, PatternError, Store, StoredFile};
pub use taquin_state::{
    Board, BoardError, Cell, Goal, GoalError, IllegalMove, Metric, Move, NameError, Notation, ParseError,
    Size, SizeError, Step, Tile, Unsolvable,
};

/// Shared with the other taquin crates; not part of the stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::runtime::lock;
    pub use crate::search::ida_pdb::Begun;
    pub use crate::search::textbook::{BucketQueue, QueueOperation};
    pub use crate::tables::TableKeeper;

    /// About how many nodes a pass of IDA* with tables generates, from `width` of each depth and slack.
    pub fn sample_pass(
        solver: &crate::Solver,
        board: &crate::Board,
        bound: usize,
        width: usize,
    ) -> Result<f64, crate::SolveError> {
        let options = crate::Options::new();
        // It refuses what the kernel cannot search.
        solver.split_search(board, &options)?;
        let context = solver.context(&options, None);
        let stopped = |reason| context.stopped_at_once(reason).into();
        crate::search::ida_pdb::sample_pass(&context, board, bound, width).map_err(stopped)
    }

    /// The pushes and pops of A* with Manhattan distance on a solvable board, for the queue's benchmark.
    pub fn queue_operations(
        solver: &crate::Solver,
        board: &crate::Board,
    ) -> Result<Vec<QueueOperation>, crate::Stopped> {
        crate::search::textbook::queue_operations(&solver.context(&crate::Options::new(), None), board)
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
