//! Where a board that starts with a row ends: it is a grid of one row a line, or a flat list.
//!
//! Its first rows may be a smaller board (`1 2 3` over `4 5 0`), so a whole board ends it only if the
//! next row does not bring new tiles. An empty line ends it unless the rows beyond complete a board.

use std::io::BufRead;

use super::Found;
use crate::Size;
use crate::text::error::ParseError;
use crate::text::scan::Entries;
use crate::text::scan::queue::Kind;
use crate::text::tiles::{Layout, Reading, Row, Seen, Sizes, Value, is_tied, read_list, stack};
use crate::text::words::{Place, Words};

/// A line with this many numbers is more often a flat board, or a slip for one, than a row.
pub(super) const WIDE: usize = 7;

/// The most lines that one error covers, so that an endless source still gets answers.
const MAX_BAD_ROWS: usize = 4 * Size::MAX_SIDE;

#[derive(Default)]
pub(super) struct RowReader {
    /// Whether the line before held a whole board, so that its writer may be waiting for each answer.
    pub in_list: bool,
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

/// What is known about the board that starts with the row at the head of the queue.
#[derive(Clone, Copy)]
struct Start<'a> {
    first: &'a Row,
    /// Whether the first row is a board by itself.
    is_flat: bool,
    /// The number of rows, if a size says so.
    height: Option<usize>,
    /// Whether to wait for a second line.
    wait: bool,
}

impl RowReader {
    /// Reads a board that starts with the row at the head of the queue. `likely` comes from a number
    /// that may be a count instead of a side.
    pub fn read(
        &mut self,
        entries: &mut Entries<impl BufRead>,
        first: &Row,
        sizes: Sizes,
        likely: Option<Size>,
    ) -> Result<Found, ParseError> {
        let flat = self.flat(entries, first, sizes);
        let height = sizes.stated.or(likely).filter(|size| first.fits(size.cols())).map(Size::rows);
        let is_list = match sizes.stated {
            Some(size) => first.width > size.cols(),
            // `1 2 3 4` is a board, but far more often a first row.
            None if first.width < WIDE => self.in_list && (flat.is_err() || first.shows_blank()),
            None => self.in_list || flat.is_ok() || Seen::of(first.cells()).is_none(),
        };
        let wait = height.is_some() || !is_list;
        let start = Start { first, is_flat: flat.is_ok(), height, wait };
        let is_alone = first.is_too_long() || (sizes.stated.is_some() && flat.is_ok());
        let good = if is_alone { Some(1) } else { extent(entries, start) };
        let count = good.unwrap_or_else(|| bad_extent(entries, start, sizes.usual.size().or(self.last_size)));
        let rows = entries.take_rows(count);
        self.in_list = rows.len() == 1 && (flat.is_ok() || is_list);
        if good.is_none()
            && sizes.stated.is_none()
            && let Some(error) = self.answered_too_soon(first)
        {
            return Err(error);
        }
        if good.is_none() && entries.queue.settings.goal_sets {
            let lines: Vec<String> = rows.iter().map(Row::as_text).collect();
            let place = Place { line: first.line, sizes: Some(sizes), is_expected: false };
            if let Some(words) = Words::read(&lines, place) {
                return words.map(Found::Words);
            }
        }
        if rows.len() > 1 {
            return stack(&rows).map(Found::Board);
        }
        let (reading, layout) = flat?;
        let index = first.numbers().next().unwrap_or(0);
        let in_sequence = self.last_list.is_some_and(|last| last.layout == layout && last.index + 1 == index);
        self.last_list = Some(FlatLine { line: first.line, layout, index, in_sequence });
        Ok(Found::Board(reading))
    }

    /// The row as a flat list, with the help of the lines round it.
    fn flat(
        &self,
        entries: &mut Entries<impl BufRead>,
        row: &Row,
        sizes: Sizes,
    ) -> Result<(Reading, Layout), ParseError> {
        let read = read_list(row, sizes, self.last_list.map(|last| last.layout));
        if let Some(last) = self.last_list.filter(|last| last.layout.is_indexed && last.in_sequence)
            && row.numbers().next() == Some(last.index + 1)
            && row.width + 1 == last.layout.numbers()
            && read.as_ref().is_ok_and(|(_, layout)| !layout.is_indexed)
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
        let size = last.layout.size;
        let is_beyond = row.cells().all(|cell| cell.number() as usize >= size.cells());
        let cause = format!(
            "line {} was read as a {size} board, but this line looks like the next row of a larger one",
            last.line
        );
        is_beyond.then(|| ParseError::at(row.line, cause).wanting_size())
    }
}

