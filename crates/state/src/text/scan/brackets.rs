//! Brackets and quotes. Lines are joined until their brackets balance, so that a list or an object reads the
//! same on one line or many. A long list of boards loses its outer brackets instead, and so streams.

use std::io::BufRead;

use super::MAX_DEPTH;
use super::comment;
use super::lines::{Lines, MAX_RECORD};
use crate::text::error::ParseError;
use crate::text::tiles::{MAX_TILES_TEXT, spells_board};

pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSING: [char; 3] = [']', ')', '}'];

/// The characters outside quotes, with their places. A quote must start a word, and close on its line.
pub(super) fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut next = 0;
    let mut unclosed_until = 0;
    text.char_indices().filter(move |&(at, c)| {
        if at >= next.max(unclosed_until)
            && matches!(c, '"' | '\'')
            && !text[..at].ends_with(char::is_alphanumeric)
        {
            let mut is_escaped = false;
            let end = text[at + 1..].find(|later| {
                let ends = later == '\n' || (later == c && !is_escaped);
                is_escaped = later == '\\' && !is_escaped;
                ends
            });
            let end = end.map_or(text.len(), |length| at + 1 + length);
            if text[end..].starts_with(c) { next = end + 1 } else { unclosed_until = end }
        }
        // A terminal's colour codes start with escape and a bracket.
        at >= next && !(c == '[' && text[..at].ends_with('\u{1b}'))
    })
}

/// The characters outside quotes and brackets, and the brackets that close there.
pub(super) fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    unquoted(text).filter(move |(_, c)| {
        depth = (depth + usize::from(OPENING.contains(c))).saturating_sub(usize::from(CLOSING.contains(c)));
        depth == 0
    })
}

pub(super) fn are_balanced(text: &str) -> bool {
    let step = |depth: usize, c| {
        (depth + usize::from(OPENING.contains(&c))).checked_sub(usize::from(CLOSING.contains(&c)))
    };
    unquoted(text).map(|(_, c)| c).try_fold(0, step) == Some(0)
}

/// If the bytes start a list and do not end it, a comma that parts two of its lists, objects or strings.
/// It is not near the end, where a quote that is still open would hide what is quoted.
pub(super) fn end_of_item(bytes: &[u8]) -> Option<usize> {
    let text = bytes.utf8_chunks().next()?.valid();
    let inside = text.trim_start().strip_prefix('[')?;
    let mut depth = 0_usize;
    let mut comma = None;
    for (at, c) in unquoted(inside) {
        depth = (depth + usize::from(OPENING.contains(&c))).checked_sub(usize::from(CLOSING.contains(&c)))?;
        let starts_item = || inside[at + 1..].trim_start().starts_with(['[', '(', '{', '"', '\'']);
        if c == ',' && depth == 0 && at < inside.len() / 8 * 7 && starts_item() {
            comma = Some(text.len() - inside.len() + at);
        }
    }
    comma
}

#[derive(Default)]
pub(super) struct Joiner {
    /// The line of a `[` that was dropped, until its `]` is.
    dropped: Option<u64>,
}

impl Joiner {
    /// The text of the last line, with as many more lines as its brackets take.
    pub fn join(&mut self, first: &str, lines: &mut Lines<impl BufRead>) -> Result<String, ParseError> {
        let start = lines.number;
        let mut text = first.to_owned();
        let mut scanned = 0;
        // Each bracket that is open, with its place and its line.
        let mut open: Vec<(char, usize, u64)> = Vec::new();
        let mut holds_boards = false;
        loop {
            let mut surplus = None;
            for (at, c) in unquoted(&text[scanned..]) {
                if OPENING.contains(&c) && open.len() == MAX_DEPTH {
                    let what = if c == '{' { "objects" } else { "lists" };
                    return Err(ParseError::at(
                        lines.number,
                        format!("{what} are nested more than {MAX_DEPTH} deep"),
                    ));
                } else if OPENING.contains(&c) {
                    holds_boards |= open.len() > 1 || (c == '{' && !open.is_empty());
                    open.push((c, scanned + at, lines.number));
                } else if CLOSING.contains(&c)
                    && open.pop().is_none()
                    && c == ']'
                    && self.dropped.take().is_some()
                {
                    surplus = Some(scanned + at);
                }
            }
            if let Some(at) = surplus {
                text.replace_range(at..=at, " ");
            }
            let Some(&(bracket, at, line)) = open.last() else { return Ok(text) };
            if open.len() == 1
                && bracket == '['
                && self.dropped.is_none()
                && (holds_boards || text.len() > MAX_TILES_TEXT)
            {
                self.dropped = Some(line);
                text.replace_range(at..=at, " ");
                return Ok(text);
            } else if text.len() > MAX_RECORD {
                return Err(lines.give_up(start, "list or object"));
            }
            let end = lines.number;
            match lines.next().transpose()? {
                Some(next) if goes_on(&text, comment::strip(&next).trim()) => {
                    text.push('\n');
                    scanned = text.len();
                    text += comment::strip(&next).trim();
                    continue;
                }
                Some(next) => lines.put_back(next),
                None => self.dropped = None,
            }
            let extent =
                if end > line { format!(", so nothing up to line {end} is read") } else { String::new() };
            return Err(ParseError::at(line, format!("a {bracket} is never closed{extent}")));
        }
    }

    /// At the end of the input, the error for a list that is still open.
    pub fn finish(&mut self) -> Option<ParseError> {
        self.dropped.take().map(|line| ParseError::at(line, "a [ is never closed"))
    }
}

/// Whether a line goes on with the text, rather than starting the next board. Unless the text awaits an item,
/// it may open no more lists than were just closed, and may not be a board without brackets.
fn goes_on(text: &str, line: &str) -> bool {
    if line.is_empty() || text.trim_end().ends_with([',', ':', '=', '[', '(', '{']) {
        return true;
    }
    let closed =
        text.chars().rev().filter(|c| !c.is_whitespace()).take_while(|c| CLOSING.contains(c)).count();
    let opened = line.chars().take_while(|c| OPENING.contains(c)).count();
    let is_board = || !line.contains(CLOSING) && !line.ends_with(',') && spells_board(line);
    opened <= closed && !is_board()
}
