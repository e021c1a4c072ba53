//! The shape of a board, and the cells on it.

use std::fmt;
use std::str::FromStr;

use crate::Move;

/// A place on a board, numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// The cell with this index in reading order.
    #[inline]
    pub const fn new(index: u16) -> Self {
        Cell(index)
    }

    /// The index in reading order.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Rows and columns, each from 2 to 256. Written `ROWSxCOLS`, or `N` for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u16,
    cols: u16,
}

/// Why a size was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is too short or too long.
    #[error("a board of {rows}x{cols} is out of range: each side must be 2 to 256")]
    #[non_exhaustive]
    OutOfRange {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// The text is not a size.
    #[error("{0:?} is not a size: write ROWSxCOLS, such as 3x4, or one number for a square")]
    Malformed(String),
}

impl Size {
    /// The shortest side.
    pub const MIN_SIDE: usize = 2;
    /// The longest side.
    pub const MAX_SIDE: usize = 256;

    /// A size of `rows` by `cols`.
    pub fn new(rows: usize, cols: usize) -> Result<Self, SizeError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if sides.contains(&rows) && sides.contains(&cols) {
            Ok(Size { rows: rows as u16, cols: cols as u16 })
        } else {
            Err(SizeError::OutOfRange { rows, cols })
        }
    }

    /// A square size.
    pub fn square(side: usize) -> Result<Self, SizeError> {
        Self::new(side, side)
    }

    /// The number of rows.
    #[inline]
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    #[inline]
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub const fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// The size with rows and columns exchanged.
    pub const fn transposed(self) -> Self {
        Size { rows: self.cols, cols: self.rows }
    }

    /// Every cell, in reading order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.cells()).map(|index| Cell(index as u16))
    }

    /// The cell at a row and column, counted from 0, if the board has one.
    #[inline]
    pub fn cell(self, row: usize, col: usize) -> Option<Cell> {
        (row < self.rows() && col < self.cols()).then(|| Cell((row * self.cols() + col) as u16))
    }

    /// The row and column of a cell, counted from 0.
    #[inline]
    pub const fn row_col(self, cell: Cell) -> (usize, usize) {
        ((cell.0 / self.cols) as usize, (cell.0 % self.cols) as usize)
    }

    /// The next cell in a direction, if the board has one.
    #[inline]
    pub fn neighbour(self, cell: Cell, direction: Move) -> Option<Cell> {
        let ((row, col), (down, right)) = (self.row_col(cell), direction.offset());
        self.cell(row.checked_add_signed(down)?, col.checked_add_signed(right)?)
    }

    /// The Manhattan distance between two cells.
    #[inline]
    pub const fn distance(self, a: Cell, b: Cell) -> usize {
        let (a, b) = (self.row_col(a), self.row_col(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Size::new(rows, cols),
            _ => Err(SizeError::Malformed(text.chars().take(40).collect())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_parse_within_their_range() {
        assert_eq!("3x4".parse(), Size::new(3, 4));
        assert_eq!("256".parse::<Size>().unwrap().cells(), 65536);
        for text in ["1", "2x257", "0x0"] {
            assert!(matches!(text.parse::<Size>(), Err(SizeError::OutOfRange { .. })), "{text}");
        }
        for text in ["", "x", "4x4x4", "-3"] {
            assert!(matches!(text.parse::<Size>(), Err(SizeError::Malformed(_))), "{text}");
        }
    }

    #[test]
    fn neighbours_do_not_wrap() {
        let size = Size::new(2, 3).unwrap();
        let around = |cell| Move::ALL.map(|to| size.neighbour(Cell(cell), to).map(Cell::index));
        assert_eq!(around(2), [None, Some(1), None, Some(5)]);
        assert_eq!(around(3), [Some(0), None, Some(4), None]);
    }
}
