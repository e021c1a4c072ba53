//! Making a solver.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use taquin_pdb::internal::{Bytes, Export, Reader, Subject};
use taquin_pdb::{FileError, Store, Table};
use taquin_state::{Goal, Size};

use super::Solver;
use crate::error::BuildError;
use crate::goal_frame::GoalFrame;
use crate::runtime::{Notice, NoticeCallback, Resources};
use crate::tables::{PartitionChoice, TableCache, TableChoice, TableKeeper, TableRegistry};

/// Configures a [`Solver`].
#[derive(Clone)]
#[must_use]
pub struct SolverBuilder {
    size: Size,
    goal: Goal,
    threads: usize,
    memory: Option<u64>,
    table_dir: Option<PathBuf>,
    partitions: Vec<PartitionChoice>,
    tables: TableChoice,
    table_files: Vec<Bytes>,
    on_notice: Option<NoticeCallback>,
    keeper: Option<Arc<dyn TableKeeper>>,
}

impl SolverBuilder {
    pub(crate) fn new(size: Size) -> Self {
        SolverBuilder {
            size,
            goal: Goal::default(),
            threads: 0,
            memory: None,
            table_dir: None,
            partitions: Vec::new(),
            tables: TableChoice::Auto,
            table_files: Vec::new(),
            on_notice: None,
            keeper: None,
        }
    }

    /// Sets the goal, which one board or many may meet; the default is blank-last.
    ///
    /// ```
    /// use taquin_engine::{Board, Goal, Solver};
    ///
    /// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
    /// let solver = Solver::builder(board.size()).goal(Goal::TopRows(1)).build()?;
    /// let solution = solver.solve(&board)?;
    /// assert!(solution.is_optimal() && solver.goal().is_met_by(&board.after(solution.moves())?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn goal(self, goal: impl Into<Goal>) -> Self {
        SolverBuilder { goal: goal.into(), ..self }
    }

    /// Reads tables from this directory and saves them there. Without one they live in memory only.
    pub fn table_dir(self, directory: impl Into<PathBuf>) -> Self {
        SolverBuilder { table_dir: Some(directory.into()), ..self }
    }

    /// Chooses which tables its searches use; the default is [`TableChoice::Auto`].
    pub fn tables(self, tables: TableChoice) -> Self {
        SolverBuilder { tables, ..self }
    }

    /// Supplies what [`Solver::export_tables`] gave, such as from `include_bytes!`. Its additive tables are
    /// searched where they lie. The contents of one file of a table directory will do too, and are copied.
    pub fn table_bytes(mut self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        self.table_files.push(Bytes::from_owner(bytes));
        self
    }

    /// Uses the tables of these partitions instead of choosing, and takes the greatest of their sums. Tiles that
    /// one leaves out get small tables.
    ///
    /// ```
    /// use taquin_engine::{Board, Solver};
    ///
    /// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
    /// let partitions = ["4-4".parse()?, "1 2 3/4 5 6/7 8".parse()?];
    /// let solution = Solver::builder(board.size()).partitions(partitions).build()?.solve(&board)?;
    /// assert_eq!(solution.record().tables()[1].to_string(), "1 2 3/4 5 6/7 8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn partitions(self, partitions: impl IntoIterator<Item = PartitionChoice>) -> Self {
        SolverBuilder { partitions: partitions.into_iter().collect(), ..self }
    }

    /// Sets how many threads its searches may use together; 0, the default, means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        SolverBuilder { threads, ..self }
    }

    /// Caps tables, their building and searches together; the default is half of the available memory.
    pub fn memory(self, bytes: u64) -> Self {
        SolverBuilder { memory: Some(bytes), ..self }
    }

    /// Calls back when tables are built, found damaged or cannot be saved.
    pub fn on_notice(self, callback: impl Fn(&Notice) + Send + Sync + 'static) -> Self {
        SolverBuilder { on_notice: Some(Arc::new(callback)), ..self }
    }

    #[doc(hidden)]
    pub fn table_keeper(self, keeper: impl TableKeeper + 'static) -> Self {
        SolverBuilder { keeper: Some(Arc::new(keeper)), ..self }
    }

    /// Makes the solver. Tables are opened or built later, when a search needs them.
    pub fn build(self) -> Result<Solver, BuildError> {
        let goal = GoalFrame::new(&self.goal, self.size)?;
        let resources = Arc::new(Resources::new(self.threads, self.memory, self.on_notice));
        if let Some(path) = self.table_dir.clone().filter(|_| !cfg!(feature = "files")) {
            let cause = "this build of taquin-engine lacks the feature `files`".into();
            resources.notify(Notice::NotSaved { path, cause });
        }
        let store = self.table_dir.map(Store::new);
        if let Some(store) =
            store.as_ref().filter(|_| cfg!(feature = "files") && self.tables == TableChoice::Stored)
            && store.is_mistaken()
        {
            return Err(BuildError::NoDirectory(store.directory().into()));
        }
        let registry = TableRegistry::new(TableCache::new(resources, store, self.keeper));
        let solver = Solver::new(goal, Arc::new(registry), self.partitions.into(), self.tables)?;
        for (index, file) in self.table_files.into_iter().enumerate() {
            supply(&solver, file).map_err(|cause| BuildError::TableBytes { index, cause })?;
        }
        solver.tables.check_partition().map(|()| solver)
    }
}

/// Checks an export or a table's file, and offers it to the solver's cache.
fn supply(solver: &Solver, file: Bytes) -> Result<(), FileError> {
    if let Some(tables) = Export::open(&file)? {
        return solver.tables.import(&tables);
    }
    let reader = Reader::from_bytes(file.clone())?;
    let subject = reader.subject().clone();
    if let Subject::Table(pattern) = subject {
        if !solver.tables.uses(pattern) {
            let name = format!("{subject}, which this size, goal and partition do not use");
            return Err(FileError::WrongContents(name));
        }
        Table::check_length(pattern, &reader)?;
    }
    solver.registry.cache().supply(&subject, file);
    Ok(())
}

impl fmt::Debug for SolverBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolverBuilder")
            .field("size", &self.size)
            .field("goal", &self.goal)
            .finish_non_exhaustive()
    }
}
