//! The solver's public API. Each call checks its board and options, makes a context, and hands both down.

mod builder;
mod sliced;
mod tables;
mod task;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use taquin_pdb::internal::complete;
use taquin_state::{Board, Goal, Metric, Move, Size};

pub use self::builder::SolverBuilder;
pub use self::sliced::SlicedSolve;
pub use self::task::Task;
use crate::analysis::all_solutions::{self, Enumeration};
use crate::analysis::census;
use crate::analysis::review::{Review, Reviewer, Way};
use crate::batch::Batch;
use crate::error::{BuildError, SolveError};
use crate::goal_frame::{GoalFrame, OPTIMAL_BY_DEFAULT};
use crate::method;
use crate::names::Stages;
use crate::options::Options;
use crate::runtime::{CancelToken, Deadline, Resources, Runtime};
use crate::search::ida_pdb::{AdditiveProver, WorkResult, WorkUnit};
use crate::search::{Context, DEFAULT_LIMIT, Incumbent, Method, Schedule, SplitSearch, StagedSolve};
use crate::solution::Solution;
use crate::tables::{GoalClass, PartitionChoice, TableChoice, TableRegistry, Tables};

/// A pass of fewer nodes takes only milliseconds.
const BRIEF_PASS: u64 = 200_000;

/// A search of which only the brief first part has run.
#[doc(hidden)]
pub enum Begun {
    Solved(Solution),
    Unfinished(Box<dyn FnOnce() -> Solution + Send>),
}

/// Solves boards of one size and goal. Clones share their tables and threads, and calls may overlap.
///
/// ```
/// use taquin_engine::{Board, Goal, Solver};
///
/// let board: Board = "0 3 8/4 1 7/2 6 5".parse()?;
/// let solver = Solver::builder(board.size()).goal(Goal::BlankFirst).build()?;
/// let solution = solver.solve(&board)?;
/// assert_eq!(solution.len(), 20);
/// assert_eq!(&board.after(solution.moves())?, solver.goal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    goal: Arc<GoalFrame>,
    tables: Arc<Tables>,
    /// Shared with the solvers for other goals.
    registry: Arc<TableRegistry>,
    partitions: Arc<[PartitionChoice]>,
    choice: TableChoice,
}

impl Solver {
    /// Starts to configure a solver for boards of `size`.
    pub fn builder(size: Size) -> SolverBuilder {
        SolverBuilder::new(size)
    }

