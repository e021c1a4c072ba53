//! The cells of one row, and when cells are the tiles of an ordinary board.

use std::fmt;
use std::mem::replace;
use std::ops::Range;

/// Tiles are numbered in the order of their names, which is the order of this type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    Number(u32),
    Word(Box<str>),
    /// No letter or digit, or `-1`, or nothing at all.
    Sign,
    /// `?`.
    Any,
}

const BLANK_WORDS: [&str; 9] = ["x", "blank", "empty", "space", "none", "null", "nil", "nan", "undefined"];
const DASHES: [char; 3] = ['-', '–', '—'];

impl Cell {
    #[inline]
    pub fn of(word: &str) -> Cell {
        match *word.as_bytes() {
            [ones @ b'0'..=b'9'] => Cell::Number((ones - b'0').into()),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                Cell::Number(((tens - b'0') * 10 + (ones - b'0')).into())
            }
            _ => Cell::of_other(word),
        }
    }

    fn of_other(word: &str) -> Cell {
        let digit = |c: char| c.to_digit(10).or(('０'..='９').contains(&c).then(|| c as u32 - '０' as u32));
        let whole = word.chars().try_fold(0, |number: u32, c| number.checked_mul(10)?.checked_add(digit(c)?));
        // As spreadsheets and NumPy write whole numbers.
        let float = || {
            let number: f64 = Some(word).filter(|word| word.contains(['.', '+']))?.parse().ok()?;
            (f64::from(number as u32) == number && !word.starts_with('+')).then_some(number as u32)
        };
        if let Some(number) = whole.or_else(float) {
            Cell::Number(number)
        } else if word.bytes().all(|byte| byte == b'?') {
            Cell::Any
        } else if word == "-1" || !word.contains(|c: char| c.is_alphanumeric() || c.is_control()) {
            Cell::Sign
        } else {
            Cell::Word(word.into())
        }
    }

    /// As [`of`](Self::of), where nothing at all is a sign.
    pub fn of_part(word: &str) -> Cell {
        if word.is_empty() { Cell::Sign } else { Cell::of(word) }
    }

    pub fn number(&self) -> Option<u32> {
        if let Cell::Number(number) = self { Some(*number) } else { None }
    }

    pub fn word(&self) -> Option<&str> {
        if let Cell::Word(word) = self { Some(word) } else { None }
    }

    /// `0` or a sign.
    pub fn is_blank(&self) -> bool {
        matches!(self, Cell::Sign | Cell::Number(0))
    }

    /// The blank, or `?`: what a board or a goal has, and a title has not.
    pub fn is_open(&self) -> bool {
        self.is_blank() || *self == Cell::Any
    }

    /// A word such as `x` or `None`, which is the blank where there is no other.
    pub fn says_blank(&self) -> bool {
        self.word().is_some_and(|word| BLANK_WORDS.iter().any(|blank| word.eq_ignore_ascii_case(blank)))
    }

    /// A word that would be odd in a row of numbers.
    pub fn is_long_word(&self) -> bool {
        self.word().is_some_and(|word| word.chars().nth(1).is_some()) && !self.says_blank()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Number(number) => number.fmt(f),
            Cell::Word(word) => word.fmt(f),
            Cell::Sign => f.write_str("_"),
            Cell::Any => f.write_str("?"),
        }
    }
}

/// The place of the blank, if the other cells are the tiles 1 to n-1, or beside a sign 0 to n-2.
pub fn blank_of_ordinary(cells: &[Cell]) -> Option<usize> {
    let mut seen = vec![false; cells.len()];
    let mut zero = None;
    let mut other = None;
    for (place, cell) in cells.iter().enumerate() {
        let is_wrong = match cell.number().and_then(|number| seen.get_mut(number as usize)) {
            Some(seen) => replace(seen, true),
            None => {
                other.replace(place).is_some()
                    || cell.word().is_some_and(|word| word.contains(char::is_control))
            }
        };
        if is_wrong {
            return None;
        }
        zero = zero.or((*cell == Cell::Number(0)).then_some(place));
    }
    let Some(other) = other.filter(|_| zero.is_some()) else { return zero.or(other) };
    let is_sign = cells[other] == Cell::Sign || (cells[other].says_blank() && cells[other].word()?.len() > 1);
    (is_sign && !seen[cells.len() - 1]).then_some(other)
}

pub fn is_ordinary(cells: &[Cell]) -> bool {
    cells.len() >= 4 && blank_of_ordinary(cells).is_some()
}

/// Whether the cells are an ordinary board whose blank is not a number such as 16, which may be a tile of a
/// larger board.
pub fn is_ordinary_with_blank(cells: &[Cell]) -> bool {
    cells.len() >= 4 && blank_of_ordinary(cells).is_some_and(|blank| cells[blank].number().unwrap_or(0) == 0)
}

pub fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// Whether the cells read as words: there is a long word or no number, and no two numbers stand side by side.
pub fn is_wordy(cells: &[Cell]) -> bool {
    let has_word = cells.iter().any(|cell| cell.word().is_some());
    let has_number = cells.iter().any(|cell| cell.number().is_some());
    has_word && (!has_number || cells.iter().any(Cell::is_long_word)) && !has_numbers_side_by_side(cells)
}

/// Whether more cells are words or `?` than a blank could be.
pub fn has_letters<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> bool {
    cells.into_iter().filter(|cell| matches!(cell, Cell::Word(_) | Cell::Any)).nth(1).is_some()
}

