//! A run of tokens, and the board that several make when stacked.
//!
//! An empty cell is the blank only in a row that is one tile short without it; any other is a margin.

use super::shape::Shape;
use super::{Reading, Seen, Slot, arrange, is_board, is_plain_board};
use crate::Size;
use crate::text::error::{ParseError, counted, quoted};
use crate::text::syntax::token::{Gap, Token};

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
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
    /// The label before the tokens.
    pub name: Option<Box<str>>,
    /// The line as written, if it may be a title.
    pub title: Option<Box<str>>,
    /// What a title or comment has said about the size since the row before.
    pub mentioned: Option<Shape>,
}

impl Row {
    pub fn new(line: u64, mut tokens: Vec<Token>) -> Self {
        let margin = tokens.iter().take_while(|token| token.is_empty()).count();
        let end = tokens.iter().rposition(|token| !token.is_empty()).map_or(margin, |last| last + 1);
        let width = tokens.iter().filter(|token| !token.is_empty()).count();
        let open_ended = end < tokens.len();
        tokens.truncate(end);
        tokens.drain(..margin);
        Row { line, tokens, margin, open_ended, width, ..Row::default() }
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.tokens.iter().filter_map(Token::number)
    }

    /// The row's only token, if that is a number or a mark.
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
        let mut rows: Vec<Row> = pieces.map(|piece| Row::new(self.line, piece.to_vec())).collect();
        rows.retain(|row| row.width > 0);
        if let Some(first) = rows.first_mut() {
            first.margin += self.margin;
        }
        if let Some(last) = rows.last_mut() {
            last.open_ended |= self.open_ended;
        }
        rows
    }

    /// The cells that are not empty.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.tokens.iter().filter(|token| !token.is_empty()).map(Token::slot)
    }

    /// Adds the cells to `seen`, and says whether a board can hold them all.
    pub fn add_to(&self, seen: &mut Seen) -> bool {
        self.slots().filter(|&slot| seen.insert(slot)).count() == self.width
    }

    /// How many of the cells are not numbers already met.
    pub fn fresh(&self, seen: &Seen) -> usize {
        let is_met = |&number: &u32| if number == 0 { seen.shows_blank() } else { seen.contains(number) };
        self.width - self.numbers().filter(is_met).count()
    }

    /// An error if it holds a word. For cells that are no board, that is the likeliest cause.
    pub fn refuse_words(&self) -> Result<(), ParseError> {
        match self.tokens.iter().find_map(Token::word) {
            Some(word) => Err(ParseError::at(self.line, format!("{} is not a tile", quoted(word)))),
            None => Ok(()),
        }
    }
}

/// The board that has these rows, of which there are at least two.
pub(crate) fn stack(rows: &[Row]) -> Result<Reading, ParseError> {
    let widest = rows.iter().map(|row| row.width).max().unwrap_or(0);
    let width = match rows {
        _ if rows.iter().all(|row| row.fits(widest)) => widest,
        // Where the first row is the odd one out, it gets the blame.
        [_, second, third, ..] if second.width == third.width => second.width,
        _ => rows[0].width_with(&rows[1]),
    };
    let margin = rows.iter().map(|row| row.margin).min().unwrap_or(0);
    let mut slots = Vec::with_capacity(rows.iter().map(|row| row.width + 1).sum());
    for (index, row) in rows.iter().enumerate() {
        let start = slots.len();
        if row.width == width || !row.fits(width) {
            slots.extend(row.slots());
        } else {
            slots.extend(row.tokens.iter().map(Token::slot));
            if row.tokens.len() < width && row.margin > margin {
                slots.insert(start, Slot::Number(0));
            } else if row.tokens.len() < width && row.open_ended {
                slots.push(Slot::Number(0));
            }
        }
        if slots.len() - start != width {
            row.refuse_words()?;
            let other = rows.iter().position(|row| row.width == width).unwrap_or(0);
            let cause = format!(
                "the rows are ragged: row {} has {}, but row {} has {width}",
                index + 1,
                counted(row.width, "tile"),
                other + 1
            );
            return Err(ParseError::at(row.line, cause));
        }
    }
    if slots.contains(&Slot::Word) && !is_board(&slots) {
        rows.iter().try_for_each(Row::refuse_words)?;
    }
    let has_empty_cell = rows.iter().find(|row| row.width < row.tokens.len());
    if let Some(row) = has_empty_cell.filter(|_| is_board(&slots) && !is_plain_board(&slots)) {
        return Err(ParseError::at(
            row.line,
            "the blank could be the empty cell or the highest number; write it as 0",
        ));
    }
    let size = Size::new(rows.len(), width).map_err(|error| ParseError::at(rows[0].line, error))?;
    arrange(size, &slots, |cell| rows[cell / width].line)
}
