//! What the lines above and the caller say about the next board. It settles what its own cells leave open.

use taquin_state::Size;

use crate::cell::Cell;
use crate::goal::WrittenGoal;
use crate::grid::Grid;
use crate::shape::Shape;

/// How many numbers stood before, in and after a flat list. All are 0 for a board that shows its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub before: usize,
    pub cells: usize,
    pub after: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Expected<'a> {
    /// The size that the caller or the input states for this board.
    pub stated: Shape,
    /// The size of its goal, or of the board whose goal it is.
    pub likely: Option<Size>,
    /// The last size that was stated or mentioned.
    pub usual: Shape,
    /// The number on a line of its own above it.
    pub side: Option<usize>,
    pub goal: Option<&'a WrittenGoal>,
    /// A label or `--goal next` announces one board or goal, whose tiles may be anything.
    pub is_announced: bool,
    /// Its goal may follow it on its line.
    pub pairs: bool,
    /// It starts on the line of its label.
    pub is_value: bool,
    /// That of the line above, if it held a whole board.
    pub layout: Option<Layout>,
}

impl Expected<'_> {
    /// The size that is known before any cell is read.
    pub fn size(&self) -> Option<Size> {
        self.stated.size().or(self.likely)
    }

    /// The size of a flat list of so many cells.
    pub fn of_cells(&self, cells: usize) -> Option<Size> {
        let square = || {
            Size::square(cells.isqrt()).ok().filter(|size| size.cells() == cells && self.stated.allows(*size))
        };
        let likely = || self.likely.filter(|size| size.cells() == cells);
        self.stated.of_cells(cells).or_else(likely).or_else(|| self.usual.of_cells(cells)).or_else(square)
    }

    /// The size that a grid shows, or that a flat list is given.
    pub fn size_of(&self, grid: &Grid) -> Option<Size> {
        grid.size.or_else(|| self.of_cells(grid.cells.len()))
    }

    /// Whether the goal has one of these words as a tile.
    pub fn has_tile_among(&self, cells: &[Cell]) -> bool {
        self.goal.is_some_and(|goal| cells.iter().filter_map(Cell::word).any(|word| goal.has_tile(word)))
    }

    /// Whether the word is made of the goal's letters.
    pub fn spells(&self, word: &str) -> bool {
        let is_tile =
            |c: char| c == '_' || self.goal.is_some_and(|goal| goal.has_tile(c.encode_utf8(&mut [0; 4])));
        word.chars().all(is_tile)
    }

    pub fn has_letters(&self) -> bool {
        self.goal.is_some_and(WrittenGoal::has_letters)
    }

    pub fn may_have_letters(&self) -> bool {
        self.is_announced || self.has_letters()
    }
}
