//! A board on one line, with the notes, the index or the moves beside it.

use std::ops::Range;

use taquin_state::internal::Remedy;
use taquin_state::{Move, ParseError};

use crate::brackets::flatten;
use crate::cell::{Cell, has_numbers_side_by_side, is_ordinary, is_ordinary_with_blank, is_square, is_wordy};
use crate::expected::{Expected, Layout};
use crate::grid::{Grid, holds_tiles};
use crate::label::{Field, is_board, variable};
use crate::row::{DASHES, Row, is_delimiter, is_separator, only_word, spans};
use crate::shape::Shape;
use crate::vocabulary::{Role, named_goal, role_alone};

/// The cells of a 3x3 board. Fewer numbers in a line are more likely a row.
pub const FEWEST_IN_A_LIST: usize = 9;

pub struct Found<'a> {
    pub grid: Result<Grid, ParseError>,
    /// Another board on the line.
    pub second: Option<Grid>,
    pub before: &'a str,
    pub after: &'a str,
}

impl<'a> Found<'a> {
    fn between(text: &'a str, tiles: Range<usize>, grid: Result<Grid, ParseError>) -> Self {
        Found { grid, second: None, before: &text[..tiles.start], after: &text[tiles.end..] }
    }
}

/// The board, sound or not, of a line without brackets that cannot be a row: it has rows of its own, is packed, or
/// has notes. Otherwise the line's cells.
pub fn find<'a>(text: &'a str, expected: &Expected) -> Result<Found<'a>, Row> {
    // Nearly every line of a large grid.
    if text.len() < 2 * FEWEST_IN_A_LIST - 1
        && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ')
        && text.split(' ').all(|number| number.len() < 3)
    {
        return Err(Row::of(text));
    }
    let whole = Grid::of_flattened(text);
    let has_rows = whole.as_ref().map_or(true, |grid| grid.size.is_some());
    if has_rows && whole.as_ref().is_ok_and(|grid| is_ordinary(&grid.cells)) {
        return Ok(Found::between(text, 0..text.len(), whole));
    }
    let row = Row::of(text);
    if let Some((start, goal)) = expected.pairs.then(|| halves(&row.cells)).flatten() {
        return Ok(Found { second: Some(goal), ..Found::between(text, 0..text.len(), Ok(start)) });
    }
    let cells = whole.as_ref().map_or(&row.cells, |grid| &grid.cells);
    let is_packed = cells.len() > row.cells.len() + 1;
    let has_shape = whole.as_ref().is_ok_and(|grid| expected.size_of(grid).is_some());
    let has_tile = expected.has_tile_among(cells);
    let beside = match has_shape {
        true if has_tile || is_ordinary(cells) => None,
        true => in_a_part(text, expected, false),
        false => in_a_part(text, expected, true).or_else(|| among_words(text, expected)),
    };
    let is_open = cells.iter().any(Cell::is_open);
    let is_board = if has_rows {
        let is_meant = !is_wordy(&row.cells) || has_tile || expected.is_announced || (is_open && has_shape);
        is_meant && (is_open || text.contains('/')) && !text.split(is_separator).any(is_date)
    } else {
        // Four characters may be a count or a row.
        is_packed
            && expected.size().map_or(cells.len() > 4, |size| {
                size.cells() == cells.len() || cells.len() > size.cols().max(4)
            })
    };
    beside.or_else(|| is_board.then(|| Found::between(text, 0..text.len(), whole))).ok_or(row)
}

/// Two flat lists side by side.
fn halves(cells: &[Cell]) -> Option<(Grid, Grid)> {
    let (first, second) = cells.split_at(cells.len() / 2);
    (first.len() == second.len()
        && first.len() > 4
        && is_ordinary_with_blank(first)
        && is_ordinary_with_blank(second))
    .then(|| (Grid::flat(first.to_vec()), Grid::flat(second.to_vec())))
}

/// `2024-01-05`, `1/5/2024` or `12:30`.
pub fn is_date(word: &str) -> bool {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit()).then_some(part.len());
    let lengths = || word.split(['-', '/', ':']).map(digits).collect::<Option<Vec<_>>>().unwrap_or_default();
    word.len() > 3
        && (matches!(lengths()[..], [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4])
            || (word.contains(':') && lengths().len() > 1))
}

