//! Boards from a stream: what each entry starts, given those before it.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::column;
use super::entry::{Entries, Entry};
use super::error::{ParseError, ReadError, quoted};
use super::flat::{Layout, is_tied, read_list};
use super::grid::{self, Start, WIDE};
use super::heading::{self, Lone};
use super::row::{Row, Seen, stack};
use super::token::Token;
use super::whole::{check_size, read_packed, read_whole};
use crate::{Board, Size};

/// Reads boards one at a time in bounded memory, and goes on after a bad one.
///
/// It takes rows split by `/`, `|` or line ends; flat lists, with or without an index and a length;
/// nested lists; packed digits; `x`, `_`, `.` or an empty cell for the blank; a size or a count first;
/// titles and `#` comments; and UTF-8, or UTF-16 with a byte-order mark.
///
/// ```
/// use taquin_state::BoardReader;
///
/// let text = "1 2 3/4 5 6/7 0 8\n1 1 2 0\n\n[[4,1,2],[5,0,3]]\n";
/// let mut boards = BoardReader::new(text.as_bytes());
/// assert_eq!(boards.next().unwrap()?.to_string(), "1 2 3/4 5 6/7 0 8");
/// let error = boards.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 2: tile 1 appears twice, and tile 3 is missing");
/// assert_eq!(boards.next().unwrap()?.to_string(), "4 1 2/5 0 3");
/// assert!(boards.next().is_none());
/// # Ok::<(), taquin_state::ReadError>(())
/// ```
///
/// A board on one line is given without waiting for the next line. The exception, unless the size is
/// stated, is a first line that may well be a row, such as `1 2 3 0`.
///
/// A line may have 1 MiB, and lists may be nested 8 deep.
pub struct BoardReader<R> {
    entries: Entries<R>,
    size: Option<Size>,
    line: u64,
    /// How many boards and errors were given.
    given: usize,
    /// Whether the line before held a whole board, so that its writer may be waiting for each answer.
    in_list: bool,
    last_size: Option<Size>,
    last_list: Option<FlatLine>,
    /// A first number that was not a size.
    count: Option<Number>,
}

/// What stood above a board.
#[derive(Default)]
struct Above {
    size: Option<Size>,
    number: Option<Number>,
    /// The error to give if no board follows after all.
    unused: Option<ParseError>,
}

/// A side or a count of boards.
#[derive(Clone, Copy)]
struct Number {
    line: u64,
    value: u32,
    /// Whether the next line is a row of that many tiles.
    fits_rows: bool,
}

impl Number {
    fn side(self) -> Option<Size> {
        Size::square(self.value as usize).ok()
    }
}

/// A flat list that was read.
#[derive(Clone, Copy)]
struct FlatLine {
    line: u64,
    layout: Layout,
    index: u32,
    /// Whether its index followed that of the line before.
    in_sequence: bool,
}

type Outcome = Result<Board, ParseError>;

