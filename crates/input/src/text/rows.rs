//! Lines that are the rows of one board, and where that board ends.

use std::mem::take;

use taquin_state::{ParseError, Size};

use crate::cell::{Cell, Row, has_letters, is_ordinary, is_wordy};
use crate::expected::Expected;
use crate::grid::Grid;

pub struct Line {
    pub number: u64,
    /// As it was written.
    pub text: String,
    pub row: Row,
    /// It could be a whole board.
    pub is_board: bool,
}

impl Line {
    fn width(&self) -> usize {
        self.row.cells.len()
    }

    fn is_wordy(&self) -> bool {
        is_wordy(&self.row.cells)
    }

    /// As in `2 3` or `2 x 3`.
    fn size(&self) -> Option<Size> {
        let (rows, cols) = match &self.row.cells[..] {
            [rows, cols] => (rows, cols),
            [rows, Cell::Word(by), cols] if by.eq_ignore_ascii_case("x") => (rows, cols),
            _ => return None,
        };
        Size::new(rows.number()? as usize, cols.number()? as usize).ok()
    }
}

/// What some rows turn out to be.
pub enum Ending {
    /// With the size on its first line, if it has one.
    Board(Result<Grid, ParseError>, Option<Size>),
    /// One line, which is a flat list or a faulty board.
    Line(Line),
    Size(Size),
    Words(Vec<Line>),
}

#[derive(Default)]
pub struct Rows {
    lines: Vec<Line>,
    /// By number, whether it has stood in a row.
    seen: Vec<bool>,
    has_repeats: bool,
    pub is_over_empty_line: bool,
}

impl Rows {
    pub fn first_line(&self) -> Option<u64> {
        Some(self.lines.first()?.number)
    }

    pub fn is_open(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn lacks_blank(&self) -> bool {
        self.is_open() && !self.cells().any(Cell::is_blank)
    }

    fn width(&self) -> usize {
        self.lines.iter().map(Line::width).max().unwrap_or(0)
    }

    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.lines.iter().flat_map(|line| &line.row.cells)
    }

    fn is_wordy(&self) -> bool {
        self.lines.iter().all(Line::is_wordy)
    }

    fn has_letters(&self) -> bool {
        has_letters(self.cells())
    }

    fn is_square(&self) -> bool {
        self.lines.len() == self.width()
    }

    fn is_ordinary(&self) -> bool {
        !self.has_repeats && is_ordinary(&self.cells().cloned().collect::<Vec<_>>())
    }

    fn has_seen(&self, number: u32) -> bool {
        self.seen.get(number as usize) == Some(&true)
    }

    /// The size that the first line may be, where it is as wide as the rows of that size.
    fn size_line(&self) -> Option<Size> {
        self.lines.first()?.size().filter(|size| size.cols() == self.lines[0].width())
    }

    /// Whether a board of letters lacks a row as wide as this, since it has no blank yet.
    pub fn lacks(&self, row: &Row) -> bool {
        row.cells.len() == self.width()
            && self.cells().any(|cell| cell.word().is_some())
            && self.lacks_blank()
    }

    /// Whether one word beside an empty cell is the next row of two cells, as in `3,`.
    pub fn awaits_pair(&self, text: &str) -> bool {
        self.lines
            .last()
            .is_some_and(|last| last.width() == 2 && Row::of(text).fill(text, &last.row, &last.text))
    }

    /// Gives a short row its blank, where the other shows its place.
    fn align(&mut self, next: &mut Line) {
        let is_new = !next.row.cells.iter().filter_map(Cell::number).any(|number| self.has_seen(number));
        if let Some(last) = self.lines.last_mut()
            && is_new
            && !next.row.fill(&next.text, &last.row, &last.text)
        {
            last.row.fill(&last.text, &next.row, &next.text);
        }
    }

