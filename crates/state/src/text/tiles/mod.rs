//! When some cells are a board.
//!
//! A board of n cells holds each of the tiles 1 to n-1, and the one cell left is the blank, whatever is
//! written there. If it holds 0 to n-2 and a mark, its tiles are numbered from 0. Only a mark will do for
//! that, since anything else may be a slip for the highest tile.

mod flat;
mod line;
mod row;
mod shape;
mod token;

pub(crate) use self::flat::*;
pub(crate) use self::line::*;
pub(crate) use self::row::*;
pub(crate) use self::shape::*;
pub(crate) use self::token::*;
use crate::text::error::ParseError;
use crate::{Board, BoardError, Size};

/// The fewest cells of a board.
pub(crate) const MIN_TILES: usize = Size::MIN_SIDE * Size::MIN_SIDE;

/// Holds the largest board with its tiles in quotes.
pub(crate) const MAX_TILES_TEXT: usize = 1 << 20;

const FROM_ZERO: &str = "the tiles are numbered from 0, so each is read as one higher";
const NO_BLANK: &str =
    "there is no 0, so the highest number is read as the blank; check that no row is missing";

/// The cells met so far, as far as a board can hold them.
#[derive(Default)]
pub(crate) struct Seen {
    numbers: Vec<bool>,
    /// The tiles from 1 to this are all there.
    run: usize,
    count: usize,
    /// The cell that is not a number of any board.
    other: Option<Value>,
}

impl Seen {
    /// `None` if no board has all these cells.
    pub fn of(cells: impl IntoIterator<Item = Value>) -> Option<Seen> {
        let mut seen = Seen::default();
        cells.into_iter().all(|cell| seen.insert(cell)).then_some(seen)
    }

    /// Whether a board can hold this beside the others.
    pub fn insert(&mut self, cell: Value) -> bool {
        self.count += 1;
        let index = cell.number() as usize;
        let is_new = if matches!(cell, Value::Mark | Value::Word) || index > usize::from(u16::MAX) {
            self.other.replace(cell).is_none()
        } else {
            if index >= self.numbers.len() {
                self.numbers.resize((index + 1).next_multiple_of(32), false);
            }
            !std::mem::replace(&mut self.numbers[index], true)
        };
        while self.contains(self.run as u32 + 1) {
            self.run += 1;
        }
        is_new && (self.other.is_none_or(|other| other == Value::Mark) || !self.contains(0))
    }

    fn contains(&self, number: u32) -> bool {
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
        self.other == Some(Value::Mark) && self.contains(0) && self.run + 2 == self.count
    }
}

pub(crate) fn is_board(cells: &[Value]) -> bool {
    Seen::of(cells.iter().copied()).is_some_and(|seen| seen.is_complete())
}

/// As [`is_board`], but a list of 1 to n is not enough.
pub(crate) fn is_plain_board(cells: &[Value]) -> bool {
    Seen::of(cells.iter().copied()).is_some_and(|seen| seen.is_complete() && seen.shows_blank())
}

/// A board, and what its text said beside the tiles.
pub(crate) struct Reading {
    pub board: Board,
    pub index: Option<u32>,
    /// With its line.
    pub warning: Option<(u64, &'static str)>,
}

/// The board with these cells; `line_of` locates one.
pub(crate) fn arrange(
    size: Size,
    cells: &[Value],
    line_of: impl Fn(usize) -> u64,
) -> Result<Reading, ParseError> {
    let mut tiles: Vec<u32> = cells.iter().map(|cell| cell.number()).collect();
    let mut warning = None;
    if let Some(seen) = Seen::of(cells.iter().copied()).filter(Seen::is_complete) {
        let shift = u32::from(seen.counts_from_zero());
        for (tile, cell) in tiles.iter_mut().zip(cells) {
            let is_tile = matches!(cell, Value::Number(_) | Value::Empty) && (*tile as usize) < cells.len();
            *tile = if is_tile { *tile + shift } else { 0 };
        }
        // The first rows of many a larger board are the numbers 1 to n.
        let may_be_cut = seen.run == cells.len() && (size.rows() < size.cols() || cells.len() == MIN_TILES);
        warning = if shift > 0 { Some(FROM_ZERO) } else { may_be_cut.then_some(NO_BLANK) };
    }
    if let Some(cell) = tiles.iter().position(|&tile| tile > u32::from(u16::MAX)) {
        return Err(ParseError::at(
            line_of(cell),
            format!("tile {} is too large for a {size} board", tiles[cell]),
        ));
    }
    let board = Board::new(size, tiles.iter().map(|&tile| tile as u16)).map_err(|error| match error {
        BoardError::OutOfRange { cell, .. } | BoardError::Repeated { cell, .. } => {
            ParseError::at(line_of(cell.index()), error)
        }
        BoardError::WrongCount { .. } => ParseError::at(line_of(0), error),
    })?;
    Ok(Reading { board, index: None, warning: warning.map(|warning| (line_of(0), warning)) })
}

/// The numbers, marks and words at the start of some text: enough of it for the largest board.
pub(crate) fn cells_of(text: &str) -> Vec<Token> {
    let mut tokens = tokenize(&text[..text.floor_char_boundary(MAX_TILES_TEXT)]);
    tokens.retain(|token| token.value != Value::Empty);
    tokens
}

/// Whether the text has a word that is neither a mark such as `None` nor a mistyped tile.
pub(crate) fn has_words(text: &str) -> bool {
    is_real_word(text)
        && cells_of(text).iter().any(|cell| cell.value == Value::Word && is_real_word(cell.text(text)))
}

/// Whether the text has the cells of one board and nothing else. Unless it is a square, its blank must show.
pub(crate) fn spells_board(text: &str) -> bool {
    let tokens = cells_of(text);
    if let Some(word) = packed_word(text, &tokens) {
        return is_packed_board(&word);
    }
    let cells: Vec<Value> = tokens.iter().map(|token| token.value).collect();
    let is_square = cells.len() > MIN_TILES && square(cells.len()).is_some();
    cells.len() >= MIN_TILES && if is_square { is_board(&cells) } else { is_plain_board(&cells) }
}

/// Whether some of the text is meant as a board, rightly typed or not: a run of mostly small numbers,
/// of which one may be a word if that is all the text.
pub(crate) fn holds_tiles(text: &str) -> bool {
    let tokens = cells_of(text);
    let is_tiles = |run: &[Token]| {
        let is_small =
            |token: &&Token| token.value != Value::Word && token.value.number() as usize <= 2 * tokens.len();
        run.len() >= MIN_TILES && 4 * run.iter().filter(is_small).count() >= 3 * run.len()
    };
    tokens.split(|token| token.value == Value::Word).any(is_tiles)
        || tokens.iter().any(|token| looks_packed(token.text(text), false))
        || packed_word(text, &tokens).is_some()
        || (count_words(&tokens) == 1 && tokens.len() > MIN_TILES + 1 && is_tiles(&tokens))
        || (tokens.len() == MIN_TILES && spells_board(text))
}

/// The text as one word, if it is meant as a board of one character a tile, with or without rows.
fn packed_word(text: &str, tokens: &[Token]) -> Option<String> {
    let is_row = |token: &Token| {
        token.gap == Gap::Slash && token.span().len() == tokens[0].span().len() && token.span().len() > 2
    };
    let has_rows = tokens.len() <= MIN_TILES && tokens.iter().skip(1).all(is_row);
    let word: String = has_rows.then(|| tokens.iter().map(|token| token.text(text)).collect())?;
    (looks_packed(&word, true) || (tokens.len() > 1 && is_packed_board(&word))).then_some(word)
}
