//! A board of one tile a line, with or without its side first.
//!
//! The side is also one of the tiles, so a run with it repeats a number and a run without it does not:
//! at most one reading is a permutation.

use std::io::BufRead;

use super::flat::not_square;
use super::shape::Sizes;
use super::{Reading, Seen, Slot, arrange, is_board};
use crate::Size;
use crate::text::error::ParseError;
use crate::text::syntax::entry::Entries;

/// Reads the lone numbers at the head of the queue, the first of which is `first`.
pub(crate) fn read<B: BufRead>(
    entries: &mut Entries<B>,
    first: u32,
    sizes: Sizes,
) -> Result<Reading, ParseError> {
    let size = sizes.stated;
    let announced = Size::square(first as usize).ok().filter(|&side| size.is_none_or(|size| size == side));
    let mut run = Run::default();
    let mut seen = Seen::default();
    let mut distinct = 0;
    while size.is_none_or(|size| distinct < size.cells())
        && run.get(entries, distinct).is_some_and(|n| seen.insert(n))
    {
        distinct += 1;
    }
    let side = announced.filter(|side| run.get(entries, side.cells()).is_some());
    if let Some(side) = side.filter(|side| is_board(&run.numbers[1..=side.cells()])) {
        return run.take(entries, 1, side);
    }
    let plain = sizes.of(distinct).filter(|size| size.cells() == distinct && seen.is_complete());
    // The first tiles may be a smaller board by chance, so without a size an empty line must end them.
    let goes_on = |ends: &[usize]| ends.get(distinct).is_some_and(|&end| end == ends[distinct - 1] + 1);
    if let Some(plain) = plain.filter(|_| size.is_some() || !goes_on(&run.ends)) {
        return run.take(entries, 0, plain);
    }
    if let Some(side) =
        side.filter(|side| run.get(entries, side.cells() + 1).is_none_or(|next| next.number() == first))
    {
        return run.take(entries, 1, side);
    }
    let cells = size.map_or(Size::MAX_SIDE * Size::MAX_SIDE, Size::cells);
    run.get(entries, cells - usize::from(announced.is_none()));
    let rows = entries.take_rows(run.ends[run.numbers.len() - 1]);
    let line = rows[0].line;
    let count = rows.len();
    Err(match (announced, sizes.of(count)) {
        (Some(side), _) if !is_board(&run.numbers) || count.abs_diff(side.cells()) <= 1 => {
            let cause =
                format!("a {side} board has {} tiles, but {} follow its size", side.cells(), count - 1);
            ParseError::at(line, cause)
        }
        (_, Some(size)) => return arrange(size, &run.numbers, |cell| rows[cell].line),
        (_, None) => match Size::square(first as usize) {
            Err(error) if (first as usize).checked_pow(2) == Some(count - 1) => ParseError::at(line, error),
            _ => not_square(line, &run.numbers),
        },
    })
}

/// The lone numbers peeked at so far, and how many entries end with each.
#[derive(Default)]
struct Run {
    numbers: Vec<Slot>,
    ends: Vec<usize>,
}

impl Run {
    fn get<B: BufRead>(&mut self, entries: &mut Entries<B>, index: usize) -> Option<Slot> {
        while self.numbers.len() <= index {
            let at = entries.skip_empty(self.ends.last().copied().unwrap_or(0), true);
            self.numbers
                .push(entries.row(at, true).filter(|row| row.lone_number().is_some())?.tokens[0].slot());
            self.ends.push(at + 1);
        }
        Some(self.numbers[index])
    }

    fn take<B: BufRead>(
        &self,
        entries: &mut Entries<B>,
        skip: usize,
        size: Size,
    ) -> Result<Reading, ParseError> {
        let rows = entries.take_rows(self.ends[skip + size.cells() - 1]);
        arrange(size, &self.numbers[skip..rows.len()], |cell| rows[skip + cell].line)
    }
}