/// A board that a separator sets off, where no other part could be one of its rows. With `or_faulty`, a part that is
/// only meant as a board will do, so that its error is about that part.
fn in_a_part<'a>(text: &'a str, expected: &Expected, or_faulty: bool) -> Option<Found<'a>> {
    const SHORTEST: usize = "1 2/3 0".len();
    let span = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    ["|", "\t", ";", ",", "  ", " "].into_iter().filter(|&mark| text.trim().contains(mark)).find_map(|mark| {
        let is_spaces = mark.starts_with(' ');
        let long_parts = || text.split(mark).filter(|part| part.len() >= SHORTEST);
        let sound = |part| {
            let grid = Grid::of_flattened(part).ok()?;
            // Spaces also pad the numbers of a row.
            let is_large = !is_spaces || grid.size.is_some() || grid.cells.len() >= FEWEST_IN_A_LIST;
            (is_large && expected.size_of(&grid).is_some() && is_ordinary(&grid.cells))
                .then_some((part, grid))
        };
        let is_meant =
            |part: &&str| or_faulty && mark != " " && (!is_spaces || part.contains('/')) && holds_tiles(part);
        let mut boards = long_parts().filter_map(sound);
        let (first, grid) = match boards.next() {
            Some((part, grid)) => (part, Ok(grid)),
            None => long_parts().find(is_meant).map(|part| (part, Grid::of_flattened(part)))?,
        };
        let (last, second) = boards.next().unzip();
        let found = Found {
            second,
            ..Found::between(text, span(first).start..span(last.unwrap_or(first)).end, grid)
        };

        let is_row = |note: &str| {
            !is_date(note.trim())
                && !note.contains(':')
                && (has_numbers_side_by_side(&Row::of(note).cells)
                    || (holds_tiles(note) && only_word(note).is_none_or(is_board)))
        };
        let has_tiles = |notes: &str| {
            notes.split(mark).any(is_row)
                || notes.split(mark).filter(|note| note.len() <= 2 && !note.is_empty()).count() >= 8
        };
        let is_between_clear = last.is_none_or(|last| !has_tiles(&text[span(first).end..span(last).start]));
        (is_between_clear && !has_tiles(found.before) && !has_tiles(found.after)).then_some(found)
    })
}

/// The longest run without words, if words stand beside it and it is meant as a board.
fn among_words<'a>(text: &'a str, expected: &Expected) -> Option<Found<'a>> {
    let items: Vec<Range<usize>> = spans(text, is_separator).collect();
    let is_word = |span: &Range<usize>| {
        let word = &text[span.clone()];
        let is_name = span.start == 0
            && text[span.end..].starts_with(is_delimiter)
            && word.starts_with(char::is_alphabetic)
            && Row::of(text).cells.iter().any(Cell::is_blank);
        let is_text =
            Cell::of(word).is_long_word() && (!word.contains('/') || word.eq_ignore_ascii_case("n/a"));
        is_name || is_text || is_date(word)
    };
    let span = |run: &[Range<usize>]| run[0].start..run[run.len() - 1].end;
    let runs = || items.split(is_word).filter(|run| (3..items.len()).contains(&run.len()));
    let mut boards = runs().map(span).filter(|tiles| is_board(&text[tiles.clone()]));
    if let (Some(first), Some(last)) = (boards.next(), boards.next()) {
        let [grid, second] = [&first, &last].map(|tiles| Grid::of_flattened(&text[tiles.clone()]));
        let grid =
            boards.next().map_or(grid, |_| Err(ParseError::new("the line holds more than two boards")));
        return Some(Found { second: second.ok(), ..Found::between(text, first.start..last.end, grid) });
    }
    let run = runs().max_by_key(|run| run.len())?;
    let end = span(run).end;
    // A dash after the words is the blank only if there is no other.
    let has_dash = text[run[0].clone()].trim_matches(DASHES).is_empty()
        && Row::of(&text[run[1].start..end]).cells.iter().any(Cell::is_blank);
    let tiles = run[usize::from(has_dash)].start..end;
    let grid = Grid::of_flattened(&text[tiles.clone()]);
    let is_meant = match &grid {
        Ok(Grid { size: None, cells, .. }) => {
            cells.len() + 1 >= FEWEST_IN_A_LIST || expected.stated.of_cells(cells.len()).is_some()
        }
        _ => true,
    };
    (is_meant && holds_tiles(&text[tiles.clone()])).then(|| Found::between(text, tiles, grid))
}