/// How many entries make a board.
fn extent(entries: &mut Entries<impl BufRead>, start: Start) -> Option<usize> {
    let Start { first, height, .. } = start;
    let mut seen = Seen::default();
    let mut width = first.width;
    let mut at = 0;
    let mut best = None;
    for rows in 1..=height.unwrap_or(Size::MAX_SIDE) {
        let Some(row) = entries.row(at, false) else { break };
        let fits = |row: &Row, width| row.fits(width) || row.may_have_gap(width);
        // A row that is one tile short holds the blank.
        let is_first_short = rows == 2 && row.width > width && fits(first, row.width);
        width += usize::from(is_first_short);
        let has_room = fits(row, width) && row.add_to(&mut seen);
        if !has_room || ((is_first_short || row.width < width) && !seen.insert(Value::Empty)) {
            let stands_alone = rows == 1 && start.is_flat && !continues(entries, 1, &seen, first, width);
            return best.or(stands_alone.then_some(1));
        }
        let is_complete = match height {
            _ if rows == 1 => start.is_flat,
            Some(height) if rows == height => {
                return seen.is_complete().then_some(at + 1).or(best);
            }
            Some(_) => false,
            None => seen.is_complete(),
        };
        let end = is_complete.then_some(at + 1);
        let wait = best.is_none() && (rows > 1 || start.wait);
        if entries.row(at + 1, wait).is_some() {
            if is_complete && !continues(entries, at + 1, &seen, first, width) {
                return best.or(end);
            }
            at += 1;
            continue;
        }
        if !matches!(entries.peek(at + 1, false), Some(Kind::Empty)) {
            return end.or(best);
        }
        entries.peek(at + 2, wait && !is_complete && rows < width);
        best = end.or(best);
        at += 2;
    }
    best
}

/// Whether the row `at` belongs with those before it, although they are a board already.
fn continues(entries: &mut Entries<impl BufRead>, at: usize, seen: &Seen, first: &Row, width: usize) -> bool {
    let Some(next) = entries.row(at, false) else { return false };
    let fresh = next.fresh(seen);
    let next_width = next.width;
    let has_gap =
        !seen.shows_blank() && (next.may_have_gap(width) || (at == 1 && first.may_have_gap(next_width)));
    let is_even = next.fits(width) || (at == 1 && first.fits(next_width)) || has_gap;
    if at == 1 && width >= WIDE {
        return is_even && 3 * fresh > 2 * next_width;
    }
    // Rows without a blank make a board only if their highest number is one, so a real blank outweighs that.
    let is_new = 2 * fresh >= next_width || (!seen.shows_blank() && next.shows_blank());
    if is_even {
        return is_new;
    }
    // A ragged row, unless it starts a board of another width.
    let is_near = next_width > 1 && next_width.abs_diff(width) <= 2;
    is_new && is_near && entries.row(at + 1, true).is_none_or(|after| after.width != next_width)
}

/// How many rows belong to a bad board. `usual` is the size that it likely has.
fn bad_extent(entries: &mut Entries<impl BufRead>, start: Start, usual: Option<Size>) -> usize {
    let Start { first, height, .. } = start;
    let width = entries.row(1, start.wait).map_or(first.width, |second| first.width_with(second));
    let likely = usual.filter(|size| size.cols() == width).map_or(width, Size::rows);
    let mut seen = Seen::default();
    first.add_to(&mut seen);
    let limit = height.unwrap_or(MAX_BAD_ROWS);
    for rows in 1..limit {
        let Some(next) = entries.row(rows, rows > 1 || start.wait) else { return rows };
        let is_flat = read_list(next, Sizes::default(), None).is_ok();
        let repeats_first = rows == 1 && height.is_none() && 2 * next.fresh(&seen) <= next.width;
        if (repeats_first && (first.width >= WIDE || is_flat)) || (is_flat && next.width > first.width + 1) {
            return rows;
        }
        let small = next.numbers().filter(|&number| (number as usize) < likely * width).count();
        let may_start_board = rows == likely && height.is_none() && 2 * small > next.width;
        let side = next.lone_number().filter(|_| rows > 1);
        let is_side =
            side.is_some_and(|side| entries.row(rows + 1, false).is_some_and(|row| row.fits(side as usize)));
        if is_side || (may_start_board && entries.row(rows + likely - 1, false).is_some()) {
            return rows;
        }
    }
    limit
}
