//! Brackets and quotes, as in JSON and in source code.

use std::borrow::Cow;
use std::mem::{replace, take};

use taquin_state::ParseError;

use crate::cell::Row;
use crate::vocabulary::{Role, role_of};

pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];
pub const MAX_DEPTH: usize = 8;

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

/// The text without brackets. Lists side by side in a list become rows parted by `/`, and `|` parts a list from
/// anything else. A word that is joined to a list, as in `array(`, is code and is left out, unless it is a label.
pub fn flatten(text: &str) -> Result<Cow<'_, str>, ParseError> {
    let Some(first) = text.find(OPENING) else { return Ok(Cow::Borrowed(text)) };
    // A bullet of YAML, or a type such as Go's `[3][3]int`.
    let start = match text.find('{') {
        Some(brace)
            if text.starts_with('[') && text[..brace].ends_with(|c: char| c.is_ascii_alphabetic()) =>
        {
            brace
        }
        _ if text[..first].trim() == "-" => first,
        _ => 0,
    };
    let text = &text[start..];
    let mut flat = String::with_capacity(text.len());
    let mut depth = 0;
    let mut closed = 0;
    let mut was_opened = false;
    let mut was_row = false;
    for piece in text.split_inclusive(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
        let opens = piece.ends_with(OPENING);
        let closes = piece.ends_with(CLOSING);
        let mut content = if opens || closes { &piece[..piece.len() - 1] } else { piece };
        if opens {
            content = without_code(content);
        }
        let is_innermost = was_opened && closes;
        let is_empty = content.trim_matches(|c: char| c.is_whitespace() || ",;\"'".contains(c)).is_empty();
        if is_innermost && (Row::has_several(content) || (depth > 1 && !is_empty)) {
            let is_next_row = was_row && closed == 1 && depth > 1;
            flat.push_str(if is_next_row {
                "/"
            } else if flat.is_empty() {
                ""
            } else {
                "|"
            });
            push_items(&mut flat, content);
            (was_row, closed) = (true, 0);
        } else if is_innermost && !was_row {
            // A cell in brackets of its own, as in `[7] [ ] [8]`.
            flat.extend([" ", if is_empty { "_" } else { content }, " "]);
        } else if !is_empty || (!was_row && depth == 0) {
            flat.extend([if was_row { "|" } else { "" }, content]);
            was_row = false;
        }
        depth = (depth + usize::from(opens)).saturating_sub(closes.into());
        closed += usize::from(closes);
        was_opened = opens;
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
    }
    if depth > 0 {
        return Err(ParseError::new("a bracket is never closed"));
    }
    Ok(Cow::Owned(flat))
}

fn without_code(text: &str) -> &str {
    let kept = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "._!&".contains(c));
    let word = &text[kept.len()..];
    let is_code = word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '&');
    if is_code && !matches!(role_of(word), Role::Start | Role::Goal) { kept } else { text }
}

/// In a list, a line end is only a space, and a number may have Rust's suffix.
fn push_items(flat: &mut String, items: &str) {
    if items.contains(['\n', 'u']) {
        flat.push_str(&items.replace(['\n', '\t'], " ").replacen("u8,", ",", 1));
    } else {
        flat.push_str(items);
    }
}
