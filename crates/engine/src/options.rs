//! What one call of the solver may do.

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use taquin_kernel::InstructionSet;
use taquin_state::Metric;

use crate::heuristics::Heuristic;
use crate::names::{Algorithm, HeuristicKind, Stages};
use crate::runtime::{CancelToken, Progress, ProgressCallback};
use crate::search::textbook::{Expansion, ExpansionCallback};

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
    pub(crate) stages: Option<Stages>,
    pub(crate) instructions: InstructionSet,
    pub(crate) weight: Option<f64>,
    pub(crate) restarts: u32,
    pub(crate) seed: u64,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) cancel: Option<CancelToken>,
    pub(crate) on_progress: Option<ProgressCallback>,
    pub(crate) on_expansion: Option<ExpansionCallback>,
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

    /// Goes on until the solution is proven shortest, however long that takes. If a limit comes first, the
    /// [`Status`](crate::Status) says so.
    pub fn optimal(self, optimal: bool) -> Self {
        Options { optimal, ..self }
    }

    /// Solves, reviews or builds tables for one [`Stage`](crate::Stage) after another. Each is then as short as
    /// can be found, and the whole is not. It needs the automatic search, and a goal that one board meets.
    ///
    /// The stages share the time limit, which is two seconds unless all of them can be proven quickly.
    /// [`optimal`](Self::optimal) asks for a proof of each.
    pub fn stages(self, stages: Stages) -> Self {
        Options { stages: Some(stages), ..self }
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

    /// Limits the whole call, table building included. Without it, only a blocking search that is due no proof
    /// has a limit: two seconds.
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

    /// Traces a textbook search: calls back with each board that it expands. Breaking cancels the search.
    ///
    /// IDA* then runs as in the textbook, on one thread. Beams, `rows` and the multi-tile metric are refused.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use taquin_engine::{Algorithm, Board, Options, Solver};
    ///
    /// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// let options = Options::new().algorithm(Algorithm::AStar).on_expansion(|node| {
    ///     assert_eq!(node.g() + node.h(), 2);
    ///     ControlFlow::Continue(())
    /// });
    /// Solver::builder(board.size()).build()?.solve_with(&board, &options)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_expansion(
        self,
        callback: impl Fn(&Expansion) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Options { on_expansion: Some(Arc::new(callback)), ..self }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("algorithm", &self.algorithm)
            .field("heuristic", &self.heuristic)
            .field("metric", &self.metric)
            .field("optimal", &self.optimal)
            .field("stages", &self.stages)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}
