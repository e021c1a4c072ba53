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
    let rows = rows_without_blank(entries, size, wait)?;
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

/// The rows, if they are of two widths and hold every tile but no blank.
fn rows_without_blank<B: BufRead>(
    entries: &mut Entries<B>,
    size: Option<Size>,
    wait: bool,
) -> Option<Vec<Row>> {
    let is_tiles =
        |row: &&Row| row.numbers().all(|number| number > 0) && !row.may_hide_blank() && !row.nested;
    let first = entries.row(0, false).filter(is_tiles)?.clone();
    let mut seen = Seen::of(first.slots().chain([Slot::Number(0)]))?;
    // A line that is likely a board by itself is answered at once.
    let wait = wait && first.width < WIDE && !is_packed_board(&first.tokens[0]);
    let mut rows = vec![first];
    let mut width = rows[0].width;
    while rows.len() < size.map_or(Size::MAX_SIDE, Size::rows) {
        let has_gap = rows.iter().any(|row| row.width < width);
        let Some(next) = entries.row(rows.len(), wait || rows.len() > 1) else { break };
        let starts_board = 2 * next.fresh(&seen) < next.width && is_tiles(&next);
        if has_gap && seen.is_complete() && (starts_board || next.width != width) {
            break;
        }
        if !is_tiles(&next)
            || width.abs_diff(next.width) > 1
            || width + next.width < 3
            || !next.add_to(&mut seen)
        {
            return None;
        }
        width = width.max(next.width);
        rows.push(next.clone());
    }
    (rows.len() > 1 && seen.is_complete()).then_some(rows)
}
