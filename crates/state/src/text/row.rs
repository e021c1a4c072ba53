//! A run of tokens, and the board that several make when stacked.
//!
//! An empty cell is the blank only in a row that is one tile short without it; any other is a margin.

use super::error::{ParseError, quoted};
use super::token::{Gap, Token};
use crate::{Board, BoardError, Size};

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: u64,
    /// Neither the first nor the last is an empty cell.
    pub tokens: Vec<Token>,
    /// How many empty cells came before the tokens.
    pub margin: usize,
    /// Whether an empty cell came after them.
    pub open_ended: bool,
    /// Whether it is one of a list of lists, whose brackets say where the board ends.
    pub nested: bool,
    /// How many tokens are not empty cells.
    pub width: usize,
}

impl Row {
    pub fn new(line: u64, tokens: &[Token]) -> Self {
        let margin = tokens.iter().take_while(|token| token.is_empty()).count();
        let end = tokens.iter().rposition(|token| !token.is_empty()).map_or(margin, |last| last + 1);
        let width = tokens.iter().filter(|token| !token.is_empty()).count();
        let open_ended = end < tokens.len();
        Row { line, tokens: tokens[margin..end].to_vec(), margin, open_ended, nested: false, width }
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.tokens.iter().filter_map(Token::number)
    }

    /// The row's only token, if that is a number.
    pub fn lone_number(&self) -> Option<u32> {
        self.numbers().next().filter(|_| self.width == 1)
    }

    /// Whether it has an empty cell, rather than a tab that indents tiles parted by spaces.
    pub fn may_hide_blank(&self) -> bool {
        (self.margin > 0 || self.open_ended || self.width < self.tokens.len())
            && self.tokens.iter().skip(1).all(|token| token.gap > Gap::Spaces)
    }

    pub fn fits(&self, width: usize) -> bool {
        self.width == width || (self.width + 1 == width && self.may_hide_blank())
    }

    /// The width of a board that starts with this row and `second`.
    pub fn width_with(&self, second: &Row) -> usize {
        if self.fits(second.width) { second.width } else { self.width }
    }

    /// The pieces between gaps of some kind, without those that hold nothing.
    pub fn split(&self, parts: impl Fn(&Token) -> bool) -> Vec<Row> {
        let pieces = self.tokens.chunk_by(|_, next| !parts(next));
        let mut rows: Vec<Row> = pieces.map(|piece| Row::new(self.line, piece)).collect();
        rows.retain(|row| row.width > 0);
        if let Some(first) = rows.first_mut() {
            first.margin += self.margin;
        }
        if let Some(last) = rows.last_mut() {
            last.open_ended |= self.open_ended;
        }
        rows
    }

    /// The numbers, with each empty cell between them as a blank if `blanks` is set.
    pub fn tiles(&self, blanks: bool) -> Result<Vec<u32>, ParseError> {
        let kept = self.tokens.iter().filter(|token| blanks || !token.is_empty());
        kept.map(|token| match token.word() {
            Some(word) => Err(ParseError::at(self.line, format!("{} is not a tile", quoted(word)))),
            None => Ok(token.number().unwrap_or(0)),
        })
        .collect()
    }
}

/// The board that has these rows, of which there are at least two.
pub(super) fn stack(rows: &[Row]) -> Result<Board, ParseError> {
    let widest = rows.iter().map(|row| row.width).max().unwrap_or(0);
    let width = match rows {
        _ if rows.iter().all(|row| row.fits(widest)) => widest,
        // Where the first row is the odd one out, it gets the blame.
        [_, second, third, ..] if second.width == third.width => second.width,
        _ => rows[0].width_with(&rows[1]),
    };
    let margin = rows.iter().map(|row| row.margin).min().unwrap_or(0);
    let mut tiles = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let short = row.width != width && row.fits(width);
        let mut cells = row.tiles(short)?;
        if short && cells.len() < width && row.margin > margin {
            cells.insert(0, 0);
        } else if short && cells.len() < width && row.open_ended {
            cells.push(0);
        }
        if cells.len() != width {
            let other = rows.iter().position(|row| row.width == width).unwrap_or(0);
            let cause = format!(
                "the rows are ragged: row {} has {}, but row {} has {width}",
                index + 1,
                counted(row.width, "tile"),
                other + 1
            );
            return Err(ParseError::at(row.line, cause));
        }
        tiles.extend(cells);
    }
    let size = Size::new(rows.len(), width).map_err(|error| ParseError::at(rows[0].line, error))?;
    arrange(size, &tiles, |cell| rows[cell / width].line)
}

/// The board with these tiles; `line_of` locates a cell.
pub(super) fn arrange(
    size: Size,
    tiles: &[u32],
    line_of: impl Fn(usize) -> u64,
) -> Result<Board, ParseError> {
    if let Some(cell) = tiles.iter().position(|&tile| tile > u32::from(u16::MAX)) {
        return Err(ParseError::at(
            line_of(cell),
            format!("tile {} is too large for a {size} board", tiles[cell]),
        ));
    }
    Board::new(size, tiles.iter().map(|&tile| tile as u16)).map_err(|error| {
        let cell = match error {
            BoardError::OutOfRange { cell, .. } | BoardError::Repeated { cell, .. } => cell.index(),
            BoardError::WrongCount { .. } => 0,
        };
        ParseError::at(line_of(cell), error)
    })
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The numbers met so far, as far as a board can hold them.
#[derive(Default)]
pub(super) struct Seen {
    marks: Vec<bool>,
    count: usize,
}

impl Seen {
    /// Whether the number is new, and small enough for a tile.
    pub fn insert(&mut self, number: u32) -> bool {
        let Ok(index) = u16::try_from(number).map(usize::from) else { return false };
        if index >= self.marks.len() {
            self.marks.resize(index + 1, false);
        }
        let is_new = !std::mem::replace(&mut self.marks[index], true);
        self.count += usize::from(is_new);
        is_new
    }

    /// Whether the row holds only new numbers.
    pub fn insert_row(&mut self, row: &Row) -> bool {
        row.numbers().filter(|&number| self.insert(number)).count() == row.width
    }

    /// How many of the row's tokens are not numbers already met.
    pub fn fresh(&self, row: &Row) -> usize {
        row.width - row.numbers().filter(|&number| self.marks.get(number as usize) == Some(&true)).count()
    }

    /// Whether the numbers are 0 to some n, with none left out.
    pub fn is_complete(&self) -> bool {
        self.count == self.marks.len()
    }
}

pub(super) fn is_permutation(numbers: &[u32]) -> bool {
    let mut seen = Seen::default();
    numbers.iter().all(|&number| seen.insert(number)) && seen.is_complete()
}
