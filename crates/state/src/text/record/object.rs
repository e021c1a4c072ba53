//! An object in braces: JSON, or a dictionary in source code. It may span lines, so its text is gathered
//! until its brackets balance.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Field, Record};
use crate::text::error::ParseError;
use crate::text::syntax::comment;
use crate::text::syntax::label;
use crate::text::syntax::token::bare;

/// Where the first object of the text opens: at a brace that a key follows, unlike that of a C array.
pub(crate) fn find_start(text: &str) -> Option<usize> {
    let has_key = |&at: &usize| {
        let key = text[at + 1..].trim_start();
        let rest = match key.chars().next() {
            Some(quote @ ('"' | '\'')) => key[1..].split_once(quote).map_or("", |(_, rest)| rest),
            _ => key.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '.'),
        };
        rest.trim_start().starts_with([':', '='])
    };
    let at = text.match_indices('{').map(|(at, _)| at).find(has_key)?;
    comment::split(&text[..at], [None; 2]).1.is_none().then_some(at)
}

pub(crate) struct Object {
    pub line: u64,
    text: String,
    depth: usize,
    quote: Option<u8>,
    is_escaped: bool,
}

impl Object {
    pub fn new(line: u64) -> Self {
        Object { line, text: String::new(), depth: 0, quote: None, is_escaped: false }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Whether a line starts the next object, so that this one was cut short.
    pub fn is_broken_by(&self, line: &str) -> bool {
        let awaits_value = || ["[", ":", "},"].iter().any(|end| self.text.trim_end().ends_with(end));
        find_start(line) == Some(0) && !awaits_value()
    }

    pub fn end_line(&mut self) {
        self.text.push('\n');
        self.quote = None;
    }

    /// Takes text up to the closing brace, and gives what follows that.
    pub fn feed<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let end = text.bytes().position(|byte| self.closes(byte)).map(|at| at + 1);
        self.text.push_str(&text[..end.unwrap_or(text.len())]);
        end.map(|end| &text[end..])
    }

    fn closes(&mut self, byte: u8) -> bool {
        match (self.quote, byte) {
            _ if std::mem::take(&mut self.is_escaped) => {}
            (Some(_), b'\\') => self.is_escaped = true,
            (Some(quote), _) => self.quote = (byte != quote).then_some(quote),
            (None, b'"' | b'\'') => self.quote = Some(byte),
            (None, b'{') => self.depth += 1,
            (None, b'}') => self.depth -= 1,
            _ => {}
        }
        self.depth == 0
    }

    pub fn never_closed(&self, last_line: u64) -> ParseError {
        let extent = if last_line > self.line {
            format!(", so nothing up to line {last_line} is read")
        } else {
            String::new()
        };
        ParseError::at(self.line, format!("a {{ is never closed{extent}"))
    }

    pub fn into_record(self) -> Record {
        Record { is_object: true, ..Record::new(self.line, fields_of(self.line, &self.text)) }
    }
}

/// The members of an object, which `text` holds with its braces.
pub(crate) fn fields_of(line: u64, text: &str) -> Vec<Field> {
    match serde_json::Deserializer::from_str(text).deserialize_map(Members) {
        Ok(members) => json_fields(line, text, members),
        Err(_) => source_fields(line, text),
    }
}

fn json_fields(mut line: u64, text: &str, members: Vec<(String, &RawValue)>) -> Vec<Field> {
    let mut counted = 0;
    let field = |(key, value): (String, &RawValue)| {
        let value = value.get();
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..start].matches('\n').count() as u64;
        counted = start;
        let value = serde_json::from_str::<Option<String>>(value)
            .map_or_else(|_| value.to_owned(), Option::unwrap_or_default);
        Field::new(line, &key, value)
    };
    members.into_iter().map(field).collect()
}

/// What is not JSON is read as a line of labels.
fn source_fields(line: u64, text: &str) -> Vec<Field> {
    let inside = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).unwrap_or(text);
    let uncommented = |line| match comment::split(line, [None; 2]) {
        (code, _) if code.matches(['"', '\'']).count() % 2 == 0 => code,
        _ => line,
    };
    let inside = inside.lines().map(uncommented).collect::<Vec<_>>().join("\n");
    let field = |field: label::Labelled| {
        let value = Some(bare(field.value)).filter(|value| !matches!(*value, "None" | "null" | "nil"));
        Field::new(line, bare(field.label), value.unwrap_or_default().to_owned())
    };
    label::split(&inside).into_iter().map(field).collect()
}

/// Unlike a map, it keeps the members' order, and both of two with one key.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
