//! Labels in free text: `Goal:`, `start = ...`, `Size 2x8`, or several on one line.
//!
//! A label ends at a `:` or `=` outside quotes and brackets. The first is all the text before that; a later
//! one is the last word, with the known words before it. Known words that start a line need no such sign.

use std::ops::Range;

use super::brackets::{OPENING, outermost};
use super::{Settings, lists};
use crate::text::tiles::{
    MIN_TILES, Shape, Value, bare, cells_of, count_words, find_size, has_words, holds_tiles, only_size,
    spells_board, trim,
};
use crate::text::vocabulary::{Role, is_known, is_named_set, named_goal, named_spec, role_of};
use crate::text::words::{Words, has_rows_of_words};

/// Longer than any label.
const MAX_LABEL: usize = 200;
/// Any more stay in the last value.
const MAX_FIELDS: usize = 1 << 16;

/// A label, a column's header or a key, and its value.
#[derive(Clone)]
pub(super) struct Field {
    pub key: String,
    pub role: Role,
    pub value: String,
    /// How far below the first line of its record the value starts.
    pub lines_below: u64,
}

impl Field {
    pub fn new(key: &str, value: &str) -> Self {
        Field::with_role(role_of(key), key, value)
    }

    pub fn with_role(role: Role, key: &str, value: &str) -> Self {
        let is_packed = || cells_of(value).len() <= MIN_TILES;
        let role = match role {
            // Moves never name the blank, so a board under `solution` is the goal.
            Role::Moves if spells_board(value) && (shows_blank(value) || is_packed()) => Role::PossibleGoal,
            role if role.is_size() && cells_of(value).len() > 1 && holds_tiles(value) => Role::Other,
            role => role,
        };
        Field { key: key.to_owned(), role, value: value.to_owned(), lines_below: 0 }
    }

    pub fn unlabelled(role: Role, value: &str) -> Self {
        Field { key: String::new(), role, value: value.to_owned(), lines_below: 0 }
    }

    /// What a word without a label says, if it is a goal's name, a size, or the label of a start or a goal.
    pub fn of_word(word: &str) -> Option<Field> {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric());
        if !word.contains(|c: char| c.is_alphabetic() || c == '×') {
            None
        } else if named_goal(word).is_some() {
            Some(Field::unlabelled(Role::Goal, word))
        } else if only_size(word).is_some() {
            Some(Field::unlabelled(Role::Size, word))
        } else {
            Some(Field::new(word, ""))
                .filter(|field| matches!(field.role, Role::Goal | Role::Start | Role::Positions))
        }
    }

    /// What a cell without a header says, by its one word or by a label for a size or a goal.
    pub fn of_cell(cell: &str) -> Option<Field> {
        let is_setting = |field: &Field| field.role.is_size() || field.role == Role::Goal;
        let labelled = cell.contains([':', '=']).then(|| split(cell)).filter(|fields| fields.len() == 1);
        labelled.and_then(|fields| fields.into_iter().find(is_setting)).or_else(|| Field::of_word(cell))
    }

    /// Whether nothing but ornament follows the label.
    pub fn is_bare(&self, settings: Settings) -> bool {
        let is_open_goal =
            || settings.goal_sets && self.role == Role::Goal && self.value.matches('?').count() > 1;
        !self.value.contains(|c: char| c.is_alphanumeric() || "[({".contains(c)) && !is_open_goal()
    }

    /// Whether the value is a board, a list or a first row, unlike a date or a remark.
    pub fn starts_board(&self, settings: Settings) -> bool {
        if self.role.is_size() || matches!(self.role, Role::Id | Role::Note | Role::Moves) {
            return false;
        } else if self.key.is_empty() {
            return self.role == Role::Board && (self.holds_tiles(settings) || lists::stands_in(&self.value));
        }
        let cells = cells_of(&self.value);
        let most_words = usize::from(self.role <= Role::PossibleGoal && cells.len() > 2);
        let words = cells.iter().filter(|cell| has_words(cell.text(&self.value)));
        let is_row = cells.len() > 1 && words.count() <= most_words && !self.value.contains(['/', ':']);
        is_row || self.holds_tiles(settings) || lists::stands_in(&self.value)
    }

    pub fn may_be_start(&self) -> bool {
        self.role.is_board() || self.role == Role::Other
    }

    /// Whether the value is meant as a board, rightly typed or not.
    pub fn holds_tiles(&self, settings: Settings) -> bool {
        let is_labelled = matches!(self.role, Role::Start | Role::Goal);
        let has_words =
            || Words::stand_in(&self.value) || (is_labelled && Words::are_labelled_in(&self.value));
        holds_tiles(&self.value) || (settings.goal_sets && has_words())
    }

    pub fn holds_goal(&self, settings: Settings) -> bool {
        named_spec(bare(&self.value), settings.goal_sets).is_some() || self.holds_tiles(settings)
    }

    pub fn shape(&self) -> Result<Shape, String> {
        Shape::read(self.role, &self.key, bare(&self.value))
    }
}

