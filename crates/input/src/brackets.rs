//! Brackets and quotes, as in JSON and in source code.

use std::borrow::Cow;
use std::mem::{replace, take};

use taquin_state::ParseError;

use crate::row::{is_separator, only_word};
use crate::vocabulary::{Role, role_of};

pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];
pub const MAX_DEPTH: usize = 8;
/// Holds the largest board, with one cell on each indented line of JSON.
pub const MAX_TILES_TEXT: usize = 2 << 20;

/// Follows the brackets and quotes of some text, a byte at a time. A quote ends with its line.
#[derive(Default)]
pub struct Nesting {
    pub depth: usize,
    quote: Option<u8>,
    is_escaped: bool,
    last: u8,
}

impl Nesting {
    /// Whether the byte is outside quotes.
    #[inline]
    pub fn step(&mut self, byte: u8) -> bool {
        let last = replace(&mut self.last, byte);
        if let Some(quote) = self.quote {
            let is_escaped = take(&mut self.is_escaped);
            self.is_escaped = byte == b'\\' && !is_escaped;
            if byte == b'\n' || (byte == quote && !is_escaped) {
                self.quote = None;
            }
            return false;
        }
        match byte {
            b'[' | b'(' | b'{' => self.depth += 1,
            b']' | b')' | b'}' => self.depth = self.depth.saturating_sub(1),
            // After a letter or a digit it is an apostrophe, or stands for inches.
            b'"' | b'\'' if last.is_ascii() && !last.is_ascii_alphanumeric() => self.quote = Some(byte),
            _ => {}
        }
        self.quote.is_none()
    }
}

/// The bytes outside brackets and quotes, with their places. A closing bracket is among them.
pub fn outermost(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut nesting = Nesting::default();
    text.bytes().enumerate().filter(move |&(_, byte)| nesting.step(byte) && nesting.depth == 0)
}

/// What stands between the brackets, if one pair encloses all of the text.
pub fn inside(text: &str) -> Option<&str> {
    let text = text.trim().trim_end_matches([',', ';']);
    let is_enclosed = text.starts_with(OPENING) && outermost(text).next()?.0 + 1 == text.len();
    is_enclosed.then(|| &text[1..text.len() - 1])
}

/// The items of a list whose brackets are taken off.
pub fn items(list: &str) -> impl Iterator<Item = &str> {
    let ends = outermost(list).filter(|&(_, byte)| byte == b',').map(|(at, _)| at).chain([list.len()]);
    let mut start = 0;
    ends.map(move |end| list[replace(&mut start, end + 1)..end].trim()).filter(|item| !item.is_empty())
}

pub fn too_deep() -> ParseError {
    ParseError::new(format!("lists or objects are nested more than {MAX_DEPTH} deep"))
}

/// The text of some tiles, without brackets. Lists side by side in a list become rows parted by `/`, and `|` parts a
/// list from anything else.
pub fn flatten(text: &str) -> Result<Cow<'_, str>, ParseError> {
    if text.len() > MAX_TILES_TEXT {
        return Err(ParseError::new(format!(
            "the tiles take more than the limit of {} MiB",
            MAX_TILES_TEXT >> 20
        )));
    } else if !text.bytes().any(|byte| matches!(byte, b'[' | b'(' | b'{')) {
        return Ok(Cow::Borrowed(text));
    }
    let mut flat = String::with_capacity(text.len());
    let mut depth = 0;
    // The brackets that have closed since the last row, unless something else has followed it.
    let mut closed: Option<usize> = None;
    let mut was_opened = false;
    for piece in text.split_inclusive(['[', '(', '{', ']', ')', '}']) {
        let opens = piece.ends_with(OPENING);
        let closes = piece.ends_with(CLOSING);
        let content = &piece[..piece.len() - usize::from(opens || closes)];
        let content = if opens { without_code(content) } else { content };
        let is_empty = content.chars().all(is_separator) || (depth == 0 && content.trim() == "-");
        let is_innermost = was_opened && closes;
        if is_innermost && !is_empty && (depth > 1 || only_word(content).is_none()) {
            let is_next_row = closed == Some(1) && depth > 1;
            flat.push_str(if is_next_row {
                "/"
            } else if flat.trim().is_empty() {
                ""
            } else {
                "|"
            });
            // In a list, a line end is only a space.
            flat.extend(content.chars().map(|c| if c == '\n' || c == '\t' { ' ' } else { c }));
            closed = Some(0);
        } else if is_innermost && closed.is_none() {
            // A cell in brackets of its own, as in `[7] [ ] [8]`.
            flat.extend([" ", if is_empty { "_" } else { content }, " "]);
        } else if !is_empty {
            flat.extend([if closed.take().is_some() { "|" } else { "" }, content]);
        }
        depth = (depth + usize::from(opens)).saturating_sub(closes.into());
        closed = closed.map(|closed| closed + usize::from(closes));
        was_opened = opens;
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
    }
    if depth > 0 { Err(ParseError::new("a bracket is never closed")) } else { Ok(Cow::Owned(flat)) }
}

/// A word that is joined to a list, as in `array(`, is code, unless it is a label.
fn without_code(text: &str) -> &str {
    let kept = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "._!&".contains(c));
    let word = &text[kept.len()..];
    let is_code = word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '&');
    if is_code && !matches!(role_of(word), Role::Start | Role::Goal) { kept } else { text }
}
