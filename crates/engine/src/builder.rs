//! Making a solver.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use taquin_pdb::internal::{Buffer, Subject, read_bytes};
use taquin_pdb::{Pattern, Store, Table};
use taquin_state::internal::Frame;

use crate::crew::Crew;
use crate::tables::{Ladder, NoticeCallback, Shelf};
use crate::{Board, BuildError, Goal, Notice, Partition, Size, Solver, Tile};

/// More threads than this are a mistake on any machine.
const MAX_THREADS: usize = 1024;
/// Assumed where the system does not say how much memory is available.
const FALLBACK_MEMORY: u64 = 2 << 30;
/// Tiles that a partition leaves out are grouped this many to a table.
const FILLER_TILES: usize = 4;

/// Configures a [`Solver`].
#[derive(Clone)]
#[must_use]
pub struct SolverBuilder {
    size: Size,
    goal: Goal,
    threads: usize,
    memory: Option<u64>,
    table_dir: Option<PathBuf>,
    partition: Option<Partition>,
    table_files: Vec<Arc<dyn AsRef<[u8]> + Send + Sync>>,
    on_notice: Option<NoticeCallback>,
}

impl SolverBuilder {
    pub(crate) fn new(size: Size) -> Self {
        SolverBuilder {
            size,
            goal: Goal::default(),
            threads: 0,
            memory: None,
            table_dir: None,
            partition: None,
            table_files: Vec::new(),
            on_notice: None,
        }
    }

    /// Sets the goal; the default is blank-last.
    pub fn goal(self, goal: impl Into<Goal>) -> Self {
        SolverBuilder { goal: goal.into(), ..self }
    }

    /// Reads tables from this directory and saves them there. Without one they live in memory only.
    pub fn table_dir(self, directory: impl Into<PathBuf>) -> Self {
        SolverBuilder { table_dir: Some(directory.into()), ..self }
    }

    /// Supplies the contents of one file of a table directory, such as from `include_bytes!`.
    pub fn table_bytes(mut self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        self.table_files.push(Arc::new(bytes));
        self
    }

    /// Uses the tables of this partition instead of choosing. Tiles that it leaves out get small tables.
    pub fn partition(self, partition: Partition) -> Self {
        SolverBuilder { partition: Some(partition), ..self }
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

    /// Makes the solver. Tables are opened or built later, when a search needs them.
    pub fn build(self) -> Result<Solver, BuildError> {
        let goal = self.goal.board(self.size)?;
        let frame = Frame::new(&goal);
        let memory = self.memory.unwrap_or_else(|| available_memory() / 2);
        let crew = Arc::new(Crew::new(match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.min(MAX_THREADS),
        }));
        let ladder = match &self.partition {
            Some(partition) => Ladder::custom(frame.size(), frame.home(), groups(partition, &goal, &frame)?),
            None => Ladder::automatic(frame.size(), frame.home(), memory, self.memory.is_none()),
        };
        let shelf = Shelf::new(self.table_dir.map(Store::new), memory, crew.clone(), self.on_notice);
        let mut supplied = Vec::new();
        for (index, file) in self.table_files.iter().enumerate() {
            let (bytes, unusable) = ((**file).as_ref(), |cause| BuildError::TableBytes { index, cause });
            let (header, payload) = read_bytes(bytes).map_err(unusable)?;
            match header.subject {
                Subject::Named(name) => drop(shelf.add_blob(name, Buffer::copy_of(payload))),
                Subject::Table(pattern) if uses(&ladder, pattern) => {
                    supplied.push(shelf.add(Table::from_bytes(bytes).map_err(unusable)?));
                }
                other => {
                    let name = format!("{other}, which this size, goal and partition do not use");
                    return Err(unusable(taquin_pdb::FileError::WrongContents(name)));
                }
            }
        }
        if self.partition.is_some() && ladder.least_bytes(&shelf) > shelf.free_memory() {
            let needed = ladder.least_bytes(&shelf).saturating_add(shelf.memory_used());
            return Err(BuildError::TooLarge { needed, limit: memory });
        }
        let solver = Solver::assemble(goal, frame, crew, shelf, ladder);
        solver.pin(supplied);
        Ok(solver)
    }
}

fn uses(ladder: &Ladder, pattern: Pattern) -> bool {
    ladder.collections().any(|collection| collection.patterns.contains(&pattern))
}

/// A partition's groups in the canonical frame, completed to cover every tile.
fn groups(partition: &Partition, goal: &Board, frame: &Frame) -> Result<Vec<u64>, BuildError> {
    partition.patterns(goal)?;
    let named = |tile: &Tile| tile.is_blank() || partition.groups().any(|group| group.contains(tile));
    let left_out: Vec<Tile> = goal.tiles().iter().copied().filter(|tile| !named(tile)).collect();
    let members = |group: &[Tile]| group.iter().map(|&tile| 1 << frame.label(tile).index()).sum();
    Ok(partition.groups().chain(left_out.chunks(FILLER_TILES)).map(members).collect())
}

fn available_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // A container's cap counts in full: what it has in use is mostly file cache, which gives way.
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    match system.available_memory().min(container) {
        0 => FALLBACK_MEMORY,
        bytes => bytes.min(isize::MAX as u64),
    }
}

impl fmt::Debug for SolverBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolverBuilder")
            .field("size", &self.size)
            .field("goal", &self.goal)
            .finish_non_exhaustive()
    }
}
