//! A board as a flat list of tiles, perhaps between an index and a length.
//!
//! A number is dropped as an index or a length only if exactly one choice leaves a permutation, or if
//! the spacing or the neighbouring lines show which it is.

use super::row::Row;
use super::shape::{Sizes, square};
use super::token::Value;
use super::{MIN_TILES, Reading, arrange, is_board, is_plain_board};
use crate::Size;
use crate::text::error::{ParseError, counted};

/// Where the tiles are among the numbers of a flat list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub size: Size,
    pub is_indexed: bool,
    pub has_length: bool,
}

impl Layout {
    pub fn numbers(self) -> usize {
        self.size.cells() + usize::from(self.is_indexed) + usize::from(self.has_length)
    }

    fn tiles(self, cells: &[Value]) -> &[Value] {
        &cells[usize::from(self.is_indexed)..][..self.size.cells()]
    }
}

/// The layouts whose tiles are a board, and that drop only numbers. Only a mark outweighs a 0 as the blank.
fn suitable(layouts: &[Layout], cells: &[Value]) -> Vec<Layout> {
    let is_number = |cell: Option<&Value>| matches!(cell, Some(Value::Number(_)));
    let has_zero = cells.contains(&Value::Number(0));
    let suits = |layout: &Layout| {
        let tiles = layout.tiles(cells);
        (!layout.is_indexed || is_number(cells.first()))
            && (!layout.has_length || is_number(cells.last()))
            && (!has_zero || tiles.contains(&Value::Number(0)) || tiles.contains(&Value::Mark))
            && is_board(tiles)
    };
    layouts.iter().copied().filter(suits).collect()
}

/// Reads a flat list. `usual` is the layout of a neighbouring line.
pub(crate) fn read_list(
    row: &Row,
    sizes: Sizes,
    usual: Option<Layout>,
) -> Result<(Reading, Layout), ParseError> {
    row.refuse_control_characters()?;
    let cells = cells_of(row, sizes)?;
    let fault = |cause: String| Err(ParseError::at(row.line, cause));
    let read = |layout: Layout| {
        let reading = arrange(layout.size, layout.tiles(&cells), |_| row.line)?;
        Ok((Reading { index: layout.is_indexed.then(|| cells[0].number()), ..reading }, layout))
    };
    let layouts = layouts(cells.len(), sizes);
    let usual = usual.filter(|usual| layouts.contains(usual));
    let valid = suitable(&layouts, &cells);
    if let Some(layout) =
        [spaced(row, &valid), usual].into_iter().flatten().find(|layout| valid.contains(layout))
    {
        return read(layout);
    }
    if valid.is_empty() {
        row.refuse_words()?;
    }
    // A length is seldom the number that would follow the highest tile.
    let is_whole = has_shape(cells.len(), sizes.stated)
        && (is_plain_board(&cells)
            || (is_board(&cells) && cells.contains(&Value::Number(cells.len() as u32))));
    match (&valid[..], &layouts[..]) {
        (_, [layout]) if layout.numbers() == layout.size.cells() => read(*layout),
        ([layout, ..], _) if is_whole => match sizes.stated {
            Some(size) => fault(format!(
                "the line holds a board of {} tiles, but the size given is {size}",
                cells.len()
            )),
            None => {
                let cause = format!(
                    "this is either a board of {} cells or a {} board with an index or a length",
                    cells.len(),
                    layout.size
                );
                Err(ParseError::at(row.line, cause).wanting_size())
            }
        },
        ([layout], _) => read(*layout),
        ([_, ..], _) => {
            let first = cells[0].number();
            let last = cells[cells.len() - 1].number();
            let ends = if first == last { format!("{first} is") } else { format!("{first} and {last} are") };
            fault(format!(
                "{ends} at both ends, so either the first is an index or the last a length; remove it, or \
                 set it off with a tab"
            ))
        }
        ([], _) => match (usual.or(spaced(row, &layouts)), sizes.stated) {
            (Some(layout), _) => read(layout),
            (None, Some(size)) => fault(format!(
                "a {size} board has {} cells, but the line has {}{}",
                size.cells(),
                counted(cells.len(), "number"),
                flaw(&cells)
            )),
            (None, None) => Err(not_square(row.line, &cells)),
        },
    }
}

