//! The input as a queue of classified lines, with bounded look-ahead.

use std::io::{self, BufRead};

use super::Syntax;
use super::label::Label;
use super::lines::Lines;
use super::token::{Gap, Token, Value, count_numbers, count_words, is_real_word};
use crate::Size;
use crate::text::error::{ParseError, Warnings};
use crate::text::record::Record;
use crate::text::settings::Settings;
use crate::text::tiles::MIN_TILES;
use crate::text::tiles::packed::looks_packed;
use crate::text::tiles::row::Row;
use crate::text::tiles::whole::stands_alone;

/// No row of a board has more tokens, even with empty columns between its tiles.
const MAX_ROW_TOKENS: usize = 4 * Size::MAX_SIDE;
/// The most labels to look past.
const MAX_LABELS: usize = 16;

#[derive(Debug)]
pub(crate) enum Entry {
    /// One or more empty lines.
    Empty,
    /// The end of a list of lists.
    End,
    /// A row of a board, a flat list or a lone number.
    Row(Row),
    /// A board on one line, or an attempt at one.
    Whole(Row),
    /// Words, which may be a title.
    Text(Row),
    Label(u64, Label),
    Record(Record),
    Fault(ParseError),
}

impl Entry {
    pub fn classify(row: Row) -> Entry {
        if row.width == 0 {
            Entry::Empty
        } else if may_be_title(&row.tokens) && !may_be_spoilt_row(&row) {
            Entry::Text(row)
        } else if row.tokens.len() > MAX_ROW_TOKENS || stands_alone(&row) {
            Entry::Whole(row)
        } else {
            Entry::Row(row)
        }
    }
}

/// Whether the line has a real word, and too few numbers to be a board.
pub(crate) fn may_be_title(tokens: &[Token]) -> bool {
    let words = count_words(tokens);
    if words == 0 {
        return false;
    }
    let is_packed_row = |word: &str| {
        word.len() > 3 && word.chars().all(|c| c.is_ascii_hexdigit()) && word.contains(char::is_numeric)
    };
    let numbers = tokens.iter().filter(|token| matches!(token.value, Value::Number { .. })).count();
    let leads = tokens.iter().find(|token| !token.is_empty()).is_some_and(|token| token.word().is_some());
    // Spreadsheet columns may be headed A, B, C; a board of letters would have a blank.
    let has_tiles = count_numbers(tokens) > 0;
    let is_prose = |word: &str| !is_packed_row(word) && (is_real_word(word) || !has_tiles);
    tokens.iter().filter_map(Token::word).any(is_prose)
        && (words >= numbers || leads)
        && (numbers < MIN_TILES || (words > numbers && numbers < 2 * MIN_TILES))
        && !tokens.iter().any(|token| looks_packed(token, numbers + words == 1))
}

/// Whether it could as well be a row with one word in it.
fn may_be_spoilt_row(row: &Row) -> bool {
    count_words(&row.tokens) == 1 && row.width > 2 && row.tokens.iter().all(|token| token.gap < Gap::Slash)
}

pub(crate) struct Entries<B> {
    lines: Lines<B>,
    syntax: Syntax,
    failure: Option<io::Error>,
    has_failed: bool,
}

impl<B> Entries<B> {
    pub fn settings(&self) -> Settings {
        self.syntax.free.settings
    }

    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.syntax.free.settings
    }
}

impl<B: BufRead> Entries<B> {
    pub fn new(source: B, first_line: u64, settings: Settings) -> Self {
        Entries {
            lines: Lines::new(source, first_line),
            syntax: Syntax::new(settings),
            failure: None,
            has_failed: false,
        }
    }

    pub fn warnings(&mut self) -> &mut Warnings {
        &mut self.syntax.free.warnings
    }

    /// The entry `at` places ahead. Unless `wait` is set, only if its line has begun to arrive.
    pub fn peek(&mut self, at: usize, wait: bool) -> Option<&Entry> {
        while self.syntax.free.queue.len() <= at && (wait || self.lines.is_ready()) && self.read_line() {}
        self.syntax.free.queue.get(at)
    }

    /// The entry `at` places ahead, if it is a row.
    pub fn row(&mut self, at: usize, wait: bool) -> Option<&Row> {
        match self.peek(at, wait) {
            Some(Entry::Row(row)) => Some(row),
            _ => None,
        }
    }

    /// The place of the first entry from `at` on that is not an empty line.
    pub fn skip_empty(&mut self, at: usize, wait: bool) -> usize {
        at + usize::from(matches!(self.peek(at, wait), Some(Entry::Empty)))
    }

    /// The place of the first entry from `at` on that is neither an empty line nor a label.
    pub fn skip_labels(&mut self, at: usize, wait: bool) -> usize {
        self.skip(at, wait, |entry| matches!(entry, Entry::Empty | Entry::Label(..)))
    }

    pub fn skip(&mut self, at: usize, wait: bool, skips: impl Fn(&Entry) -> bool) -> usize {
        at + (at..at + MAX_LABELS).take_while(|&at| self.peek(at, wait).is_some_and(&skips)).count()
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.syntax.free.queue.pop_front()
    }

    pub fn replace_row(&mut self, at: usize, row: Row) {
        self.syntax.free.queue[at] = Entry::Row(row);
    }

    /// Removes entries that were peeked at, and returns the rows among them.
    pub fn take_rows(&mut self, count: usize) -> Vec<Row> {
        let row = |entry| if let Entry::Row(row) = entry { Some(row) } else { None };
        self.syntax.free.queue.drain(..count).filter_map(row).collect()
    }

    /// The error that cut the input short, once everything before it is used up.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take_if(|_| self.syntax.free.queue.is_empty())
    }

    /// Whether there was a line, or something unfinished to report.
    fn read_line(&mut self) -> bool {
        match self.lines.next(self.syntax.longest_line()) {
            Ok(Some(Ok(line))) => {
                if let Err(fault) = self.syntax.add(line, self.lines.arrived()) {
                    self.lines.stop();
                    self.syntax.free.push(Entry::Fault(fault));
                }
                true
            }
            Ok(Some(Err(fault))) => {
                self.syntax.finish();
                self.syntax.free.push(Entry::Fault(fault));
                true
            }
            Ok(None) => !self.has_failed && self.syntax.finish(),
            Err(error) => {
                self.has_failed = true;
                self.failure = Some(error);
                false
            }
        }
    }
}
