//! Every error type. The engine has two, and the rest come from reading boards, partitions and files.

use std::fmt;
use std::path::PathBuf;

#[cfg(feature = "input")]
pub use taquin_input::ReadError;
use taquin_kernel::MAX_VIEWS;
pub use taquin_pdb::{FileError, PartitionError, PatternError};
use taquin_state::{Board, Size};
pub use taquin_state::{BoardError, GoalError, IllegalMove, NameError, ParseError, SizeError, Unsolvable};

/// What sort of failure an error is, for a caller that treats all of one sort alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A board, a goal, some moves or an option cannot be used. The same call would fail again.
    Invalid,
    /// No moves reach the goal.
    Unsolvable,
    /// A limit or a cancellation stopped work that has no partial result, such as building tables.
    Stopped,
    /// A table, a checkpoint or a work unit is damaged, out of reach, or made for something else.
    Damaged,
}

/// Why a solver, or its tables, could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The goal has another size.
    #[error(transparent)]
    Goal(#[from] GoalError),
    /// The partition does not suit the board.
    #[error(transparent)]
    Partition(#[from] PartitionError),
    /// The tables asked for do not fit in the memory limit.
    #[error("these tables need about {} of memory, but the limit is {}", in_units(*needed), in_units(*limit))]
    #[non_exhaustive]
    TooLarge {
        /// The bytes needed.
        needed: u64,
        /// The bytes allowed.
        limit: u64,
    },
    /// Bytes given as a table are not one that the solver can use.
    #[error("cannot use table {} of those given as bytes: {cause}", index + 1)]
    #[non_exhaustive]
    TableBytes {
        /// Which of them, from 0.
        index: usize,
        /// What is wrong.
        cause: FileError,
    },
    /// There are no built-in tables for this size and metric.
    #[error(
        "there are no built-in tables for {0}: they go up to 25 cells, or 16 in the multi-tile metric, or 49 if few tiles count"
    )]
    NoTables(Size),
    /// A limit stopped the building.
    #[error("the tables were not finished: {0}")]
    Stopped(StopReason),
    /// Only stored tables may be used, and those of the partition are not.
    #[error("the partition's tables are not stored, and only stored tables may be used; build them first")]
    NotStored,
    /// Only stored tables may be used, and their directory does not exist.
    #[error("only stored tables may be used, but there is no directory {0:?}")]
    NoDirectory(PathBuf),
    /// One search cannot consult so many partitions.
    #[error(
        "a search takes only the first {room} of these partitions: with their mirror images, at most {MAX_VIEWS} and 64 groups"
    )]
    #[non_exhaustive]
    TooManyPartitions {
        /// How many of them there is room for.
        room: usize,
    },
    /// A table's file cannot be read, or is damaged.
    #[error(transparent)]
    File(FileError),
    /// A partition was given for a goal that many boards meet, whose tables are not additive.
    #[error("a partition needs a goal that only one board meets: no ? cells, and no tiles alike")]
    PartitionWithManyGoalBoards,
    /// The tables of stages were asked for, but many boards meet the goal.
    #[error("a method in stages needs a goal that only one board meets: no ? cells, and no tiles alike")]
    StagesWithManyGoalBoards,
}

impl BuildError {
    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Goal(_)
            | Self::Partition(_)
            | Self::TooLarge { .. }
            | Self::NoTables(_)
            | Self::TooManyPartitions { .. }
            | Self::PartitionWithManyGoalBoards
            | Self::StagesWithManyGoalBoards
            | Self::NoDirectory(_)
            | Self::NotStored => ErrorKind::Invalid,
            Self::TableBytes { .. } | Self::File(_) => ErrorKind::Damaged,
            Self::Stopped(reason) => reason.kind(),
        }
    }
}

fn in_units(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10) as usize;
    let unit = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power];
    format!("{:.1} {unit}", bytes as f64 / (1u64 << (10 * power)) as f64)
}

/// Why a call has no answer. A search that a limit stops has one: see [`Solution::status`](crate::Solution::status).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No moves reach the goal.
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
    /// The board is not of the solver's size.
    #[error("the board is {board}, but the solver is for {solver}")]
    #[non_exhaustive]
    WrongSize {
        /// The board's size.
        board: Size,
        /// The solver's size.
        solver: Size,
    },
    /// The arguments contradict each other, or do not suit this board.
    #[error("{0}")]
    Unsupported(String),
    /// One of the given moves leaves the board.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// The moves to shorten end at this board.
    #[error("the moves end at {0}, which is not the goal")]
    NotASolution(Board),
    /// A limit stopped work that has no partial result, such as a census.
    #[error("{0}")]
    CutShort(StopReason),
    /// No board is at the distance asked for.
    #[error("no board is {distance} moves from this goal: none needs more than {limit}")]
    #[non_exhaustive]
    TooFar {
        /// The distance asked for.
        distance: usize,
        /// No board is farther from the goal than this.
        limit: usize,
    },
    /// A board may be at the distance asked for, but none was found and proven.
    #[error("no board was proven to need exactly {distance} moves: {reason}; the closest needs {closest}")]
    #[non_exhaustive]
    NotFound {
        /// The distance asked for.
        distance: usize,
        /// The proven distance that came closest.
        closest: usize,
        /// What ended the search.
        reason: StopReason,
    },
    /// The checkpoint cannot be read or written, or belongs to another search. The file is left as it is.
    #[error("cannot use the checkpoint {path:?}: {cause}")]
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong.
        cause: String,
    },
    /// Bytes are not a work unit or its result, or a result is false.
    #[error("cannot use the {what}: {cause}")]
    #[non_exhaustive]
    Work {
        /// Which of the two it is.
        what: &'static str,
        /// What is wrong.
        cause: String,
    },
}

impl SolveError {
    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Unsolvable(_) => ErrorKind::Unsolvable,
            Self::CutShort(reason) | Self::NotFound { reason, .. } => reason.kind(),
            Self::Checkpoint { .. } | Self::Work { .. } => ErrorKind::Damaged,
            Self::WrongSize { .. }
            | Self::Unsupported(_)
            | Self::IllegalMove(_)
            | Self::NotASolution(_)
            | Self::TooFar { .. } => ErrorKind::Invalid,
        }
    }
}

/// What stopped a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// The time limit passed.
    TimeLimit,
    /// The search would need more memory than it may use.
    MemoryLimit,
    /// The cancel token fired.
    Cancelled,
    /// Hill climbing reached this board, which no move improves.
    LocalMinimum(Board),
    /// An incomplete search ran out of boards to try.
    DeadEnd,
    /// A table contradicts itself although it was just built, which points to faulty memory. A stored one
    /// that does is replaced without an error.
    CorruptTable,
}

impl StopReason {
    pub(crate) fn kind(&self) -> ErrorKind {
        if *self == StopReason::CorruptTable { ErrorKind::Damaged } else { ErrorKind::Stopped }
    }
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            StopReason::TimeLimit => f.write_str("the time limit was reached"),
            StopReason::MemoryLimit => f.write_str("the memory limit was reached"),
            StopReason::Cancelled => f.write_str("the search was cancelled"),
            StopReason::LocalMinimum(board) => write!(f, "stuck in a local minimum at {board}"),
            StopReason::DeadEnd => f.write_str("the search ran out of boards to try"),
            StopReason::CorruptTable => f.write_str("a table is corrupt, even when built afresh"),
        }
    }
}