pub fn has_repeats<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> bool {
    let mut sorted: Vec<&Cell> = cells.into_iter().collect();
    sorted.sort_unstable();
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

pub fn has_numbers_side_by_side(cells: &[Cell]) -> bool {
    cells.windows(2).any(|pair| pair.iter().all(|cell| cell.number().is_some()))
}

/// Whether it parts cells as a comma does, so that two of them enclose an empty cell.
pub fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | '│' | '┃' | '║' | '，' | '、')
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '`' | '\u{feff}' | '\u{1a}')
}

/// A board has one blank, so a row's dashes part its cells, unless they stand together as one sign.
pub fn dashes_part(text: &str) -> bool {
    let Some(first) = text.find(DASHES) else { return false };
    let rest = text[first..].trim_start_matches(DASHES);
    let is_run = text[first..text.len() - rest.len()].chars().nth(1).is_some();
    rest.contains(DASHES) || (is_run && text[..first].ends_with(char::is_alphanumeric))
}

/// `2024-01-05`, `1/5/2024` or `12:30`.
pub fn is_date(word: &str) -> bool {
    let lengths = |marks: &[char]| {
        let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit()).then_some(part.len());
        word.split(marks).map(digits).collect::<Option<Vec<_>>>().unwrap_or_default()
    };
    word.len() <= 10
        && word.contains(['-', '/', ':'])
        && (matches!(lengths(&['-', '/'])[..], [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4])
            || lengths(&[':']).len() > 1)
}

/// Whether a word of the text is a date, whose dashes or slashes then part nothing.
pub fn has_date(text: &str) -> bool {
    let digits_in_a_row = |run: &[u8]| run.len() == 4;
    text.as_bytes().split(|byte| !byte.is_ascii_digit()).any(digits_in_a_row)
        && text.split(|c| is_space(c) || is_delimiter(c)).any(is_date)
}

/// The places of the words between the characters that part them.
pub fn spans(text: &str, parts: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut chars = text.char_indices();
    std::iter::from_fn(move || {
        let start = chars.find(|&(_, c)| !parts(c))?.0;
        Some(start..chars.find(|&(_, c)| parts(c)).map_or(text.len(), |(end, _)| end))
    })
}

/// The places of a row's cells.
fn cell_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_dated = text.contains(['-', '/']) && has_date(text);
    let dashes = !is_dated && dashes_part(text);
    spans(text, move |c| {
        !c.is_ascii_digit()
            && (is_space(c) || is_delimiter(c) || (c == '/' && !is_dated) || (dashes && DASHES.contains(&c)))
    })
}

/// The one word that the text holds.
pub fn only_word(text: &str) -> Option<&str> {
    let mut spans = cell_spans(text);
    spans.next().filter(|_| spans.next().is_none()).map(|span| &text[span])
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub cells: Vec<Cell>,
    /// The delimiters before the first cell and after the last. They are a border, or hold an empty cell.
    pub edges: [usize; 2],
}

impl Row {
    pub fn of(text: &str) -> Row {
        let mut row = Row { cells: Vec::with_capacity(text.len().min(256) / 2 + 1), edges: [0, 0] };
        let mut end = 0;
        let mut is_delimited = false;
        for span in cell_spans(text) {
            let delimiters = delimiters_in(&text[end..span.start]);
            if row.cells.is_empty() {
                row.edges[0] = delimiters;
            } else if delimiters > 0 {
                is_delimited = true;
                row.cells.extend(std::iter::repeat_n(Cell::Sign, delimiters - 1));
            }
            end = span.end;
            row.cells.push(Cell::of(&text[span]));
        }
        row.edges = if is_delimited || row.cells.len() == 1 {
            [row.edges[0], delimiters_in(&text[end..])]
        } else {
            [0, 0]
        };
        row
    }

    /// Whether the text has room for two cells.
    pub fn has_several(text: &str) -> bool {
        cell_spans(text).nth(1).is_some()
            || (text.contains(',') && cell_spans(text).next().is_some() && text.contains(['"', '\'']))
    }

    /// Gives a row that is one cell shorter than `full` its blank, if its text shows the place: an empty cell at
    /// its edge, or spaces under a cell of `full`.
    pub fn fill(&mut self, text: &str, full: &Row, full_text: &str) -> bool {
        if self.cells.len() + 1 != full.cells.len()
            || self.cells.iter().chain(&full.cells).any(Cell::is_blank)
        {
            return false;
        }
        let place = if self.edges[0] > full.edges[0] {
            Some(0)
        } else if self.edges[1] > full.edges[1] {
            Some(self.cells.len())
        } else if self.cells.iter().any(|cell| cell.word().is_some()) {
            None
        } else {
            gap_under(text, full_text).filter(|&place| place <= self.cells.len())
        };
        place.map(|place| self.cells.insert(place, Cell::Sign)).is_some()
    }
}

fn delimiters_in(gap: &str) -> usize {
    if gap == " " {
        return 0;
    }
    match gap.chars().filter(|&c| is_delimiter(c) || DASHES.contains(&c)).count() {
        0 => gap.matches('\t').count(),
        count => count,
    }
}

/// The one cell of `full` that has only spaces under it in `short`, if each of the others has a cell under it.
fn gap_under(short: &str, full: &str) -> Option<usize> {
    let mut cells = cell_spans(short).peekable();
    let mut gap = None;
    for (place, above) in cell_spans(full).enumerate() {
        if cells.next_if(|cell| cell.start < above.end && above.start < cell.end).is_none() {
            let is_spaces = short.get(above).is_some_and(|under| under.bytes().all(|byte| byte == b' '));
            if !is_spaces || gap.replace(place).is_some() {
                return None;
            }
        }
    }
    gap
}
