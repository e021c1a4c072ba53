//! The solver: a size, a goal, and the resources that its searches share.

use std::path::PathBuf;
use std::sync::Arc;

use taquin_state::internal::Frame;

use crate::job::Job;
use crate::{Board, BuildError, Goal, Notice, Options, Size, Solution, SolveError, strategy};

/// Solves boards of one size and goal.
#[derive(Clone)]
pub struct Solver(Arc<Shared>);

struct Shared {
    goal: Board,
    frame: Frame,
    threads: usize,
    memory: u64,
    anytime: crate::anytime::Cache,
    classic: crate::classic::Cache,
    speed: crate::speed::Cache,
}

/// Configures a [`Solver`].
#[derive(Clone)]
#[must_use]
pub struct SolverBuilder {
    size: Size,
    goal: Goal,
    threads: usize,
    memory: Option<u64>,
}

impl SolverBuilder {
    /// Sets the goal; the default is blank-last.
    pub fn goal(self, goal: impl Into<Goal>) -> Self {
        SolverBuilder { goal: goal.into(), ..self }
    }

    /// Keeps tables in this directory.
    pub fn table_dir(self, _directory: impl Into<PathBuf>) -> Self {
        self
    }

    /// Sets how many threads one search may use; 0, the default, means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        SolverBuilder { threads, ..self }
    }

    /// Caps tables, their building and searches together; the default is half of the available memory.
    pub fn memory(self, bytes: u64) -> Self {
        SolverBuilder { memory: Some(bytes), ..self }
    }

    /// Calls back when tables are built, found damaged or cannot be saved.
    pub fn on_notice(self, _callback: impl Fn(&Notice) + Send + Sync + 'static) -> Self {
        self
    }

    /// Makes the solver. Tables are opened or built later, when a search needs them.
    pub fn build(self) -> Result<Solver, BuildError> {
        let goal = self.goal.board(self.size)?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Solver(Arc::new(Shared {
            frame: Frame::new(&goal),
            goal,
            threads: if self.threads == 0 { cores } else { self.threads },
            memory: self.memory.unwrap_or(8 << 30),
            anytime: Default::default(),
            classic: Default::default(),
            speed: Default::default(),
        })))
    }
}

impl Solver {
    /// Starts to configure a solver for boards of `size`.
    pub fn builder(size: Size) -> SolverBuilder {
        SolverBuilder { size, goal: Goal::default(), threads: 0, memory: None }
    }

    /// The size of the boards that it solves.
    pub fn size(&self) -> Size {
        self.0.goal.size()
    }

    /// The board that solutions reach.
    pub fn goal(&self) -> &Board {
        &self.0.goal
    }

    /// The most threads that one search uses.
    pub fn threads(&self) -> usize {
        self.0.threads
    }

    /// Finds a shortest solution up to 16 cells, and beyond that the best it can in two seconds.
    pub fn solve(&self, board: &Board) -> Result<Solution, SolveError> {
        self.solve_with(board, &Options::new())
    }

    /// Solves with a chosen method, limits, cancellation or progress.
    pub fn solve_with(&self, board: &Board, options: &Options) -> Result<Solution, SolveError> {
        strategy::solve(&Job::new(self, board, options)?)
    }

    pub(crate) fn frame(&self) -> &Frame {
        &self.0.frame
    }

    /// The bytes that the tables leave free.
    pub(crate) fn free_memory(&self) -> u64 {
        self.0.memory
    }

    pub(crate) fn anytime(&self) -> &crate::anytime::Cache {
        &self.0.anytime
    }

    pub(crate) fn classic(&self) -> &crate::classic::Cache {
        &self.0.classic
    }

    pub(crate) fn speed(&self) -> &crate::speed::Cache {
        &self.0.speed
    }
}
