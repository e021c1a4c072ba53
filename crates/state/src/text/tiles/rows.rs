//! A board that starts with a row: a grid, or a flat list. The lines round it help to tell which.

use std::io::BufRead;

use super::flat::{Layout, is_tied, read_list};
use super::grid::{self, Start, WIDE};
use super::row::{Row, stack};
use super::shape::Sizes;
use super::{Reading, Seen};
use crate::Size;
use crate::text::error::ParseError;
use crate::text::syntax::entry::{Entries, Entry};

#[derive(Default)]
pub(crate) struct RowReader {
    /// Whether the line before held a whole board, so that its writer may be waiting for each answer.
    pub in_list: bool,
    /// Whether each row of the last board had a label, so that none names the board.
    pub had_named_rows: bool,
    pub last_size: Option<Size>,
    last_list: Option<FlatLine>,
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

impl RowReader {
    /// Reads a board that starts with the row at the head of the queue. `likely` comes from a number
    /// that may be a count instead of a side.
    pub fn read<B: BufRead>(
        &mut self,
        entries: &mut Entries<B>,
        first: &Row,
        sizes: Sizes,
        likely: Option<Size>,
    ) -> Result<Reading, ParseError> {
        let size = sizes.stated;
        let flat = self.flat(entries, first, sizes);
        let seen = Seen::of(first.slots());
        let is_spoilt = seen.is_none();
        // `1 2 3 4` is a board, but far more often a first row.
        let is_doubtful = flat.is_ok() && first.width < WIDE && seen.is_some_and(|seen| !seen.shows_blank());
        let height = size.or(likely).filter(|size| first.fits(size.cols())).map(Size::rows);
        let is_list = match size {
            Some(size) => first.width > size.cols(),
            None if is_doubtful => false,
            None => self.in_list || (first.width >= WIDE && (flat.is_ok() || is_spoilt)),
        };
        let wait = height.is_some() || first.nested || !is_list;
        let start = Start { first, is_flat: flat.is_ok(), height, wait };
        let good = if size.is_some() && flat.is_ok() { Some(1) } else { grid::extent(entries, start) };
        let count =
            good.unwrap_or_else(|| grid::bad_extent(entries, start, sizes.usual.size().or(self.last_size)));
        let rows = entries.take_rows(count);
        self.had_named_rows = rows[1..].iter().any(|row| row.name.is_some());
        self.in_list = rows.len() == 1 && (flat.is_ok() || is_list);
        if good.is_none()
            && first.nested
            && matches!(entries.peek(0, false), Some(Entry::Fault(_)))
            && let Some(Entry::Fault(fault)) = entries.pop()
        {
            return Err(fault);
        }
        if let Some(error) = self.answered_too_soon(first).filter(|_| good.is_none() && size.is_none()) {
            return Err(error);
        }
        if rows.len() > 1 {
            return stack(&rows);
        }
        let (reading, layout) = flat?;
        let index = first.numbers().next().unwrap_or(0);
        let in_sequence = self.last_list.is_some_and(|last| last.layout == layout && last.index + 1 == index);
        self.last_list = Some(FlatLine { line: first.line, layout, index, in_sequence });
        Ok(reading)
    }

    /// The row as a flat list, with the help of the lines round it.
    fn flat<B: BufRead>(
        &mut self,
        entries: &mut Entries<B>,
        row: &Row,
        sizes: Sizes,
    ) -> Result<(Reading, Layout), ParseError> {
        let read = read_list(row, sizes, self.last_list.map(|last| last.layout));
        if let Some(last) = self.last_list.filter(|last| last.layout.indexed && last.in_sequence)
            && row.numbers().next() == Some(last.index + 1)
            && row.width == last.layout.size.cells() + usize::from(last.layout.with_length)
            && read.as_ref().is_ok_and(|(_, layout)| !layout.indexed)
        {
            let cause = format!("a tile is missing, if {} is an index as on the lines above", last.index + 1);
            return Err(ParseError::at(row.line, cause));
        }
        if read.is_err() && is_tied(row, sizes) {
            let next = entries.row(1, !self.in_list).and_then(|next| read_list(next, sizes, None).ok());
            return read_list(row, sizes, next.map(|(_, layout)| layout));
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
        is_beyond.then(|| ParseError::at(row.line, cause).wanting_size())
    }
}