    /// A solver for another goal, of any size, that shares this one's threads, memory limit and tables.
    ///
    /// A goal that is only a name has this solver's size. The new solver is cheap to make. The tables of
    /// goals that were asked for less recently are freed once they take a quarter of the memory limit.
    ///
    /// ```
    /// use taquin_engine::{Board, Size, Solver};
    ///
    /// let solver = Solver::builder(Size::square(4)?).build()?;
    /// let board: Board = "1 2 3/4 5 6/7 8 0".parse()?;
    /// let goal: Board = "1 2 3/4 0 5/7 8 6".parse()?;
    /// assert_eq!(solver.for_goal(goal)?.solve(&board)?.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_goal(&self, goal: impl Into<Goal>) -> Result<Solver, BuildError> {
        let goal = goal.into();
        let goal = GoalFrame::new(&goal, goal.size().unwrap_or(self.size()))?;
        let solver = Solver::new(goal, self.registry.clone(), self.partitions.clone(), self.choice)?;
        solver.tables.check_partition().map(|()| solver)
    }

    /// A solver with other partitions, or with none the built-in tables, that shares what
    /// [`for_goal`](Self::for_goal) shares.
    pub fn with_partitions(
        &self,
        partitions: impl IntoIterator<Item = PartitionChoice>,
    ) -> Result<Solver, BuildError> {
        Solver { partitions: partitions.into_iter().collect(), ..self.clone() }.for_goal(self.goal())
    }

    /// The size of the boards that it solves.
    pub fn size(&self) -> Size {
        self.goal.board.size()
    }

    /// What its solutions reach, [cell by cell](Goal::at).
    pub fn goal(&self) -> &Goal {
        &self.goal.cells
    }

    /// The most threads that one search uses. Threads that do not fit in the memory limit are dropped.
    pub fn threads(&self) -> usize {
        self.resources().threads.count()
    }

    /// The bytes that its tables, their building and its searches may take together.
    pub fn memory_limit(&self) -> u64 {
        self.resources().memory.limit()
    }

    /// About how many bytes its tables take now, or will once they are read whole.
    pub fn memory_used(&self) -> u64 {
        self.registry.cache().memory_used()
    }

    /// Whether a solve without options goes on to a proof, however long that takes.
    #[doc(hidden)]
    pub fn proves_by_default(&self) -> bool {
        self.goal.proves_by_default()
    }

    /// The same for a call that may go by stages: whether each is proven.
    #[doc(hidden)]
    pub fn proves_by_default_in(&self, stages: Option<Stages>) -> bool {
        self.proves_by_default() || stages.is_some_and(|stages| stages.prove_by_default(&self.goal.board))
    }

    /// Finds a shortest solution up to 16 cells, and beyond that the best it can in two seconds.
    pub fn solve(&self, board: &Board) -> Result<Solution, SolveError> {
        self.solve_with(board, &Options::new())
    }

    /// Solves with a chosen method, limits, cancellation or progress.
    ///
    /// A limit is no error: the answer then has the best moves found, and its [`status`](Solution::status) says so.
    pub fn solve_with(&self, board: &Board, options: &Options) -> Result<Solution, SolveError> {
        if let Some(stages) = options.stages {
            let context = self.context(options, self.limit_of_all(options));
            return Ok(complete(self.staged(context, board, stages, options)?.solve()));
        }
        Ok(complete(self.schedule(board, options, self.method(options)?)?.solve()))
    }

    /// Solves a stream of boards on all threads, and gives `deliver` each answer in the order of the input.
    ///
    /// An answer is delivered as soon as it and those before it are ready, possibly from another thread, and
    /// memory does not grow with the stream. Brief searches run side by side; the others one at a time, on
    /// all threads. The time limit is for each board. If `deliver` breaks, the running searches are
    /// cancelled. If the options' token is cancelled, they are delivered as stopped. Either way no more
    /// boards are taken.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use taquin_engine::{Options, Scrambler, Size, Solver};
    ///
    /// let solver = Solver::builder(Size::square(3)?).build()?;
    /// let mut scrambler = Scrambler::new(solver.goal(), 1);
    /// let boards = (0..100).map(|_| scrambler.board());
    /// let mut longest = 0;
    /// solver.solve_many(boards, &Options::new(), |(_board, result)| {
    ///     longest = longest.max(result.expect("every scramble is solvable").len());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert!((25..=31).contains(&longest));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the options name a checkpoint, which holds the search of one board.
    pub fn solve_many<T: Task>(
        &self,
        tasks: impl IntoIterator<Item = T, IntoIter: Send>,
        options: &Options,
        mut deliver: impl FnMut(T::Answer) -> ControlFlow<()> + Send,
    ) -> Result<(), SolveError> {
        method::check_no_checkpoint(options, "a batch")?;
        let cancel = &CancelToken::child_of(options.cancel.clone());
        let options = &options.clone().cancel_token(cancel.clone());
        let batch = Batch {
            threads: self.threads(),
            cancel,
            runs_alone: &|task: &T| {
                task.board_size().is_some_and(|size| !method::runs_side_by_side(options, size))
            },
            run: &|task: T| task.run(self, options),
        };
        batch.run(&mut tasks.into_iter(), &mut deliver);
        Ok(())
    }

    /// [`solve_with`](Self::solve_with) in two parts, for a caller whose thread may not block for long.
    #[doc(hidden)]
    pub fn begin(&self, board: &Board, options: &Options) -> Result<Begun, SolveError> {
        if let Some(stages) = options.stages {
            let solve =
                self.staged(self.context(options, self.limit_of_all(options)), board, stages, options)?;
            return Ok(Begun::Unfinished(Box::new(|| complete(solve.solve()))));
        }
        let mut schedule = self.schedule(board, options, self.method(options)?)?;
        // On larger boards, a pass can be far longer than foreseen.
        let is_brief = self.size().cells() <= OPTIMAL_BY_DEFAULT && options.checkpoint.is_none();
        if let Some(prover) = schedule.additive().filter(|_| is_brief) {
            prover.set_may_block(false);
            // A stop for any other reason comes again in the second part.
            let _ = complete(schedule.run(BRIEF_PASS));
            schedule.additive().into_iter().for_each(|prover| prover.set_may_block(true));
        }
        let is_open = schedule.best.is_open();
        let rest = || complete(schedule.solve());
        Ok(if is_open { Begun::Unfinished(Box::new(rest)) } else { Begun::Solved(rest()) })
    }

    /// Calls `visit` once with each shortest solution, in no fixed order, until it breaks.
    ///
    /// `visit` runs on the calling thread, and no solution is kept. If a limit stops the search, the
    /// solutions already visited are shortest all the same.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use taquin_engine::{Board, Options, Solver};
    ///
    /// let board: Board = "0 3/2 1".parse()?;
    /// let solver = Solver::builder(board.size()).build()?;
    /// let mut solutions = Vec::new();
    /// let all = solver.each_solution(&board, &Options::new(), |moves| {
    ///     solutions.push(moves.to_vec());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((all.solution().len(), solutions.len()), (6, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn each_solution(
        &self,
        board: &Board,
        options: &Options,
        mut visit: impl FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<Enumeration, SolveError> {
        let method =
            method::choose_exact(options, &self.goal, &self.tables, "listing every shortest solution")?;
        Ok(all_solutions::each_solution(self.schedule(board, options, method)?, &mut visit))
    }

    /// Finds where `moves` lost ground. They need not reach the goal, and any that follow it are not judged.
    ///
    /// The proof of the optimum may take half of the time limit. If it fails, the review holds no mistakes,
    /// but the [stages](Review::stages) that fit the solve, and the solve shortened. With [`Options::stages`] it
    /// goes by those at once. Above 16 cells the default limit is two seconds, unless
    /// [`Options::optimal`] is set. A limit or a cancellation gives an incomplete [`Review`].
    pub fn review(&self, board: &Board, moves: &[Move], options: &Options) -> Result<Review, SolveError> {
        let context = self.context(options, self.limit_of_all(options));
        Ok(complete(self.reviewer(context, board, moves, options)?.run()))
    }

    /// Shortens a solution of `board` by replacing parts of it with shortest ones.
    ///
    /// The result is never longer than `moves`. Of the options, the metric, the time limit (two seconds if there is
    /// none), the cancel token and the progress callback apply; when stopped, it returns what it has.
    /// In the multi-tile metric, only parts with fewer tiles are found.
    ///
    /// ```
    /// use taquin_engine::{Board, Move, Options, Solver};
    ///
    /// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// let moves: Vec<Move> = "URDLURDLURDLRR".chars().filter_map(Move::from_letter).collect();
    /// let solution = Solver::builder(board.size()).build()?.shorten(&board, &moves, &Options::new())?;
    /// assert_eq!(solution.to_string(), "RR");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(&self, board: &Board, moves: &[Move], options: &Options) -> Result<Solution, SolveError> {
        self.goal.check_solvable(board)?;
        let end = board.after(moves)?;
        if !self.goal().is_met_by(&end) {
            return Err(SolveError::NotASolution(end));
        }
        let context = self.context(options, options.time_limit.or(Some(DEFAULT_LIMIT)));
        Ok(complete(Schedule::shortening(context, board, options.metric, moves.iter().copied()).solve()))
    }

    /// How many boards are 0, 1, 2, ... single-tile moves from the goal, for sizes up to 12 cells.
    ///
    /// Of `options`, only the time limit and the cancel token count.
    ///
    /// ```
    /// use taquin_engine::{Options, Size, Solver};
    ///
    /// let counts = Solver::builder(Size::square(2)?).build()?.census(&Options::new())?;
    /// assert_eq!(counts, [1, 2, 2, 2, 2, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(&self, options: &Options) -> Result<Vec<u64>, SolveError> {
        method::check_one_goal(&self.goal, "a census")?;
        census::census(&self.context(options, options.time_limit))
    }

    /// Starts a proof with tables, to be run as work units. The options' time limit, cancel
    /// token, progress callback and checkpoint work as in [`solve_with`](Self::solve_with).
    pub fn split_search(&self, board: &Board, options: &Options) -> Result<SplitSearch, SolveError> {
        let method = method::choose_splittable(options, &self.goal, &self.tables)?;
        Ok(SplitSearch::new(self.schedule(board, options, method)?))
    }

    /// Runs a unit on this solver's threads. At the options' time limit or cancellation it returns
    /// early, and the result hands back what is left; a limit of a few seconds keeps a cluster balanced
    /// and its checkpoints fresh. Tables are opened or built before that limit starts.
    pub fn run_unit(&self, unit: &WorkUnit, options: &Options) -> Result<WorkResult, SolveError> {
        if !unit.goal().has_tiles_of(&self.goal.board) {
            let cause = format!("the unit's goal is {}, but the solver's is {}", unit.goal(), self.goal());
            return Err(SolveError::Unsupported(cause));
        }
        let start_clock = || Deadline::new(options.time_limit, options.cancel.clone());
        self.additive_prover(unit.board(), options)?.run_unit(unit, start_clock)
    }

    fn new(
        goal: GoalFrame,
        registry: Arc<TableRegistry>,
        partitions: Arc<[PartitionChoice]>,
        choice: TableChoice,
    ) -> Result<Self, BuildError> {
        if goal.colouring.is_some() && !partitions.is_empty() {
            return Err(BuildError::PartitionWithManyGoalBoards);
        }
        let tables = registry.tables(GoalClass::new(&goal, &partitions, choice)?);
        Ok(Solver { goal: Arc::new(goal), tables, registry, partitions, choice })
    }

    fn resources(&self) -> &Arc<Resources> {
        self.registry.cache().resources()
    }

    pub(crate) fn goal_frame(&self) -> &GoalFrame {
        &self.goal
    }

    pub(crate) fn method(&self, options: &Options) -> Result<Method, SolveError> {
        method::choose(options, &self.goal, &self.tables)
    }

    /// Starts the clock of a blocking solve, and opens its checkpoint.
    fn schedule(&self, board: &Board, options: &Options, method: Method) -> Result<Schedule, SolveError> {
        self.goal.check_solvable(board)?;
        let limit = options.time_limit.or((!method.has_an_end()).then_some(DEFAULT_LIMIT));
        let mut schedule = Schedule::new(self.context(options, limit), board, method);
        if cfg!(feature = "checkpoints")
            && let Some((path, prover)) = options.checkpoint.as_ref().zip(schedule.additive())
        {
            prover.open_checkpoint(path)?;
        }
        Ok(schedule)
    }

    /// One that runs outside a schedule, without a time limit and silently.
    pub(crate) fn additive_prover(
        &self,
        board: &Board,
        options: &Options,
    ) -> Result<AdditiveProver, SolveError> {
        self.goal.check_solvable(board)?;
        let method = method::choose_splittable(options, &self.goal, &self.tables)?;
        let best = Incumbent::new(self.context(options, None).silent(), board, Metric::Single, true);
        Ok(AdditiveProver::new(best, method.kernel))
    }

    /// The time limit of a call that runs many searches.
    fn limit_of_all(&self, options: &Options) -> Option<Duration> {
        let has_an_end = options.optimal || self.proves_by_default_in(options.stages);
        options.time_limit.or((!has_an_end).then_some(DEFAULT_LIMIT))
    }

    fn staged(
        &self,
        context: Context,
        board: &Board,
        stages: Stages,
        options: &Options,
    ) -> Result<StagedSolve, SolveError> {
        let method = method::choose_staged(options, &self.goal)?;
        self.goal.check_solvable(board)?;
        Ok(StagedSolve::new(context, board, stages, method))
    }

    fn reviewer(
        &self,
        context: Context,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Reviewer, SolveError> {
        self.goal.check_solvable(board)?;
        method::check_no_checkpoint(options, "a review")?;
        let (way, of_stages) = match options.stages {
            Some(stages) => (Way::Stages(stages), method::choose_staged(options, &self.goal)?),
            None => {
                let method = method::choose_exact(options, &self.goal, &self.tables, "a review")?;
                (Way::Moves(method), method::of_stages(options))
            }
        };
        Reviewer::new(context, board, moves, way, of_stages)
    }

    /// Starts the clock of a call.
    pub(crate) fn context(&self, options: &Options, time_limit: Option<Duration>) -> Context {
        let deadline = Deadline::new(time_limit, options.cancel.clone());
        let runtime = Runtime::new(self.resources().clone(), deadline, options.on_progress.clone());
        Context {
            runtime,
            tables: self.tables.clone(),
            goal: self.goal.clone(),
            registry: self.registry.clone(),
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("goal", self.goal())
            .field("threads", &self.threads())
            .finish_non_exhaustive()
    }
}
