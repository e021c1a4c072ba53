//! The pieces of one line. Each remembers what stood before it, since the kind of separator is what
//! tells rows from tiles.

use std::cell::LazyCell;
use std::ops::Range;

use crate::text::tiles::Slot;

/// What stands between two tokens, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    Space,
    Spaces,
    Dash,
    Comma,
    Tab,
    Semicolon,
    /// `/` or `|`.
    Slash,
    /// `:` or `=`.
    Label,
}

impl Gap {
    /// Whether a spreadsheet may have put it between two cells.
    pub fn parts_cells(self) -> bool {
        matches!(self, Gap::Comma | Gap::Tab | Gap::Semicolon)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// `digits` counts leading zeros.
    Number {
        value: u32,
        digits: u8,
    },
    /// A sign such as `_` or `-1`, which can only be meant as the blank.
    Mark,
    /// A spreadsheet cell with nothing in it.
    Empty,
    Word(Box<str>),
    Open(char),
    Close,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub value: Value,
    pub gap: Gap,
    /// Whether the gap lies within quotes.
    pub quoted: bool,
    /// Where it stands in its line, in characters.
    pub columns: Range<u32>,
}

impl Token {
    /// A mark counts as 0.
    pub fn number(&self) -> Option<u32> {
        match self.value {
            Value::Number { value, .. } => Some(value),
            Value::Mark => Some(0),
            _ => None,
        }
    }

