//! An object in braces: JSON, or a dictionary in source code.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::fields::{self, Field};
use crate::text::tiles::bare;
use crate::text::vocabulary::Role;

/// Whether the text after a brace starts with a key, unlike that of a C array.
pub(super) fn starts_with_key(text: &str) -> bool {
    let key = text.trim_start();
    let rest = match key.chars().next() {
        Some(quote @ ('"' | '\'')) => key[1..].split_once(quote).map_or("", |(_, rest)| rest),
        _ => key.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '.'),
    };
    rest.trim_start().starts_with([':', '='])
}

/// The members of an object, which `text` holds with its braces. What is not JSON is read as a line of labels.
pub(super) fn fields_of(text: &str) -> Vec<Field> {
    let Ok(members) = serde_json::Deserializer::from_str(text).deserialize_map(Members) else {
        let inside = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')).unwrap_or(text);
        let mut fields = fields::split(inside);
        fields.retain(|field| !matches!(bare(&field.value), "None" | "null" | "nil"));
        return fields.iter().map(|field| Field::new(bare(&field.key), bare(&field.value))).collect();
    };
    let mut lines_below = 0;
    let mut counted = 0;
    let field = |(key, value): (String, &RawValue)| {
        let value = value.get();
        let start = value.as_ptr().addr() - text.as_ptr().addr();
        lines_below += text[counted..start].matches('\n').count() as u64;
        counted = start;
        let string = serde_json::from_str::<Option<String>>(value).map(Option::unwrap_or_default);
        Field { lines_below, ..Field::new(&key, string.as_deref().unwrap_or(value)) }
    };
    members.into_iter().map(field).collect()
}

/// Whether the text is an object that gives a goal or a size.
pub(super) fn has_setting(text: &str) -> bool {
    text.starts_with('{')
        && fields_of(text).iter().any(|field| field.role == Role::Goal || field.role.is_size())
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
