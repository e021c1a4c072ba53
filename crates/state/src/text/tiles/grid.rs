//! Where a board of one row a line ends.
//!
//! Its first rows may be a smaller board (`1 2 3` over `4 5 0`), so a permutation ends it only if the
//! next row does not bring new tiles. An empty line ends it unless the rows beyond complete a board.

use std::io::BufRead;

use super::flat::read_list;
use super::row::Row;
use super::shape::Sizes;
use super::{Seen, Slot};
use crate::Size;
use crate::text::syntax::entry::{Entries, Entry};

/// A line with this many numbers is more often a flat board, or a slip for one, than a row.
pub(crate) const WIDE: usize = 7;

/// The most lines that one error covers, so that an endless source still gets answers.
const MAX_BAD_ROWS: usize = 4 * Size::MAX_SIDE;

/// What is known about the board that starts with the row at the head of the queue.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    pub first: &'a Row,
    /// Whether the first row is a board by itself.
    pub is_flat: bool,
    /// The number of rows, if a size says so.
    pub height: Option<usize>,
    /// Whether to wait for a second line.
    pub wait: bool,
}

/// How many entries make a permutation.
pub(crate) fn extent<B: BufRead>(entries: &mut Entries<B>, start: Start) -> Option<usize> {
    let mut seen = Seen::default();
    let mut width = start.first.width;
    let mut at = 0;
    let mut best = None;
    for rows in 1..=start.height.unwrap_or(Size::MAX_SIDE) {
        let Some(row) = entries.row(at, false).filter(|row| row.nested == start.first.nested) else { break };
        if rows == 2 && start.first.width_with(row) > width {
            width += 1;
            if !seen.insert(Slot::Number(0)) {
                break;
            }
        }
        if !row.fits(width) || !row.add_to(&mut seen) || (row.width < width && !seen.insert(Slot::Number(0)))
        {
            let stands_alone =
                rows == 1 && start.is_flat && !continues(entries, 1, &seen, start.first, width);
            return best.or(stands_alone.then_some(1));
        }
        let bracketed = row.nested && rows > 1;
        let complete = match (rows, start.height) {
            (1, _) => start.is_flat,
            (_, Some(height)) if !bracketed && rows == height => {
                return seen.is_complete().then_some(at + 1).or(best);
            }
            (_, Some(_)) if !bracketed => false,
            _ => seen.is_complete(),
        };
        let wait = best.is_none() && (rows > 1 || start.wait);
        match entries.peek(at + 1, wait) {
            Some(Entry::Row(next)) if next.nested == start.first.nested => {
                if complete && !bracketed && !continues(entries, at + 1, &seen, start.first, width) {
                    return best.or(Some(at + 1));
                }
                at += 1;
            }
            Some(Entry::Empty) => {
                best = complete.then_some(at + 1).or(best);
                entries.peek(at + 2, wait && !complete && rows < width);
                at += 2;
            }
            Some(Entry::Fault(_)) if bracketed => break,
            _ => return complete.then_some(at + 1).or(best),
        }
    }
    best
}

/// Whether the row `at` belongs with those before it, although they are a board already.
fn continues<B: BufRead>(
    entries: &mut Entries<B>,
    at: usize,
    seen: &Seen,
    first: &Row,
    width: usize,
) -> bool {
    let Some(next) = entries.row(at, false) else { return false };
    let fresh = next.fresh(seen);
    let next_width = next.width;
    let is_even = next.fits(width) || (at == 1 && first.fits(next_width));
    if at == 1 && width >= WIDE {
        return is_even && 3 * fresh > 2 * next_width;
    }
    // Rows without a blank make a board only if their highest number is one, so a real blank outweighs that.
    let brings_blank = !seen.shows_blank() && next.numbers().any(|number| number == 0);
    let is_new = 2 * fresh >= next_width || brings_blank;
    if is_even {
        return is_new;
    }
    // A ragged row, unless it starts a board of another width.
    let is_near = next_width > 1 && next_width.abs_diff(width) <= 2;
    is_new && is_near && entries.row(at + 1, true).is_none_or(|after| after.width != next_width)
}

/// How many rows belong to a board that is no permutation. `usual` is the size that it likely has.
pub(crate) fn bad_extent<B: BufRead>(entries: &mut Entries<B>, start: Start, usual: Option<Size>) -> usize {
    let Start { first, height, .. } = start;
    let width = entries.row(1, start.wait).map_or(first.width, |second| first.width_with(second));
    let likely = usual.filter(|size| size.cols() == width).map_or(width, Size::rows);
    let mut seen = Seen::default();
    first.add_to(&mut seen);
    let limit = height.filter(|_| !first.nested).unwrap_or(MAX_BAD_ROWS);
    for rows in 1..limit {
        let next = entries.row(rows, rows > 1 || start.wait);
        let Some(next) = next.filter(|next| next.nested == first.nested) else { return rows };
        let is_flat = read_list(next, Sizes::default(), None).is_ok();
        let repeats_first = rows == 1 && height.is_none() && 2 * next.fresh(&seen) <= next.width;
        if (repeats_first && (first.width >= WIDE || is_flat)) || (is_flat && next.width > first.width + 1) {
            return rows;
        }
        if first.nested {
            continue;
        }
        let small = next.numbers().filter(|&number| (number as usize) < likely * width).count();
        let starts_board = rows == likely && height.is_none() && 2 * small > next.width;
        let side = next.lone_number().filter(|_| rows > 1);
        if (starts_board && entries.row(rows + likely - 1, false).is_some())
            || side
                .is_some_and(|side| entries.row(rows + 1, false).is_some_and(|row| row.fits(side as usize)))
        {
            return rows;
        }
    }
    limit
}
