//! A board on one line, among notes that no label explains.

use std::ops::Range;

use taquin_state::internal::Remedy;
use taquin_state::{Move, ParseError};

use crate::brackets::flatten;
use crate::cell::{
    Cell, Row, has_letters, has_numbers_side_by_side, has_repeats, is_date, is_delimiter, is_ordinary,
    is_ordinary_with_blank, is_space, is_square, is_wordy, only_word, spans,
};
use crate::expected::{Expected, Layout};
use crate::grid::{Grid, holds_tiles, unpack};
use crate::label::{Field, variable};
use crate::shape::Shape;
use crate::vocabulary::{Role, named_goal, role_alone};

/// The fewest cells of a flat list that is taken for a board with an index or a length.
const FEWEST_FLAT: usize = 9;
/// `1 2/3 0`.
const SHORTEST_BOARD: usize = 7;

pub struct Found<'a> {
    pub grid: Result<Grid, ParseError>,
    /// Another board on the line.
    pub second: Option<Grid>,
    pub before: &'a str,
    pub after: &'a str,
    /// Of a flat list.
    pub layout: Option<Layout>,
    /// It cannot be a row: it has rows of its own, is packed, or has notes.
    pub is_no_row: bool,
    /// It is not taken for the first row of a larger board, so its answer need not wait for the next line.
    pub is_sure: bool,
}

impl Found<'_> {
    /// Four numbers that lack a 0, such as `1 2 3 4`, are far more often a row than a board.
    pub fn is_likely(&self) -> bool {
        self.grid.as_ref().is_ok_and(|grid| grid.cells.len() > 4 || is_ordinary_with_blank(&grid.cells))
    }

    fn whole(grid: Result<Grid, ParseError>, is_no_row: bool, is_sure: bool) -> Self {
        let flat = grid.as_ref().ok().filter(|grid| grid.size.is_none());
        let layout = flat.map(|grid| Layout { before: 0, cells: grid.cells.len(), after: 0 });
        Found { grid, second: None, before: "", after: "", layout, is_no_row, is_sure }
    }
}

/// The board that a line without brackets holds, sound or not. `None` if it is a row, one word, or words.
pub fn find<'a>(text: &'a str, expected: &Expected) -> Option<Found<'a>> {
    if let Some(word) = only_word(text) {
        return packed_board(word, expected);
    }
    let whole = Grid::of_flattened(text);
    let has_rows = whole.as_ref().map_or(true, |grid| grid.size.is_some());
    let has_shape =
        whole.as_ref().is_ok_and(|grid| has_rows || expected.of_cells(grid.cells.len()).is_some());
    if let Some(grid) = whole.as_ref().ok().filter(|grid| has_shape && is_ordinary(&grid.cells)) {
        let is_indexed = |layout: Layout| layout.before > 0 && layout.cells == grid.cells.len() && !has_rows;
        if expected.layout.is_some_and(is_indexed) {
            let error = ParseError::new("a tile is missing, or else the index that the line above has");
            return Some(Found { layout: expected.layout, ..Found::whole(Err(error), true, true) });
        }
        let is_no_row = has_rows && text.contains('/');
        let is_sure = is_no_row || is_surely_whole(grid, text, expected);
        return Some(Found::whole(whole, is_no_row, is_sure));
    }

    let row = Row::of(text);
    let cells = whole.as_ref().map_or(&row.cells, |grid| &grid.cells);
    let has_tile = expected.has_tile_among(cells);
    let beside = match (has_shape, has_tile) {
        (true, true) => None,
        (true, false) => in_a_part(text, expected, false),
        (false, _) => in_a_part(text, expected, true).or_else(|| among_words(text, &row, expected)),
    };
    if beside.is_some() {
        return beside;
    }
    let is_open = cells.iter().any(Cell::is_open);
    let is_board = if has_rows {
        let is_meant = !is_wordy(cells) || has_tile || expected.is_announced || (is_open && has_shape);
        is_meant && (is_open || text.contains('/'))
    } else {
        has_shape && cannot_be_a_row(cells, expected) && (!is_wordy(cells) || has_tile || is_open)
    };
    is_board.then(|| Found::whole(whole, has_rows, true))
}

