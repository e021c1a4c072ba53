//! A board as a flat list of tiles, perhaps between an index and a length.
//!
//! A number is dropped as an index or a length only if exactly one choice leaves a permutation, or if
//! the spacing or the neighbouring lines show which it is.

use super::ParseError;
use super::row::{Row, arrange, counted, is_permutation};
use super::token::Gap;
use crate::{Board, Size};

/// The fewest tiles of a board.
pub(super) const MIN_TILES: usize = Size::MIN_SIDE * Size::MIN_SIDE;

/// Where the tiles are among the numbers of a flat list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub size: Size,
    pub indexed: bool,
    pub with_length: bool,
}

impl Layout {
    pub fn numbers(self) -> usize {
        self.size.cells() + usize::from(self.indexed) + usize::from(self.with_length)
    }

    fn tiles(self, numbers: &[u32]) -> &[u32] {
        &numbers[usize::from(self.indexed)..][..self.size.cells()]
    }
}

pub(super) fn square(cells: usize) -> Option<Size> {
    Size::square(cells.isqrt()).ok().filter(|size| size.cells() == cells)
}

/// Reads a flat list. `usual` is the layout of a neighbouring line.
pub(super) fn read_list(
    row: &Row,
    size: Option<Size>,
    usual: Option<Layout>,
) -> Result<(Board, Layout), ParseError> {
    let numbers = numbers_of(row, size)?;
    let fault = |cause: String| Err(ParseError::at(row.line, cause));
    let read = |layout: Layout| Ok((arrange(layout.size, layout.tiles(&numbers), |_| row.line)?, layout));
    let layouts = layouts(numbers.len(), size);
    let usual = usual.filter(|usual| layouts.contains(usual));
    let valid: Vec<Layout> =
        layouts.iter().copied().filter(|layout| is_permutation(layout.tiles(&numbers))).collect();
    if let Some(layout) =
        [spaced(row, &valid), usual].into_iter().flatten().find(|layout| valid.contains(layout))
    {
        return read(layout);
    }
    match (&valid[..], &layouts[..]) {
        (_, [layout]) if layout.numbers() == layout.size.cells() => read(*layout),
        ([layout, ..], _) if is_whole_board(&numbers, size) => match size {
            Some(size) => fault(format!(
                "the line holds a board of {} tiles, but the size given is {size}",
                numbers.len()
            )),
            None => {
                let cause = format!(
                    "this is either a board of {} cells or a {} board with an index or a length",
                    numbers.len(),
                    layout.size
                );
                Err(ParseError::at(row.line, cause).wanting_size())
            }
        },
        ([layout], _) => read(*layout),
        ([_, ..], _) => fault(format!(
            "{} is at both ends, so either the first is an index or the last a length; remove it, or set it \
             off with a tab",
            numbers[0]
        )),
        ([], _) => match (usual.or(spaced(row, &layouts)), size) {
            (Some(layout), _) => read(layout),
            (None, Some(size)) => {
                let cause = format!(
                    "a {size} board has {} cells, but the line has {}",
                    size.cells(),
                    counted(numbers.len(), "number")
                );
                fault(cause + &flaw(&numbers))
            }
            (None, None) => Err(not_square(row.line, &numbers)),
        },
    }
}

/// Whether only a neighbouring line can tell an index from a length.
pub(super) fn is_tied(row: &Row, size: Option<Size>) -> bool {
    numbers_of(row, size).is_ok_and(|numbers| {
        layouts(numbers.len(), size)
            .into_iter()
            .filter(|layout| is_permutation(layout.tiles(&numbers)))
            .count()
            > 1
    })
}

