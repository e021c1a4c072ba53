//! The pieces of one line. Each remembers what stood before it, since the kind of separator is what
//! tells rows from tiles, and a board from the columns beside it.

/// What stands between two tokens, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    Spaces,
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
pub(super) enum Value {
    /// A mark for the blank is the number 0. `digits` counts leading zeros.
    Number {
        value: u32,
        digits: u8,
    },
    /// A spreadsheet cell with nothing in it.
    Empty,
    Word(Box<str>),
    Open(char),
    Close,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub value: Value,
    pub gap: Gap,
    /// Whether the gap lies within quotes.
    pub quoted: bool,
}

impl Token {
    pub fn number(&self) -> Option<u32> {
        match self.value {
            Value::Number { value, .. } => Some(value),
            _ => None,
        }
    }

    pub fn word(&self) -> Option<&str> {
        match &self.value {
            Value::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.value == Value::Empty
    }

    pub fn is_bracket(&self) -> bool {
        matches!(self.value, Value::Open(_) | Value::Close)
    }
}

pub(super) fn count_numbers(tokens: &[Token]) -> usize {
    tokens.iter().filter_map(Token::number).count()
}

pub(super) fn count_words(tokens: &[Token]) -> usize {
    tokens.iter().filter_map(Token::word).count()
}

/// Longer than any word that means something, and than a message shows.
const MAX_WORD: usize = 40;

/// These look like comments, but stand where a tile should.
const SPREADSHEET_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// The tokens of a line; `None` for one that is only a comment, a ruled line or a code fence.
pub(super) fn tokenize(line: &str) -> Option<Vec<Token>> {
    let trimmed = line.trim_matches(is_space);
    let is_rule = trimmed.contains(['-', '=']) && trimmed.chars().all(|c| "-=+|: ".contains(c));
    if is_rule || trimmed.starts_with("//") || trimmed.starts_with("```") {
        return None;
    }
    // In a drawn table, bars part the cells rather than the rows.
    let framed = trimmed.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    match framed.filter(|cells| cells.split('|').all(|cell| !cell.trim().contains([' ', ',', '\t', ';']))) {
        Some(cells) => scan(&cells.replace('|', ",")),
        None => scan(line),
    }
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
        '/' | '|' => Some(Gap::Slash),
        ':' | '=' => Some(Gap::Label),
        _ => is_space(c).then_some(Gap::Space),
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

fn scan(line: &str) -> Option<Vec<Token>> {
    let mut tokens = Vec::new();
    // The strongest separator since the last token, and whether it is within quotes.
    let mut pending: Option<(Gap, bool)> = None;
    let (mut rest, mut in_quotes) = (line, false);
    let token = |value, pending: Option<(Gap, bool)>| {
        let (gap, quoted) = pending.unwrap_or((Gap::Space, false));
        Token { value, gap, quoted }
    };
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        let before = pending.map(|(gap, _)| gap);
        let value = match (c, separator(c)) {
            (_, Some(gap @ Gap::Space)) => {
                let gap = if before == Some(gap) { Gap::Spaces } else { gap };
                pending = pending.filter(|&(before, _)| before > gap).or(Some((gap, in_quotes)));
                None
            }
            (_, Some(gap)) => {
                let starts_row = tokens.is_empty() || before == Some(Gap::Slash);
                if before.is_some_and(Gap::parts_cells) || (gap.parts_cells() && starts_row) {
                    tokens.push(token(Value::Empty, pending));
                }
                pending = Some((gap, in_quotes));
                None
            }
            ('[' | '(' | '{', _) => Some(Value::Open(c)),
            (']' | ')' | '}', _) => Some(Value::Close),
            ('#', _) => match SPREADSHEET_ERRORS.into_iter().find(|error| rest.starts_with(error)) {
                Some(error) => {
                    length = error.len();
                    Some(Value::Word(error.into()))
                }
                None if tokens.iter().all(Token::is_empty) => return None,
                // A tab or comma before a comment leaves no empty cell.
                None => return Some(tokens),
            },
            _ if is_quote(c) => {
                in_quotes ^= c == '"';
                None
            }
            _ => {
                length = word_length(rest);
                Some(value_of(&rest[..length]))
            }
        };
        tokens.extend(value.map(|value| token(value, pending.take())));
        rest = &rest[length..];
    }
    if pending.is_some_and(|(gap, _)| gap.parts_cells()) {
        tokens.push(token(Value::Empty, pending));
    }
    Some(tokens)
}

fn word_length(text: &str) -> usize {
    if text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("n/a")) {
        return 3;
    }
    text.find(|c| separator(c).is_some() || is_quote(c) || "[](){}#".contains(c)).unwrap_or(text.len())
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
    if matches!(word, "x" | "X" | "_" | "__" | "." | "null" | "None") {
        return Value::Number { value: 0, digits: 1 };
    }
    match as_float(word) {
        Some(value) => Value::Number { value, digits: 1 },
        None => Value::Word(word.chars().take(MAX_WORD).collect()),
    }
}

/// A whole number as a spreadsheet or NumPy writes it: `4.`, `4.0`, `4.00E+00`.
fn as_float(word: &str) -> Option<u32> {
    let looks_so = word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(['.', '+']);
    let value: f64 = word.parse().ok().filter(|_| looks_so)?;
    (value.fract() == 0.0 && value < 1e6).then_some(value as u32)
}
