//! A run of tokens, and the board that several make when stacked.
//!
//! A row that is one tile short has the blank where it has an empty cell, or else where the columns show a
//! gap. Any other empty cell is a margin.

use super::token::{Gap, Token, Value};
use super::{Reading, Seen, arrange, is_board, is_plain_board};
use crate::Size;
use crate::text::error::{ParseError, counted, quoted};

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub line: u64,
    /// Neither the first nor the last is an empty cell.
    pub tokens: Vec<Token>,
    /// How many tokens are not empty cells.
    pub width: usize,
    /// How many empty cells came before the tokens.
    pub margin: usize,
    /// Whether an empty cell came after them.
    pub is_open_ended: bool,
    /// The first word, or else the only token, as written.
    pub word: Option<String>,
    /// The line, if it may be a title.
    pub title: Option<String>,
    /// The line, if it may be a row of words and has more than numbers.
    pub text: Option<String>,
}

impl Row {
    pub fn new(line: u64, text: &str, mut tokens: Vec<Token>) -> Self {
        let is_filled = |token: &Token| token.value != Value::Empty;
        let margin = tokens.iter().position(is_filled).unwrap_or(tokens.len());
        let end = tokens.iter().rposition(is_filled).map_or(margin, |last| last + 1);
        let is_open_ended = end < tokens.len();
        tokens.truncate(end);
        tokens.drain(..margin);
        let width = tokens.iter().filter(|token| is_filled(token)).count();
        let word = tokens.iter().find(|token| width == 1 || token.value == Value::Word);
        let word = word.map(|token| token.text(text).to_owned());
        Row { line, tokens, width, margin, is_open_ended, word, ..Row::default() }
    }

    /// The cells that are not empty.
    pub fn cells(&self) -> impl Iterator<Item = Value> {
        self.tokens.iter().map(|token| token.value).filter(|&value| value != Value::Empty)
    }

    /// A mark counts as 0.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.cells().filter(|&cell| cell != Value::Word).map(Value::number)
    }

    /// Its cells as they were written, or as good as that.
    pub fn as_text(&self) -> String {
        let numbers = || self.numbers().map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
        self.text.clone().or_else(|| self.word.clone()).unwrap_or_else(numbers)
    }

    pub fn lone_number(&self) -> Option<u32> {
        self.numbers().next().filter(|_| self.width == 1)
    }

    /// Whether it is longer than a row of any board, even with empty columns between its tiles.
    pub fn is_too_long(&self) -> bool {
        self.tokens.len() > 4 * Size::MAX_SIDE
    }

    /// Whether several spaces stand before this token.
    pub fn is_set_off(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.gap == Gap::Spaces)
    }

    /// Whether it has an empty cell, rather than a tab that indents tiles parted by spaces.
    pub fn has_empty_cell(&self) -> bool {
        (self.margin > 0 || self.is_open_ended || self.width < self.tokens.len())
            && self.tokens.iter().skip(1).all(|token| token.gap > Gap::Spaces)
    }

    pub fn shows_blank(&self) -> bool {
        self.cells().any(|cell| cell.number() == 0)
    }

    pub fn is_plain_board(&self) -> bool {
        Seen::of(self.cells()).is_some_and(|seen| seen.is_complete() && seen.shows_blank())
    }

    pub fn fits(&self, width: usize) -> bool {
        self.width == width || (self.width + 1 == width && self.has_empty_cell())
    }

    /// Whether a blank that is only a gap would give it this width.
    pub fn may_have_gap(&self, width: usize) -> bool {
        self.width + 1 == width && !self.shows_blank()
    }

    /// The width of a board that starts with this row and `second`.
    pub fn width_with(&self, second: &Row) -> usize {
        if self.fits(second.width) { second.width } else { self.width }
    }

    /// The pieces between gaps of some kind, without those that hold nothing.
    pub fn split(&self, text: &str, parts: impl Fn(&Token) -> bool) -> Vec<Row> {
        let pieces = self.tokens.chunk_by(|_, next| !parts(next));
        let mut rows: Vec<Row> = pieces.map(|piece| Row::new(self.line, text, piece.to_vec())).collect();
        rows.retain(|row| row.width > 0);
        if let Some(first) = rows.first_mut() {
            first.margin += self.margin;
        }
        if let Some(last) = rows.last_mut() {
            last.is_open_ended |= self.is_open_ended;
        }
        rows
    }

    /// Adds the cells to `seen`, and says whether a board can hold them all.
    pub fn add_to(&self, seen: &mut Seen) -> bool {
        self.cells().filter(|&cell| seen.insert(cell)).count() == self.width
    }

    /// How many of the cells are not numbers already met.
    pub fn fresh(&self, seen: &Seen) -> usize {
        let is_met = |&number: &u32| if number == 0 { seen.shows_blank() } else { seen.contains(number) };
        self.width - self.numbers().filter(is_met).count()
    }

    /// An error if it holds a word. For cells that are no board, that is the likeliest cause.
    pub fn refuse_words(&self) -> Result<(), ParseError> {
        match self.word.as_ref().filter(|_| self.cells().any(|cell| cell == Value::Word)) {
            Some(word) => Err(ParseError::at(self.line, format!("{} is not a tile", quoted(word)))),
            None => Ok(()),
        }
    }

    /// Any word may stand for the blank, but nobody types a control character for it.
    pub fn refuse_control_characters(&self) -> Result<(), ParseError> {
        let has_one = self.word.as_ref().is_some_and(|word| word.contains(char::is_control));
        if has_one { self.refuse_words() } else { Ok(()) }
    }

    /// In a row that is one tile short, where the blank is. `margin` is that of the board.
    fn place_of_blank(&self, rows: &[Row], margin: usize) -> Option<usize> {
        if self.has_empty_cell() {
            let inner = self.tokens.iter().position(|token| token.value == Value::Empty);
            let outer = if self.margin > margin { Some(0) } else { self.is_open_ended.then_some(self.width) };
            return inner.or(outer).filter(|_| self.tokens.len() <= self.width + 1);
        }
        // A gap is counted in tokens, so each must be a cell.
        if self.tokens.len() > self.width {
            return None;
        }
        let line_up =
            |(a, b): (&Token, &Token)| a.span().start == b.span().start || a.span().end == b.span().end;
        let full = &rows.iter().find(|row| row.width > self.width)?.tokens;
        let gap = self.tokens.iter().zip(full).take_while(|&pair| line_up(pair)).count();
        let is_aligned = |row: &Row| {
            let skipped = if row.line == self.line { gap } else { full.len() };
            let columns = full.iter().enumerate().filter(|&(at, _)| at != skipped).map(|(_, token)| token);
            !row.shows_blank() && row.tokens.iter().zip(columns).all(line_up)
        };
        let is_wide = gap == 0 || self.tokens.get(gap).is_none_or(|next| next.gap != Gap::Space);
        (is_wide && rows[0].line != rows[1].line && rows.iter().all(is_aligned)).then_some(gap)
    }
}

