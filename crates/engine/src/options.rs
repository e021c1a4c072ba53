//! What one call of the solver may do.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use taquin_kernel::InstructionSet;
use taquin_state::Metric;

use crate::heuristics::Heuristic;
use crate::runtime::{CancelToken, Progress, ProgressCallback};
use crate::tables::TableChoice;

/// A search method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// IDA* up to 16 cells or with [`Options::optimal`], with a fringe search for its first iterations;
    /// otherwise the best answer within the time limit.
    #[default]
    Auto,
    /// Iterative-deepening A*.
    Ida,
    /// A*, weighted if [`Options::weight`] is above 1.
    AStar,
    /// Greedy best-first search.
    Greedy,
    /// Hill climbing, which stops at a local minimum.
    Hill,
    /// Breadth-first search that remembers the boards it has seen.
    Bfs,
    /// Breadth-first search that does not.
    BfsTree,
    /// Beam search.
    Beam,
    /// Places rows and columns in turn; always succeeds, with a long solution.
    Rows,
}

/// A built-in estimate of the moves left. None overestimates, and none counts the blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeuristicKind {
    /// The strongest that suits the board.
    #[default]
    Auto,
    /// The tiles that are not at home.
    Misplaced,
    /// The sum of the tiles' distances from home.
    Manhattan,
    /// The larger of misplaced tiles and Manhattan distance.
    Max,
    /// Manhattan distance plus linear conflicts.
    Conflict,
    /// Walking distance.
    Walking,
    /// Additive pattern databases.
    Pdb,
}

macro_rules! names {
    ($kind:ident { $($variant:ident => $name:literal),* }) => {
        impl $kind {
            /// Every variant.
            pub const ALL: &[$kind] = &[$($kind::$variant),*];

            /// The name that the command line uses.
            pub fn name(self) -> &'static str {
                match self { $($kind::$variant => $name),* }
            }

            /// The variant with this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.name() == name)
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

names!(Algorithm {
    Auto => "auto", Ida => "ida", AStar => "astar", Greedy => "greedy", Hill => "hill",
    Bfs => "bfs", BfsTree => "bfs-tree", Beam => "beam", Rows => "rows"
});
names!(TableChoice {
    Auto => "auto", Small => "small", Default => "default", Strong => "strong", Stored => "stored"
});
names!(HeuristicKind {
    Auto => "auto", Misplaced => "misplaced", Manhattan => "manhattan", Max => "max",
    Conflict => "conflict", Walking => "walking", Pdb => "pdb"
});

/// The method, limits, cancellation and progress of one call.
///
/// ```
/// use std::time::Duration;
/// use taquin_engine::{Board, Options, Solver};
///
/// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let options = Options::new()
///     .time_limit(Duration::from_secs(60))
///     .on_progress(|progress| println!("at least {} moves", progress.lower_bound()));
/// let solution = Solver::builder(board.size()).build()?.solve_with(&board, &options)?;
/// assert_eq!(solution.len(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: HeuristicKind,
    pub(crate) custom_heuristic: Option<Arc<dyn Heuristic>>,
    pub(crate) metric: Metric,
    pub(crate) optimal: bool,
    pub(crate) instructions: InstructionSet,
    pub(crate) weight: Option<f64>,
    pub(crate) restarts: u32,
    pub(crate) seed: u64,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) cancel: Option<CancelToken>,
    pub(crate) on_progress: Option<ProgressCallback>,
}

impl Options {
    /// The automatic method, in the single-tile metric.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the search method.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Options { algorithm, ..self }
    }

    /// Chooses a built-in heuristic.
    pub fn heuristic(self, heuristic: HeuristicKind) -> Self {
        Options { heuristic, custom_heuristic: None, ..self }
    }

    /// Uses your own heuristic in IDA*, A*, greedy search or hill climbing.
    pub fn custom_heuristic(self, heuristic: impl Heuristic + 'static) -> Self {
        Options { custom_heuristic: Some(Arc::new(heuristic)), ..self }
    }

    /// Chooses what counts as one move.
    pub fn metric(self, metric: Metric) -> Self {
        Options { metric, ..self }
    }

    /// Accepts only a solution that is proven shortest, however long that takes.
    pub fn optimal(self, optimal: bool) -> Self {
        Options { optimal, ..self }
    }

    /// Weights A*'s heuristic: the solution is at most `weight` times the shortest. At least 1.
    pub fn weight(self, weight: f64) -> Self {
        Options { weight: Some(weight), ..self }
    }

    /// Lets hill climbing leave a local minimum by a random walk, this many times.
    pub fn restarts(self, restarts: u32) -> Self {
        Options { restarts, ..self }
    }

    /// Seeds the random choices of a search.
    pub fn seed(self, seed: u64) -> Self {
        Options { seed, ..self }
    }

    /// Limits the whole call, table building included. Without it, only the anytime search on boards
    /// above 16 cells has a limit: two seconds.
    pub fn time_limit(self, limit: Duration) -> Self {
        Options { time_limit: Some(limit), ..self }
    }

    /// Saves an optimal search with tables to this file as it runs, and resumes from it.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Options { checkpoint: Some(path.into()), ..self }
    }

    /// Keeps the search to these instructions even where there are more; for tests and benchmarks.
    #[doc(hidden)]
    pub fn instructions(self, instructions: InstructionSet) -> Self {
        Options { instructions, ..self }
    }

    /// Stops the call once the token is cancelled.
    pub fn cancel_token(self, token: CancelToken) -> Self {
        Options { cancel: Some(token), ..self }
    }

    /// Calls back, possibly from another thread, as bounds and solutions improve.
    pub fn on_progress(self, callback: impl Fn(&Progress<'_>) + Send + Sync + 'static) -> Self {
        Options { on_progress: Some(Arc::new(callback)), ..self }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("algorithm", &self.algorithm)
            .field("heuristic", &self.heuristic)
            .field("metric", &self.metric)
            .field("optimal", &self.optimal)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}
