//! A line as its comment and its labelled fields.

use std::borrow::Cow;

use taquin_state::Size;

use crate::beside::FEWEST_IN_A_LIST;
use crate::brackets::{Nesting, OPENING, outermost};
use crate::cell::{Cell, has_letters, has_numbers_side_by_side, is_ordinary_with_blank, is_square};
use crate::grid::{Grid, holds_tiles};
use crate::row::{Row, only_word};
use crate::shape::Shape;
use crate::vocabulary::{Role, meaning, named_goal, role_alone, role_of};

/// A value with its label, its column's header or its key. A board without a label has an empty key.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub role: Role,
    pub key: &'a str,
    pub value: Cow<'a, str>,
}

impl<'a> Field<'a> {
    pub fn new(role: Role, key: &'a str, value: impl Into<Cow<'a, str>>) -> Self {
        Field { role, key, value: value.into() }
    }
}

/// These look like comments, but stand where a tile should.
const SPREADSHEET_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
/// More labels than a line has use for.
const MOST_FIELDS: usize = 32;

/// The line before its comment, and the comment's text. `lacks_blank` says whether the rows above it do.
pub fn split_comment(line: &str, lacks_blank: impl Fn() -> bool) -> (&str, Option<&str>) {
    if !line.contains('#') && !line.contains("//") && !line.contains("/*") {
        return (line, None);
    }
    let starts_comment = |&(before, rest): &(&str, &str)| {
        let is_first = before.trim().is_empty();
        let is_set_off = is_first
            || before.ends_with(|c: char| c.is_whitespace() || ",;/])}".contains(c) || c.is_ascii_digit());
        let Some(after) = rest.strip_prefix('#') else {
            let is_mark =
                rest.starts_with("//") || (rest.starts_with("/*") && rest.trim_end().ends_with("*/"));
            return is_mark && is_set_off && (is_first || !is_board(line));
        };
        let is_error = SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error));
        is_set_off
            && !is_error
            && !is_in_name(before, after)
            && !((!is_first || lacks_blank()) && is_blank(before, after))
    };
    let mut nesting = Nesting::default();
    let is_mark = |&(at, byte): &(usize, u8)| {
        nesting.step(byte) && (byte == b'#' || (byte == b'/' && line[at + 1..].starts_with(['/', '*'])))
    };
    let marks = line.bytes().enumerate().filter(is_mark).take(MOST_FIELDS);
    match marks.map(|(at, _)| line.split_at(at)).find(starts_comment) {
        Some((before, rest)) => {
            (before, Some(rest.trim_matches(|c: char| c.is_whitespace() || "#/*".contains(c))))
        }
        None => (line, None),
    }
}

/// Whether a `#` between these is part of a name, as in `Korf #1`, or in `#1` before a whole board.
fn is_in_name(before: &str, after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_named = match before.trim_end().chars().next_back() {
        Some(last) => last.is_alphabetic() || last == ':' || last == '=',
        None => rest.starts_with([':', ')']) || is_board(rest),
    };
    rest.len() < after.len() && is_named
}

/// Whether a `#` between these is one cell among tiles that have no other blank.
fn is_blank(before: &str, after: &str) -> bool {
    let is_tile =
        |cell: &Cell| cell.number().map_or(!cell.is_blank() && !cell.is_long_word(), |number| number > 0);
    let cells = Row::of(&[before, "1", after].concat()).cells;
    let is_remark = after.starts_with(char::is_alphanumeric)
        || (after.contains(char::is_alphabetic) && !before.contains('/'));
    !is_remark && cells.len() > 1 && cells.iter().all(is_tile)
}

/// Whether the text is an ordinary board and nothing else.
pub fn is_board(text: &str) -> bool {
    let has_shape = |grid: &Grid| grid.size.is_some() || is_square(grid.cells.len());
    Grid::parse(text).is_ok_and(|grid| has_shape(&grid) && is_ordinary_with_blank(&grid.cells))
}

