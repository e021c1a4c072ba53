//! Where a grid of [`Words`] ends that has one row a line, or is a flat list.
//!
//! It ends with the rows of its width, or sooner if its size is known. Where a second blank shows that
//! another grid follows at once, the first is square.

use std::io::BufRead;

use super::grid::WIDE;
use crate::Size;
use crate::text::error::ParseError;
use crate::text::scan::Entries;
use crate::text::tiles::{MIN_TILES, Seen, square};
use crate::text::words::{Place, Word, Words, row_in};

/// Reads the grid that starts at the head of the queue, if there is one. Unless `wait` is set or the size
/// says that the first line is a row, a second line counts only if it has arrived.
pub(super) fn read(
    entries: &mut Entries<impl BufRead>,
    place: Place,
    wait: bool,
) -> Option<Result<Words, ParseError>> {
    let sizes = place.sizes?;
    let size = sizes.stated.or(sizes.usual.size());
    if has_ordinary_rows(entries, size, wait) {
        return None;
    }
    let mut lines = vec![entries.row_text(0, false)?];
    let first = row_in(&lines[0])?;
    let width = first.len();
    let height = size.filter(|size| size.cols() == width).map(Size::rows);
    let is_open = |row: &[Word]| row.contains(&Word::Any);
    let has_blank = |row: &[Word]| row.contains(&Word::Blank);
    let is_whole =
        size.is_some_and(|size| size.cells() == width) || (width > MIN_TILES && square(width).is_some());
    let may_be_flat = height.is_none() && is_whole && (is_open(&first) || has_blank(&first));
    let wait = height.is_some() || (wait && !may_be_flat && width > 1);
    let has_packed_rows =
        first.iter().filter_map(Word::name).any(|name| width > 1 && name.contains(['_', '?']));
    let is_flat = place.is_expected && width > MIN_TILES && size.is_some_and(|size| size.cells() == width);
    let most = if has_packed_rows || is_flat { 1 } else { height.unwrap_or(Size::MAX_SIDE) };
    let mut blanks = usize::from(has_blank(&first));
    let mut is_followed = false;
    while lines.len() < most && !is_followed {
        let Some(text) = entries.row_text(lines.len(), wait || lines.len() > 1) else { break };
        // A row that is one cell off has an empty cell for the blank, or is a fault to report.
        let is_due = height.is_some() || (blanks == 0 && !may_be_flat);
        let is_near =
            |row: &[Word]| row.len().abs_diff(width) == 1 && is_row_of_words(row) && is_row_of_words(&first);
        let Some(row) = row_in(&text).filter(|row| row.len() == width || (is_due && is_near(row))) else {
            break;
        };
        let is_next_list = has_blank(&row) && height.is_none() && width >= WIDE;
        let is_other_kind = has_blank(&row) || is_open(&row) != is_open(&first);
        if lines.len() == 1 && (is_next_list || (may_be_flat && is_other_kind)) {
            break;
        }
        if lines.len() == 1 && is_title(&first, &row, place) {
            return None;
        }
        blanks += usize::from(has_blank(&row));
        is_followed = blanks > 1 || (entries.queue.settings.pairs && lines.len() + 1 == 2 * width);
        lines.push(text);
    }
    if is_followed && height.is_none() && lines.len() > width {
        lines.truncate(width);
    }
    let words = Words::read(&lines, place)?;
    entries.take_rows(lines.len());
    Some(words)
}

/// A short cut for an ordinary board of one row a line.
fn has_ordinary_rows(entries: &mut Entries<impl BufRead>, size: Option<Size>, wait: bool) -> bool {
    let Some(width) = entries.row(0, false).map(|row| row.width).filter(|&width| width > 1) else {
        return false;
    };
    let height = size.filter(|size| size.cols() == width).map(Size::rows);
    let mut seen = Seen::default();
    let wait = height.is_some() || (wait && width < WIDE);
    let mut add = |at| entries.row(at, wait).is_some_and(|row| row.width == width && row.add_to(&mut seen));
    (0..height.unwrap_or(width)).all(&mut add) && seen.is_complete() && seen.shows_blank()
}

fn is_row_of_words(row: &[Word]) -> bool {
    row.iter().all(Word::is_short) && row.iter().any(|cell| cell.has_letters() || *cell == Word::Any)
}

/// Whether a line of words stands over a row of another kind, as a title or the heads of columns.
fn is_title(first: &[Word], second: &[Word], place: Place) -> bool {
    let is_short = |row: &[Word]| row.iter().all(Word::is_short);
    let has_letters = |row: &[Word]| row.iter().any(Word::has_letters);
    let is_header = !place.is_expected && has_letters(first) && !has_letters(second);
    !second.contains(&Word::Any) && (is_header || (!is_short(first) && is_short(second)))
}
