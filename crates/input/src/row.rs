//! One row of text as cells.

use std::ops::Range;

use crate::cell::Cell;

pub const DASHES: [char; 3] = ['-', '–', '—'];

/// Whether it parts cells as a comma does, so that two of them enclose an empty cell.
pub fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | '│' | '┃' | '║' | '，' | '、')
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '`' | '\u{feff}' | '\u{1a}')
}

pub fn is_separator(c: char) -> bool {
    is_space(c) || is_delimiter(c)
}

/// A board has one blank, so a row's dashes part its cells, unless they stand together as one sign.
pub fn dashes_part(text: &str) -> bool {
    let Some(first) = text.find(DASHES) else { return false };
    let rest = text[first..].trim_start_matches(DASHES);
    rest.contains(DASHES)
        || (text[first..].starts_with("--") && text[..first].ends_with(char::is_alphanumeric))
}

/// The places of the words between the characters that part them.
pub fn spans(text: &str, parts: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut chars = text.char_indices();
    std::iter::from_fn(move || {
        let start = chars.find(|&(_, c)| !parts(c))?.0;
        Some(start..chars.find(|&(_, c)| parts(c)).map_or(text.len(), |(end, _)| end))
    })
}

fn cell_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let dashes = dashes_part(text);
    spans(text, move |c| {
        !c.is_ascii_digit() && (is_separator(c) || c == '/' || (dashes && DASHES.contains(&c)))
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
        row.edges[1] = delimiters_in(&text[end..]);
        // Round cells that only spaces part, a delimiter is an indent or a frame.
        if !is_delimited && row.cells.len() > 1 {
            row.edges = [0, 0];
        }
        row
    }

    /// Gives a row that is one cell shorter than `full` its blank, if its text shows the place: an empty cell at
    /// its edge, or among numbers a gap under a cell of `full`.
    pub fn fill(&mut self, text: &str, full: &Row, full_text: &str) -> bool {
        let is_short = self.cells.len() + 1 == full.cells.len();
        if !is_short || self.cells.iter().chain(&full.cells).any(Cell::is_blank) {
            return false;
        }
        let place = if self.edges[0] > full.edges[0] {
            Some(0)
        } else if self.edges[1] > full.edges[1] {
            Some(self.cells.len())
        } else {
            let is_numbers = self.cells.iter().all(|cell| cell.number().is_some());
            gap_under(text, full_text).filter(|&place| is_numbers && place <= self.cells.len())
        };
        place.map(|place| self.cells.insert(place, Cell::Sign)).is_some()
    }
}

/// Tabs count only where there is no other delimiter.
fn delimiters_in(gap: &str) -> usize {
    if gap.len() < 2 && !gap.starts_with([',', ';', '|', '-', '\t']) {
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