pub(super) fn shows_blank(text: &str) -> bool {
    cells_of(text).iter().any(|cell| matches!(cell.value, Value::Number(0) | Value::Mark))
}

/// The label as a board's name, unless any board might have it or it is a type in a declaration.
pub(crate) fn name_in(label: &str) -> Option<String> {
    let is_type = (label.contains(['[', '<']) && !trim(label).starts_with('[')) || label.contains(';');
    let label = label.trim_matches(|c: char| !c.is_alphanumeric() && !"#()".contains(c));
    let rest = without_size(label);
    let is_name = rest.contains(|c: char| c.is_ascii_digit()) || role_of(&rest) == Role::Other;
    (is_name && !is_type && rest.contains(char::is_alphanumeric)).then(|| label.to_owned())
}

fn without_size(text: &str) -> String {
    find_size(text)
        .map_or_else(|| text.to_owned(), |(_, span)| [&text[..span.start], &text[span.end..]].concat())
}

/// The fields of some text. What has no label comes first, as a board under an empty key.
pub(super) fn split(text: &str) -> Vec<Field> {
    let mut fields = Vec::new();
    let mut key = None;
    let mut start = 0;
    let field = |key: Option<&str>, value| {
        key.map_or(Field::unlabelled(Role::Board, value), |key| Field::new(key, value))
    };
    for sign in signs(text) {
        let before = &text[start..sign.start];
        let is_first = key.is_none() && before.len() < MAX_LABEL && !holds_tiles(before);
        let label = if is_first { before } else { last_label(before) };
        if !is_label(label, is_first, &text[sign.end..]) {
            continue;
        } else if !is_first {
            fields.push(field(key, &before[..before.len() - label.len()]));
        }
        // A declaration names its variable last.
        let variable = &label[start_of_last_word(label)..];
        let is_variable = !variable.starts_with(|c: char| c.is_numeric() || "(#".contains(c));
        let is_declaration = &text[sign.clone()] != ":" && is_variable && !is_known(label);
        key = Some(if is_declaration { variable } else { label });
        start = sign.end;
    }
    let unsigned = if key.is_none() { without_sign(text) } else { None };
    fields.push(unsigned.unwrap_or_else(|| field(key, &text[start..])));
    fields
}

/// As [`split`], and on request also a label before what that would take apart or for more of the label:
/// `Goal: top-rows:2`, `Goal R A/T _`, or a goal with its name as taquin prints it.
pub(super) fn split_with(text: &str, settings: Settings) -> Vec<Field> {
    if !settings.goal_sets {
        return split(text);
    } else if let Some(field) = labelled_set(text) {
        return vec![field];
    } else if let Some(value) = text.strip_prefix("count:").filter(|value| value.ends_with(')')) {
        // The line under the solutions that taquin lists.
        return vec![Field::with_role(Role::Note, "count", value)];
    }
    let fields = split(text);
    // Single letters are known words, so tiles and keys alone may pass for a heading.
    let is_heading = matches!(&fields[..], [field] if field.key.len() == text.len());
    if is_heading && (text.contains('{') || has_rows_of_words(text)) {
        return vec![Field::unlabelled(Role::Board, text)];
    }
    fields
}

/// The one field of a line that labels a goal set or a board of words.
fn labelled_set(text: &str) -> Option<Field> {
    let is_label = |&end: &usize| {
        end < MAX_LABEL
            && text[end..].contains(|c: char| c == '?' || c.is_alphabetic())
            && matches!(role_of(&text[..end]), Role::Goal | Role::PossibleGoal | Role::Start)
    };
    let end = text.find([':', '=']).into_iter().chain(text.find(' ')).find(is_label)?;
    let value = trim(&text[end + 1..]);
    let named = value.strip_suffix(')').and_then(|value| value.rsplit_once('('));
    let tiles = named.filter(|(_, name)| is_named_set(name)).map(|(tiles, _)| tiles);
    let is_whole =
        tiles.is_some() || is_named_set(bare(value)) || (!holds_tiles(value) && Words::stand_in(value));
    is_whole.then(|| Field::new(&text[..end], tiles.unwrap_or(value)))
}