/// A short word may be a number above a board, or a packed row, so the lines round it decide.
fn packed_board<'a>(word: &str, expected: &Expected) -> Option<Found<'a>> {
    let is_as_long = expected.size().is_some_and(|size| size.cells().abs_diff(word.chars().count()) <= 1);
    let grid = if is_as_long && expected.spells(word) {
        Grid::flat(unpack(word))
    } else {
        Grid::of_flattened(word).ok()?
    };
    let cells = grid.cells.len();
    let is_row = expected.size().is_some_and(|size| size.cols() == cells);
    let is_whole = expected.size().is_some_and(|size| size.cells() == cells);
    (is_whole || (cells > 5 && !is_row) || word.starts_with("0x")).then(|| Found::whole(Ok(grid), true, true))
}

/// Whether an ordinary board without a `/` is taken as one before the next line is seen.
fn is_surely_whole(grid: &Grid, text: &str, expected: &Expected) -> bool {
    let cells = grid.cells.len();
    let is_listed = grid.size.is_none() && expected.layout.is_some_and(|layout| layout.cells == cells);
    if is_listed || expected.size().is_some_and(|size| size.cells() == cells) {
        return true;
    } else if grid.size.is_some() {
        return is_ordinary_with_blank(&grid.cells);
    }
    let may_be_first_row = is_nearly_blank_first(&grid.cells)
        || text.starts_with(' ')
        || expected.is_announced
        || expected.side == Some(cells)
        || expected.size().is_some_and(|size| size.cols() == cells);
    cells >= FEWEST_FLAT && is_ordinary_with_blank(&grid.cells) && !may_be_first_row
}

/// The first row of a larger board is a board by itself if that is nearly blank-first.
fn is_nearly_blank_first(cells: &[Cell]) -> bool {
    2 * cells.iter().zip(0..).filter(|(cell, place)| cell.number() == Some(*place)).count() > cells.len()
}

/// For a flat list that is no ordinary board, but has a board's number of cells.
fn cannot_be_a_row(cells: &[Cell], expected: &Expected) -> bool {
    match expected.size() {
        Some(size) if size.cells() == cells.len() => true,
        Some(size) if size.cols() == cells.len() => false,
        _ if expected.is_announced => {
            cells.len() >= FEWEST_FLAT && has_letters(cells) && cells.iter().any(Cell::is_blank)
        }
        _ => cells.len() >= FEWEST_FLAT && (has_repeats(cells) || has_letters(cells)),
    }
}

fn ordinary_board(text: &str, expected: &Expected) -> Option<Grid> {
    let has_shape = |grid: &Grid| grid.size.is_some() || expected.of_cells(grid.cells.len()).is_some();
    let grid = (text.len() >= SHORTEST_BOARD).then(|| Grid::of_flattened(text).ok())??;
    (has_shape(&grid) && is_ordinary(&grid.cells)).then_some(grid)
}

