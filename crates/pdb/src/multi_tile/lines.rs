//! The multi-tile metric as a graph of lines.
//!
//! The boards that differ only in where the blank stands in its row are all one move apart, and form
//! one vertex: a *row vertex*. *Column vertices* are made likewise. Every board belongs to one of each,
//! so a board is an edge, and a shortest solution, whose slides alternate, is a path with one vertex
//! for each move. The graph is bipartite: a step changes the distance to any one vertex by exactly one.
//!
//! A vertex is named by its line and its *string*: the tiles in reading order without the blank,
//! [`DIGIT`] bits each. For a column vertex the blank is first slid to the top.

use std::ops::Range;

/// The bits that a tile takes in a string.
pub const DIGIT: u32 = 3;

/// The most cells in a line.
pub const MAX_LINE: usize = 8;

/// The lines of a board of at most 16 cells, numbered rows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lines {
    pub rows: usize,
    pub cols: usize,
}

impl Lines {
    pub fn count(self) -> usize {
        self.rows + self.cols
    }

    pub fn is_row(self, line: usize) -> bool {
        line < self.rows
    }

    pub fn column(self, col: usize) -> usize {
        self.rows + col
    }

    /// The lines that cross `line`, in the order of its cells.
    pub fn crossing(self, line: usize) -> Range<usize> {
        if self.is_row(line) { self.rows..self.count() } else { 0..self.rows }
    }

    /// The place of `line` among those parallel to it, which is its cell in any line that crosses it.
    pub fn place(self, line: usize) -> usize {
        if self.is_row(line) { line } else { line - self.rows }
    }

    /// The image of `line` when left and right are exchanged.
    pub fn mirrored(self, line: usize) -> usize {
        if self.is_row(line) { line } else { self.column(self.cols - 1 - self.place(line)) }
    }

    /// What happens to the string on a step from `line` to a line that crosses it.
    pub fn turn(self, line: usize, next: usize) -> Turn {
        let (row, col) = (line.min(next), self.place(line.max(next)));
        let (mut far, mut near) = (0u64, 0u64);
        // Seen from the row: as the blank rises, the tiles above it each drop a row, and the others
        // between the two places of the blank come one earlier.
        for cell in col..row * self.cols + col {
            let tiles = if cell % self.cols == col { &mut far } else { &mut near };
            *tiles |= ((1 << DIGIT) - 1) << (DIGIT * cell as u32);
        }
        let drop = DIGIT * (self.cols as u32 - 1);
        if self.is_row(line) {
            Turn { far, near, far_by: drop, near_by: u64::BITS - DIGIT }
        } else {
            Turn { far: far << drop, near: near >> DIGIT, far_by: u64::BITS - drop, near_by: DIGIT }
        }
    }
}

/// A rearrangement of a string: two sets of digits are shifted, and the rest stay.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    far: u64,
    near: u64,
    far_by: u32,
    near_by: u32,
}

impl Turn {
    /// Whether it leaves these bits of every string as they are.
    #[inline]
    pub fn keeps(&self, bits: u64) -> bool {
        (self.far | self.near) & bits == 0
    }

    #[inline]
    pub fn apply(&self, string: u64) -> u64 {
        let (far, near) = (string & self.far, string & self.near);
        (string ^ far ^ near) | far.rotate_left(self.far_by) | near.rotate_left(self.near_by)
    }
}

/// The string of these digits, the first in the lowest bits.
pub fn string(digits: impl IntoIterator<Item = u8>) -> u64 {
    digits.into_iter().zip(0..).map(|(digit, place)| u64::from(digit) << (DIGIT * place)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_slides_the_blank_to_the_top_and_back() {
        for (rows, cols) in [(4, 4), (3, 5), (5, 3), (2, 8), (8, 2), (2, 2)] {
            let lines = Lines { rows, cols };
            let tiles: Vec<u8> = (0..rows * cols - 1).map(|tile| (tile % 7 + 1) as u8).collect();
            for blank in 0..rows * cols {
                let mut cells = tiles.clone();
                cells.insert(blank, 0);
                (cols..=blank).rev().step_by(cols).for_each(|cell| cells.swap(cell, cell - cols));
                let before = string(tiles.iter().copied());
                let after = string(cells.into_iter().filter(|&tile| tile != 0));
                let (row, column) = (blank / cols, lines.column(blank % cols));
                assert_eq!(lines.turn(row, column).apply(before), after);
                assert_eq!(lines.turn(column, row).apply(after), before);
            }
        }
    }
}