/// A word is a label, and so is a number that starts the line, unless such signs stand between tiles.
fn is_label(label: &str, is_first: bool, rest: &str) -> bool {
    let is_set_off = rest.starts_with([' ', '[']) || bare(rest).is_empty();
    if count_words(&cells_of(label)) > 0 {
        is_first || !(label.starts_with(char::is_numeric) || holds_tiles(label))
    } else if label.contains(char::is_alphabetic) {
        is_set_off
    } else {
        is_first
            && label.contains(char::is_numeric)
            && !rest.contains(':')
            && (holds_tiles(rest) || (is_set_off && cells_of(rest).len() != 1))
    }
}

/// Where each `:`, `=` or `<-`, or the `)` of `1)`, stands outside quotes and brackets.
fn signs(text: &str) -> Vec<Range<usize>> {
    const SIGNS: [&str; 8] = ["::", "://", ":=", "=>", "<-", ":", "：", "="];
    let mut found = Vec::new();
    let mut next = 0;
    for (at, c) in outermost(text).filter(|(_, c)| ":=<：)".contains(*c)).take(MAX_FIELDS) {
        if c == ')' && at < 8 && text[..at].parse::<u32>().is_ok() {
            found.push(at..at + 1);
        } else if at >= next
            && let Some(sign) = SIGNS.into_iter().find(|sign| text[at..].starts_with(sign))
        {
            next = at + sign.len();
            found.extend((!matches!(sign, "::" | "://")).then_some(at..next));
        }
    }
    found
}

fn last_label(text: &str) -> &str {
    let mut start = start_of_last_word(text);
    for _ in 0..4 {
        let earlier = start_of_last_word(&text[..start]);
        let word = &text[earlier..start];
        if !word.trim_end().chars().all(char::is_alphabetic) || !is_known(word) {
            break;
        }
        start = earlier;
    }
    &text[start..]
}

/// Brackets do not end a word, whatever they hold.
fn start_of_last_word(text: &str) -> usize {
    let mut depth = 0;
    let ends_word = |c: char| {
        depth += i32::from("])>".contains(c)) - i32::from("[(<".contains(c));
        depth <= 0 && (c.is_whitespace() || matches!(c, ',' | ';'))
    };
    let end = text.trim_end();
    let tail = &end[end.ceil_char_boundary(end.len().saturating_sub(MAX_LABEL))..];
    end.len() - tail.rsplit(ends_word).next().map_or(0, str::len)
}

/// Known words at the start of a line, as in `Goal state`, `Puzzle 3` or `rows 2`, or a size by itself.
fn without_sign(text: &str) -> Option<Field> {
    if text.len() < MAX_LABEL && !holds_tiles(text) {
        let value = Field::of_word(text).filter(|field| field.key.is_empty() && cells_of(text).len() < 3);
        let heading = Field::new(text, "");
        let numbers = cells_of(&without_size(text)).iter().filter(|cell| cell.value.number() > 0).count();
        let is_heading = heading.role.is_board()
            || matches!(heading.role, Role::Goal | Role::PossibleGoal | Role::Positions);
        if value.is_some() || (is_heading && is_known(text) && numbers < 2) {
            return value.or(Some(heading));
        }
    }
    let is_plain = |word: &&str| !word.contains(|c: char| c.is_numeric() || "[({".contains(c));
    let words = text.split_inclusive([' ', '\t', ',', ';']).take(8).take_while(is_plain);
    let known = words.take_while(|word| is_known(word) || bare(word).is_empty());
    let (label, value) = text.split_at(known.map(str::len).sum());
    let value =
        ["->", "→", "- ", "– ", "— "].iter().find_map(|arrow| value.strip_prefix(arrow)).unwrap_or(value);
    let field = Field::new(label, value);
    let is_value = match field.role {
        Role::Board | Role::Other => false,
        Role::Start | Role::Goal | Role::PossibleGoal | Role::Positions => {
            let is_call = || {
                lists::stands_in(value) && !value.split(OPENING).next().is_some_and(|name| name.contains(' '))
            };
            !has_words(value) || spells_board(value) || named_goal(bare(value)).is_some() || is_call()
        }
        _ => !has_words(value) && !holds_tiles(value),
    };
    is_value.then_some(field)
}
