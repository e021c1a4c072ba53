//! The tiles that one table follows.

use taquin_state::{Cell, Size};

use super::masks::{Masks, cells_of};
use super::order::FACTORIAL;
use super::sets::BINOMIAL;
use super::shapes;
use super::shuffle::BLOCK_BYTES;

/// Some tiles, known by their home cells, and the free region where the blank ends.
///
/// Tile numbers play no part, so one pattern serves every goal that has these homes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    size: Size,
    homes: u64,
    blank: Cell,
}

/// Why some cells are not a pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// The board has too many cells.
    #[error("tables need a board of at most {max} cells, and {0} has {cells}", max = Pattern::MAX_CELLS, cells = .0.cells())]
    BoardTooLarge(Size),
    /// There are no tiles, or too many.
    #[error("a pattern needs 1 to {max} tiles, not {0}", max = Pattern::MAX_TILES)]
    TileCount(usize),
    /// A cell is off the board, or is used twice.
    #[error("cell {} is off the board or used twice", .0.index())]
    BadCell(Cell),
}

impl Pattern {
    pub(crate) const MAX_CELLS: usize = 64;
    pub(crate) const MAX_TILES: usize = 12;

    /// The pattern of the tiles with these `homes`, for a goal that has the blank in `blank`.
    ///
    /// The board has at most 64 cells, and the pattern at most 12 tiles.
    pub fn new(size: Size, homes: impl IntoIterator<Item = Cell>, blank: Cell) -> Result<Self, PatternError> {
        if size.cells() > Self::MAX_CELLS {
            return Err(PatternError::BoardTooLarge(size));
        }
        let mut used = 0u64;
        for cell in homes.into_iter().chain([blank]) {
            if cell.index() >= size.cells() || used >> cell.index() & 1 == 1 {
                return Err(PatternError::BadCell(cell));
            }
            used |= 1 << cell.index();
        }
        let homes = used ^ 1 << blank.index();
        let tiles = homes.count_ones() as usize;
        if !(1..=Self::MAX_TILES).contains(&tiles) {
            return Err(PatternError::TileCount(tiles));
        }
        let blank = Cell::new(Masks::new(size).region(homes, blank.index()).trailing_zeros() as u16);
        Ok(Pattern { size, homes, blank })
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles' home cells, in reading order.
    pub fn homes(&self) -> impl Iterator<Item = Cell> + use<> {
        cells_of(self.homes).map(|cell| Cell::new(cell as u16))
    }

    /// The first cell of the free region where the blank ends.
    pub fn blank(&self) -> Cell {
        self.blank
    }

    /// The number of tiles.
    pub fn tile_count(&self) -> usize {
        self.homes.count_ones() as usize
    }

    /// About how many bytes its table takes in memory.
    pub fn table_bytes(&self) -> u64 {
        let index = self.sets() * 8.0;
        (self.shapes() * self.row_bytes() as f64 + index) as u64
    }

    /// About how many bytes it takes to build its table, the table included.
    pub fn build_bytes(&self) -> u64 {
        let (tiles, slides) = (self.tile_count() as f64, self.slides());
        let shuffles =
            2.0 * tiles * tiles.min(self.size.cols() as f64) * (self.row_bytes() / BLOCK_BYTES) as f64;
        let search = self.shapes() * (self.row_bytes() as f64 + 64.0) + 8.0 * (slides + shuffles);
        self.table_bytes().saturating_add(search as u64)
    }

    /// More than the slides between its shapes: as many as if the board had no edges.
    pub(crate) fn slides(&self) -> f64 {
        let (tiles, cells) = (self.tile_count() as f64, self.size.cells() as f64);
        self.sets() * 4.0 * tiles * (1.0 - tiles / cells)
    }

    pub(crate) fn mask(&self) -> u64 {
        self.homes
    }

    pub(crate) fn sets(&self) -> f64 {
        BINOMIAL[self.size.cells()][self.tile_count()] as f64
    }

    fn shapes(&self) -> f64 {
        shapes::estimate_count(self.size, self.tile_count())
    }

    pub(crate) fn orders(&self) -> usize {
        FACTORIAL[self.tile_count()]
    }

    pub(crate) fn payload_bytes(&self, shapes: usize) -> usize {
        usize::try_from((shapes as u64 * self.orders() as u64).div_ceil(8)).unwrap_or(usize::MAX)
    }

    /// The bytes of one shape's row in the builder: a bit for each order of the tiles.
    pub(crate) fn row_bytes(&self) -> usize {
        self.orders().next_multiple_of(FACTORIAL[4]) / 8
    }
}