/// Whether only a neighbouring line can tell an index from a length.
pub(crate) fn is_tied(row: &Row, sizes: Sizes) -> bool {
    cells_of(row, sizes).is_ok_and(|cells| suitable(&layouts(cells.len(), sizes), &cells).len() > 1)
}

/// The line's cells, with an empty one only where it must be the blank.
fn cells_of(row: &Row, sizes: Sizes) -> Result<Vec<Value>, ParseError> {
    let mut cells: Vec<Value> = row.cells().collect();
    let has_inner_gap = row.width < row.tokens.len();
    let is_full = || !has_inner_gap && sizes.of(row.width).is_some_and(|size| size.cells() == row.width);
    let has_word = cells.contains(&Value::Word) && !has_inner_gap;
    if !row.has_empty_cell() || has_word || row.numbers().any(|number| number == 0) || is_full() {
        return Ok(cells);
    }
    if has_inner_gap {
        return Ok(row
            .tokens
            .iter()
            .map(|token| if token.value == Value::Empty { Value::Number(0) } else { token.value })
            .collect());
    }
    if row.margin > 0 && row.is_open_ended {
        return Err(ParseError::at(
            row.line,
            "the blank could be the empty cell at either end; write it as 0",
        ));
    }
    cells.insert(if row.margin > 0 { 0 } else { cells.len() }, Value::Number(0));
    Ok(cells)
}

/// The ways to lay out so many numbers. Five or six are too often a typing slip to be taken for a 2x2 board.
fn layouts(numbers: usize, sizes: Sizes) -> Vec<Layout> {
    let plain = sizes.of(numbers).filter(|_| sizes.stated.is_none());
    let choices = [(false, false), (true, false), (false, true), (true, true)].into_iter();
    let layouts = choices.filter_map(|(is_indexed, has_length)| {
        let cells = numbers.checked_sub(usize::from(is_indexed) + usize::from(has_length))?;
        let size = plain.or(sizes.of(cells))?;
        let is_likely = cells > MIN_TILES || cells == numbers || sizes.stated.is_some();
        (size.cells() == cells && is_likely).then_some(Layout { size, is_indexed, has_length })
    });
    layouts.collect()
}

/// The layout whose index and length are the only numbers set off by several spaces.
fn spaced(row: &Row, layouts: &[Layout]) -> Option<Layout> {
    layouts.iter().copied().find(|layout| {
        let is_edge =
            |at| (layout.is_indexed && at == 1) || (layout.has_length && at + 1 == row.tokens.len());
        (1..row.tokens.len()).all(|at| row.is_set_off(at) == is_edge(at))
    })
}

/// Whether so many cells make a rectangle that `size` does not rule out as a slip.
fn has_shape(cells: usize, size: Option<Size>) -> bool {
    let has_rows = |rows| cells.is_multiple_of(rows) && Size::new(rows, cells / rows).is_ok();
    if size.is_some() { square(cells).is_some() } else { (2..=cells.isqrt()).any(has_rows) }
}

pub(crate) fn not_square(line: u64, tiles: &[Value]) -> ParseError {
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
    if has_shape(tiles.len(), None) && is_plain_board(tiles) { error.wanting_size() } else { error }
}

/// What else is wrong with a list of the wrong length, as the end of a sentence.
fn flaw(tiles: &[Value]) -> String {
    let mut sorted: Vec<u32> = tiles.iter().map(|cell| cell.number()).collect();
    sorted.sort_unstable();
    let repeated = sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    sorted.dedup();
    let missing = (0..).zip(&sorted).find(|(expected, tile)| expected != *tile).map(|(expected, _)| expected);
    let name = |tile| if tile == 0 { "the blank (0)".to_owned() } else { format!("tile {tile}") };
    let repeated = repeated.map(|tile| format!("; {} appears twice", name(tile)));
    let missing = missing.map(|tile| format!("; {} is missing", name(tile)));
    repeated.into_iter().chain(missing).collect()
}
