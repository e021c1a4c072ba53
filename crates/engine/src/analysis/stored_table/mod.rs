//! An additive table's file, seen from a goal.
//!
//! A file knows only its tiles' home cells, on a board that may be turned. A goal gives them their numbers.

mod survey;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use taquin_pdb::internal::{Frame, Numbering, Placement, Reader, Subject, Symmetry};
use taquin_pdb::{FileError, Pattern, Table};
use taquin_state::{Board, Cell, Goal, Tile};

pub use self::survey::Histogram;
use crate::error::BuildError;
use crate::runtime::Runtime;

/// An additive table's file, with the tiles that it follows for one goal.
///
/// An entry is a placement of those tiles, with the region of free cells that holds the blank.
///
/// ```
/// use taquin_engine::tables::{Store, StoredTable};
/// use taquin_engine::{Options, Size, Solver, TableSet};
///
/// # let directory = std::env::temp_dir().join(format!("taquin-stored-table-{}", std::process::id()));
/// let solver = Solver::builder(Size::square(3)?).table_dir(&directory).build()?;
/// solver.build_tables(TableSet::Default, &Options::new())?;
/// let table = StoredTable::open(Store::new(&directory).list()?[0].path())?;
/// assert_eq!(table.tiles().len(), 8);
/// assert_eq!(solver.table_histogram(&table, &Options::new())?.entries(), 181_440);
/// # std::fs::remove_dir_all(directory)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct StoredTable {
    path: PathBuf,
    pattern: Pattern,
    goal: Board,
    /// Each way in which the goal's board can lie on the table's: the table's cell for each of its own.
    turns: Vec<Vec<Cell>>,
    numbering: Arc<OnceLock<Numbering>>,
}

impl StoredTable {
    /// The distance of a placement that cannot reach the goal.
    pub const UNREACHABLE: u8 = u8::MAX;

    /// Reads the file's header. The goal is the first named one that the table serves, or else the tiles in
    /// reading order with the blank where the table needs it.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, FileError> {
        let path = path.into();
        let file = Reader::open(&path)?;
        let Subject::Table(pattern) = *file.subject() else {
            return Err(FileError::WrongContents(format!("{}, which is no additive table", file.subject())));
        };
        Table::check_length(pattern, &file)?;
        let size = pattern.size();
        let mut numbers: Vec<u16> = (1..size.cells() as u16).collect();
        numbers.insert(pattern.blank().index(), 0);
        let goals = Goal::named().filter_map(|goal| goal.board(size).ok()).chain(Board::new(size, numbers));
        let mut served =
            goals.map(|goal| (turns(pattern, &goal), goal)).filter(|(turns, _)| !turns.is_empty());
        let (turns, goal) = served.next().expect("the last goal is made for the table");
        Ok(StoredTable { path, pattern, goal, turns, numbering: Arc::default() })
    }

    /// The same table with the tiles of another goal, unless it does not serve that goal.
    pub fn for_goal(&self, goal: &Board) -> Option<StoredTable> {
        let turns = turns(self.pattern, goal);
        (!turns.is_empty()).then(|| StoredTable { goal: goal.clone(), turns, ..self.clone() })
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The goal that numbers its tiles.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The tiles that it follows, in rising order.
    pub fn tiles(&self) -> Vec<Tile> {
        self.sorted_tiles(&self.turns[0])
    }

    /// The other groups of the goal's tiles that it serves, by reflecting or turning the board.
    pub fn other_groups(&self) -> Vec<Vec<Tile>> {
        let mut groups: Vec<_> = self.turns.iter().map(|turn| self.sorted_tiles(turn)).collect();
        groups.retain(|group| *group != self.tiles());
        groups.sort_unstable();
        groups.dedup();
        groups
    }

    /// How many indices there are, those of unreachable placements included.
    pub fn index_count(&self) -> u64 {
        self.numbering().entries()
    }

    /// The index of a board's entry; `None` for a board of another size.
    pub fn index(&self, board: &Board) -> Option<u64> {
        let (turn, positions) = (&self.turns[0], board.positions());
        let cell = |tile: Tile| turn[positions[tile.index()].index()].index();
        (board.size() == self.goal.size()).then(|| {
            let tiles = self.tiles_by_home(turn);
            self.numbering().index(&Placement::new(tiles.iter().copied().map(cell), cell(Tile::BLANK)))
        })
    }

    /// What each cell holds at an index, in reading order: one of the table's tiles, the blank in every cell of
    /// its region, or `None`.
    pub fn placement(&self, index: u64) -> Option<Vec<Option<Tile>>> {
        let (cells, region) = self.numbering().placement(index)?;
        let tiles = self.tiles_by_home(&self.turns[0]);
        let holds = |cell: &Cell| {
            let tile = cells.iter().position(|&held| held == cell.index()).map(|place| tiles[place]);
            tile.or((region >> cell.index() & 1 == 1).then_some(Tile::BLANK))
        };
        Some(self.turns[0].iter().map(holds).collect())
    }

    pub(crate) fn histogram(&self, runtime: &Runtime) -> Result<Histogram, BuildError> {
        survey::histogram(&self.path, self.pattern, runtime)
    }

    pub(crate) fn distances(&self, runtime: &Runtime) -> Result<Vec<u8>, BuildError> {
        survey::distances(&self.path, self.pattern, self.numbering(), Self::UNREACHABLE, runtime)
    }

    fn numbering(&self) -> &Numbering {
        self.numbering.get_or_init(|| Numbering::new(self.pattern))
    }

    fn tiles_by_home(&self, turn: &[Cell]) -> Vec<Tile> {
        self.pattern.homes().map(|home| self.goal.tiles()[origin(turn, home).index()]).collect()
    }

    fn sorted_tiles(&self, turn: &[Cell]) -> Vec<Tile> {
        let mut tiles = self.tiles_by_home(turn);
        tiles.sort_unstable();
        tiles
    }
}

fn origin(turn: &[Cell], image: Cell) -> Cell {
    Cell::new(turn.iter().position(|&cell| cell == image).expect("a turn is a permutation") as u16)
}

/// The turns that put the goal's blank in the pattern's region, first those that a search would use.
fn turns(pattern: Pattern, goal: &Board) -> Vec<Vec<Cell>> {
    if ![pattern.size(), pattern.size().transposed()].contains(&goal.size()) {
        return Vec::new();
    }
    let frame = Frame::new(goal);
    let mut symmetries: Vec<_> =
        Symmetry::all().filter(|symmetry| symmetry.size(frame.size()) == pattern.size()).collect();
    symmetries.sort_by_key(|symmetry| symmetry.flip_rows != symmetry.flip_cols);
    let turn = |symmetry: Symmetry| -> Vec<Cell> {
        goal.size().iter().map(|cell| symmetry.cell(frame.size(), frame.cell(cell))).collect()
    };
    let fits = |turn: &Vec<Cell>| {
        Pattern::new(pattern.size(), pattern.homes(), turn[goal.blank().index()]) == Ok(pattern)
    };
    symmetries.into_iter().map(turn).filter(fits).collect()
}

impl fmt::Debug for StoredTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoredTable")
            .field("path", &self.path)
            .field("goal", &self.goal)
            .finish_non_exhaustive()
    }
}