/// A board that a separator sets off, where no other part could be one of its rows. With `or_faulty`, a part that is
/// only meant as a board will do, so that its error is about that part.
fn in_a_part<'a>(text: &'a str, expected: &Expected, or_faulty: bool) -> Option<Found<'a>> {
    ["|", "\t", ";", ",", "  ", " "].into_iter().filter(|&mark| text.trim().contains(mark)).find_map(|mark| {
        let is_spaces = mark.starts_with(' ');
        let parts = || text.split(mark).filter(|part| part.len() > 2);
        // Spaces also pad the numbers of a row.
        let is_large = |grid: &Grid| !is_spaces || grid.size.is_some() || grid.cells.len() >= FEWEST_FLAT;
        let is_long = |part: &str| part.contains('/') || (!is_spaces && part.len() >= FEWEST_FLAT);
        let sound = |part| Some((part, Ok(ordinary_board(part, expected).filter(is_large)?)));
        let mut boards: Vec<(&str, Result<Grid, ParseError>)> = parts().filter_map(sound).take(3).collect();
        if boards.is_empty() && or_faulty && mark != " " {
            let part = parts().find(|part| is_long(part) && holds_tiles(part))?;
            boards.push((part, Grid::of_flattened(part)));
        }
        let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let last = boards.last()?.0;
        let before = &text[..offset(boards[0].0)];
        let after = &text[offset(last) + last.len()..];
        let is_board = |part: &str| boards.iter().any(|(board, _)| offset(board) == offset(part));
        let is_row = |part: &str| has_numbers_side_by_side(&Row::of(part).cells) || holds_tiles(part);
        let has_list =
            |notes: &str| Row::of(notes).cells.iter().filter_map(Cell::number).count() >= FEWEST_FLAT - 1;
        if boards.len() > 2
            || parts().any(|part| !is_board(part) && is_row(part))
            || has_list(before)
            || has_list(after)
        {
            return None;
        }
        let mut grids = boards.into_iter().map(|(_, grid)| grid);
        let grid = grids.next()?;
        let second = grids.next().and_then(Result::ok);
        Some(Found { grid, second, before, after, layout: None, is_no_row: true, is_sure: true })
    })
}

/// The longest run without words. A flat list may have an index before it and a length after it.
fn among_words<'a>(text: &'a str, row: &Row, expected: &Expected) -> Option<Found<'a>> {
    let items: Vec<Range<usize>> = spans(text, |c| is_space(c) || is_delimiter(c)).collect();
    let is_word = |span: &Range<usize>| {
        let word = &text[span.clone()];
        is_date(word) || (!word.contains('/') && Cell::of(word).is_long_word())
    };
    let run = items.split(is_word).max_by_key(|run| run.len()).filter(|run| run.len() > 2)?;
    let has_words = run.len() < items.len();
    let within = |(before, after): (usize, usize)| run[before].start..run[run.len() - 1 - after].end;
    let found = |extra: (usize, usize), grid: Result<Grid, ParseError>| {
        let flat = grid.as_ref().ok().filter(|grid| grid.size.is_none());
        let layout = flat.map(|grid| Layout { before: extra.0, cells: grid.cells.len(), after: extra.1 });
        let is_no_row = has_words || grid.as_ref().is_ok_and(|grid| grid.size.is_some());
        let may_be_row = !has_repeats(&row.cells) || (extra.0 == 0 && is_nearly_blank_first(&row.cells));
        let is_sure = layout.is_some() && (layout == expected.layout || !may_be_row);
        let tiles = within(extra);
        Found {
            grid,
            second: None,
            before: &text[..tiles.start],
            after: &text[tiles.end..],
            layout,
            is_no_row,
            is_sure,
        }
    };
    let above = expected.layout.filter(|layout| layout.before + layout.cells + layout.after == run.len());
    if let Some(extra) = above.map(|layout| (layout.before, layout.after)).filter(|_| !text.contains('/')) {
        return Some(found(extra, Grid::of_flattened(&text[within(extra)])));
    }

    let reading = |extra: (usize, usize)| {
        let grid = ordinary_board(&text[within(extra)], expected)
            .filter(|grid| is_ordinary_with_blank(&grid.cells))?;
        let is_number = |span: &Range<usize>| Cell::of(&text[span.clone()]).number().is_some();
        let has_number = run[..extra.0].iter().chain(&run[run.len() - extra.1..]).any(is_number);
        let is_clear = match grid.size {
            // A number beside a row makes the row too long.
            Some(_) => !has_number,
            None => grid.cells.len() >= FEWEST_FLAT || expected.stated.of_cells(grid.cells.len()).is_some(),
        };
        is_clear.then_some((extra, grid))
    };
    let mut readings = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().filter_map(reading);
    let Some((extra, grid)) = readings.next() else {
        let tiles = &text[within((0, 0))];
        let is_meant =
            has_words && (tiles.contains('/') || run.len() >= FEWEST_FLAT - 1) && holds_tiles(tiles);
        return is_meant.then(|| found((0, 0), Grid::of_flattened(tiles)));
    };
    let grid = if extra == (0, 0) || grid.size.is_some() {
        Ok(grid)
    } else if readings.next().is_some() {
        let number = &text[run[0].clone()];
        let advice = "set the index or the length off with a tab or two spaces";
        Err(ParseError::new(format!("{number} is at both ends, so either may be the tile; {advice}")))
    } else if !has_words
        && is_ordinary_with_blank(&row.cells)
        && (is_square(run.len()) || !expected.stated.is_stated())
    {
        let (all, fewer) = (run.len(), grid.cells.len());
        let cause =
            format!("this is either a board of {all} cells, or one of {fewer} with an index or a length");
        Err(ParseError::new(cause).wanting(Remedy::Size))
    } else {
        Ok(grid)
    };
    Some(found(extra, grid))
}

