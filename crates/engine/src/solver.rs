//! The solver: a size, a goal, and the resources that its searches share.

use std::fmt;
use std::sync::{Arc, Mutex};

use taquin_pdb::Table;
use taquin_state::internal::Frame;

use crate::crew::{Crew, lock};
use crate::job::Job;
use crate::tables::{Ladder, Shelf};
use crate::{Board, Options, Size, Solution, SolveError, SolverBuilder, classic, optimal, speed, strategy};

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
pub struct Solver(Arc<Shared>);

struct Shared {
    goal: Board,
    frame: Frame,
    crew: Arc<Crew>,
    shelf: Shelf,
    ladder: Ladder,
    /// Tables that could not be had again if they were dropped.
    pinned: Mutex<Vec<Arc<Table>>>,
    classic: classic::Cache,
    optimal: optimal::Cache,
    speed: speed::Cache,
}

impl Solver {
    /// Starts to configure a solver for boards of `size`.
    pub fn builder(size: Size) -> SolverBuilder {
        SolverBuilder::new(size)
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
        self.0.crew.size()
    }

    /// The bytes that its tables, their building and its searches may take together.
    pub fn memory_limit(&self) -> u64 {
        self.0.shelf.memory_limit()
    }

    /// About how many bytes its tables take now, or will once they are read whole.
    pub fn memory_used(&self) -> u64 {
        self.0.shelf.memory_used()
    }

    /// Finds a shortest solution up to 16 cells, and beyond that the best it can in two seconds.
    pub fn solve(&self, board: &Board) -> Result<Solution, SolveError> {
        self.solve_with(board, &Options::new())
    }

    /// Solves with a chosen method, limits, cancellation or progress.
    pub fn solve_with(&self, board: &Board, options: &Options) -> Result<Solution, SolveError> {
        strategy::solve(&Job::new(self, board, options)?)
    }

    /// [`solve_with`](Self::solve_with) in two parts, for a caller whose thread may not block for long.
    #[doc(hidden)]
    pub fn begin<'a>(
        &'a self,
        board: &'a Board,
        options: &'a Options,
    ) -> Result<strategy::Begun<'a>, SolveError> {
        strategy::begin(Job::new(self, board, options)?)
    }

    pub(crate) fn assemble(goal: Board, frame: Frame, crew: Arc<Crew>, shelf: Shelf, ladder: Ladder) -> Self {
        Solver(Arc::new(Shared {
            goal,
            frame,
            crew,
            shelf,
            ladder,
            pinned: Mutex::default(),
            classic: Default::default(),
            optimal: Default::default(),
            speed: Default::default(),
        }))
    }

    pub(crate) fn frame(&self) -> &Frame {
        &self.0.frame
    }

    pub(crate) fn crew(&self) -> &Crew {
        &self.0.crew
    }

    pub(crate) fn tables(&self) -> &Shelf {
        &self.0.shelf
    }

    pub(crate) fn ladder(&self) -> &Ladder {
        &self.0.ladder
    }

    pub(crate) fn pin(&self, tables: Vec<Arc<Table>>) {
        lock(&self.0.pinned).extend(tables);
    }

    /// The bytes that the tables leave free.
    pub(crate) fn free_memory(&self) -> u64 {
        self.0.shelf.free_memory()
    }

    pub(crate) fn classic(&self) -> &classic::Cache {
        &self.0.classic
    }

    pub(crate) fn optimal(&self) -> &optimal::Cache {
        &self.0.optimal
    }

    pub(crate) fn speed(&self) -> &speed::Cache {
        &self.0.speed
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