/// The line's numbers, without the names and notes in cells at its ends.
fn numbers_of(row: &Row, size: Option<Size>) -> Result<Vec<u32>, ParseError> {
    let tokens = &row.tokens;
    let first = tokens.iter().position(|token| token.number().is_some()).unwrap_or(0);
    let end = tokens.iter().rposition(|token| token.number().is_some()).map_or(tokens.len(), |last| last + 1);
    let is_set_off = |at: usize| at == 0 || tokens.get(at).is_none_or(|token| token.gap.parts_cells());
    if (first > 0 || end < tokens.len()) && is_set_off(first) && is_set_off(end) {
        let inner = Row::new(row.line, &tokens[first..end]);
        let holds_board = |numbers: &Vec<u32>| {
            layouts(numbers.len(), size).into_iter().any(|layout| is_permutation(layout.tiles(numbers)))
        };
        if let Some(numbers) = numbers_of(&inner, size).ok().filter(holds_board) {
            return Ok(numbers);
        }
    }
    let mut numbers = row.tiles(false)?;
    let is_full = size.or(square(row.width)).is_some_and(|size| size.cells() == row.width);
    if !row.may_hide_blank() || numbers.contains(&0) || (is_full && row.width == tokens.len()) {
        return Ok(numbers);
    }
    match (row.width < tokens.len(), row.margin > 0, row.open_ended) {
        (true, ..) => return row.tiles(true),
        (_, true, true) => {
            return Err(ParseError::at(
                row.line,
                "the blank could be the empty cell at either end; write it as 0",
            ));
        }
        (_, true, false) => numbers.insert(0, 0),
        (_, false, _) => numbers.push(0),
    }
    Ok(numbers)
}

/// The ways to lay out so many numbers. Five or six are too often a typing slip to be taken for a 2x2 board.
fn layouts(numbers: usize, size: Option<Size>) -> Vec<Layout> {
    let choices = [(false, false), (true, false), (false, true), (true, true)].into_iter();
    let layouts = choices.filter_map(|(indexed, with_length)| {
        let cells = numbers.checked_sub(usize::from(indexed) + usize::from(with_length))?;
        let size = size.or(square(cells).filter(|_| cells > MIN_TILES || cells == numbers))?;
        (size.cells() == cells).then_some(Layout { size, indexed, with_length })
    });
    layouts.collect()
}

/// The layout whose index and length are the only numbers set off by several spaces.
fn spaced(row: &Row, layouts: &[Layout]) -> Option<Layout> {
    layouts.iter().copied().find(|layout| {
        let is_edge = |at| (layout.indexed && at == 1) || (layout.with_length && at + 1 == row.tokens.len());
        row.tokens.iter().enumerate().skip(1).all(|(at, token)| (token.gap == Gap::Spaces) == is_edge(at))
    })
}

/// Whether all the numbers make a board too, of a shape that `size` does not rule out as a slip.
fn is_whole_board(numbers: &[u32], size: Option<Size>) -> bool {
    let cells = numbers.len();
    let has_shape = |rows| cells.is_multiple_of(rows) && Size::new(rows, cells / rows).is_ok();
    let has_shape = if size.is_some() { square(cells).is_some() } else { (2..=cells.isqrt()).any(has_shape) };
    has_shape && is_permutation(numbers)
}

pub(super) fn not_square(line: u64, tiles: &[u32]) -> ParseError {
    let most = Size::MAX_SIDE * Size::MAX_SIDE;
    let count = counted(tiles.len(), "tile");
    if tiles.len() > most {
        return ParseError::at(line, format!("{count} are more than the largest board holds ({most})"));
    } else if tiles.len() < MIN_TILES {
        return ParseError::at(
            line,
            format!("a board needs at least 2 rows of 2, but this is one row of {count}"),
        );
    }
    let error = ParseError::at(line, format!("{count} do not make a square board{}", flaw(tiles)));
    if is_whole_board(tiles, None) { error.wanting_size() } else { error }
}

/// What else is wrong with a list of the wrong length, as the end of a sentence.
fn flaw(tiles: &[u32]) -> String {
    let mut sorted = tiles.to_vec();
    sorted.sort_unstable();
    let repeated = sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    sorted.dedup();
    let missing = (0..).zip(&sorted).find(|(expected, tile)| expected != *tile).map(|(expected, _)| expected);
    let name = |tile| if tile == 0 { "the blank (0)".to_owned() } else { format!("tile {tile}") };
    let repeated = repeated.map(|tile| format!("; {} appears twice", name(tile)));
    let missing = missing.map(|tile| format!("; {} is missing", name(tile)));
    repeated.into_iter().chain(missing).collect()
}
