//! Lines of cells, and the records that they end as.

use std::mem::take;

use taquin_state::{ParseError, Size};

use super::rows::{Ending, Line};
use super::{Last, Text};
use crate::beside::{Found, find, is_date, layout_of, notes, split_solve};
use crate::brackets::{CLOSING, OPENING, flatten};
use crate::cell::{Cell, is_ordinary, is_wordy};
use crate::expected::{Expected, Layout};
use crate::grid::{Grid, unpack};
use crate::label::Field;
use crate::record::Record;
use crate::row::{Row, is_separator, only_word};
use crate::vocabulary::Role;

/// A count of boards and two sides. More numbers on lines of their own are a board with one tile a line.
const MOST_NUMBERS_ABOVE: usize = 3;

impl Text {
    /// A line without a label, or a label's value. `beside` is what else its line says.
    pub(super) fn cells(&mut self, written: &str, beside: &[Field]) {
        if self.above.numbers.len() >= MOST_NUMBERS_ABOVE
            && let Ok(tile) = written.trim().parse()
        {
            return self.number(self.line, Cell::Number(tile));
        }
        let may_have_moves =
            self.pairing.settings.with_moves && beside.iter().all(|field| field.role != Role::Moves);
        if may_have_moves && let Some((board, moves)) = split_solve(written, &self.expected()) {
            return self.cells(board, &[beside, &[Field::new(Role::Moves, "", moves)]].concat());
        }
        let text = match flatten(written) {
            Ok(text) => text,
            Err(error) => return self.unreadable(written, error, beside),
        };
        let row = match find(&text, &self.expected()) {
            Ok(found) => {
                self.close();
                return self.found(self.line, found, beside);
            }
            Err(row) => row,
        };
        if row.cells.is_empty()
            || (row.cells.len() < 9 && text.contains(['-', '/']) && text.split(is_separator).any(is_date))
        {
            self.close();
            return self.words(self.line, written);
        }

        let mut line = Line { number: self.line, text: written.to_owned(), row };
        if self.rows.is_open() && !self.rows.takes(&mut line, &self.above.expected(&self.pairing)) {
            // A list with an index shows how to read the one above it.
            if let Ok(layout) = layout_of(&line.row.cells, &self.expected())
                && layout.cells < line.row.cells.len()
            {
                self.above.last = Last::Listed { layout, had_title: true };
            }
            self.end_rows(&[]);
            return self.cells(written, beside);
        } else if line.row.cells.len() > 1 {
            self.end_column();
        } else if self.above.numbers.len() >= MOST_NUMBERS_ABOVE {
            return self.single_line(line, beside);
        }
        self.rows.push(line);
        if !beside.is_empty() || self.rows.is_full(&self.expected()) {
            self.end_rows(beside);
        }
    }

    /// A line that is too long, or whose brackets do not match.
    fn unreadable(&mut self, written: &str, error: ParseError, beside: &[Field]) {
        self.close();
        if written.len() < 1000
            && is_wordy(&Row::of(&written.replace(OPENING, " ").replace(CLOSING, " ")).cells)
        {
            self.words(self.line, written);
        } else {
            self.board(self.line, Err(error), beside);
        }
    }

    pub(super) fn end_rows(&mut self, beside: &[Field]) {
        let Some(first) = self.rows.first_line() else { return };
        let is_over_empty_line = self.rows.is_over_empty_line;
        match self.rows.end() {
            Ending::Board(grid, size) => {
                size.into_iter().for_each(|size| self.size(first, size.into()));
                self.board(first, grid, beside);
            }
            Ending::Line(line) => self.single_line(line, beside),
        }
        if is_over_empty_line {
            self.above.last = Last::Other;
        }
    }

    /// A line that no row follows.
    fn single_line(&mut self, line: Line, beside: &[Field]) {
        let expected = self.expected();
        let cells = &line.row.cells;
        let word = only_word(&line.text).unwrap_or_default();
        // Where a board is due, a word of its length is one.
        let is_due =
            (expected.is_announced || self.pairing.settings.is_single) && self.above.numbers.is_empty();
        let is_packed = (is_due && is_ordinary(&unpack(word)))
            || word.starts_with("0x")
            || (word.len() > 3 && expected.spells(word));
        let is_tiles = expected.has_tile_among(cells)
            || (cells.iter().any(Cell::is_open)
                && expected.of_cells(cells.len()).is_some()
                && (expected.is_announced || cells.len() > 4));
        if let Some(size) = line.size() {
            self.size(line.number, size.into());
        } else if is_packed {
            self.board(line.number, Ok(Grid::flat(unpack(word))), beside);
        } else if line.is_wordy() && !is_tiles {
            self.end_column();
            self.words(line.number, &line.text);
        } else if let [cell] = &cells[..] {
            self.number(line.number, cell.clone());
        } else {
            let grid = Ok(Grid::of_list(line.row));
            self.found(line.number, Found { grid, second: None, before: "", after: "" }, beside);
        }
    }

    /// One cell on a line of its own. A side and its square of tiles are a board at once.
    fn number(&mut self, line: u64, cell: Cell) {
        self.keep_title();
        self.above.last = Last::Other;
        self.above.numbers.push((line, cell));
        let count = self.above.numbers.len();
        let is_stated = self.expected().stated.size().is_some_and(|size| size.cells() == count);
        if ((is_stated || self.column_has_side()) && self.column_is_board()) || count > Size::MAX_SIDE.pow(2)
        {
            self.end_column();
        }
    }

