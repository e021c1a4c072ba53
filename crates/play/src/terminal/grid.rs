//! Where the tiles are on the screen. Drawing and clicking share this one geometry.
//!
//! Tiles are as large as lets the whole board fit. If even the smallest do not, a window on the board is
//! shown, which always lies within the board and follows the blank.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use taquin_engine::{Cell, Move, Size};

/// The cells kept in view beyond the blank.
const LOOKAHEAD: usize = 3;

/// The board along one direction of the screen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Axis {
    pub cells: usize,
    pub first: usize,
    pub shown: usize,
    /// The screen coordinate of the first cell shown, and the distance between cells.
    start: u16,
    pitch: u16,
}

impl Axis {
    pub fn visible(&self) -> Range<usize> {
        self.first..self.first + self.shown
    }

    pub fn is_cut(&self) -> bool {
        self.shown < self.cells
    }

    fn fit(&mut self, start: u16, room: u16, pitch: u16, focus: Option<usize>) {
        (self.pitch, self.shown) = (pitch, self.cells.min(usize::from(room / pitch)));
        self.start = start + (room - self.length()) / 2;
        if let Some(focus) = focus.filter(|_| self.shown > 0) {
            let margin = LOOKAHEAD.min((self.shown - 1) / 2);
            let last_start = focus.saturating_sub(margin);
            self.first = self.first.clamp((focus + margin + 1).saturating_sub(self.shown), last_start);
        }
        self.first = self.first.min(self.cells - self.shown);
    }

    fn length(&self) -> u16 {
        self.shown as u16 * self.pitch
    }

    fn place(&self, index: usize) -> u16 {
        self.start + (index - self.first) as u16 * self.pitch
    }

    fn index_at(&self, coordinate: u16) -> Option<usize> {
        let offset = usize::from(coordinate.checked_sub(self.start)?.checked_div(self.pitch)?);
        (offset < self.shown).then_some(self.first + offset)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    size: Size,
    pub rows: Axis,
    pub cols: Axis,
    following: bool,
    name_width: u16,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let axis = |cells| Axis { cells, ..Axis::default() };
        let name_width = (size.cells() - 1).ilog10() as u16 + 1;
        Grid { size, rows: axis(size.rows()), cols: axis(size.cols()), following: true, name_width }
    }

    /// The same, with room for names of so many columns.
    pub fn with_name_width(self, width: usize) -> Self {
        Grid { name_width: width as u16, ..self }
    }

    pub fn name_width(&self) -> u16 {
        self.name_width
    }

    /// Lays the board out in `area`. Each tile is followed by one empty column, and the last may overhang.
    pub fn fit(&mut self, area: Rect, blank: Cell) {
        let (digits, room) = (self.name_width, area.width + 1);
        // A character is about half as wide as high, and a number is centred only with equal room each side.
        let square = |height: u16| ((2 * height - digits % 2).max(digits + 2) + 1, height);
        let smallest = (digits + 2, 1);
        let fits = |&(width, height): &(u16, u16)| {
            usize::from(room / width) >= self.size.cols()
                && usize::from(area.height / height) >= self.size.rows()
        };
        let choices = [square(7), square(5), square(3), square(1), smallest];
        let (width, height) = choices.into_iter().find(fits).unwrap_or(square(1));
        let (row, col) = self.size.row_col(blank);
        self.rows.fit(area.y, area.height, height, self.following.then_some(row));
        self.cols.fit(area.x, room, width, self.following.then_some(col));
    }

    /// The screen area of all the tiles shown.
    pub fn area(&self) -> Rect {
        Rect::new(self.cols.start, self.rows.start, self.cols.length().saturating_sub(1), self.rows.length())
    }

    /// Each cell that is shown, with its screen area.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Rect)> {
        let Grid { size, rows, cols, .. } = *self;
        rows.visible().flat_map(move |row| {
            cols.visible().filter_map(move |col| {
                let area = Rect::new(cols.place(col), rows.place(row), cols.pitch - 1, rows.pitch);
                Some((size.cell(row, col)?, area))
            })
        })
    }

    pub fn cell_at(&self, position: Position) -> Option<Cell> {
        self.size.cell(self.rows.index_at(position.y)?, self.cols.index_at(position.x)?)
    }

    /// Looks elsewhere until the next move.
    pub fn scroll(&mut self, direction: Move, page: bool) {
        let axis = if direction.is_vertical() { &mut self.rows } else { &mut self.cols };
        let distance = if page { axis.shown.saturating_sub(1).max(1) } else { 2 };
        let (down, right) = direction.offset();
        let first = axis.first.saturating_add_signed((down + right) * distance as isize);
        axis.first = first.min(axis.cells - axis.shown);
        self.following &= !axis.is_cut();
    }

    pub fn follow_blank(&mut self) {
        self.following = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_blank_is_shown_and_clicks_find_what_is_drawn() {
        for (rows, cols) in [(2, 2), (4, 4), (3, 40), (40, 3), (12, 12), (256, 256)] {
            let size = Size::new(rows, cols).unwrap();
            let mut grid = Grid::new(size);
            for (width, height) in [(7, 1), (20, 6), (76, 19), (200, 60)] {
                for blank in [0, size.cells() - 1, size.cells() / 2].map(|index| Cell::new(index as u16)) {
                    let area = Rect::new(2, 3, width, height);
                    grid.fit(area, blank);
                    assert!(grid.cells().any(|(cell, _)| cell == blank), "{size} in {area}");
                    for (cell, tile) in grid.cells() {
                        assert_eq!(area.intersection(tile), tile, "{size} in {area}");
                        assert!(tile.positions().all(|position| grid.cell_at(position) == Some(cell)));
                    }
                    assert_eq!(grid.cell_at(Position::new(1, 3)), None);
                }
            }
        }
    }
}
