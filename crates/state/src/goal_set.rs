//! A goal that many boards may meet.

use std::fmt;

use crate::{Board, Cell, Goal, Size, Tile};

/// The boards that meet a goal: one of them, and the cells that count.
///
/// A board meets the goal if each cell that counts holds a tile alike to that board's. Tiles are alike if
/// they have [one name](Board::with_names). The blank may be anywhere unless its cell counts. The set
/// displays as `1 2 3/? ? ?/? ? ?`, or with `{:#}` as an aligned grid.
///
/// ```
/// use taquin_state::{GoalSet, Size};
///
/// let goal = GoalSet::top_rows(Size::square(3)?, 1)?;
/// assert_eq!(goal.to_string(), "1 2 3/? ? ?/? ? ?");
/// assert!(goal.is_met_by(&"1 2 3/0 8 7/6 5 4".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GoalSet {
    board: Board,
    counted: Box<[bool]>,
    kinds: Box<[u16]>,
    free_cells: usize,
    has_alike_tiles: bool,
}

/// Why there is no such [`GoalSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GoalSetError {
    /// A cell that should count is not on the board.
    #[error("a {size} board has no cell {}: its cells are 0 to {}", cell.index(), size.cells() - 1)]
    #[non_exhaustive]
    NoSuchCell {
        /// The board's size.
        size: Size,
        /// The cell.
        cell: Cell,
    },
    /// No rows, or more than the board has.
    #[error("top-rows:{rows} is out of range: on a {size} board the number of rows is 1 to {}", size.rows())]
    #[non_exhaustive]
    RowsOutOfRange {
        /// The board's size.
        size: Size,
        /// The rows asked for.
        rows: usize,
    },
}

impl GoalSet {
    /// The boards that agree with `board` in the `counted` cells. If only `board` does, every cell counts.
    pub fn new(board: Board, counted: impl IntoIterator<Item = Cell>) -> Result<Self, GoalSetError> {
        let size = board.size();
        let mut counts = vec![false; size.cells()];
        for cell in counted {
            *counts.get_mut(cell.index()).ok_or(GoalSetError::NoSuchCell { size, cell })? = true;
        }
        Ok(Self::counting(board, |cell| counts[cell.index()]))
    }

    /// The first `rows` rows of the blank-last goal.
    pub fn top_rows(size: Size, rows: usize) -> Result<Self, GoalSetError> {
        if !(1..=size.rows()).contains(&rows) {
            return Err(GoalSetError::RowsOutOfRange { size, rows });
        }
        Ok(Self::counting(blank_last(size), |cell| size.row_col(cell).0 < rows))
    }

    /// The top row and the left column of the blank-last goal.
    pub fn fringe(size: Size) -> Self {
        Self::counting(blank_last(size), |cell| matches!(size.row_col(cell), (0, _) | (_, 0)))
    }

    pub(crate) fn counting(board: Board, counts: impl Fn(Cell) -> bool) -> Self {
        let size = board.size();
        let kinds: Box<[u16]> = match board.names() {
            Some(names) => names.kinds().into(),
            None => (0..size.cells()).map(|tile| tile as u16).collect(),
        };
        let has_alike_tiles = kinds.iter().enumerate().any(|(tile, &kind)| tile != usize::from(kind));
        let mut counted: Box<[bool]> = size.iter().map(counts).collect();
        let mut free_cells = counted.iter().filter(|&&counts| !counts).count();
        if free_cells == 1 && !has_alike_tiles {
            counted.fill(true);
            free_cells = 0;
        }
        GoalSet { board, counted, kinds, free_cells, has_alike_tiles }
    }

    /// One board that meets the goal, with the tiles' names.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The boards' size.
    #[inline]
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// Whether it matters what a cell holds.
    #[inline]
    pub fn counts(&self, cell: Cell) -> bool {
        self.counted.get(cell.index()) == Some(&true)
    }

    /// Whether a board meets the goal; never so if the sizes differ. Its tiles are known by their
    /// numbers, so it needs no names of its own.
    pub fn is_met_by(&self, board: &Board) -> bool {
        let is_right = |(cell, &tile)| !self.counts(cell) || self.is_home(tile, cell);
        board.size() == self.size() && self.size().iter().zip(board.tiles()).all(is_right)
    }

    /// Whether `cell` counts, and asks for a tile alike to `tile`.
    #[doc(hidden)]
    #[inline]
    pub fn is_home(&self, tile: Tile, cell: Cell) -> bool {
        self.counts(cell) && self.kinds[tile.index()] == self.kinds[self.board.tiles()[cell.index()].index()]
    }

    /// Whether only [`board`](Self::board) meets the goal, which is then an ordinary one.
    #[inline]
    pub fn is_one_board(&self) -> bool {
        self.free_cells == 0 && !self.has_alike_tiles
    }

    /// For each tile's number, the least number of a tile that is alike.
    #[doc(hidden)]
    pub fn kinds(&self) -> &[u16] {
        &self.kinds
    }
}

fn blank_last(size: Size) -> Board {
    Goal::BlankLast.board(size).expect("a named goal has every size")
}

impl From<Board> for GoalSet {
    /// Every cell counts.
    fn from(board: Board) -> Self {
        Self::counting(board, |_| true)
    }
}

impl fmt::Display for GoalSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.free_cells == 0 {
            return self.board.fmt(f);
        }
        self.board.write_cells(f, |f, index, tile, width| {
            if self.counted[index] {
                write!(f, "{:width$}", self.board.name(tile))
            } else {
                write!(f, "{:>width$}", '?')
            }
        })
    }
}

impl fmt::Debug for GoalSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GoalSet({self})")
    }
}
