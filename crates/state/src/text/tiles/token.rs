//! The cells of one line. Each remembers what stood before it, since the kind of separator is what tells
//! rows from tiles. Quotes and brackets only end a cell.

use std::ops::Range;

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
    Colon,
}

impl Gap {
    /// Whether a spreadsheet may have put it between two cells.
    fn parts_cells(self) -> bool {
        matches!(self, Gap::Comma | Gap::Tab | Gap::Semicolon)
    }
}

/// What is written in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(u32),
    /// A sign such as `_` or `-1`, which can only be meant as the blank.
    Mark,
    /// A spreadsheet's cell with nothing in it.
    Empty,
    Word,
}

impl Value {
    /// 0 for anything but a number.
    pub fn number(self) -> u32 {
        if let Value::Number(number) = self { number } else { 0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub value: Value,
    pub gap: Gap,
    /// Whether the gap lies within quotes.
    pub is_quoted: bool,
    start: u32,
    end: u32,
}

impl Token {
    /// Where it stands in its line.
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text<'a>(&self, line: &'a str) -> &'a str {
        &line[self.span()]
    }

    pub fn with_value(self, value: Value) -> Token {
        Token { value, ..self }
    }
}

/// A mark counts as a number.
pub(crate) fn count_numbers(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| matches!(token.value, Value::Number(_) | Value::Mark)).count()
}

pub(crate) fn count_words(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.value == Value::Word).count()
}

/// Whether it has two letters or more, unlike a mistyped tile.
pub(crate) fn is_real_word(word: &str) -> bool {
    word.chars().filter(|c| c.is_alphabetic() || !c.is_ascii()).nth(1).is_some()
}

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

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

fn separator(c: char) -> Option<Gap> {
    match c {
        ',' | '，' => Some(Gap::Comma),
        '\t' => Some(Gap::Tab),
        ';' => Some(Gap::Semicolon),
        ':' | '=' => Some(Gap::Colon),
        _ if c == '/' || BARS.contains(&c) => Some(Gap::Slash),
        _ => is_space(c).then_some(Gap::Space),
    }
}

fn ends_word(c: char) -> bool {
    !c.is_ascii_alphanumeric() && (separator(c).is_some() || is_quote(c) || "[](){}".contains(c))
}

/// The tokens of a line that has no comment.
pub(crate) fn tokenize(line: &str) -> Vec<Token> {
    // In a drawn table, bars part the cells rather than the rows.
    let framed = trim(line).strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
    let has_cells = |cells: &&str| cells.split(BARS).all(|cell| !cell.trim().contains([' ', ',', '\t', ';']));
    let framed = framed.filter(|cells| cells.contains(BARS)).filter(has_cells);
    let mut rest = framed.unwrap_or(line);
    let mut scanner = Scanner { at: rest.as_ptr().addr() - line.as_ptr().addr(), ..Scanner::default() };
    scanner.tokens.reserve(rest.len().min(16));
    // One dash among spaces may be the blank, but two cannot.
    let is_dash = |word: &str| word.strip_prefix(DASHES) == Some("");
    let mut dashes_separate = None;
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        if !ends_word(c) {
            length = word_length(rest);
            let word = &rest[..length];
            if is_dash(word) && *dashes_separate.get_or_insert_with(|| rest.split(' ').skip(1).any(is_dash)) {
                scanner.separate(Gap::Dash, length);
            } else {
                scanner.word(word);
            }
        } else if let Some(gap) = separator(c) {
            scanner.separate(if framed.is_some() && BARS.contains(&c) { Gap::Comma } else { gap }, length);
        } else if let Some(frame) = ["[]", "[ ]"].iter().find(|frame| rest.starts_with(*frame)) {
            length = frame.len();
            scanner.push(Value::Mark, length);
        } else {
            scanner.in_quotes ^= c == '"';
            scanner.at += length;
        }
        rest = &rest[length..];
    }
    if scanner.gap.is_some_and(Gap::parts_cells) {
        scanner.push(Value::Empty, 0);
    }
    scanner.tokens
}

#[derive(Default)]
struct Scanner {
    tokens: Vec<Token>,
    at: usize,
    /// The strongest separator since the last token.
    gap: Option<Gap>,
    gap_is_quoted: bool,
    in_quotes: bool,
}

