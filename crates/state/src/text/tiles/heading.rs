//! Lines that stand over a board: a title, a size or a count of boards. Each looks like something
//! else too, so the lines below decide. A heading never excuses a board that contradicts it.

use std::io::BufRead;

use super::packed::{digits, is_packed_board};
use super::row::{Row, stack};
use super::{MIN_TILES, Slot};
use crate::Size;
use crate::text::syntax::entry::{Entries, Entry, may_be_title};
use crate::text::syntax::token::count_numbers;

/// From this side on, a tile such as 1023 looks like a packed board.
const SIDE_WITH_LONG_TILES: u32 = 32;

/// What a line with one number is.
pub(crate) enum Lone {
    /// The first row of a board, whose other cell is empty or missing.
    Row,
    Packed,
    /// The first line of a board of one tile a line.
    Column,
    /// The side of the next board, or else the number of boards.
    Heading {
        fits_rows: bool,
    },
    Stray,
}

/// What the head of the queue, a `row` with only `number`, is. Only the input's first line `may_count`.
pub(crate) fn lone<B: BufRead>(
    entries: &mut Entries<B>,
    row: &Row,
    number: u32,
    may_count: bool,
    wait: bool,
) -> Lone {
    if row.nested || starts_narrow_grid(entries, row) {
        return Lone::Row;
    }
    let length = digits(&row.tokens[0]);
    let is_packed = is_packed_board(&row.tokens[0]);
    let wait = wait && !is_packed;
    let at = if is_packed { entries.skip_empty(1, wait) } else { entries.skip_labels(1, wait) };
    let is_labelled = at > entries.skip_empty(1, false);
    let Some(Entry::Row(next) | Entry::Whole(next)) = entries.peek(at, wait) else {
        return match entries.peek(at, false) {
            _ if length >= MIN_TILES => Lone::Packed,
            Some(Entry::Record(_)) if may_count => Lone::Heading { fits_rows: false },
            _ => Lone::Stray,
        };
    };
    let side = number as usize;
    let fits_rows = next.fits(side);
    let is_side = fits_rows || Some(next.width) == side.checked_mul(side);
    // 1023 over boards of another form is their count.
    let yields = is_packed && (length > MIN_TILES || next.width == 1);
    let is_tile = number >= SIDE_WITH_LONG_TILES || !is_packed_board(&next.tokens[0]);
    let is_column = is_tile
        && !is_labelled
        && entries.row(at, false).is_some_and(|next| next.lone_number().is_some())
        && !(side == 2 && fits_rows && entries.row(at + 1, true).is_some_and(|row| row.width == 2));
    if length >= MIN_TILES && (!may_count || yields || is_column) {
        Lone::Packed
    } else if is_column {
        Lone::Column
    } else if is_side || may_count {
        Lone::Heading { fits_rows }
    } else {
        Lone::Stray
    }
}

/// Whether the row has an empty cell for the blank, rather than being a side over two full rows.
fn starts_narrow_grid<B: BufRead>(entries: &mut Entries<B>, row: &Row) -> bool {
    if !row.may_hide_blank() || entries.row(1, true).is_none_or(|next| next.width != 2) {
        return false;
    }
    let below = rows_from(entries, 1, 2);
    below.len() < 2 || !are_board(&below)
}

/// The size, if the head of the queue is a line such as `3 4` or `3 x 4` over three rows of four, or a list of twelve.
pub(crate) fn two_sides<B: BufRead>(entries: &mut Entries<B>, row: &Row, wait: bool) -> Option<Size> {
    if row.width > 3 || row.nested {
        return None;
    }
    let slots: Vec<Slot> = row.slots().collect();
    let ([Slot::Number(rows), Slot::Number(cols)] | [Slot::Number(rows), Slot::Mark, Slot::Number(cols)]) =
        slots[..]
    else {
        return None;
    };
    let size = Size::new(rows as usize, cols as usize).ok().filter(|size| size.cols() > 2)?;
    let at = entries.skip_labels(1, wait);
    let next = entries.row(at, wait)?;
    if next.width == size.cells() {
        return Some(size);
    } else if !next.fits(size.cols()) {
        return None;
    }
    let below = rows_from(entries, at, size.rows());
    let has_shape = below.len() == size.rows() && below.iter().all(|row| row.fits(size.cols()));
    // Both `3,4,` and `3 x 4` may be a first row.
    (has_shape && (!row.fits(size.cols()) || are_board(&below))).then_some(size)
}

/// Whether the rows are a board that has no need of the row above for its blank.
fn are_board(rows: &[Row]) -> bool {
    let shows_blank = |row: &Row| row.width != rows[0].width || row.slots().any(|slot| slot.number() == 0);
    rows.iter().any(shows_blank) && stack(rows).is_ok()
}

fn rows_from<B: BufRead>(entries: &mut Entries<B>, first: usize, most: usize) -> Vec<Row> {
    (first..first + most).map_while(|at| entries.row(at, true).cloned()).collect()
}

/// Whether the head of the queue is words, rather than a row with one bad cell.
pub(crate) fn is_text<B: BufRead>(entries: &mut Entries<B>, row: &Row, wait: bool) -> bool {
    matches!(entries.peek(0, false), Some(Entry::Text(_)))
        || (!row.nested
            && may_be_title(&row.tokens)
            && entries
                .row(1, wait)
                .is_none_or(|next| ![row.width, count_numbers(&row.tokens)].contains(&next.width)))
}
