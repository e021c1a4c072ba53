//! When some cells are a board.
//!
//! A board of n cells holds each of the tiles 1 to n-1, and the one cell left is the blank, whatever is
//! written there. If it holds 0 to n-2 and a mark, its tiles are numbered from 0. Only a mark will do for
//! that, since anything else may be a slip for the highest tile.

pub(crate) mod aligned;
pub(crate) mod column;
pub(crate) mod flat;
pub(crate) mod grid;
pub(crate) mod heading;
pub(crate) mod packed;
pub(crate) mod row;
pub(crate) mod rows;
pub(crate) mod shape;
pub(crate) mod whole;

use self::packed::{is_packed_board, looks_packed};
use crate::text::error::ParseError;
use crate::text::syntax::lines::MAX_LINE;
use crate::text::syntax::token::{Token, count_words, tokenize};
use crate::{Board, BoardError, Size};

/// The fewest cells of a board.
pub(crate) const MIN_TILES: usize = Size::MIN_SIDE * Size::MIN_SIDE;

/// What is written in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Number(u32),
    Mark,
    Word,
}

impl Slot {
    /// 0 for anything but a number.
    pub fn number(self) -> u32 {
        if let Slot::Number(number) = self { number } else { 0 }
    }
}

/// The cells met so far, as far as a board can hold them.
#[derive(Default)]
pub(crate) struct Seen {
    numbers: Vec<bool>,
    /// The tiles from 1 to this are all there.
    run: usize,
    count: usize,
    /// The cell that is not a number of any board.
    other: Option<Slot>,
}

impl Seen {
    /// `None` if no board has all these cells.
    pub fn of(slots: impl IntoIterator<Item = Slot>) -> Option<Seen> {
        let mut seen = Seen::default();
        slots.into_iter().all(|slot| seen.insert(slot)).then_some(seen)
    }

    /// Whether a board can hold this beside the others.
    pub fn insert(&mut self, slot: Slot) -> bool {
        self.count += 1;
        let is_new = match slot {
            Slot::Number(number) if number <= u32::from(u16::MAX) => {
                let index = number as usize;
                if index >= self.numbers.len() {
                    self.numbers.resize((index + 1).next_multiple_of(32), false);
                }
                !std::mem::replace(&mut self.numbers[index], true)
            }
            _ => self.other.replace(slot).is_none(),
        };
        while self.contains(self.run as u32 + 1) {
            self.run += 1;
        }
        is_new && (self.other.is_none_or(|other| other == Slot::Mark) || !self.contains(0))
    }

    pub fn contains(&self, number: u32) -> bool {
        self.numbers.get(number as usize) == Some(&true)
    }

    /// Whether one cell is the blank by its looks: 0, or no number at all.
    pub fn shows_blank(&self) -> bool {
        self.contains(0) || self.other.is_some()
    }

    pub fn is_complete(&self) -> bool {
        self.run + 1 >= self.count || self.counts_from_zero()
    }

    fn counts_from_zero(&self) -> bool {
        self.other == Some(Slot::Mark) && self.contains(0) && self.run + 2 == self.count
    }
}

pub(crate) fn is_board(slots: &[Slot]) -> bool {
    Seen::of(slots.iter().copied()).is_some_and(|seen| seen.is_complete())
}

/// As [`is_board`], but a list of 1 to n is not enough.
pub(crate) fn is_plain_board(slots: &[Slot]) -> bool {
    Seen::of(slots.iter().copied()).is_some_and(|seen| seen.is_complete() && seen.shows_blank())
}

/// A board, and what its text said beside the tiles.
pub(crate) struct Reading {
    pub board: Board,
    pub index: Option<u32>,
    pub warning: Option<&'static str>,
}

/// The board with these cells; `line_of` locates one.
pub(crate) fn arrange(
    size: Size,
    slots: &[Slot],
    line_of: impl Fn(usize) -> u64,
) -> Result<Reading, ParseError> {
    let reading = |board, warning| Reading { board, index: None, warning };
    if let Some(seen) = Seen::of(slots.iter().copied()).filter(Seen::is_complete) {
        let shift = u32::from(seen.counts_from_zero());
        let tile = |slot: &Slot| match slot {
            Slot::Number(number) if (*number as usize) < slots.len() => (number + shift) as u16,
            _ => 0,
        };
        let warning = (shift > 0).then_some("the tiles are numbered from 0, so each is read as one higher");
        let board = Board::new(size, slots.iter().map(tile));
        return board.map(|board| reading(board, warning)).map_err(|error| ParseError::at(line_of(0), error));
    }
    if let Some(cell) = slots.iter().position(|slot| slot.number() > u32::from(u16::MAX)) {
        let cause = format!("tile {} is too large for a {size} board", slots[cell].number());
        return Err(ParseError::at(line_of(cell), cause));
    }
    let board = Board::new(size, slots.iter().map(|slot| slot.number() as u16));
    board.map(|board| reading(board, None)).map_err(|error| {
        let cell = match error {
            BoardError::OutOfRange { cell, .. } | BoardError::Repeated { cell, .. } => cell.index(),
            BoardError::WrongCount { .. } => 0,
        };
        ParseError::at(line_of(cell), error)
    })
}

/// The numbers, marks and words at the start of some text: enough of it for the largest board.
pub(crate) fn cells_of(text: &str) -> Vec<Token> {
    let mut tokens = tokenize(&text[..text.floor_char_boundary(MAX_LINE)]);
    tokens.retain(|token| !token.is_bracket() && !token.is_empty());
    tokens
}

/// Whether the text has the cells of one board, whatever its shape, and nothing else.
pub(crate) fn spells_board(text: &str) -> bool {
    match &cells_of(text)[..] {
        [token] => looks_packed(token, true) && is_packed_board(token),
        tokens => tokens.len() >= MIN_TILES && is_board(&tokens.iter().map(Token::slot).collect::<Vec<_>>()),
    }
}

/// Whether some of the text is meant as a board, rightly typed or not: a run of mostly small numbers,
/// of which one may be a word if that is all the text.
pub(crate) fn holds_tiles(text: &str) -> bool {
    let tokens = cells_of(text);
    let is_tiles = |run: &[Token]| {
        let small =
            run.iter().filter_map(Token::number).filter(|&number| number as usize <= 2 * tokens.len());
        run.len() >= MIN_TILES && 4 * small.count() >= 3 * run.len()
    };
    tokens.iter().any(|token| looks_packed(token, tokens.len() == 1))
        || tokens.split(|token| token.word().is_some()).any(is_tiles)
        || (count_words(&tokens) == 1 && tokens.len() > MIN_TILES + 1 && is_tiles(&tokens))
        || (tokens.len() == MIN_TILES && spells_board(text))
}