impl Scanner {
    fn push(&mut self, value: Value, length: usize) {
        let gap = self.gap.take().unwrap_or(Gap::Space);
        let is_quoted = std::mem::take(&mut self.gap_is_quoted);
        self.tokens.push(Token {
            value,
            gap,
            is_quoted,
            start: self.at as u32,
            end: (self.at + length) as u32,
        });
        self.at += length;
    }

    fn separate(&mut self, gap: Gap, length: usize) {
        let before = self.gap;
        let starts_row = self.tokens.is_empty() || before == Some(Gap::Slash);
        if gap > Gap::Dash && (before.is_some_and(Gap::parts_cells) || (gap.parts_cells() && starts_row)) {
            self.push(Value::Empty, 0);
        }
        self.at += length;
        let gap = if gap == Gap::Space && before == Some(gap) { Gap::Spaces } else { gap };
        if gap > Gap::Dash || before.is_none_or(|before| before <= gap) {
            self.gap = Some(gap);
            self.gap_is_quoted = self.in_quotes;
        }
    }

    fn word(&mut self, word: &str) {
        let value = value_of(word);
        if value != Value::Word || !is_dashed_row(word) {
            return self.push(value, word.len());
        }
        for piece in word.split_inclusive(DASHES).chain(word.ends_with(DASHES).then_some("")) {
            let cell = piece.trim_end_matches(DASHES);
            self.push(if cell.is_empty() { Value::Empty } else { value_of(cell) }, cell.len());
            if cell.len() < piece.len() {
                self.separate(Gap::Dash, piece.len() - cell.len());
            }
        }
    }
}

fn word_length(text: &str) -> usize {
    let mut length = text.find(ends_word).unwrap_or(text.len());
    // An apostrophe between letters is no quote.
    if text[..length].ends_with(char::is_alphabetic)
        && let Some(rest) = text[length..].strip_prefix(['\'', '’'])
        && rest.starts_with(char::is_alphabetic)
    {
        length = text.len() - rest.trim_start_matches(char::is_alphabetic).len();
    }
    let is_start = |word: &&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    if text.starts_with(['n', 'N', '#']) {
        ["n/a", "#n/a", "#div/0!"].into_iter().find(is_start).map_or(length, str::len)
    } else {
        length
    }
}

/// Whether dashes part tiles, as in `4-e-6`, rather than words, a date or one digit a tile.
fn is_dashed_row(word: &str) -> bool {
    let pieces: Vec<&str> = word.split(DASHES).collect();
    let longest = if pieces.len() > 3 { 5 } else { 3 };
    let is_negative = pieces.len() == 2 && pieces[0].is_empty();
    let is_cell = |piece: &&str| piece.len() <= longest && !is_real_word(piece);
    pieces.len() > 1 && !is_negative && word.contains(char::is_numeric) && pieces.iter().all(is_cell)
}

pub(crate) fn value_of(word: &str) -> Value {
    let digit =
        |c: char| if ('０'..='９').contains(&c) { Some(c as u32 - '０' as u32) } else { c.to_digit(10) };
    let append = |number: u32, c| {
        number.checked_mul(10)?.checked_add(digit(c)?).filter(|&number| number < 1_000_000_000)
    };
    if let Some(number) = word.chars().try_fold(0, append).or_else(|| as_float(word)) {
        return Value::Number(number);
    }
    // `?` says that a tile is unknown.
    let is_sign = |c: char| !c.is_alphanumeric() && !c.is_control() && !matches!(c, '?' | '\u{fffd}');
    let is_mark =
        matches!(word, "x" | "X" | "-1" | "null" | "None") || (word.len() < 4 && word.chars().all(is_sign));
    if is_mark { Value::Mark } else { Value::Word }
}

/// A whole number as a spreadsheet, NumPy or Rust writes it: `4.`, `4.0`, `4.00E+00`, `4u8`.
fn as_float(word: &str) -> Option<u32> {
    let typed = ["u8", "u16", "u32", "i8", "i32", "usize"].iter().find_map(|kind| word.strip_suffix(kind));
    let looks_so =
        word.starts_with(|c: char| c.is_ascii_digit()) && (typed.is_some() || word.contains(['.', '+']));
    let value: f64 = typed.unwrap_or(word).parse().ok().filter(|_| looks_so)?;
    (value.fract() == 0.0 && value < 1e6).then_some(value as u32)
}
