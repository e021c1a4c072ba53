//! Lines that stand over a board: a title, a size or a count of boards. Each looks like a row too, so the
//! lines below decide. A heading never excuses a board that contradicts it.

use std::io::BufRead;

use crate::Size;
use crate::text::scan::Entries;
use crate::text::scan::queue::Kind;
use crate::text::tiles::{MIN_TILES, Row, Value, is_packed_board, stack};

/// From this side on, a tile such as 1023 looks like a packed board.
const SIDE_WITH_LONG_TILES: usize = 32;

/// What the row at the head of the queue is.
pub(super) enum Head {
    /// The first row of a board, or all its tiles.
    Row,
    /// The first line of a board of one tile a line.
    Column,
    Packed(String),
    Title,
    Sides(Size),
    /// The side of the next board, or else the number of boards.
    Number {
        value: usize,
        fits_rows: bool,
    },
    Stray(usize),
}

/// Only the input's first line `may_count` the boards.
pub(super) fn classify(entries: &mut Entries<impl BufRead>, row: &Row, may_count: bool, wait: bool) -> Head {
    let is_like = |next: &Row| next.width == row.width || next.width == row.numbers().count();
    if row.title.is_some() && !entries.row(1, wait).is_some_and(is_like) {
        Head::Title
    } else if let Some(size) = two_sides(entries, row, wait) {
        Head::Sides(size)
    } else if let Some(number) = row.lone_number().filter(|_| !starts_narrow_grid(entries, row)) {
        lone(entries, row, number as usize, may_count && row.tokens[0].value != Value::Mark, wait)
    } else {
        Head::Row
    }
}

fn lone(entries: &mut Entries<impl BufRead>, row: &Row, value: usize, may_count: bool, wait: bool) -> Head {
    let digits = row
        .word
        .clone()
        .filter(|word| word.len() >= MIN_TILES && word.bytes().all(|byte| byte.is_ascii_digit()));
    let is_packed = digits.as_deref().is_some_and(is_packed_board);
    let wait = wait && !is_packed;
    let at = entries.skip_empty(1, wait);
    let Some(next) = entries.peek(at, wait).filter(|next| next.may_start_board()) else {
        return digits.map_or(Head::Stray(value), Head::Packed);
    };
    let fits_rows = matches!(next, Kind::Row(next) if next.fits(value));
    let is_side = fits_rows || next.cells().is_none_or(|cells| cells == value * value);
    let is_over_word = matches!(next, Kind::Packed(_)) || next.cells() == Some(1);
    let is_tile = |next: &Row| {
        next.lone_number().is_some()
            && (value >= SIDE_WITH_LONG_TILES || !next.word.as_deref().is_some_and(is_packed_board))
    };
    let is_column = entries.row(at, false).is_some_and(is_tile)
        && !(value == 2 && fits_rows && entries.row(at + 1, true).is_some_and(|row| row.width == 2));
    // 1023 over boards of another form is their count.
    let is_board = |digits: &String| {
        !may_count || is_column || (is_packed && (digits.len() > MIN_TILES || is_over_word))
    };
    if let Some(digits) = digits.filter(is_board) {
        Head::Packed(digits)
    } else if is_column {
        Head::Column
    } else if is_side || may_count {
        Head::Number { value, fits_rows }
    } else {
        Head::Stray(value)
    }
}

/// Whether a lone number has an empty cell for the blank, rather than being a side over two full rows.
fn starts_narrow_grid(entries: &mut Entries<impl BufRead>, row: &Row) -> bool {
    row.has_empty_cell()
        && entries.row(1, true).is_some_and(|next| next.width == 2)
        && size_of(&rows_from(entries, 1, 2)).is_none()
}

/// The size, if the row is such as `3 4` or `3 x 4`, over three rows of four or a list of twelve.
fn two_sides(entries: &mut Entries<impl BufRead>, row: &Row, wait: bool) -> Option<Size> {
    let cells: Vec<Value> = row.cells().take(if row.width > 3 { 0 } else { 3 }).collect();
    let ([Value::Number(rows), Value::Number(cols)]
    | [Value::Number(rows), Value::Mark, Value::Number(cols)]) = cells[..]
    else {
        return None;
    };
    let size = Size::new(rows as usize, cols as usize).ok().filter(|size| size.cols() > 2)?;
    let at = entries.skip_empty(1, wait);
    let next = entries.peek(at, wait)?;
    let cols = size.cols();
    if next.may_start_board() && next.cells().is_none_or(|cells| cells == size.cells()) {
        return Some(size);
    } else if !matches!(next, Kind::Row(next) if next.fits(cols) || next.may_have_gap(cols)) {
        return None;
    }
    let below = rows_from(entries, at, size.rows());
    // Both `3,4,` and `3 x 4` may be a first row, and so may `3 4` if the blank is a gap.
    let may_be_row = row.fits(cols) || (row.may_have_gap(cols) && !below.iter().any(Row::shows_blank));
    let is_bad_board = !may_be_row && below.len() == size.rows() && below.iter().all(|row| row.fits(cols));
    (size_of(&below) == Some(size) || is_bad_board).then_some(size)
}

/// The size, if the rows are a board that has no need of the row above for its blank.
fn size_of(rows: &[Row]) -> Option<Size> {
    let has_blank = rows.iter().any(|row| row.width != rows[0].width || row.shows_blank());
    if rows.len() > 1 && has_blank { Some(stack(rows).ok()?.board.size()) } else { None }
}

fn rows_from(entries: &mut Entries<impl BufRead>, first: usize, most: usize) -> Vec<Row> {
    let Some(Kind::Row(row)) = entries.peek(first, true) else { return Vec::new() };
    let mut rows = vec![row.clone()];
    rows.extend((first + 1..first + most).map_while(|at| entries.row(at, true).cloned()));
    rows
}