    fn column_has_side(&self) -> bool {
        let side = self.above.numbers.first().and_then(|(_, cell)| cell.number()).unwrap_or(0) as usize;
        side.checked_mul(side).map(|cells| cells + 1) == Some(self.above.numbers.len())
    }

    pub(super) fn column_is_board(&self) -> bool {
        let tiles = self.above.numbers.iter().skip(self.column_has_side().into());
        is_ordinary(&tiles.map(|(_, cell)| cell.clone()).collect::<Vec<_>>())
    }

    /// Ends a board with one tile a line.
    pub(super) fn end_column(&mut self) {
        if self.above.numbers.len() > MOST_NUMBERS_ABOVE {
            let tiles = self.above.numbers.split_off(self.column_has_side().into());
            let (lines, cells): (Vec<u64>, Vec<Cell>) = tiles.into_iter().unzip();
            self.board(lines[0], Ok(Grid { cells, size: None, lines }), &[]);
        }
    }

    /// A board on one line, with its notes.
    fn found(&mut self, line: u64, Found { mut grid, second, before, after }: Found, beside: &[Field]) {
        let had_title = self.above.title.is_some() || self.above.id.is_some();
        let mut before = before.to_owned();
        let mut layout = Layout::default();
        if let Ok(Grid { cells, size: None, .. }) = &mut grid {
            // An index that is set off from the tiles has been found already.
            let expected = self.expected();
            match layout_of(
                cells,
                &Expected { layout: expected.layout.filter(|_| before.is_empty()), ..expected },
            ) {
                Ok(found) => {
                    cells.truncate(found.before + found.cells);
                    before.extend(cells.drain(..found.before).map(|index| index.to_string()));
                    layout = found;
                }
                Err(error) => (grid, layout) = (Err(error), self.expected().layout.unwrap_or_default()),
            }
        }
        let mut fields = beside.to_vec();
        fields.extend(notes(&before, self.above.label.is_none()));
        fields.extend(notes(after, false));
        for field in &fields[beside.len()..] {
            match field.role {
                Role::Id | Role::Other => self.prose(line, &field.value),
                role if field.value.is_empty() => self.label(role, false),
                _ => {}
            }
        }
        if second.is_some() && !self.pairing.settings.pairs {
            grid = Err(ParseError::new(
                "the line holds two boards; label the goal \"Goal:\", or give --goal next",
            ));
        }
        let is_goal = self.above.is_goal();
        self.board(line, grid, &fields);
        if let Some(goal) = second.filter(|_| self.pairing.settings.pairs) {
            self.board(line, Ok(goal), &[]);
        }
        if !is_goal {
            self.above.last = Last::Listed { layout, had_title };
        }
    }

    /// Some cells have ended, and get what stood above them.
    pub(super) fn board(&mut self, line: u64, grid: Result<Grid, ParseError>, beside: &[Field]) {
        self.keep_title();
        let mut record = Record::new(line, grid);
        record.shape = self.above.size.map(|(_, shape)| shape).unwrap_or_default();
        record.add(beside);
        self.apply_numbers(&mut record);
        if self.above.is_goal() {
            return self.goal(record.into_goal());
        }
        self.above.size = None;
        self.above.last = Last::Board;
        record.label = self.above.label.take().map_or(Role::Other, |label| label.role);
        record.id = record.id.or(self.above.id.take());
        self.above.was_named = record.id.is_some();
        record.usual = self.above.usual;
        self.pairing.board(record);
    }

    /// Numbers on lines of their own are the board's side, or its rows and columns. At the top, the first may be the
    /// number of boards.
    fn apply_numbers(&mut self, record: &mut Record) {
        let mut above = take(&mut self.above.numbers);
        let numbers: Vec<usize> = above.iter().map(|(_, cell)| cell.number().unwrap_or(0) as usize).collect();
        let fits = |size: &Size| match &record.grid {
            Ok(Grid { size: Some(own), .. }) => own == size,
            Ok(list) => list.cells.len() == size.cells(),
            Err(_) => false,
        };
        // A board that misses its side by a row or a tile is faulty, and the number is still its side.
        let is_near = |size: &Size| match &record.grid {
            Ok(Grid { size: Some(own), .. }) => own.cols() == size.cols(),
            Ok(list) => list.cells.len().abs_diff(size.cells()) <= 1,
            Err(_) => true,
        };
        let sides = numbers.last_chunk().and_then(|&[rows, cols]| Size::new(rows, cols).ok()).filter(fits);
        // Over a sound board that cannot be a cut square, the first number is rather a count.
        let is_sound = |grid: &Grid| {
            is_ordinary(&grid.cells)
                && grid.size.is_some_and(|own| own.rows() > own.cols() || grid.lines.is_empty())
        };
        let may_be_count = self.pairing.boards == 0
            && numbers.len() == 1
            && (record.shape.is_stated()
                || self.pairing.settings.size.is_some()
                || record.grid.as_ref().is_ok_and(is_sound));
        let is_side = |size: &Size| fits(size) || (is_near(size) && !may_be_count);
        let square = numbers.last().and_then(|&side| Size::square(side).ok()).filter(is_side);
        if let Some(size) = sides.or(square) {
            above.truncate(above.len() - if sides.is_some() { 2 } else { 1 });
            record.shape = record.shape.and(size.into());
        }
        for (line, cell) in above {
            match cell.number().filter(|_| self.pairing.boards == 0 && self.count.is_none()) {
                Some(count) => self.count = Some((line, count.into())),
                None => {
                    let error = ParseError::new(format!(
                        "{} is not a board, nor the size of the one below it",
                        cell.to_string().escape_debug()
                    ));
                    self.pairing.fault(line, error);
                }
            }
        }
    }
}
