//! The solver's calls that build tables, or look at them and at heuristics. They search no board.

use std::sync::Arc;

use taquin_pdb::internal::Export;
use taquin_pdb::non_additive::MAX_CELLS;
use taquin_pdb::{FileError, Store, StoredFile};
use taquin_state::{Board, Metric};

use super::Solver;
use crate::analysis::stored_table::{Histogram, StoredTable};
use crate::error::{BuildError, SolveError};
use crate::heuristics::{self, HeuristicChoice, PartitionValue};
use crate::method;
use crate::names::{HeuristicKind, Stages};
use crate::options::Options;
use crate::tables::TableSet;

impl Solver {
    /// Builds tables now rather than when a search needs them: into the table directory, or into memory if
    /// there is no directory or it cannot be written. Damaged files for this size are replaced or deleted.
    ///
    /// Where the set would not fit in memory, it builds the strongest that does. Of the options, the
    /// metric, the stages, the time limit and the cancel token apply.
    pub fn build_tables(&self, set: TableSet, options: &Options) -> Result<(), BuildError> {
        let runtime = self.context(options, options.time_limit).runtime;
        let build = |solver: &Solver| solver.tables.prepare(set, options.metric, &runtime);
        self.searchers(options.stages)?.iter().try_for_each(build).map_err(|error| self.with_own_size(error))
    }

    /// The solvers whose tables a call reads: this one, or those of the stages that have any.
    #[doc(hidden)]
    pub fn searchers(&self, stages: Option<Stages>) -> Result<Vec<Solver>, BuildError> {
        let Some(stages) = stages else { return Ok(vec![self.clone()]) };
        if self.goal.colouring.is_some() {
            return Err(BuildError::StagesWithManyGoalBoards);
        }
        let built_in = Solver { partitions: Arc::default(), ..self.clone() };
        stages.goals(&self.goal.board, MAX_CELLS).into_iter().map(|goal| built_in.for_goal(goal)).collect()
    }

    /// The files that a set has in a directory, whether they are there or not. [`StoredFile::verify`] checks each.
    pub fn table_files(
        &self,
        store: &Store,
        set: TableSet,
        metric: Metric,
    ) -> Result<Vec<StoredFile>, BuildError> {
        let subjects = self.tables.subjects(set, metric).map_err(|error| self.with_own_size(error))?;
        Ok(subjects.iter().map(|subject| StoredFile::at(store.path(subject))).collect())
    }

    /// The tables of a set as the bytes of one file, for [`table_bytes`](crate::SolverBuilder::table_bytes) on any machine.
    ///
    /// Tables that are not stored are built for it. Of the options, the metric, the time limit and the cancel
    /// token apply. The tables of stages are not among them.
    ///
    /// ```
    /// use taquin_engine::{Options, Size, Solver, TableChoice, TableSet};
    ///
    /// let builder = Solver::builder(Size::square(4)?);
    /// let bytes = builder.clone().build()?.export_tables(TableSet::Small, &Options::new())?;
    /// assert!(bytes.len() < 4_000_000);
    /// let solver = builder.table_bytes(bytes).tables(TableChoice::Stored).build()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn export_tables(&self, set: TableSet, options: &Options) -> Result<Vec<u8>, BuildError> {
        let runtime = self.context(options, options.time_limit).runtime;
        self.tables.export(set, options.metric, &runtime).map_err(|error| self.with_own_size(error))
    }

    /// A heuristic's value for a board: no solution has fewer single-tile moves.
    ///
    /// [`HeuristicKind::Pdb`], and [`HeuristicKind::Auto`] up to 16 cells, open or build tables and need
    /// a solvable board. The others take any board of the solver's size.
    ///
    /// ```
    /// use taquin_engine::{Board, Goal, HeuristicKind, Solver};
    ///
    /// let board: Board = "0 3 8/4 1 7/2 6 5".parse()?;
    /// let solver = Solver::builder(board.size()).goal(Goal::BlankFirst).build()?;
    /// assert_eq!(solver.estimate(&board, HeuristicKind::Misplaced)?, 8);
    /// assert_eq!(solver.estimate(&board, HeuristicKind::Manhattan)?, 14);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, board: &Board, heuristic: HeuristicKind) -> Result<usize, SolveError> {
        self.goal.check_size(board)?;
        let heuristic = method::choose_heuristic(heuristic, &self.goal, &self.tables)?;
        if matches!(heuristic, HeuristicChoice::PatternDatabases | HeuristicChoice::PatternDatabasesIfTheyFit)
        {
            self.goal.check_solvable(board)?;
        }
        let context = self.context(&Options::new(), None);
        context.estimate(board, &heuristic).map_err(SolveError::CutShort)
    }

    /// Each group's value for a solvable board, in each partition that [`HeuristicKind::Pdb`] consults. The
    /// greatest sum is that heuristic's value.
    ///
    /// ```
    /// use taquin_engine::{Board, Solver};
    ///
    /// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// let solver = Solver::builder(board.size()).partitions(["1 2 3 4/5 6 7 8".parse()?]).build()?;
    /// assert_eq!(solver.partition_values(&board)?[0].values(), [0, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn partition_values(&self, board: &Board) -> Result<Vec<PartitionValue>, SolveError> {
        self.goal.check_solvable(board)?;
        method::check_one_goal(&self.goal, "a partition")?;
        method::choose_heuristic(HeuristicKind::Pdb, &self.goal, &self.tables)?;
        let context = self.context(&Options::new(), None);
        heuristics::partition_values(&self.goal, &self.tables, &context.runtime, board)
            .map_err(SolveError::CutShort)
    }

    /// How many of a table's entries are at each distance. The table may be for any size and goal.
    ///
    /// A file holds only one bit of each distance, so this repeats the search that built it, within the
    /// solver's threads and memory, and checks the file against it. Of the options, the time limit and the
    /// cancel token apply.
    pub fn table_histogram(&self, table: &StoredTable, options: &Options) -> Result<Histogram, BuildError> {
        table.histogram(&self.context(options, options.time_limit).runtime)
    }

    /// A table's distances, a byte for each [index](StoredTable::placement), found as for
    /// [`table_histogram`](Self::table_histogram). A placement that cannot reach the goal has
    /// [`StoredTable::UNREACHABLE`].
    pub fn table_distances(&self, table: &StoredTable, options: &Options) -> Result<Vec<u8>, BuildError> {
        table.distances(&self.context(options, options.time_limit).runtime)
    }

    /// The name and the size of each table that its searches may want, and that is not in memory.
    #[doc(hidden)]
    pub fn absent_tables(&self, metric: Metric) -> Vec<(String, u64)> {
        self.tables.absent_tables(metric)
    }

    /// Takes back what a [`TableKeeper`](crate::internal::TableKeeper) got under this name. Every byte is checked.
    #[doc(hidden)]
    pub fn restore_table(&self, name: &str, export: Vec<u8>) -> Result<(), FileError> {
        match Export::open(&export.into())?.as_deref() {
            Some([(own, padded)]) if own == name && self.tables.import_table(name, padded, true)? => Ok(()),
            _ => Err(FileError::WrongContents(format!("something other than {name}"))),
        }
    }

    /// The tables know only the canonical size, which may be transposed.
    fn with_own_size(&self, error: BuildError) -> BuildError {
        if matches!(error, BuildError::NoTables(_)) { BuildError::NoTables(self.size()) } else { error }
    }
}