/// The labelled values of a line. It is empty if the line has no label.
pub fn fields(line: &str) -> Vec<Field<'_>> {
    let mut fields: Vec<Field> = Vec::new();
    if !line.contains([':', '=', '>', '<']) {
        return fields;
    }
    // Where the value of the last field starts.
    let mut start = 0;
    for (at, _) in outermost(line) {
        let Some(mark) = mark_at(line, at).filter(|_| at >= start) else { continue };
        let before = &line[start..at];
        let is_first = fields.is_empty();
        let (value, key) = if is_first && !holds_board(before) { ("", before) } else { split_key(before) };
        let key = key.trim_matches(|c: char| c.is_whitespace() || "\"'*".contains(c));
        let value = value.trim().trim_end_matches([',', ';']);
        let is_label =
            || matches!(mark, ":" | "=" | ":=") || role_of(key).is_board() || role_of(key).is_goal();

        if !key.is_empty() && is_label() {
            match fields.last_mut() {
                Some(last) => last.value = value.into(),
                None if value.is_empty() => {}
                None => fields.push(Field::new(Role::Board, "", value)),
            }
            fields.push(Field::new(role_in_text(variable(key)), variable(key), ""));
        } else if key.is_empty() && is_first && mark == ":" && !value.is_empty() {
            fields.extend([Field::new(Role::Board, "", value), Field::new(Role::Moves, "", "")]);
        } else if !key.is_empty() || is_first || mark != "=" {
            // Only the `=` after a type, as in `tiles: [u8; 9] =`, starts the value anew.
            continue;
        }
        // As in `**Goal:**`.
        start = at + mark.len() + if line[at + mark.len()..].starts_with("**") { 2 } else { 0 };
        if fields.len() >= MOST_FIELDS
            || matches!(&fields[..], [only] if !takes_more_labels(only.role, &line[start..]))
        {
            break;
        }
    }
    if let Some(last) = fields.last_mut() {
        last.value = line[start..].trim().into();
    }
    fields
}

/// The arguments of `Puzzle(start=..., goal=...)`, or a board with `(goal: ...)` after it.
pub fn fields_in_brackets(line: &str) -> Vec<Field<'_>> {
    let line = line.trim_end().trim_end_matches(';');
    let Some((before, inner)) = line.strip_suffix(')').and_then(|line| line.split_once('(')) else {
        return Vec::new();
    };
    let inner = fields(inner);
    if !inner.iter().any(|field| field.role == Role::Goal) {
        return Vec::new();
    }
    let mut outer = if holds_board(before) { fields(before) } else { return inner };
    if outer.is_empty() {
        outer.push(Field::new(Role::Board, "", before));
    }
    [outer, inner].concat()
}

/// A name or a note takes the rest of its line, unless a board's or a goal's label stands there.
fn takes_more_labels(role: Role, rest: &str) -> bool {
    let is_label = |(at, _): (usize, &str)| match role_of(split_key(&rest[..at]).1) {
        // `target=20` is a length.
        Role::Goal => rest[at + 1..].trim().parse::<u16>().is_err(),
        role => role.is_board(),
    };
    !matches!(role, Role::Id | Role::Note | Role::Outcome | Role::Moves)
        || rest.match_indices([':', '=']).take(MOST_FIELDS).any(is_label)
}

/// The mark that ends a label here.
fn mark_at(line: &str, at: usize) -> Option<&'static str> {
    let (before, rest) =
        line.split_at_checked(at).filter(|(_, rest)| rest.starts_with([':', '=', '<', '-']))?;
    let mark = [":=", "<-", "->", "=>", ":", "="].into_iter().find(|mark| rest.starts_with(mark))?;
    let is_doubled =
        before.ends_with([':', '=']) || ["::", ":/", "=="].iter().any(|pair| rest.starts_with(pair));
    let is_mark = match mark {
        ":" if rest[1..].starts_with(|c: char| c.is_ascii_digit()) => !is_doubled && !is_inside_word(before),
        ":" => !is_doubled,
        // Between numbers, it is the blank.
        "=" => !is_doubled && before.contains(char::is_alphabetic),
        _ => true,
    };
    is_mark.then_some(mark)
}

