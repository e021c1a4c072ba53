//! A solve that its caller runs a slice at a time.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use taquin_pdb::internal::Paused;
use taquin_state::{Board, Metric, Move};
use web_time::Instant;

use crate::error::StopReason;
use crate::method::SlicedMethod;
use crate::names::Algorithm;
use crate::options::Options;
use crate::record::SearchRecord;
use crate::runtime::{CancelToken, Progress, Runtime, lock};
use crate::search::{Context, anytime, goal_set, ida_pdb};
use crate::solution::{Solution, Statistics};

/// A search that runs only while it is called, on the caller's thread. It always has a solution.
///
/// Slices repeat no work, and their lengths do not change the search. Tables are read or built in slices too,
/// and those are not saved. Dropping the solve ends it; a half-built table stays with the solver.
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
pub struct SlicedSolve {
    /// `None` once it is finished. The mutex only makes the type `Sync`.
    work: Option<Mutex<Paused<Result<Solution, StopReason>>>>,
    news: Arc<Mutex<News>>,
    best: Solution,
    stop_reason: Option<StopReason>,
    time_limit: Option<Duration>,
    cancel: Option<CancelToken>,
}

/// What the search has reported.
#[derive(Default)]
struct News {
    moves: Option<Vec<Move>>,
    lower_bound: usize,
    statistics: Statistics,
}

impl SlicedSolve {
    /// `first` is any solution of the board.
    pub(super) fn new(
        context: Context,
        board: Board,
        method: SlicedMethod,
        mut first: Solution,
        options: &Options,
    ) -> Self {
        let news = Arc::<Mutex<News>>::default();
        let (inbox, callers) = (news.clone(), options.on_progress.clone());
        let on_progress = move |progress: &Progress<'_>| {
            let mut news = lock(&inbox);
            news.moves = progress.best.map(<[Move]>::to_vec).or(news.moves.take());
            news.lower_bound = news.lower_bound.max(progress.lower_bound);
            news.statistics = progress.statistics;
            drop(news);
            callers.iter().for_each(|callback| callback(progress));
        };
        let moves = first.moves.clone();
        if !first.is_optimal() {
            first.record = match method {
                SlicedMethod::Proof(_) => SearchRecord::ida_with_tables(),
                SlicedMethod::GoalSet(ref settings) if settings.effort == goal_set::Effort::Proof => {
                    SearchRecord::ida_with_tables()
                }
                SlicedMethod::Anytime { .. } | SlicedMethod::GoalSet(_) => {
                    SearchRecord::new(Algorithm::Beam, None)
                }
            };
        }
        let work = Paused::new(|pauses| async move {
            let runtime =
                Runtime { pauses, on_progress: Some(Arc::new(on_progress)), ..context.runtime.clone() };
            let context = context.with_runtime(runtime);
            match method {
                SlicedMethod::Proof(settings) => ida_pdb::solve_in_slices(&context, &board, &settings).await,
                SlicedMethod::GoalSet(settings) => {
                    goal_set::solve_in_slices(&context, &board, &settings).await
                }
                SlicedMethod::Anytime { is_proof_due } => {
                    let best = anytime::improve_in_slices(&context, &board, moves).await?;
                    if is_proof_due && !best.is_optimal() { Err(StopReason::MemoryLimit) } else { Ok(best) }
                }
            }
        });
        SlicedSolve {
            work: (!first.is_optimal()).then(|| Mutex::new(work)),
            news,
            best: first,
            stop_reason: None,
            time_limit: options.time_limit,
            cancel: options.cancel.clone(),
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

    /// The shortest solution so far, with the lower bound that is proven. Its time is that of all slices, and its
    /// nodes are those up to the last bound or solution. Its record may lack the tables and the iterations.
    pub fn best(&self) -> &Solution {
        &self.best
    }

    /// Whether more slices would change nothing: the solution is proven shortest, or the beams of a big board
    /// are spent, or there is a [`stop_reason`](Self::stop_reason).
    pub fn is_finished(&self) -> bool {
        self.work.is_none()
    }

    /// What ended the search early, such as the options' time limit or cancel token.
    pub fn stop_reason(&self) -> Option<&StopReason> {
        self.stop_reason.as_ref()
    }

    /// `goes_on` is told the time and the nodes of this slice.
    pub(crate) fn run_while(&mut self, goes_on: impl Fn(Duration, u64) -> bool) {
        // Work that panics, as a user's callback may, is not resumed.
        let Some(work) = self.work.take() else { return };
        let (started, before) = (Instant::now(), self.best.statistics.elapsed);
        let mut paused = lock(&work);
        let first_node = paused.nodes();
        let result = loop {
            let elapsed = started.elapsed();
            if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
                break Some(Err(StopReason::Cancelled));
            } else if self.time_limit.is_some_and(|limit| before + elapsed >= limit) {
                break Some(Err(StopReason::TimeLimit));
            } else if !goes_on(elapsed, paused.nodes() - first_node) {
                break None;
            } else if let Some(result) = paused.resume() {
                break Some(result);
            }
        };
        drop(paused);
        self.read_news();
        match result {
            Some(Ok(solution)) if solution.len() <= self.best.len() => self.best = solution,
            Some(Ok(solution)) => self.best.lower_bound = solution.lower_bound,
            Some(Err(reason)) => self.stop_reason = Some(reason),
            None => self.work = Some(work).filter(|_| !self.best.is_optimal()),
        }
        self.best.statistics.elapsed = before + started.elapsed();
    }

    fn read_news(&mut self) {
        let mut news = lock(&self.news);
        if let Some(moves) = news.moves.take().filter(|moves| moves.len() < self.best.len()) {
            self.best.moves = moves;
        }
        self.best.lower_bound = self.best.lower_bound.max(news.lower_bound);
        self.best.statistics = news.statistics;
    }
}

/// The constructive solver's solution, or `known` if that is shorter.
pub(super) fn first_solution(context: &Context, board: &Board, known: Option<Vec<Move>>) -> Solution {
    let settings =
        anytime::Settings { effort: anytime::Effort::Constructive, metric: Metric::Single, seed: 0 };
    let mut solution = match context.goal.colouring {
        Some(_) => goal_set::first_solution(context, board),
        None => anytime::solve(context, board, &settings),
    };
    if let Some(known) = known.filter(|known| known.len() < solution.len()) {
        solution.moves = known;
    }
    solution
}

impl fmt::Debug for SlicedSolve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlicedSolve")
            .field("length", &self.best.len())
            .field("lower_bound", &self.best.lower_bound)
            .field("is_finished", &self.is_finished())
            .finish_non_exhaustive()
    }
}