impl<R: Read> BoardReader<R> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        BoardReader {
            entries: Entries::new(source),
            size: None,
            line: 0,
            given: 0,
            in_list: false,
            last_size: None,
            last_list: None,
            count: None,
        }
    }

    /// States the size of every board. It shapes flat lists, and a board of another size is an error.
    #[must_use]
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        BoardReader { size: size.into(), ..self }
    }

    /// The line, from 1, on which the last board began.
    pub fn line(&self) -> u64 {
        self.line
    }

    fn read(&mut self) -> Option<Outcome> {
        let mut above = Above::default();
        loop {
            if self.entries.peek(0, true).is_none() {
                return above.unused.map(Err);
            }
            if let Some(outcome) = self.step(&mut above) {
                return Some(outcome.and_then(|board| self.check_headings(board, &above)));
            }
        }
    }

    /// Uses up the head of the queue: as the start of a board, or as something that stands above one.
    fn step(&mut self, above: &mut Above) -> Option<Outcome> {
        let size = above.size.or(self.size);
        if let Entry::Row(row) | Entry::Text(row) = self.entries.peek(0, false)? {
            let row = row.clone();
            self.line = row.line;
            return self.step_at_row(&row, size, above);
        }
        match self.entries.pop()? {
            Entry::Whole(row) => {
                (self.line, self.in_list) = (row.line, true);
                return Some(read_whole(&row, size));
            }
            Entry::Fault(fault) => {
                self.line = fault.line().unwrap_or(self.line);
                return Some(Err(fault));
            }
            Entry::Size(line, size) => {
                (self.line, above.size) = (line, Some(size));
                above.unused = Some(ParseError::at(line, format!("no board follows the size {size}")));
            }
            entry => self.in_list = matches!(entry, Entry::End),
        }
        None
    }

    fn step_at_row(&mut self, row: &Row, size: Option<Size>, above: &mut Above) -> Option<Outcome> {
        let wait = !self.in_list;
        if heading::is_text(&mut self.entries, row, wait) {
            self.entries.pop();
            let word = quoted(row.tokens.iter().find_map(Token::word).unwrap_or_default());

            let is_over_board =
                |next: &Entry| matches!(next, Entry::Row(_) | Entry::Whole(_) | Entry::Size(..));
            if self.given > 0 && !(wait && self.entries.peek(0, true).is_some_and(is_over_board)) {
                return Some(Err(ParseError::at(row.line, format!("{word} is not a tile"))));
            }
            above.unused.get_or_insert(ParseError::at(
                row.line,
                format!("{word} is not a tile, and no board follows"),
            ));
            return None;
        }
        if let Some(sides) = heading::two_sides(&mut self.entries, row, wait) {
            self.entries.pop();
            above.size = Some(sides);
            return None;
        }
        let likely = above.number.filter(|number| number.fits_rows).and_then(|number| number.side());
        let Some(value) = row.lone_number() else { return Some(self.rows(row, size, likely)) };
        let may_count = self.given == 0 && above.size.is_none() && above.number.is_none();
        let stray =
            ParseError::at(row.line, format!("{value} is not a board, and no board of that size follows it"));
        match heading::lone(&mut self.entries, row, value, may_count, wait) {
            Lone::Row => Some(self.rows(row, size, likely)),
            Lone::Column => {
                self.in_list = false;
                Some(column::read(&mut self.entries, value, size))
            }
            Lone::Packed => {
                self.entries.pop();
                self.in_list = true;
                Some(read_packed(row.line, &row.tokens[0], size))
            }
            Lone::Heading { fits_rows } if above.number.is_none() => {
                self.entries.pop();
                above.number = Some(Number { line: row.line, value, fits_rows });
                above.unused = Some(stray);
                None
            }
            _ => self.entries.pop().map(|_| Err(stray)),
        }
    }

    fn check_headings(&mut self, board: Board, above: &Above) -> Outcome {
        let board = check_size(check_size(board, above.size, self.line)?, self.size, self.line)?;
        let Some(number) = above.number.filter(|number| number.side() != Some(board.size())) else {
            return Ok(board);
        };
        if self.given == 0 && !(number.fits_rows && board.size().cols() == number.value as usize) {
            self.count = Some(number);
            return Ok(board);
        }
        let cause = format!("the size line says {0}x{0}, but the board is {1}", number.value, board.size());
        Err(ParseError::at(number.line, cause))
    }

    /// Reads a board that starts with the row at the head of the queue. `likely` comes from a number
    /// that may be a count instead of a side.
    fn rows(&mut self, first: &Row, size: Option<Size>, likely: Option<Size>) -> Outcome {
        let flat = self.flat(first, size);
        let is_spoilt = !Seen::default().insert_row(first);
        let height = size.or(likely).filter(|size| first.fits(size.cols())).map(Size::rows);
        let is_list = match size {
            Some(size) => first.width > size.cols(),
            None => self.in_list || (first.width >= WIDE && (flat.is_ok() || is_spoilt)),
        };
        let wait = height.is_some() || first.nested || !is_list;
        let start = Start { first, is_flat: flat.is_ok(), height, wait };
        let good =
            if size.is_some() && flat.is_ok() { Some(1) } else { grid::extent(&mut self.entries, start) };
        let count = good.unwrap_or_else(|| grid::bad_extent(&mut self.entries, start, self.last_size));
        let rows = self.entries.take_rows(count);
        self.in_list = rows.len() == 1 && (flat.is_ok() || is_list);
        if good.is_none()
            && first.nested
            && matches!(self.entries.peek(0, false), Some(Entry::Fault(_)))
            && let Some(Entry::Fault(fault)) = self.entries.pop()
        {
            return Err(fault);
        }
        if let Some(error) = self.answered_too_soon(first).filter(|_| good.is_none()) {
            return Err(error);
        }
        if rows.len() > 1 {
            return stack(&rows);
        }
        let (board, layout) = flat?;
        let index = first.numbers().next().unwrap_or(0);
        let in_sequence = self.last_list.is_some_and(|last| last.layout == layout && last.index + 1 == index);
        self.last_list = Some(FlatLine { line: first.line, layout, index, in_sequence });
        Ok(board)
    }

    /// The row as a flat list, with the help of the lines round it.
    fn flat(&mut self, row: &Row, size: Option<Size>) -> Result<(Board, Layout), ParseError> {
        let read = read_list(row, size, self.last_list.map(|last| last.layout));
        if let Some(last) = self.last_list.filter(|last| last.layout.indexed && last.in_sequence)
            && row.numbers().next() == Some(last.index + 1)
            && row.width == last.layout.size.cells() + usize::from(last.layout.with_length)
            && read.as_ref().is_ok_and(|(_, layout)| !layout.indexed)
        {
            let cause = format!("a tile is missing, if {} is an index as on the lines above", last.index + 1);
            return Err(ParseError::at(row.line, cause));
        }
        if read.is_err() && is_tied(row, size) {
            let next = self.entries.row(1, !self.in_list).and_then(|next| read_list(next, size, None).ok());
            return read_list(row, size, next.map(|(_, layout)| layout));
        }
        read
    }

    /// An error if this row continues a line that was given as a flat board before the row arrived.
    fn answered_too_soon(&self, row: &Row) -> Option<ParseError> {
        let last =
            self.last_list.filter(|last| last.line + 1 == row.line && last.layout.numbers() == row.width)?;
        let is_beyond =
            row.numbers().filter(|&tile| tile as usize >= last.layout.size.cells()).count() == row.width;
        let cause = format!(
            "line {} was read as a {} board, but this line looks like the next row of a larger one",
            last.line, last.layout.size
        );
        (is_beyond && self.size.is_none()).then(|| ParseError::at(row.line, cause).wanting_size())
    }

    /// At the end of the input, an error if its first number was wrong as a count too.
    fn miscount(&mut self) -> Option<ParseError> {
        let Number { line, value, .. } =
            self.count.take().filter(|count| count.value as usize != self.given)?;
        self.line = line;
        Some(ParseError::at(
            line,
            format!(
                "{value} is neither the size of the first board nor the number of boards ({})",
                self.given
            ),
        ))
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let outcome = self.read();
        // A board that ends where the source failed may be cut short.
        if let Some(error) = self.entries.take_failure() {
            self.count = None;
            return Some(Err(error.into()));
        }
        let outcome = outcome.or_else(|| self.miscount().map(Err))?;
        self.given = self.given.saturating_add(1);
        match &outcome {
            Ok(board) => self.last_size = Some(board.size()),
            // How many boards a bad stretch holds is a guess, so the count proves nothing.
            Err(_) => self.count = None,
        }
        Some(outcome.map_err(ReadError::from))
    }
}

impl<R: Read> FusedIterator for BoardReader<R> {}

impl<R> fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader")
            .field("size", &self.size)
            .field("line", &self.line)
            .finish_non_exhaustive()
    }
}