    /// Whether `next` is another row of this board.
    pub fn takes(&mut self, next: &mut Line, expected: &Expected) -> bool {
        self.align(next);
        let Some(first) = self.lines.first() else { return true };
        let is_as_wide = next.width() == self.width();
        let numbers = || next.row.cells.iter().filter_map(Cell::number);
        let repeats = numbers().any(|number| self.has_seen(number));
        let brings_no_tile =
            numbers().all(|number| self.has_seen(number) || number == 0) && !has_letters(&next.row.cells);

        if expected.has_tile_among(&first.row.cells) && !self.is_over_empty_line {
            true
        } else if self.is_wordy() {
            let is_letters = next.is_wordy() || has_letters(&next.row.cells);
            is_as_wide && (is_letters || (expected.may_have_letters() && !expected.is_value))
        } else if next.is_wordy() {
            let may_be_row = expected.may_have_letters() || self.has_letters() || numbers().next().is_some();
            let is_complete = self.is_square() && self.is_ordinary();
            is_as_wide && (expected.has_tile_among(&next.row.cells) || (may_be_row && !is_complete))
        } else if !is_as_wide {
            let is_size_line = self.lines.len() == 1 && first.size().is_some();
            let is_complete = (self.is_square() || brings_no_tile) && self.is_ordinary();
            !(is_size_line || is_complete || next.is_board || self.is_over_empty_line)
        } else if expected
            .size()
            .is_some_and(|size| size.cols() == self.width() && size.rows() > self.lines.len())
            || self.size_line().is_some_and(|size| self.lines.len() <= size.rows())
        {
            true
        } else {
            let is_complete = brings_no_tile
                && self.body_is_ordinary()
                && (self.lines.len() > 1 || first.is_board || !expected.is_announced);
            let is_faulty = self.is_square() && repeats && !self.is_ordinary() && !expected.is_announced;
            // Four tiles may be a row of a board whose tiles repeat.
            let is_board = next.is_board && (first.is_board || self.width() > 4 || !expected.is_announced);
            let is_another = repeats && (is_board || self.is_over_empty_line);
            !(is_complete || is_faulty || is_another || self.lines.len() > Size::MAX_SIDE)
        }
    }

    fn body_is_ordinary(&self) -> bool {
        self.is_ordinary() || self.sized_body().is_some()
    }

    /// The size on the first line, if the other lines are an ordinary board of that size.
    fn sized_body(&self) -> Option<Size> {
        let size = self.size_line().filter(|size| size.rows() + 1 == self.lines.len())?;
        is_ordinary(&self.cells().skip(size.cols()).cloned().collect::<Vec<_>>()).then_some(size)
    }

    pub fn push(&mut self, line: Line) {
        for number in line.row.cells.iter().filter_map(Cell::number).filter(|&number| number <= 1 << 16) {
            let number = number as usize;
            self.seen.resize(self.seen.len().max(number + 1), false);
            self.has_repeats |= std::mem::replace(&mut self.seen[number], true);
        }
        self.is_over_empty_line = false;
        self.lines.push(line);
    }

    /// Whether the size says that no row follows.
    pub fn is_full(&self, expected: &Expected) -> bool {
        let Ok(size) = Size::new(self.lines.len(), self.width()) else {
            return self.lines.len() > Size::MAX_SIDE;
        };
        let awaits_body =
            self.size_line().is_some_and(|size| self.lines.len() <= size.rows()) && !self.is_ordinary();
        let is_stated =
            expected.stated.size() == Some(size) || (self.is_square() && expected.side == Some(size.rows()));
        // An ordinary board of another size than its goal is read whole, so that the error can say so.
        let is_likely = expected.likely == Some(size)
            && !self.is_ordinary()
            && (!self.is_wordy() || expected.may_have_letters());
        ((is_stated || is_likely) && !awaits_body) || self.sized_body().is_some()
    }

    /// Whether an empty line ends the board. Inside one, a single empty line is passed over.
    pub fn ends_at_empty_line(&mut self, expected: &Expected) -> bool {
        let is_whole = match expected.size() {
            Some(size) if size.cols() == self.width() => self.lines.len() >= size.rows(),
            _ => self.lines.len() >= self.width(),
        };
        std::mem::replace(&mut self.is_over_empty_line, true) || is_whole || self.is_wordy()
    }

    pub fn end(&mut self, expected: &Expected) -> Ending {
        let size = self.sized_body();
        let is_open = self.cells().any(Cell::is_open);
        let has_tile = self.lines.iter().any(|line| expected.has_tile_among(&line.row.cells));
        let is_meant = match self.lines.len() {
            1 => is_open && expected.is_announced && expected.of_cells(self.width()).is_some(),
            _ => is_open || expected.is_announced,
        };
        let is_words = self.is_wordy() && !has_tile && !is_meant;
        let mut lines = take(self).lines;
        if is_words {
            return Ending::Words(lines);
        } else if let [only] = &lines[..] {
            return only.size().map_or_else(|| Ending::Line(lines.remove(0)), Ending::Size);
        }
        let (numbers, rows) =
            lines.into_iter().skip(size.is_some().into()).map(|line| (line.number, line.row)).unzip();
        Ending::Board(Grid::of_rows(rows, numbers), size)
    }
}
