//! Lines of cells, and the records that they end as.

use std::mem::take;

use taquin_state::{ParseError, Size};

use super::column::{Part, Word};
use super::rows::{Ending, Line};
use super::{Last, Text};
use crate::beside::{Found, find, notes, split_solve};
use crate::brackets::{CLOSING, OPENING, flatten};
use crate::cell::{Cell, Row, is_wordy, only_word};
use crate::grid::{Grid, check_length};
use crate::label::Field;
use crate::record::Record;
use crate::vocabulary::Role;

/// Right under a board on one line, a line of so many cells is a board too, sound or not.
const FEWEST_IN_A_LIST: usize = 8;

impl Text {
    /// A line without a label, or a label's value. `beside` is what else its line says.
    pub(super) fn cells(&mut self, written: &str, beside: &[Field]) {
        let may_have_moves =
            self.pairing.settings.with_moves && beside.iter().all(|field| field.role != Role::Moves);
        if may_have_moves && let Some((board, moves)) = split_solve(written, &self.expected()) {
            return self.cells(board, &[beside, &[Field::new(Role::Moves, "", moves)]].concat());
        }
        let text = match check_length(written).and_then(|()| flatten(written)) {
            Ok(text) => text,
            Err(error) => return self.unreadable(written, error, beside),
        };
        let mut found = find(&text, &self.expected());
        let is_whole = |found: &mut Found| found.is_no_row || (found.is_sure && !self.rows.is_open());
        if let Some(found) = found.take_if(is_whole) {
            self.close_before(&found);
            return self.found(self.line, found, beside);
        } else if let Some(word) = only_word(&text).filter(|_| !self.rows.awaits_pair(&text)) {
            return self.word(word, written);
        }

        let is_board = found.as_ref().is_some_and(Found::is_likely);
        let mut line = Line { number: self.line, text: written.to_owned(), row: Row::of(&text), is_board };
        if let Some(first_row) = self.column.take_half_row(&line) {
            self.end_column(false);
            self.rows.push(first_row);
        }
        self.end_column(false);
        if self.rows.is_open() && !self.rows.takes(&mut line, &self.above.expected(&self.pairing)) {
            match &found {
                Some(found) => self.close_before(found),
                None => self.close(),
            }
            return self.cells(written, beside);
        }
        let is_listed = matches!(self.above.last, Last::Listed { .. })
            && self.above.label.is_none()
            && line.row.cells.len() >= FEWEST_IN_A_LIST
            && !is_wordy(&line.row.cells);
        let is_last_row = (is_listed && !self.rows.is_open()) || !beside.is_empty();
        self.rows.push(line);
        if is_last_row || self.rows.is_full(&self.expected()) {
            self.end_rows(beside);
        }
    }

    /// Ends the board above one that was found. Its index or length shows how to read a line above that may have either.
    fn close_before(&mut self, found: &Found) {
        let layout = found.layout.filter(|layout| layout.before + layout.after > 0);
        if self.rows.is_open() && layout.is_some() {
            self.above.last = Last::Listed { layout, had_title: true };
        }
        self.close();
    }

    /// A line that is too long, or whose brackets do not match.
    fn unreadable(&mut self, written: &str, error: ParseError, beside: &[Field]) {
        self.close();
        let is_words = || is_wordy(&Row::of(&written.replace(OPENING, " ").replace(CLOSING, " ")).cells);
        if check_length(written).is_ok() && is_words() {
            self.words(self.line, written);
        } else {
            self.board(self.line, Err(error), beside);
        }
    }

    fn word(&mut self, word: &str, written: &str) {
        self.end_rows(&[]);
        let word = Word {
            line: self.line,
            text: word.to_owned(),
            cell: Cell::of(word),
            written: written.to_owned(),
        };
        let parts = self.column.push(word, &self.above.expected(&self.pairing));
        self.parts(parts);
    }

    pub(super) fn end_column(&mut self, is_last: bool) {
        if self.column.is_open() {
            let parts = self.column.end(&self.above.expected(&self.pairing), is_last);
            self.parts(parts);
        }
    }

