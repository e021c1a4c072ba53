//! A board: always a permutation of its size's tiles.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::names::Names;
use crate::{Cell, Move, Size};

/// A tile's number; 0 is the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u16);

impl Tile {
    /// The blank.
    pub const BLANK: Tile = Tile(0);

    /// The tile with this number.
    #[inline]
    pub const fn new(number: u16) -> Self {
        Tile(number)
    }

    /// The number on the tile.
    #[inline]
    pub const fn number(self) -> u16 {
        self.0
    }

    /// The number, as an index.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this is the blank.
    #[inline]
    pub const fn is_blank(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An arrangement of tiles. It displays as `1 2 3/4 5 6/7 0 8`, or with `{:#}` as an aligned grid.
///
/// Its tiles may have [names](Self::with_names), which it then displays in place of their numbers.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    size: Size,
    blank: Cell,
    tiles: Box<[Tile]>,
    names: Option<Arc<Names>>,
}

/// Boards in one set seldom differ in their names, which are therefore left out.
impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, self.blank, &self.tiles).hash(state);
    }
}

/// Why some numbers are not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// Too few or too many numbers.
    #[error("a {size} board has {} cells, but {found} were given", size.cells())]
    #[non_exhaustive]
    WrongCount {
        /// The size asked for.
        size: Size,
        /// How many numbers there were.
        found: usize,
    },
    /// A number is too large for the size.
    #[error("tile {tile} is too large for a {size} board, and {} is missing", name(*missing))]
    #[non_exhaustive]
    OutOfRange {
        /// The board's size.
        size: Size,
        /// The number.
        tile: Tile,
        /// Where it stands.
        cell: Cell,
        /// The lowest tile that is absent.
        missing: Tile,
    },
    /// A tile, or the blank, stands twice.
    #[error("{} appears twice, and {} is missing", name(*tile), name(*missing))]
    #[non_exhaustive]
    Repeated {
        /// The repeated tile.
        tile: Tile,
        /// Where it stands the second time.
        cell: Cell,
        /// The lowest tile that is absent.
        missing: Tile,
    },
}

fn name(tile: Tile) -> String {
    if tile.is_blank() { "the blank (0)".to_owned() } else { format!("tile {tile}") }
}

/// A move that would take the blank off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} would take the blank off the board", index + 1)]
pub struct IllegalMove {
    index: usize,
    step: Move,
}

impl IllegalMove {
    /// The move's place in its sequence, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The move.
    pub fn step(&self) -> Move {
        self.step
    }
}

impl Board {
    /// A board from its tile numbers in reading order, 0 for the blank.
    pub fn new(size: Size, numbers: impl IntoIterator<Item = u16>) -> Result<Self, BoardError> {
        let tiles: Box<[Tile]> = numbers.into_iter().map(Tile).collect();
        if tiles.len() != size.cells() {
            return Err(BoardError::WrongCount { size, found: tiles.len() });
        }
        let mut seen = vec![false; tiles.len()];
        let mut first_fault = None;
        for (cell, tile) in size.iter().zip(&tiles) {
            if seen.get_mut(tile.index()).is_none_or(|seen| std::mem::replace(seen, true)) {
                first_fault.get_or_insert((cell, *tile));
            }
        }
        let Some((cell, tile)) = first_fault else {
            return Ok(Self::from_permutation(size, tiles));
        };
        let missing = Tile(seen.iter().take_while(|&&seen| seen).count() as u16);
        Err(if tile.index() < tiles.len() {
            BoardError::Repeated { tile, cell, missing }
        } else {
            BoardError::OutOfRange { size, tile, cell, missing }
        })
    }

    pub(crate) fn from_permutation(size: Size, tiles: Box<[Tile]>) -> Self {
        let blank = Cell::new(tiles.iter().take_while(|tile| !tile.is_blank()).count() as u16);
        Board { size, blank, tiles, names: None }
    }

    pub(crate) fn named(self, names: Option<Arc<Names>>) -> Self {
        Board { names, ..self }
    }

    pub(crate) fn names(&self) -> Option<&Arc<Names>> {
        self.names.as_ref()
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Tile]> + ExactSizeIterator {
        self.tiles.chunks(self.size.cols())
    }

    /// Where the blank is.
    #[inline]
    pub fn blank(&self) -> Cell {
        self.blank
    }

    /// Where each tile is, indexed by its number.
    pub fn positions(&self) -> Vec<Cell> {
        let mut positions = vec![self.blank; self.tiles.len()];
        for (cell, tile) in self.size.iter().zip(&self.tiles) {
            positions[tile.index()] = cell;
        }
        positions
    }

    /// Moves the blank and returns the tile that slid, or `None` at the board's edge.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Option<Tile> {
        let target = self.size.neighbour(self.blank, step)?;
        let tile = self.tiles[target.index()];
        self.tiles.swap(self.blank.index(), target.index());
        self.blank = target;
        Some(tile)
    }

    /// Plays moves in order. On an illegal one, the board stays as the moves before it left it.
    pub fn apply(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        for (index, &step) in moves.iter().enumerate() {
            self.slide(step).ok_or(IllegalMove { index, step })?;
        }
        Ok(())
    }

    /// The board after some moves.
    pub fn after(&self, moves: &[Move]) -> Result<Board, IllegalMove> {
        let mut board = self.clone();
        board.apply(moves).map(|()| board)
    }

    /// Writes the rows, calling `cell` with each cell's index, its tile and the width to fill.
    pub(crate) fn write_cells(
        &self,
        f: &mut fmt::Formatter<'_>,
        cell: impl Fn(&mut fmt::Formatter<'_>, usize, Tile, usize) -> fmt::Result,
    ) -> fmt::Result {
        let (row_end, width) = if f.alternate() { ("\n", self.name_width()) } else { ("/", 0) };
        for (index, &tile) in self.tiles.iter().enumerate() {
            if index > 0 {
                f.write_str(if index % self.size.cols() == 0 { row_end } else { " " })?;
            }
            cell(f, index, tile, width)?;
        }
        Ok(())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_names() {
            return self.write_cells(f, |f, _, tile, width| write!(f, "{:width$}", self.name(tile)));
        }
        // Most tiles are one digit, for which formatting a number costs several times as much.
        self.write_cells(f, |f, _, tile, width| match char::from_digit(tile.0.into(), 10) {
            Some(digit) if width <= 1 => fmt::Write::write_char(f, digit),
            _ => write!(f, "{:width$}", tile.0),
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_by_two(numbers: &[u16]) -> Result<Board, BoardError> {
        Board::new(Size::square(2).unwrap(), numbers.iter().copied())
    }

    #[test]
    fn faults_name_the_tiles() {
        let message = |numbers| two_by_two(numbers).unwrap_err().to_string();
        assert_eq!(message(&[1, 1, 3, 0]), "tile 1 appears twice, and tile 2 is missing");
        assert_eq!(message(&[0, 1, 0, 3]), "the blank (0) appears twice, and tile 2 is missing");
        assert_eq!(
            message(&[1, 2, 3, 4]),
            "tile 4 is too large for a 2x2 board, and the blank (0) is missing"
        );
        assert_eq!(message(&[1, 2, 0]), "a 2x2 board has 4 cells, but 3 were given");
    }

    #[test]
    fn an_illegal_move_is_located() {
        let mut board = two_by_two(&[1, 2, 3, 0]).unwrap();
        let fault = board.apply(&[Move::Up, Move::Left, Move::Up]).unwrap_err();
        assert_eq!((fault.index(), fault.step()), (2, Move::Up));
        assert_eq!(board.to_string(), "0 1/3 2");
    }
}