/// What the notes say: a size, a goal's name or a label is obeyed, and the first other note is the board's name.
/// The rest is given as `Other`.
pub fn notes(text: &str, may_name: bool) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    let trim = |c: char| is_space(c) || "-–—:".contains(c);
    let notes = text.split(|c| c == '\t' || is_delimiter(c)).map(|note| note.trim_matches(trim));
    for note in notes.filter(|note| !note.is_empty()).take(16) {
        let mut rest = note;
        // Words that part only by spaces are a name together, unless each says something.
        if note.split(' ').all(|word| !word.contains(char::is_alphabetic) || setting(word).is_some()) {
            fields.extend(note.split(' ').filter_map(setting));
            if !fields.is_empty() {
                rest = note.split(' ').find(|word| setting(word).is_none()).unwrap_or("");
            }
            rest = rest.trim_end_matches([')', '.']);
        } else if let Some(field) = setting(note) {
            fields.push(field);
            rest = "";
        }
        let is_name = may_name && !fields.iter().any(|field| field.role == Role::Id);
        fields.extend(
            (!rest.is_empty()).then(|| Field::new(if is_name { Role::Id } else { Role::Other }, "", rest)),
        );
    }
    fields
}

fn setting(note: &str) -> Option<Field<'_>> {
    if !note.contains(char::is_alphabetic) && !note.contains('×') {
        return None;
    } else if named_goal(note).is_some() {
        return Some(Field::new(Role::Goal, "", note));
    } else if !note.contains(' ')
        && note.starts_with(|c: char| c.is_ascii_digit())
        && Shape::named_in(note).is_some()
    {
        return Some(Field::new(Role::Size, "", note));
    }
    let role = role_alone(variable(note));
    (role.is_board() || role.is_goal()).then(|| Field::new(role, note, ""))
}

/// A solve as its board and its moves. They part at the first word that starts as a move after an ordinary board,
/// or else where the last row is as long as the first.
pub fn split_solve<'a>(text: &'a str, expected: &Expected) -> Option<(&'a str, &'a str)> {
    const TRIES: usize = 8;
    let words = || spans(text, |c| is_space(c) || is_delimiter(c));
    let is_board = |board: &str| {
        let flat = flatten(board).ok();
        flat.is_some_and(|flat| {
            find(&flat, expected).is_some_and(|found| found.grid.is_ok_and(|grid| is_ordinary(&grid.cells)))
        })
    };
    let starts = words()
        .map(|span| span.start)
        .filter(|&at| text[at..].chars().next().and_then(Move::from_letter).is_some());
    let after_rows = || {
        let cols = Row::of(&text[..text.find('/')?]).cells.len();
        let last_row = text.rfind('/')? + 1;
        Some(last_row + spans(&text[last_row..], |c| is_space(c) || is_delimiter(c)).nth(cols)?.start)
    };
    let has_letters = || expected.goal.is_some_and(|goal| goal.has_letters());
    let start = starts
        .take(TRIES)
        .find(|&at| !has_letters() && is_board(&text[..at]))
        .or_else(|| after_rows().filter(|_| !is_board(text)))?;
    Some((text[..start].trim_end_matches(|c| is_space(c) || is_delimiter(c)), &text[start..]))
}
