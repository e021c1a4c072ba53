//! A board as a flat list of tiles, perhaps between an index and a length.
//!
//! A number is dropped as an index or a length only if exactly one choice leaves a permutation, or if
//! the spacing or the neighbouring lines show which it is.

use super::row::Row;
use super::shape::{Sizes, square};
use super::{MIN_TILES, Reading, Slot, arrange, is_board, is_plain_board};
use crate::Size;
use crate::text::error::{ParseError, counted};
use crate::text::syntax::token::{Gap, Token};

/// Where the tiles are among the numbers of a flat list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub size: Size,
    pub indexed: bool,
    pub with_length: bool,
}

impl Layout {
    pub fn numbers(self) -> usize {
        self.size.cells() + usize::from(self.indexed) + usize::from(self.with_length)
    }

    fn tiles(self, slots: &[Slot]) -> &[Slot] {
        &slots[usize::from(self.indexed)..][..self.size.cells()]
    }
}

/// The layouts whose tiles are a board, and that drop only numbers. Only a mark outweighs a 0 as the blank.
fn suitable(layouts: &[Layout], slots: &[Slot]) -> Vec<Layout> {
    let is_number = |slot: Option<&Slot>| matches!(slot, Some(Slot::Number(_)));
    let has_zero = slots.contains(&Slot::Number(0));
    let suits = |layout: &Layout| {
        let tiles = layout.tiles(slots);
        (!layout.indexed || is_number(slots.first()))
            && (!layout.with_length || is_number(slots.last()))
            && (!has_zero || tiles.contains(&Slot::Number(0)) || tiles.contains(&Slot::Mark))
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
    let slots = slots_of(row, sizes)?;
    let fault = |cause: String| Err(ParseError::at(row.line, cause));
    let read = |layout: Layout| {
        let reading = arrange(layout.size, layout.tiles(&slots), |_| row.line)?;
        Ok((Reading { index: layout.indexed.then(|| slots[0].number()), ..reading }, layout))
    };
    let layouts = layouts(slots.len(), sizes);
    let usual = usual.filter(|usual| layouts.contains(usual));
    let valid = suitable(&layouts, &slots);
    if let Some(layout) =
        [spaced(row, &valid), usual].into_iter().flatten().find(|layout| valid.contains(layout))
    {
        return read(layout);
    }
    if valid.is_empty() {
        row.refuse_words()?;
    }
    // A length is seldom the number that would follow the highest tile.
    let is_whole = has_shape(slots.len(), sizes.stated)
        && (is_plain_board(&slots)
            || (is_board(&slots) && slots.contains(&Slot::Number(slots.len() as u32))));
    match (&valid[..], &layouts[..]) {
        (_, [layout]) if layout.numbers() == layout.size.cells() => read(*layout),
        ([layout, ..], _) if is_whole => match sizes.stated {
            Some(size) => fault(format!(
                "the line holds a board of {} tiles, but the size given is {size}",
                slots.len()
            )),
            None => {
                let cause = format!(
                    "this is either a board of {} cells or a {} board with an index or a length",
                    slots.len(),
                    layout.size
                );
                Err(ParseError::at(row.line, cause).wanting_size())
            }
        },
        ([layout], _) => read(*layout),
        ([_, ..], _) => {
            let first = slots[0].number();
            let last = slots[slots.len() - 1].number();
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
                counted(slots.len(), "number"),
                flaw(&slots)
            )),
            (None, None) => Err(not_square(row.line, &slots)),
        },
    }
}

/// Whether only a neighbouring line can tell an index from a length.
pub(crate) fn is_tied(row: &Row, sizes: Sizes) -> bool {
    slots_of(row, sizes).is_ok_and(|slots| suitable(&layouts(slots.len(), sizes), &slots).len() > 1)
}

/// The line's cells, with an empty one only where it must be the blank.
fn slots_of(row: &Row, sizes: Sizes) -> Result<Vec<Slot>, ParseError> {
    let mut slots: Vec<Slot> = row.slots().collect();
    let has_inner_gap = row.width < row.tokens.len();
    let is_full = || !has_inner_gap && sizes.of(row.width).is_some_and(|size| size.cells() == row.width);
    if !row.may_hide_blank() || slots.iter().any(|slot| slot.number() == 0) || is_full() {
        return Ok(slots);
    }
    if has_inner_gap {
        return Ok(row.tokens.iter().map(Token::slot).collect());
    }
    if row.margin > 0 && row.open_ended {
        return Err(ParseError::at(
            row.line,
            "the blank could be the empty cell at either end; write it as 0",
        ));
    }
    slots.insert(if row.margin > 0 { 0 } else { slots.len() }, Slot::Number(0));
    Ok(slots)
}

/// The ways to lay out so many numbers. Five or six are too often a typing slip to be taken for a 2x2 board.
fn layouts(numbers: usize, sizes: Sizes) -> Vec<Layout> {
    let plain = sizes.of(numbers).filter(|_| sizes.stated.is_none());
    let choices = [(false, false), (true, false), (false, true), (true, true)].into_iter();
    let layouts = choices.filter_map(|(indexed, with_length)| {
        let cells = numbers.checked_sub(usize::from(indexed) + usize::from(with_length))?;
        let size = plain.or(sizes.of(cells))?;
        let is_likely = cells > MIN_TILES || cells == numbers || sizes.stated.is_some();
        (size.cells() == cells && is_likely).then_some(Layout { size, indexed, with_length })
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

/// Whether so many cells make a rectangle that `size` does not rule out as a slip.
fn has_shape(cells: usize, size: Option<Size>) -> bool {
    let has_rows = |rows| cells.is_multiple_of(rows) && Size::new(rows, cells / rows).is_ok();
    if size.is_some() { square(cells).is_some() } else { (2..=cells.isqrt()).any(has_rows) }
}

pub(crate) fn not_square(line: u64, tiles: &[Slot]) -> ParseError {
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
fn flaw(tiles: &[Slot]) -> String {
    let mut sorted: Vec<u32> = tiles.iter().map(|slot| slot.number()).collect();
    sorted.sort_unstable();
    let repeated = sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    sorted.dedup();
    let missing = (0..).zip(&sorted).find(|(expected, tile)| expected != *tile).map(|(expected, _)| expected);
    let name = |tile| if tile == 0 { "the blank (0)".to_owned() } else { format!("tile {tile}") };
    let repeated = repeated.map(|tile| format!("; {} appears twice", name(tile)));
    let missing = missing.map(|tile| format!("; {} is missing", name(tile)));
    repeated.into_iter().chain(missing).collect()
}
