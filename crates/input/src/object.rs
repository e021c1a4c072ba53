//! Objects and lists of boards, in JSON or in source code. Those inside an object inherit its goal and its size.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use taquin_state::ParseError;

use crate::beside::FEWEST_IN_A_LIST;
use crate::brackets::{MAX_DEPTH, OPENING, inside, items, outermost, too_deep};
use crate::cell::{Cell, has_letters, is_ordinary, is_ordinary_with_blank};
use crate::grid::{Grid, holds_tiles};
use crate::label::{Field, is_board, unquoted};
use crate::pairing::Pairing;
use crate::record::Record;
use crate::vocabulary::{Role, role_of};

/// A key, and its value as it is written.
type Member<'a> = (&'a str, &'a str);

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(16);
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            members.push((unquoted(key.get()), value.get()));
        }
        Ok(members)
    }
}

/// The members of an object of JSON, or of a dictionary of Python or JavaScript.
fn members(text: &str) -> Option<Vec<Member<'_>>> {
    let text = Some(text.trim()).filter(|text| text.starts_with('{'))?;
    let mut json = serde_json::Deserializer::from_str(text);
    if let Some(members) = json.deserialize_map(Members).ok().filter(|_| json.end().is_ok()) {
        return Some(members);
    }
    let member = |item| {
        let (colon, _) = outermost(item).find(|&(_, byte)| byte == b':')?;
        let (key, value) = str::split_at(item, colon);
        Some((unquoted(key.trim()), value[1..].trim()))
    };
    items(inside(text)?).map(member).collect()
}

/// A value as the text that it stands for.
fn text_of(value: &str) -> Cow<'_, str> {
    let decoded = || match serde_json::from_str(value).ok()? {
        serde_json::Value::String(text) => Some(text),
        list => Some(list.to_string()),
    };
    match value {
        "null" | "None" | "undefined" => Cow::Borrowed(""),
        _ => (value.contains('\\') && value.len() < 1 << 22)
            .then(decoded)
            .flatten()
            .map_or(Cow::Borrowed(unquoted(value)), Cow::Owned),
    }
}

/// Whether the text starts as an object does, and not as a list in braces.
fn is_object(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('{') else { return false };
    outermost(rest).map(|(_, byte)| byte).find(|byte| b":,}".contains(byte)) == Some(b':')
}

/// The items of a list of boards. A list of rows or of tiles is one board, and gives `None`.
fn boards_in(text: &str) -> Option<Vec<&str>> {
    let list = inside(text)?.trim();
    if !list.is_empty() && !list.starts_with(['[', '(', '{', '"', '\'']) {
        return None;
    }
    let items: Vec<&str> = items(list).collect();
    let is_name = |item: &&str| !item.starts_with(OPENING) && !holds_tiles(item);
    let is_named_board = text.starts_with('(') && items.iter().any(is_name);
    let has_boards = items.len() < 2
        || (!is_named_board && items.iter().any(|item| has_parts(item)))
        || items.iter().filter(|item| is_flat_board(item)).nth(1).is_some();
    has_boards.then_some(items)
}

/// Whether an item has keys or rows, and so is no row itself.
fn has_parts(item: &str) -> bool {
    let is_nested = item.strip_prefix(OPENING).is_some_and(|rest| rest.trim_start().starts_with(OPENING));
    is_nested || item.contains('/') || is_object(item)
}

fn is_flat_board(item: &str) -> bool {
    // Nearly every row of a list of rows.
    let is_number =
        |text: &str| text.trim_matches([' ', '[', ']']).parse::<u32>().is_ok_and(|number| number > 0);
    if item.len() < 2 * FEWEST_IN_A_LIST && item.split(',').all(is_number) && item.contains(',') {
        return false;
    }
    let Ok(Grid { cells, .. }) = Grid::parse(item) else { return false };
    let is_letters = has_letters(&cells) && cells.contains(&Cell::Sign);
    is_ordinary_with_blank(&cells) || (cells.len() >= FEWEST_IN_A_LIST && (is_ordinary(&cells) || is_letters))
}

/// Whether the text is an object or a list of boards.
pub fn is_collection(text: &str) -> bool {
    is_object(text) || (text.starts_with(OPENING) && boards_in(text).is_some())
}

/// Reads the objects and lists of a line, of which several may follow each other.
#[derive(Default)]
pub struct Objects {
    /// The roles of the keys so far, since most objects repeat them.
    roles: Vec<(String, Role)>,
}

/// Where a value stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    line: u64,
    depth: usize,
    inherited: &'a [Field<'a>],
}

impl Objects {
    pub fn add(&mut self, line: u64, text: &str, inherited: &[Field], pairing: &mut Pairing) {
        let place = Place { line, depth: 0, inherited };
        if let Some(members) = members(text) {
            return self.object(place, text, &members, pairing);
        }
        let mut start = 0;
        for (end, _) in outermost(text).filter(|(_, byte)| b"]})".contains(byte)) {
            self.value(
                place,
                text[start..=end].trim_start_matches(|c: char| c.is_whitespace() || c == ','),
                pairing,
            );
            start = end + 1;
        }
        if text[start..].contains(|c: char| !c.is_whitespace() && !",;".contains(c)) {
            let cause = if text[start..].contains(OPENING) {
                "a bracket is never closed"
            } else {
                "text follows the closing bracket"
            };
            pairing.fault(line, ParseError::new(cause));
        }
    }

