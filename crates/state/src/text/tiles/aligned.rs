//! A blank that is only a gap between aligned columns.

use std::io::BufRead;

use super::grid::WIDE;
use super::packed::is_packed_board;
use super::row::Row;
use super::{Seen, Slot};
use crate::Size;
use crate::text::syntax::entry::Entries;
use crate::text::syntax::token::{Token, Value};

/// If the rows at the head of the queue lack only the blank, and their columns show where it is, writes
/// it there and gives the first row.
pub(crate) fn fill_gap<B: BufRead>(entries: &mut Entries<B>, size: Option<Size>, wait: bool) -> Option<Row> {
    let height = rows_without_blank(entries, size, wait)?;
    let rows: Vec<Row> = (0..height).filter_map(|at| entries.row(at, false).cloned()).collect();
    let short = (0..rows.len()).min_by_key(|&index| rows[index].width)?;
    let full = &rows[usize::from(short == 0)].tokens;
    let overlap =
        |(a, b): (&Token, &Token)| a.columns.start < b.columns.end && b.columns.start < a.columns.end;
    let gap = rows[short].tokens.iter().zip(full).take_while(|&pair| overlap(pair)).count();
    let mut filled = rows[short].clone();
    filled
        .tokens
        .insert(gap, Token { value: Value::Number { value: 0, digits: 1 }, ..full.get(gap)?.clone() });
    filled.width += 1;
    let is_aligned = |row: &Row| row.tokens.len() == full.len() && row.tokens.iter().zip(full).all(overlap);
    if !rows.iter().enumerate().all(|(index, row)| is_aligned(if index == short { &filled } else { row })) {
        return None;
    }
    if gap + 1 == full.len() {
        // A blank that was left out anywhere else would look the same.
        entries
            .warnings()
            .add(filled.line, "the row is one tile short, so the blank is read as its last cell");
    }
    entries.replace_row(short, filled);
    entries.row(0, false).cloned()
}

/// How many rows there are, if they are of two widths and hold every tile but no blank.
fn rows_without_blank<B: BufRead>(entries: &mut Entries<B>, size: Option<Size>, wait: bool) -> Option<usize> {
    let is_tiles =
        |row: &&Row| row.numbers().all(|number| number > 0) && !row.may_hide_blank() && !row.nested;
    let first = entries.row(0, false).filter(is_tiles)?;
    let mut seen = Seen::of(first.slots().chain([Slot::Number(0)]))?;
    // A line that is likely a board by itself is answered at once.
    let wait = wait && first.width < WIDE && !(first.width == 1 && is_packed_board(&first.tokens[0]));
    let mut width = first.width;
    let mut height = 1;
    let mut has_gap = false;
    while height < size.map_or(Size::MAX_SIDE, Size::rows) {
        let Some(next) = entries.row(height, wait || height > 1) else { break };
        let starts_board = || 2 * next.fresh(&seen) < next.width && is_tiles(&next);
        if has_gap && seen.is_complete() && (next.width != width || starts_board()) {
            break;
        }
        let is_near = width.abs_diff(next.width) <= 1 && width + next.width > 2;
        if !is_tiles(&next) || !is_near || !next.add_to(&mut seen) {
            return None;
        }
        has_gap |= next.width != width;
        width = width.max(next.width);
        height += 1;
    }
    (has_gap && seen.is_complete()).then_some(height)
}
