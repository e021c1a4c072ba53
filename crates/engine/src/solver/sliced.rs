//! A solve or a review that its caller runs a slice at a time.

use std::fmt;
use std::sync::Mutex;
use std::time::Duration;

use taquin_pdb::internal::{Paused, Pauses};
use taquin_state::{Board, Metric, Move};

use super::Solver;
use crate::analysis::review::Review;
use crate::error::{SolveError, StopReason};
use crate::method;
use crate::options::Options;
use crate::runtime::{Runtime, lock};
use crate::search::{Context, Schedule};
use crate::solution::Solution;

/// A solve, or with `T` a [`Review`], that runs only while it is called, on the caller's thread. It always has
/// an answer.
///
/// Slices repeat no work, and without a time limit their lengths do not change the search. Tables are read or built
/// in slices too, and those are not saved. Dropping the solve ends it; a half-built table stays with the solver.
///
/// ```
/// use std::time::Duration;
/// use taquin_engine::{Board, Options, Solver};
///
/// let board: Board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
/// let solver = Solver::builder(board.size()).build()?;
/// let mut solve = solver.solve_in_slices(&board, &Options::new())?;
/// while !solve.is_finished() {
///     solve.run_for(Duration::from_millis(1));
///     assert!(solve.best().lower_bound() <= 52 && 52 <= solve.best().len());
/// }
/// assert!(solve.best().is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct SlicedSolve<T = Solution> {
    /// `None` once it is finished. The mutex only makes the type `Sync`.
    work: Option<Mutex<Paused<T>>>,
    /// Gives the answer as it stands in a pause.
    so_far: Box<dyn Fn() -> T + Send + Sync>,
    best: T,
    runtime: Runtime,
    /// The time of all slices.
    elapsed: Duration,
}

impl Solver {
    /// Starts a solve that the caller runs a slice at a time. Only the constructive solver runs here.
    ///
    /// The time limit is for all slices together, and there is none by default. A checkpoint is refused, and so
    /// are the algorithms that cannot pause: A*, greedy and breadth-first search, and hill climbing.
    ///
    /// A solve in [stages](Options::stages) has the time limit of a blocking one, and keeps its first answer until
    /// it is finished.
    pub fn solve_in_slices(&self, board: &Board, options: &Options) -> Result<SlicedSolve, SolveError> {
        let Some(stages) = options.stages else { return self.solve_in_slices_from(board, None, options) };
        let context = self.sliced_context(options, self.limit_of_all(options));
        let runtime = context.runtime.clone();
        let solve = self.staged(context, board, stages, options)?;
        let first = solve.first.clone();
        Ok(SlicedSolve::new(runtime, solve.solve(), move || first.clone()))
    }

    /// Starts a [`review`](Self::review) that the caller runs a slice at a time. Its time limit is for all slices.
    pub fn review_in_slices(
        &self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<SlicedSolve<Review>, SolveError> {
        let context = self.sliced_context(options, self.limit_of_all(options));
        let runtime = context.runtime.clone();
        let reviewer = self.reviewer(context, board, moves, options)?;
        let review = reviewer.so_far.clone();
        Ok(SlicedSolve::new(runtime, reviewer.run(), move || lock(&review).clone()))
    }

    /// Starts to build the set that a [`TableKeeper`](crate::internal::TableKeeper) was asked about, if it is this solver's.
    #[doc(hidden)]
    pub fn build_in_slices(&self, name: &str, metric: Metric) -> Option<SlicedSolve<Result<(), StopReason>>> {
        let demand = self.tables.demand_for(name, metric)?;
        let Context { runtime, tables, .. } = self.sliced_context(&Options::new(), None);
        Some(SlicedSolve::new(
            runtime.clone(),
            async move { tables.load(demand, metric, &runtime).await },
            || Ok(()),
        ))
    }

    /// `known` solves the board.
    pub(crate) fn solve_in_slices_from(
        &self,
        board: &Board,
        known: Option<Vec<Move>>,
        options: &Options,
    ) -> Result<SlicedSolve, SolveError> {
        self.goal.check_solvable(board)?;
        let method = self.method(options)?;
        method::check_sliced(options, &method)?;
        let schedule = Schedule::new(self.sliced_context(options, options.time_limit), board, method);
        schedule.find_first_solution();
        known.into_iter().for_each(|moves| schedule.offer(moves));
        let best = schedule.best.clone();
        let mut solve =
            SlicedSolve::new(best.context.runtime.clone(), schedule.solve(), move || best.answer(None));
        solve.work.take_if(|_| solve.best.is_optimal());
        Ok(solve)
    }

    pub(crate) fn can_slice(&self, options: &Options) -> bool {
        self.method(options).and_then(|method| method::check_sliced(options, &method)).is_ok()
    }

    fn sliced_context(&self, options: &Options, time_limit: Option<Duration>) -> Context {
        let mut context = self.context(options, time_limit);
        context.runtime.deadline = context.runtime.deadline.for_slices();
        context.runtime.pauses = Pauses::on();
        context
    }
}

impl<T> SlicedSolve<T> {
    fn new(
        runtime: Runtime,
        work: impl Future<Output = T> + Send + 'static,
        so_far: impl Fn() -> T + Send + Sync + 'static,
    ) -> Self {
        let work = Some(Mutex::new(Paused::new(work)));
        SlicedSolve {
            work,
            best: so_far(),
            so_far: Box::new(so_far),
            elapsed: runtime.deadline.elapsed(),
            runtime,
        }
    }

    /// Searches for this long, and then up to its next pause, which is some hundredths of a millisecond away.
    pub fn run_for(&mut self, time: Duration) {
        self.run_while(|elapsed, _| elapsed < time);
    }

    /// Searches for this many nodes, and for at most a few thousand more. Work on tables counts as the nodes
    /// that would take about as long. Where the slice ends does not depend on the clock.
    pub fn run_nodes(&mut self, nodes: u64) {
        self.run_while(|_, generated| generated < nodes);
    }

    /// The answer so far: the shortest solution and the proven lower bound, or the moves that are judged.
    /// Its time is that of all slices.
    pub fn best(&self) -> &T {
        &self.best
    }

    /// Whether more slices would change nothing: the answer is complete, the beams of a big board are spent, or a
    /// limit has ended the search.
    pub fn is_finished(&self) -> bool {
        self.work.is_none()
    }

    /// `goes_on` is told the time and the nodes of this slice.
    pub(crate) fn run_while(&mut self, goes_on: impl Fn(Duration, u64) -> bool) {
        // Work that panics, as a user's callback may, is not resumed.
        let Some(work) = self.work.take() else { return };
        let Runtime { deadline, pauses, .. } = &self.runtime;
        deadline.set_back_to(self.elapsed);
        let first_node = pauses.nodes();
        let mut answer = None;
        // Once a limit is reached, the search only has to wind up.
        while answer.is_none()
            && (goes_on(deadline.elapsed().saturating_sub(self.elapsed), pauses.nodes() - first_node)
                || deadline.check().is_err())
        {
            answer = lock(&work).resume();
        }
        self.work = answer.is_none().then_some(work);
        self.best = answer.unwrap_or_else(&self.so_far);
        self.elapsed = deadline.elapsed();
    }
}

impl SlicedSolve {
    /// That of the [`best`](Self::best) solution.
    pub fn stop_reason(&self) -> Option<&StopReason> {
        self.best.stop_reason()
    }
}

impl<T> fmt::Debug for SlicedSolve<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlicedSolve")
            .field("elapsed", &self.elapsed)
            .field("is_finished", &self.is_finished())
            .finish_non_exhaustive()
    }
}