    pub fn word(&self) -> Option<&str> {
        match &self.value {
            Value::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn slot(&self) -> Slot {
        match self.value {
            Value::Number { value, .. } => Slot::Number(value),
            Value::Mark => Slot::Mark,
            Value::Empty => Slot::Number(0),
            _ => Slot::Word,
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.value, Value::Empty)
    }

    pub fn is_bracket(&self) -> bool {
        matches!(self.value, Value::Open(_) | Value::Close)
    }
}

pub(crate) fn count_numbers(tokens: &[Token]) -> usize {
    tokens.iter().filter_map(Token::number).count()
}

pub(crate) fn count_words(tokens: &[Token]) -> usize {
    tokens.iter().filter_map(Token::word).count()
}

/// Whether it has two letters or more, unlike a mistyped tile.
pub(crate) fn is_real_word(word: &str) -> bool {
    word.chars().filter(|c| c.is_alphabetic() || !c.is_ascii()).count() > 1
}

/// Longer than any word that means something, and than a message shows.
const MAX_WORD: usize = 40;

const DASHES: [char; 3] = ['-', '–', '—'];
const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// Whether the line is only ruling, as between the rows of a drawn table, or a code fence.
pub(crate) fn is_ruling(line: &str) -> bool {
    let line = trim(line);
    let is_stroke = |c: char| DASHES.contains(&c) || matches!(c, '=' | '\u{2500}'..='\u{257f}');
    let is_ornament = |c: char| "_*~#".contains(c);
    let is_drawn = line.chars().all(|c| is_stroke(c) || is_ornament(c) || "+|:. ".contains(c));
    let is_long = || line.contains(is_stroke) || line.matches(is_ornament).count() > 2;
    (is_drawn && is_long()) || line.starts_with("```")
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The text without the quotes and separators round it.
pub(crate) fn bare(text: &str) -> &str {
    text.trim_matches(|c| is_space(c) || is_quote(c) || matches!(c, ',' | ';'))
}

fn is_space(c: char) -> bool {
    // Joined files have byte-order marks inside, and DOS ends a file with Ctrl-Z.
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn separator(c: char) -> Option<Gap> {
    match c {
        ',' | '，' => Some(Gap::Comma),
        '\t' => Some(Gap::Tab),
        ';' => Some(Gap::Semicolon),
        ':' | '=' => Some(Gap::Label),
        _ if c == '/' || BARS.contains(&c) => Some(Gap::Slash),
        _ => is_space(c).then_some(Gap::Space),
    }
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// The tokens of a line that has no comment.
pub(crate) fn tokenize(line: &str) -> Vec<Token> {
    // In a drawn table, bars part the cells rather than the rows.
    let framed = trim(line).strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
    let has_cells = |cells: &&str| cells.split(BARS).all(|cell| !cell.trim().contains([' ', ',', '\t', ';']));
    match framed.filter(|cells| cells.contains(BARS)).filter(has_cells) {
        Some(cells) => scan(&cells.replace(BARS, ",")),
        None => scan(line),
    }
}

#[derive(Default)]
struct Scanner {
    tokens: Vec<Token>,
    /// The strongest separator since the last token.
    gap: Option<Gap>,
    gap_is_quoted: bool,
    in_quotes: bool,
    column: u32,
}

impl Scanner {
    fn push(&mut self, value: Value, width: usize) {
        let gap = self.gap.take().unwrap_or(Gap::Space);
        let quoted = std::mem::take(&mut self.gap_is_quoted);
        let columns = self.column..self.column + width as u32;
        self.column = columns.end;
        self.tokens.push(Token { value, gap, quoted, columns });
    }

    fn separate(&mut self, gap: Gap) {
        let before = self.gap;
        let starts_row = self.tokens.is_empty() || before == Some(Gap::Slash);
        if gap > Gap::Dash && (before.is_some_and(Gap::parts_cells) || (gap.parts_cells() && starts_row)) {
            self.push(Value::Empty, 0);
        }
        self.column += 1;
        let gap = if gap == Gap::Space && before == Some(gap) { Gap::Spaces } else { gap };
        if gap > Gap::Dash || before.is_none_or(|before| before <= gap) {
            self.gap = Some(gap);
            self.gap_is_quoted = self.in_quotes;
        }
    }

    fn word(&mut self, word: &str) {
        if !is_dashed_row(word) {
            return self.push(value_of(word), word.chars().count());
        }
        for (index, piece) in word.split(DASHES).enumerate() {
            if index > 0 {
                self.separate(Gap::Dash);
            }
            let value = if piece.is_empty() { Value::Empty } else { value_of(piece) };
            self.push(value, piece.chars().count());
        }
    }
}

fn scan(line: &str) -> Vec<Token> {
    let mut scanner = Scanner { tokens: Vec::with_capacity(line.len().min(16)), ..Scanner::default() };
    let is_dash = |word: &str| word.strip_prefix(DASHES) == Some("");
    // One dash among spaces may be the blank, but two cannot.
    let dashes_separate = LazyCell::new(|| line.split(' ').filter(|word| is_dash(word)).count() > 1);
    let mut rest = line;
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        if let Some((value, digits)) = plain_number(rest) {
            length = usize::from(digits);
            scanner.push(Value::Number { value, digits }, length);
        } else if let Some(gap) = separator(c) {
            scanner.separate(gap);
        } else if is_quote(c) {
            scanner.in_quotes ^= c == '"';
            scanner.column += 1;
            // A list's last item has no comma to show that it is empty.
            let after = rest[length..].trim_start().strip_prefix(c);
            if scanner.gap.is_some()
                && after.is_some_and(|after| after.trim_start().starts_with([']', ')', '}']))
            {
                scanner.push(Value::Empty, 0);
            }
        } else if matches!(c, '(' | '{') || (c == '[' && !skip_bounds(rest).starts_with(is_letter)) {
            scanner.push(Value::Open(c), 1);
        } else if matches!(c, ']' | ')' | '}') {
            scanner.push(Value::Close, 1);
        } else {
            length = word_length(rest);
            match &rest[..length] {
                word if is_dash(word) && *dashes_separate => scanner.separate(Gap::Dash),
                word => scanner.word(word),
            }
        }
        rest = &rest[length..];
    }
    if scanner.gap.is_some_and(Gap::parts_cells) {
        scanner.push(Value::Empty, 0);
    }
    scanner.tokens
}

/// A short cut for nearly every tile: a few ASCII digits before a usual separator.
fn plain_number(text: &str) -> Option<(u32, u8)> {
    let digits = text.bytes().take(6).take_while(u8::is_ascii_digit).count();
    let is_ended = matches!(text.as_bytes().get(digits), None | Some(b' ' | b',' | b'/' | b']' | b'\t'));
    let value = || text.bytes().take(digits).fold(0, |value, digit| value * 10 + u32::from(digit - b'0'));
    (digits > 0 && is_ended).then(|| (value(), digits as u8))
}

/// The brackets of a type, as in `int[3][3]` or `[]int`, are part of the word.
fn word_length(text: &str) -> usize {
    let is_start = |word: &&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    if let Some(word) = ["n/a", "#n/a", "#div/0!"].into_iter().find(is_start) {
        return word.len();
    }
    let word = Some(skip_bounds(text)).filter(|word| word.starts_with(is_letter)).unwrap_or(text);
    let ends_word = |c: char| {
        !c.is_ascii_alphanumeric() && (separator(c).is_some() || is_quote(c) || "[](){}".contains(c))
    };
    let rest = word.trim_start_matches(|c| !ends_word(c));
    text.len() - if word.starts_with(is_letter) { skip_bounds(rest) } else { rest }.len()
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}

/// Skips up to three of `[]`, `[3]` or `[,]`.
fn skip_bounds(mut text: &str) -> &str {
    for _ in 0..3 {
        let Some(inside) = text.strip_prefix('[') else { break };
        let rest = inside.trim_start_matches(|c: char| c.is_ascii_digit());
        text = rest.strip_prefix(']').or(inside.strip_prefix(",]")).unwrap_or(text);
    }
    text
}

/// Whether dashes part tiles, as in `4-e-6`, rather than words, a date or one digit a tile.
fn is_dashed_row(word: &str) -> bool {
    if word.len() < 2 || !word.contains(DASHES) || !word.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let pieces: Vec<&str> = word.split(DASHES).collect();
    let longest = if pieces.len() > 3 { 5 } else { 3 };
    let is_negative = pieces.len() == 2 && pieces[0].is_empty();
    !is_negative && pieces.iter().all(|piece| piece.len() <= longest && !is_real_word(piece))
}

fn value_of(word: &str) -> Value {
    let digit = |c: char| match c {
        '０'..='９' => Some(c as u32 - '０' as u32),
        _ => c.to_digit(10),
    };
    let whole = word.chars().try_fold((0, 0), |(value, digits), c| {
        digit(c).filter(|_| digits < 9).map(|digit| (value * 10 + digit, digits + 1))
    });
    if let Some((value, digits)) = whole {
        return Value::Number { value, digits };
    }
    // `?` says that a tile is unknown.
    let is_sign = |c: char| !c.is_alphanumeric() && !c.is_control() && !matches!(c, '?' | '\u{fffd}');
    if matches!(word, "x" | "X" | "-1" | "null" | "None") || (word.len() < 4 && word.chars().all(is_sign)) {
        return Value::Mark;
    }
    match as_float(word) {
        Some(value) => Value::Number { value, digits: 1 },
        None => Value::Word(word.chars().take(MAX_WORD).collect()),
    }
}

/// A whole number as a spreadsheet, NumPy or Rust writes it: `4.`, `4.0`, `4.00E+00`, `4u8`.
fn as_float(word: &str) -> Option<u32> {
    let typed = ["u8", "u16", "u32", "i8", "i32", "usize"].iter().find_map(|kind| word.strip_suffix(kind));
    let looks_so =
        word.starts_with(|c: char| c.is_ascii_digit()) && (typed.is_some() || word.contains(['.', '+']));
    let value: f64 = typed.unwrap_or(word).parse().ok().filter(|_| looks_so)?;
    (value.fract() == 0.0 && value < 1e6).then_some(value as u32)
}