/// The board that has these rows, of which there are at least two.
pub(crate) fn stack(rows: &[Row]) -> Result<Reading, ParseError> {
    rows.iter().try_for_each(Row::refuse_control_characters)?;
    let widest = rows.iter().map(|row| row.width).max().unwrap_or(0);
    let margin = rows.iter().map(|row| row.margin).min().unwrap_or(0);
    let mut cells = Vec::with_capacity(rows.len() * widest.min(Size::MAX_SIDE));
    let mut warning = None;
    for row in rows {
        let start = cells.len();
        cells.extend(row.cells());
        if row.width < widest {
            let may_be_short = row.width + 1 == widest && rows.len() <= Size::MAX_SIDE;
            let place = may_be_short
                .then(|| row.place_of_blank(rows, margin))
                .flatten()
                .ok_or_else(|| ragged(rows))?;
            cells.insert(start + place, Value::Empty);
            // A blank that was left out anywhere else would look the same.
            if place == row.width && !row.has_empty_cell() {
                warning =
                    Some((row.line, "the row is one tile short, so the blank is read as its last cell"));
            }
        }
    }
    if cells.contains(&Value::Word) && !is_board(&cells) {
        rows.iter().try_for_each(Row::refuse_words)?;
    }
    let with_empty_cell = rows.iter().find(|row| row.width < row.tokens.len());
    if let Some(row) = with_empty_cell.filter(|_| is_board(&cells) && !is_plain_board(&cells)) {
        let cause = "the blank could be the empty cell or the highest number; write it as 0";
        return Err(ParseError::at(row.line, cause));
    }
    let size = Size::new(rows.len(), widest).map_err(|error| ParseError::at(rows[0].line, error))?;
    let reading = arrange(size, &cells, |cell| rows[cell / widest].line)?;
    Ok(Reading { warning: warning.or(reading.warning), ..reading })
}

/// Blames the first row that is not as wide as the first, or as the two below that.
fn ragged(rows: &[Row]) -> ParseError {
    let model = if rows.len() > 2 && rows[1].width == rows[2].width && rows[0].width != rows[1].width {
        1
    } else {
        0
    };
    let width = rows[model].width;
    let odd = rows.iter().position(|row| row.width != width).unwrap_or(0);
    let tiles = counted(rows[odd].width, "tile");
    let cause =
        format!("the rows are ragged: row {} has {tiles}, but row {} has {width}", odd + 1, model + 1);
    rows[odd].refuse_words().err().unwrap_or(ParseError::at(rows[odd].line, cause))
}
