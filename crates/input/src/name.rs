//! Names as taquin prints them, and as it reads them back. A name must stay text in a terminal and in a spreadsheet.

use std::borrow::Cow;
use std::fmt::Write;

use crate::Puzzle;

/// A name for a line of text or a cell of CSV, from which the reader gets the same name back.
///
/// A character becomes `\u{1b}` or the like if a terminal would act on it, or if the reader would take it for
/// more than a name.
pub fn escape_name(name: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || " -_.".contains(c);
    if name.chars().all(is_plain) && name.trim() == name {
        return Cow::Borrowed(name);
    }
    let escaped = escape(name, |_| false);
    let read = Puzzle::from_text(&format!("id: {escaped}\nboard: 1 2/3 0"), None, None);
    let is_read_back = read.is_ok_and(|(puzzle, warnings)| {
        puzzle.id() == Some(name) && !puzzle.has_own_goal() && warnings.is_empty()
    });
    Cow::Owned(if is_read_back { escaped } else { escape(name, |c| ":=<>\"'[({#/".contains(c)) })
}

fn escape(name: &str, is_markup: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(name.len());
    for (at, c) in name.char_indices() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let is_trimmed = c.is_whitespace() && (at == 0 || at + c.len_utf8() == name.len());
        if c.is_control() || reorders || is_trimmed || is_markup(c) || name[at..].starts_with("\\u{") {
            let _ = write!(escaped, "{}", c.escape_unicode());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

pub(crate) fn unescape_name(text: &str) -> String {
    let mut pieces = text.split("\\u{");
    let mut name = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let escaped = piece
            .split_once('}')
            .and_then(|(hex, rest)| Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, rest)));
        let _ = match escaped {
            Some((c, rest)) => write!(name, "{c}{rest}"),
            None => write!(name, "\\u{{{piece}"),
        };
    }
    name
}

fn starts_formula(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || "'\"".contains(c))
        .starts_with(['=', '+', '-', '@'])
}

/// A cell of CSV that no spreadsheet runs, even one that splits at semicolons: `'` stands before each formula.
/// The reader takes it off again.
pub fn guard_cell(cell: &str) -> Cow<'_, str> {
    if !cell.split(';').any(starts_formula) {
        return Cow::Borrowed(cell);
    }
    let guarded = |part| [if starts_formula(part) { "'" } else { "" }, part];
    Cow::Owned(cell.split_inclusive(';').flat_map(guarded).collect())
}

pub(crate) fn unguard_cell(cell: &str) -> String {
    cell.split_inclusive(';')
        .map(|part| part.strip_prefix('\'').filter(|rest| starts_formula(rest)).unwrap_or(part))
        .collect()
}