    fn role(&mut self, key: &str) -> Role {
        const MOST: usize = 64;
        if let Some(&(_, role)) = self.roles.iter().find(|(known, _)| known == key) {
            return role;
        }
        let role = role_of(key);
        self.roles.extend((self.roles.len() < MOST).then(|| (key.to_owned(), role)));
        role
    }

    fn value(&mut self, place: Place, text: &str, pairing: &mut Pairing) {
        if place.depth >= MAX_DEPTH {
            pairing.fault(place.line, too_deep());
        } else if is_object(text) {
            match members(text) {
                Some(members) => self.object(place, text, &members, pairing),
                None => pairing.fault(
                    place.line,
                    ParseError::new("the object is not JSON: each item needs a key and a colon"),
                ),
            }
        } else if let Some(boards) = boards_in(text) {
            let mut lines = LineCounter { line: place.line, rest: text };
            for board in boards {
                self.value(Place { line: lines.at(board), depth: place.depth + 1, ..place }, board, pairing);
            }
        } else {
            let fields = [&[Field::new(Role::Board, "", text_of(text))], place.inherited].concat();
            let record = Record::of_fields(place.line, &fields, "item", &mut pairing.warnings);
            pairing.record(record);
        }
    }

    fn object(&mut self, place: Place, text: &str, members: &[Member], pairing: &mut Pairing) {
        // A line of `--trace` shows a board on the way, and no puzzle.
        if members.first().is_some_and(|(key, _)| *key == "expansion") {
            return;
        }
        let mut fields = Vec::with_capacity(members.len());
        let mut inner = Vec::new();
        for &(key, value) in members {
            let role = self.role(key);
            let role = if role == Role::Rows && is_board(value) { Role::Board } else { role };
            if role.is_board() && !self.holds_one_board(value) && is_collection(value) {
                inner.push(("", value));
            } else if role != Role::Note {
                self.push_fields(&mut fields, Field::new(role, key, ""), value);
            }
        }
        // Without a board of its own, it may have boards under their names.
        if inner.is_empty() && !fields.iter().any(|field| field.role.is_board()) {
            let has_boards = |&(key, value): &Member| match self.role(key) {
                Role::Other | Role::End => is_collection(value) || holds_tiles(&text_of(value)),
                Role::Note | Role::Outcome => is_board(&text_of(value)),
                _ => false,
            };
            inner = members.iter().copied().filter(has_boards).collect();
            fields.retain(|field| !matches!(field.role, Role::End | Role::Outcome) || inner.is_empty());
        }
        let is_overruled =
            |outer: &&Field| fields.iter().any(|field| field.role == outer.role && !field.value.is_empty());
        let outer: Vec<Field> =
            place.inherited.iter().filter(|outer| !is_overruled(outer)).cloned().collect();
        fields.extend(outer);
        if inner.is_empty() || fields.iter().any(|field| field.role.is_board()) {
            let record = Record::of_fields(place.line, &fields, "object", &mut pairing.warnings);
            if record.goal.is_some() && !fields.iter().any(|field| field.role.is_board()) {
                pairing.doubt(
                    ParseError::new("this goal has no board; put it in each board's object").at(place.line),
                );
            }
            pairing.record(record);
        }
        fields.retain(|field| !field.role.is_board() && field.role != Role::Other);
        let mut lines = LineCounter { line: place.line, rest: text };
        for (name, value) in inner {
            let is_named = !name.is_empty() && (is_object(value) || !is_collection(value));
            let named = [&[Field::new(Role::Id, "", if is_named { name } else { "" })], &fields[..]].concat();
            self.value(
                Place { line: lines.at(value), depth: place.depth + 1, inherited: &named },
                value,
                pairing,
            );
        }
    }

    /// Whether it is an object that holds only a board, as in `"start": {"tiles": ...}`.
    fn holds_one_board(&mut self, value: &str) -> bool {
        let Some(&[(key, tiles)]) = members(value).as_deref() else { return false };
        self.role(key).is_board() && !is_collection(tiles)
    }

    /// An object as a value gives its board, or under an unknown key its goal, size and rules.
    fn push_fields<'a>(&mut self, fields: &mut Vec<Field<'a>>, field: Field<'a>, value: &'a str) {
        let Some(members) = members(value).filter(|_| !field.role.is_size()) else {
            return fields.push(Field { value: text_of(value), ..field });
        };
        let roles: Vec<Role> = members.iter().map(|(key, _)| self.role(key)).collect();
        let board = roles.iter().position(|role| role.is_board());
        if field.role != Role::Other {
            return fields.push(Field { value: text_of(board.map_or(value, |at| members[at].1)), ..field });
        }
        let settings = members
            .iter()
            .zip(roles)
            .filter(|(_, role)| board.is_none() && matches!(role, Role::Goal | Role::Size | Role::Rule));
        fields.extend(settings.map(|(&(key, value), role)| Field::new(role, key, text_of(value))));
    }
}

/// Gives the lines of some parts of a text, in their order.
struct LineCounter<'a> {
    line: u64,
    rest: &'a str,
}

impl LineCounter<'_> {
    fn at(&mut self, part: &str) -> u64 {
        let (passed, rest) = self.rest.split_at(part.as_ptr().addr() - self.rest.as_ptr().addr());
        self.line += passed.matches('\n').count() as u64;
        self.rest = rest;
        self.line
    }
}