/// Whether a colon between this text and a digit is that of `12:30` or `top-rows:2`.
fn is_inside_word(before: &str) -> bool {
    let end = &before[before.floor_char_boundary(before.len().saturating_sub("top-rows".len()))..];
    let is_time = end.ends_with(|c: char| c.is_ascii_digit()) && Shape::named_in(end).is_none();
    is_time || named_goal(&[end, ":1"].concat()).is_some()
}

fn holds_board(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit() || c == '/') && holds_tiles(text)
}

/// Text before a mark as the last value and the next label. That is one word, or two as in `goal state`.
fn split_key(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    let word_start =
        |text: &str| text.trim_end_matches(|c: char| c.is_alphanumeric() || "_\"'".contains(c)).len();
    let start = word_start(text);
    let is_word = text[start..].trim_start_matches(['"', '\'']).starts_with(char::is_alphabetic);
    let is_set_off = start == 0 || text[..start].ends_with(|c: char| c.is_whitespace() || ",;".contains(c));
    if !is_word || !is_set_off {
        return (text, "");
    }
    let earlier = word_start(text[..start].trim_end());
    let is_two = role_of(&text[start..]) == Role::Board
        && matches!(
            meaning(&text[earlier..start].trim().to_ascii_lowercase()),
            Some(Role::Goal | Role::Start | Role::End)
        );
    text.split_at(if is_two { earlier } else { start })
}

/// The name that a declaration such as `static final int[] tiles` or `int board[2][8]` ends with.
pub fn variable(key: &str) -> &str {
    let is_code = |word: &&str| {
        let keywords =
            ["let", "const", "var", "val", "mut", "int", "auto", "char", "setq", "defvar", "defparameter"];
        keywords.contains(word) || word.ends_with([']', '>', '*'])
    };
    match key.rsplit_once(' ') {
        Some((before, name)) if before.split(' ').any(|word| is_code(&word)) => name,
        _ => key.strip_prefix("self.").unwrap_or(key),
    }
}

/// In text, `n` is the size too. As a column it may be any count.
fn role_in_text(key: &str) -> Role {
    let name = key.split(OPENING).next().unwrap_or(key);
    match role_of(name) {
        Role::Other if name.eq_ignore_ascii_case("n") => Role::Size,
        _ if named_goal(key).is_some() => Role::Other,
        role => role,
    }
}

/// A value without the quotes round it.
pub fn unquoted(value: &str) -> &str {
    let strip = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    strip('"').or_else(|| strip('\'')).unwrap_or(value)
}

/// A line without a colon that is a label, a size or a goal.
pub fn phrase(text: &str) -> Option<Field<'_>> {
    const LONGEST: usize = 80;
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_number.starts_with(" move") && !text.contains('/') {
        return Some(Field::new(Role::Note, text, ""));
    } else if text.len() > LONGEST
        || !text.contains(|c: char| c.is_alphabetic() || c == '×')
        || text.contains('/')
    {
        return None;
    } else if named_goal(text).is_some() {
        return Some(Field::new(Role::Goal, "", text));
    }
    let role = role_alone(text);
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    let is_size = role.is_size()
        || only_word(&text.replace(" by ", "x")).is_some_and(|word| word.parse::<Size>().is_ok());
    if is_size && (1..=2).contains(&numbers) {
        Some(Field::new(Role::Size, "", text))
    } else if numbers <= 1 && !matches!(role, Role::Other | Role::Id | Role::Rule) {
        Some(Field::new(role, text, ""))
    } else {
        // `The goal is snail`, `goal,snail`, or a sheet's `Start,1,2,3`.
        let (key, value) = text.split_once(" is ").or(text.split_once([' ', ',', ';', '\t']))?;
        let cells = Row::of(value).cells;
        let is_row = (2..FEWEST_IN_A_LIST).contains(&cells.len())
            && has_numbers_side_by_side(&cells)
            && !has_letters(&cells);
        if is_row && matches!(role_alone(key), Role::Start | Role::Goal) {
            return Some(Field::new(role_alone(key), key, value));
        }
        let is_stated = text.contains(" is ") || named_goal(value).is_some();
        (is_stated && role_alone(key) == Role::Goal).then(|| Field::new(Role::Goal, key, value))
    }
}
