//! A board of one tile a line, with or without its side first.
//!
//! The side is also one of the tiles, so a run with it repeats a number and a run without it does not:
//! at most one reading is a board.

use std::io::BufRead;

use crate::Size;
use crate::text::error::ParseError;
use crate::text::scan::Entries;
use crate::text::tiles::{Reading, Seen, Sizes, Value, arrange, is_board, not_square};

/// Reads the lone numbers at the head of the queue.
pub(super) fn read(entries: &mut Entries<impl BufRead>, sizes: Sizes) -> Result<Reading, ParseError> {
    let mut run = Run { entries, cells: Vec::new(), ends: Vec::new() };
    let first = run.get(0).map_or(0, Value::number);
    let announced =
        Size::square(first as usize).ok().filter(|&side| sizes.stated.is_none_or(|size| size == side));
    let side = announced.filter(|side| run.get(side.cells()).is_some());
    if let Some(side) = side.filter(|side| is_board(&run.cells[1..=side.cells()])) {
        return run.take(1, side);
    }
    let most = sizes.stated.map_or(Size::MAX_SIDE * Size::MAX_SIDE, Size::cells);
    let mut seen = Seen::default();
    let distinct = (0..most).take_while(|&at| run.get(at).is_some_and(|cell| seen.insert(cell))).count();
    // The first tiles may be a smaller board by chance, so without a size an empty line must end them.
    let goes_on = sizes.stated.is_none()
        && run.ends.get(distinct).is_some_and(|&end| end == run.ends[distinct - 1] + 1);
    if let Some(size) = sizes
        .of(distinct)
        .filter(|size| size.cells() == distinct && is_board(&run.cells[..distinct]) && !goes_on)
    {
        return run.take(0, size);
    }
    // What is left is a bad board. It ends where the next starts with the same side, or else with the run.
    if let Some(side) =
        side.filter(|side| run.get(side.cells() + 1).is_none_or(|next| next.number() == first))
    {
        return run.take(1, side);
    }
    run.get(most - usize::from(announced.is_none()));
    let count = run.cells.len();
    let rows = run.entries.take_rows(run.ends[count - 1]);
    let line = rows[0].line;
    match (announced, sizes.of(count), Size::square(first as usize)) {
        (Some(side), ..) if !is_board(&run.cells) || count.abs_diff(side.cells()) <= 1 => {
            let cause =
                format!("a {side} board has {} tiles, but {} follow its size", side.cells(), count - 1);
            Err(ParseError::at(line, cause))
        }
        (_, Some(size), _) => arrange(size, &run.cells, |cell| rows[cell].line),
        (.., Err(error)) if (first as usize).checked_pow(2) == Some(count - 1) => {
            Err(ParseError::at(line, error))
        }
        _ => Err(not_square(line, &run.cells)),
    }
}

/// The lone numbers peeked at so far, and how many entries end with each.
struct Run<'a, B> {
    entries: &'a mut Entries<B>,
    cells: Vec<Value>,
    ends: Vec<usize>,
}

impl<B: BufRead> Run<'_, B> {
    fn get(&mut self, index: usize) -> Option<Value> {
        while self.cells.len() <= index {
            let at = self.entries.skip_empty(self.ends.last().copied().unwrap_or(0), true);
            let row = self.entries.row(at, true).filter(|row| row.lone_number().is_some())?;
            self.cells.push(row.tokens[0].value);
            self.ends.push(at + 1);
        }
        Some(self.cells[index])
    }

    fn take(self, skipped: usize, size: Size) -> Result<Reading, ParseError> {
        let rows = self.entries.take_rows(self.ends[skipped + size.cells() - 1]);
        arrange(size, &self.cells[skipped..rows.len()], |cell| rows[skipped + cell].line)
    }
}