/// Where the tiles of a flat list are, which may have an index before them and a length after them.
pub fn layout_of(cells: &[Cell], expected: &Expected) -> Result<Layout, ParseError> {
    let layout = |(before, after): (usize, usize)| Layout {
        before,
        cells: cells.len().saturating_sub(before + after),
        after,
    };
    match expected.layout {
        Some(above) if above == layout((above.before, above.after)) => return Ok(above),
        Some(above) if above.before > 0 && above.cells == cells.len() => {
            return Err(ParseError::new("a tile is missing, or else the index that the line above has"));
        }
        _ if expected.of_cells(cells.len()).is_some() => return Ok(layout((0, 0))),
        _ => {}
    }
    let is_board = |layout: &Layout| {
        let is_large = layout.cells >= FEWEST_IN_A_LIST || expected.stated.is_stated();
        is_large
            && expected.of_cells(layout.cells).is_some()
            && is_ordinary_with_blank(&cells[layout.before..][..layout.cells])
    };
    let mut readings = [(1, 0), (0, 1), (1, 1)].into_iter().map(layout).filter(is_board);
    let Some(reading) = readings.next() else { return Ok(layout((0, 0))) };
    if readings.next().is_some() {
        let advice = "set the index or the length off with a tab or two spaces";
        Err(ParseError::new(format!("{} is at both ends, so either may be the tile; {advice}", cells[0])))
    } else if is_ordinary_with_blank(cells) && (is_square(cells.len()) || !expected.stated.is_stated()) {
        let cause = format!(
            "this is either a board of {} cells, or one of {} with an index or a length",
            cells.len(),
            reading.cells
        );
        Err(ParseError::new(cause).wanting(Remedy::Size))
    } else {
        Ok(reading)
    }
}

/// What the notes say. A size, a goal's name or a label is obeyed. The first other note is the board's name if
/// `may_name`, and the rest have the role `Other`.
pub fn notes(text: &str, may_name: bool) -> Vec<Field<'_>> {
    const MOST: usize = 16;
    let mut fields = Vec::new();
    let notes = text
        .split(|c| c == '\t' || is_delimiter(c))
        .map(|note| note.trim_matches(|c| is_separator(c) || "-–—:".contains(c)));
    for note in notes.filter(|note| !note.is_empty()).take(MOST) {
        // Words that only spaces part are one name, unless each is a number or says something.
        let is_list = note.split(' ').all(|word| word.parse::<u64>().is_ok() || setting(word).is_some());
        for note in note.split(|c| is_list && c == ' ') {
            let is_name = may_name && fields.iter().all(|field: &Field| field.role != Role::Id);
            let role = if is_name { Role::Id } else { Role::Other };
            fields.push(setting(note).unwrap_or(Field::new(
                role,
                "",
                note.strip_suffix(')').filter(|_| !note.contains('(')).unwrap_or(note),
            )));
        }
    }
    fields
}

fn setting(note: &str) -> Option<Field<'_>> {
    if note.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    } else if named_goal(note).is_some() {
        return Some(Field::new(Role::Goal, "", note));
    } else if Shape::named_in(note).is_some_and(|size| size.to_string().len() + 1 >= note.len()) {
        return Some(Field::new(Role::Size, "", note));
    }
    let role = role_alone(variable(note));
    (role.is_board() || role.is_goal()).then(|| Field::new(role, note, ""))
}

/// A solve as its board and its moves. They part at the first word that starts as a move after an ordinary board,
/// or else where the last row is as long as the first.
pub fn split_solve<'a>(text: &'a str, expected: &Expected) -> Option<(&'a str, &'a str)> {
    const TRIES: usize = 8;
    let is_board = |board: &str| {
        flatten(board).is_ok_and(|flat| match find(&flat, expected) {
            Ok(found) => found.grid.is_ok_and(|grid| is_ordinary(&grid.cells)),
            Err(row) => layout_of(&row.cells, expected)
                .is_ok_and(|layout| is_ordinary(&row.cells[layout.before..][..layout.cells])),
        })
    };
    let starts_moves = |&at: &usize| text[at..].chars().next().and_then(Move::from_letter).is_some();
    let starts = spans(text, is_separator).map(|span| span.start).filter(starts_moves).take(TRIES);
    let after_rows = || {
        let cols = Row::of(&text[..text.find('/').filter(|_| !is_board(text))?]).cells.len();
        let last_row = text.rfind('/')? + 1;
        Some(last_row + spans(&text[last_row..], is_separator).nth(cols)?.start)
    };
    let start =
        starts.filter(|_| !expected.has_letters()).find(|&at| is_board(&text[..at])).or_else(after_rows)?;
    Some((text[..start].trim_end_matches(is_separator), &text[start..]))
}
