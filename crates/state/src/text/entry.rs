//! The input as a queue of classified lines, with bounded look-ahead.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::ParseError;
use super::brackets::Brackets;
use super::flat::MIN_TILES;
use super::lines::Lines;
use super::packed::looks_packed;
use super::row::Row;
use super::token::{Gap, Token, Value, count_numbers, count_words, tokenize};
use super::whole::{size_word, stands_alone};
use crate::Size;

/// No row of a board has more tokens, even with empty columns between its tiles.
const MAX_ROW_TOKENS: usize = 4 * Size::MAX_SIDE;

#[derive(Debug)]
pub(super) enum Entry {
    /// One or more empty lines.
    Empty,
    /// The end of a list of lists.
    End,
    /// A row of a board, a flat list or a lone number.
    Row(Row),
    /// A board on one line, or an attempt at one.
    Whole(Row),
    /// A line such as `3x4`.
    Size(u64, Size),
    /// Words, which may be a title.
    Text(Row),
    Fault(ParseError),
}

impl Entry {
    pub fn classify(line: u64, tokens: &[Token]) -> Entry {
        let row = Row::new(line, without_label(tokens));
        if row.width == 0 {
            Entry::Empty
        } else if let Some(size) = size_word(&row) {
            Entry::Size(line, size)
        } else if may_be_title(&row.tokens) && !may_be_spoilt_row(&row) {
            Entry::Text(row)
        } else if row.tokens.len() > MAX_ROW_TOKENS || stands_alone(&row) {
            Entry::Whole(row)
        } else {
            Entry::Row(row)
        }
    }
}

/// Drops a start such as `Case 3:` or `board =`, if a board follows it and none is in it.
fn without_label(tokens: &[Token]) -> &[Token] {
    let Some(at) = tokens.iter().rposition(|token| token.gap == Gap::Label) else { return tokens };
    let holds_board = |part: &[Token]| {
        count_numbers(part) >= MIN_TILES || part.iter().any(|token| looks_packed(token, false))
    };
    if holds_board(&tokens[at..]) && !holds_board(&tokens[..at]) { &tokens[at..] } else { tokens }
}

/// Whether the line has a real word, and too few numbers to be a board.
pub(super) fn may_be_title(tokens: &[Token]) -> bool {
    let is_real = |word: &str| word.chars().filter(|c| c.is_alphabetic() || !c.is_ascii()).count() > 1;
    let is_packed_row = |word: &str| {
        word.len() > 3 && word.chars().all(|c| c.is_ascii_hexdigit()) && word.contains(char::is_numeric)
    };
    let (numbers, words) = (count_numbers(tokens), count_words(tokens));
    let leads = tokens.iter().find(|token| !token.is_empty()).is_some_and(|token| token.word().is_some());
    // Spreadsheet columns may be headed A, B, C; a board of letters would have a blank.
    let has_words = tokens
        .iter()
        .filter_map(Token::word)
        .any(|word| !is_packed_row(word) && (is_real(word) || numbers == 0));
    has_words
        && (words >= numbers || leads)
        && (numbers < MIN_TILES || (words > numbers && numbers < 2 * MIN_TILES))
        && !tokens.iter().any(|token| looks_packed(token, numbers + words == 1))
}

/// Whether it could as well be a row with one bad cell.
fn may_be_spoilt_row(row: &Row) -> bool {
    count_words(&row.tokens) == 1 && row.width > 2 && row.tokens.iter().all(|token| token.gap < Gap::Slash)
}

/// Whether the line's brackets are more than an aside in a title, or beside a board.
fn holds_lists(tokens: &[Token]) -> bool {
    let (mut depth, mut inside) = (0_isize, 0);
    for token in tokens {
        match token.value {
            Value::Open(_) => depth += 1,
            Value::Close => depth -= 1,
            Value::Number { .. } if depth > 0 => inside += 1,
            _ => {}
        }
    }
    let is_aside = || may_be_title(tokens) || (inside <= 1 && count_numbers(tokens) > 2);
    tokens.iter().any(Token::is_bracket) && (depth != 0 || !is_aside())
}

pub(super) struct Entries<R> {
    lines: Lines<R>,
    brackets: Brackets,
    queue: VecDeque<Entry>,
    failure: Option<io::Error>,
}

impl<R: Read> Entries<R> {
    pub fn new(source: R) -> Self {
        Entries {
            lines: Lines::new(source),
            brackets: Brackets::default(),
            queue: VecDeque::new(),
            failure: None,
        }
    }

    /// The entry `at` places ahead. Unless `wait` is set, only if its line has begun to arrive.
    pub fn peek(&mut self, at: usize, wait: bool) -> Option<&Entry> {
        while self.queue.len() <= at && (wait || self.lines.is_ready()) && self.read_line() {}
        self.queue.get(at)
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

    pub fn pop(&mut self) -> Option<Entry> {
        self.queue.pop_front()
    }

    /// Removes entries that were peeked at, and returns the rows among them.
    pub fn take_rows(&mut self, count: usize) -> Vec<Row> {
        let row = |entry| if let Entry::Row(row) = entry { Some(row) } else { None };
        self.queue.drain(..count).filter_map(row).collect()
    }

    /// The error that cut the input short, once everything before it is used up.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take_if(|_| self.queue.is_empty())
    }

    /// Whether there was a line.
    fn read_line(&mut self) -> bool {
        match self.lines.next() {
            Ok(Some(Ok(text))) => {
                if let Some(tokens) = tokenize(&text) {
                    self.add(self.lines.number(), tokens);
                }
            }
            Ok(Some(Err(fault))) => {
                self.brackets.abandon(&mut self.queue);
                self.queue.push_back(Entry::Fault(fault));
            }
            Ok(None) => return self.brackets.abandon(&mut self.queue),
            Err(error) => {
                (self.brackets, self.failure) = (Brackets::default(), Some(error));
                return false;
            }
        }
        true
    }

    fn add(&mut self, line: u64, mut tokens: Vec<Token>) {
        if self.brackets.is_broken_by(&tokens) {
            self.brackets.abandon(&mut self.queue);
        }
        if self.brackets.is_open() || holds_lists(&tokens) {
            return self.brackets.feed(line, tokens, &mut self.queue);
        }
        tokens.retain(|token| !token.is_bracket());
        match (Entry::classify(line, &tokens), self.queue.back()) {
            (Entry::Empty, Some(Entry::Empty)) => {}
            (entry, _) => self.queue.push_back(entry),
        }
    }
}