    fn parts(&mut self, parts: Vec<Part>) {
        for part in parts {
            match part {
                Part::Board(line, grid) => self.board(line, grid, &[]),
                Part::Alone(Word { line, cell: Cell::Number(number), .. }) => {
                    self.number(line, number as usize)
                }
                Part::Alone(word) => self.words(word.line, &word.written),
            }
        }
    }

    /// At most a count and two sides stand above a board.
    fn number(&mut self, line: u64, number: usize) {
        self.keep_title();
        self.above.last = Last::Other;
        self.above.numbers.push((line, number));
        if self.above.numbers.len() > 3 {
            let (line, number) = self.above.numbers.remove(0);
            self.pairing.fault(line, stray(number));
        }
    }

    pub(super) fn end_rows(&mut self, beside: &[Field]) {
        let Some(first) = self.rows.first_line() else { return };
        let is_over_empty_line = self.rows.is_over_empty_line;
        match self.rows.end(&self.above.expected(&self.pairing)) {
            Ending::Board(grid, size) => {
                size.into_iter().for_each(|size| self.size(first, size.into()));
                self.board(first, grid, beside);
            }
            Ending::Size(size) => self.size(first, size.into()),
            Ending::Words(lines) => lines.iter().for_each(|line| self.words(line.number, &line.text)),
            Ending::Line(line) => {
                let text = flatten(&line.text).unwrap_or_default();
                match find(&text, &self.expected()) {
                    Some(found) => self.found(first, found, beside),
                    None => self.board(first, Grid::of_flattened(&text), beside),
                }
            }
        }
        if is_over_empty_line {
            self.above.last = Last::Other;
        }
    }

    /// A board on one line, with its notes.
    fn found(&mut self, line: u64, found: Found, beside: &[Field]) {
        let had_title = self.above.title.is_some() || self.above.id.is_some();
        let mut fields = beside.to_vec();
        fields.extend(notes(found.before, self.above.label.is_none()));
        fields.extend(notes(found.after, false));
        for field in &fields[beside.len()..] {
            match field.role {
                Role::Id | Role::Other => self.prose(line, &field.value),
                role if field.value.is_empty() => self.label(role, false),
                _ => {}
            }
        }
        let is_goal = self.above.is_goal();
        match found.second {
            None => self.board(line, found.grid, &fields),
            Some(goal) if self.pairing.settings.pairs => {
                self.board(line, found.grid, &fields);
                self.board(line, Ok(goal), &[]);
            }
            Some(_) => {
                let error = ParseError::new(
                    "the line holds two boards; label the goal \"Goal:\", or give --goal next",
                );
                self.board(line, Err(error), &fields);
            }
        }
        if !is_goal {
            self.above.last = Last::Listed { layout: found.layout, had_title };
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
        record.usual = self.above.usual;
        self.pairing.board(record);
    }

    /// Numbers on lines of their own are the board's side, or its rows and columns. At the top, the first may be the
    /// number of boards.
    fn apply_numbers(&mut self, record: &mut Record) {
        let mut numbers = take(&mut self.above.numbers);
        let fits = |size: &Size| {
            record
                .grid
                .as_ref()
                .is_ok_and(|grid| grid.size.map_or(size.cells() == grid.cells.len(), |own| own == *size))
        };
        // A board that misses its size by a row or a tile is faulty, and the number is still its size.
        let is_near = |size: &Size| match &record.grid {
            Ok(Grid { size: Some(own), .. }) => own.cols() == size.cols(),
            Ok(flat) => flat.cells.len().abs_diff(size.cells()) <= 1,
            Err(_) => true,
        };
        let sides =
            numbers.last_chunk().and_then(|&[(_, rows), (_, cols)]| Size::new(rows, cols).ok()).filter(fits);
        let square = numbers.last().and_then(|&(_, side)| Size::square(side).ok()).filter(is_near);
        if let Some(size) = sides.or(square) {
            numbers.truncate(numbers.len() - if sides.is_some() { 2 } else { 1 });
            record.shape = record.shape.and(size.into());
        }
        for (line, number) in numbers {
            if self.pairing.boards == 0 && self.count.is_none() {
                self.count = Some((line, number));
            } else {
                self.pairing.fault(line, stray(number));
            }
        }
    }
}

fn stray(number: usize) -> ParseError {
    ParseError::new(format!("{number} is not a board, nor the size of the one below it"))
}
