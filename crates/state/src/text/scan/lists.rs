//! Lists, as in JSON or source code.
//!
//! A list of lists or strings is one board if its second item brings new tiles, and else a list of boards.
//! The inside of any other list is read as a line. Brackets round fewer than two numbers are mere text, as
//! in `int[3]` or `(easy)`.

use std::ops::Range;

use super::brackets::{CLOSING, OPENING, are_balanced, outermost};
use super::fields::Field;
use super::queue::{Kind, Queue};
use super::record::{self, Origin};
use super::{MAX_DEPTH, free, object};
use crate::Size;
use crate::text::error::ParseError;
use crate::text::tiles::{
    MAX_TILES_TEXT, Row, Seen, Value, bare, cells_of, count_numbers, has_words, holds_tiles, may_be_title,
    read_rows, spells_board, stack, tokenize, trim,
};
use crate::text::words::{Place, Words};

/// The largest board, with room for an index and a length.
const MAX_ITEMS: usize = Size::MAX_SIDE * Size::MAX_SIDE + 2;

/// A list of boards, which is read one item at a time.
pub(super) struct List {
    text: String,
    at: usize,
    line: u64,
}

/// Adds the next item of the innermost list of boards, and says whether there was such a list.
pub(super) fn advance(queue: &mut Queue) -> bool {
    let Some(list) = queue.lists.last_mut() else { return false };
    let rest = &list.text[list.at..];
    let Some(span) = items(rest).next() else { return queue.lists.pop().is_some() };
    let item = rest[span.clone()].to_owned();
    queue.line = list.line + line_ends(&rest[..span.start]);
    list.line = queue.line + line_ends(&item);
    list.at += span.end;
    // No item is a row of the one before.
    queue.push(Kind::End);
    if !item.starts_with(OPENING) {
        free::add(queue, &unquote(&item), None)
    } else if !add_words(queue, &item) {
        add(queue, &item)
    }
    true
}

/// Adds a list that is a grid of letters, repeated tiles or `?`, or a list of such grids, if those are read.
/// Says whether it was one.
pub(super) fn add_words(queue: &mut Queue, text: &str) -> bool {
    if !queue.settings.goal_sets || !text.contains(OPENING) || text.contains(':') || is_permutation(text) {
        return false;
    }
    let is_grid =
        |item: &str| !is_permutation(item) && matches!(Words::read(&[item], Place::default()), Some(Ok(_)));
    let inside = trim(text).strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or_default();
    let first = items(inside).next().map(|span| &inside[span]).filter(|first| first.len() < inside.len());
    if first.is_some_and(is_grid) && queue.lists.len() < MAX_DEPTH {
        queue.lists.push(List { text: inside.to_owned(), at: 0, line: queue.line });
        return true;
    }
    // A list of ordinary boards has a blank in each.
    let is_many =
        first.is_some_and(spells_board) && numbers_in(text).filter(|&digits| digits == "0").nth(1).is_some();
    let words =
        if is_many || first.is_some_and(|first| first.contains('/')) { None } else { queue.words_in(text) };
    words.map(|words| queue.push(words)).is_some()
}

fn numbers_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// A short cut for the list of an ordinary board.
fn is_permutation(text: &str) -> bool {
    let cells = numbers_in(text).map(|digits| digits.parse().map_or(Value::Word, Value::Number));
    !text.contains(|c: char| c == '?' || c.is_alphabetic())
        && Seen::of(cells).is_some_and(|seen| seen.is_complete())
}

/// Adds text that [`stands_in`] says holds lists.
pub(super) fn add(queue: &mut Queue, text: &str) {
    // Brackets in quotes were not counted when the lines were joined.
    if queue.nesting + queue.lists.len() > 2 * MAX_DEPTH {
        return queue.push_fault(&format!("lists are nested more than {MAX_DEPTH} deep"));
    }
    let spans: Vec<Range<usize>> = items(text).take(Size::MAX_SIDE + 2).collect();
    if let [only] = &spans[..] {
        queue.line += line_ends(&text[..only.start]);
        queue.nesting += 1;
        add_one(queue, &text[only.clone()]);
        queue.nesting -= 1;
        return;
    }
    let mut line = queue.line;
    let mut counted = 0;
    let mut row = |span: &Range<usize>| {
        line += line_ends(&text[counted..span.start]);
        counted = span.start;
        row_in(line, &text[span.clone()])
    };
    let mut rows: Vec<Row> = spans.iter().take(2).map_while(&mut row).collect();
    if !are_one_board(&rows) || spans[..2].iter().all(|span| spells_board(&text[span.clone()])) {
        return queue.lists.push(List { text: text.to_owned(), at: 0, line: queue.line });
    }
    rows.extend(spans[2..].iter().map_while(row));
    let outside = || Err(ParseError::at(queue.line, "tiles stand outside the brackets of a row"));
    queue.push(Kind::Board(if rows.len() < spans.len() { outside() } else { stack(&rows) }));
}

fn add_one(queue: &mut Queue, item: &str) {
    if !are_balanced(item) {
        return queue.push_fault("a bracket is closed but was never opened");
    }
    let Some(inside) = inside_of(item) else {
        let text = unquote(item);
        if text == item && stands_in(item) {
            return queue.push_fault("a bracket is never closed");
        }
        return free::add(queue, &text, None);
    };
    let text = &item[inside.clone()];
    if item[..inside.start].ends_with('{') && object::starts_with_key(text) {
        record::add(queue, object::fields_of(&item[inside.start - 1..=inside.end]), Origin::Object);
    } else if bare(text).is_empty() {
        queue.push_fault("a list holds no tiles");
    } else if items(text).take(2).all(|span| is_group(&text[span])) {
        add(queue, text);
    } else if text.len() > 2 * MAX_ITEMS && items(text).nth(MAX_ITEMS).is_some() {
        queue.push_fault("the list is longer than the largest board");
    } else {
        free::add(queue, &text.replace('\n', " "), None);
    }
}

/// Where the items stand. Each ends at a comma, or between two lists.
fn items(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let mut ends = outermost(text);
    std::iter::from_fn(move || {
        let is_between_lists = |end: usize| {
            let before = text[start..end].trim_start();
            // A row of two may have only one number.
            let is_row = || before.starts_with(OPENING) && !has_words(before) && cells_of(before).len() > 1;
            text[end..].trim_start().starts_with(OPENING) && (first_list(before).is_some() || is_row())
        };
        let end = ends.find(|&(at, c)| c == ',' || (CLOSING.contains(&c) && is_between_lists(at + 1)));
        let end = end.map_or(text.len(), |(at, _)| at + 1);
        let piece = &text[std::mem::replace(&mut start, end)..end];
        let item = piece.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        let at = item.as_ptr().addr() - text.as_ptr().addr();
        (!piece.is_empty()).then_some(at..at + item.len())
    })
    .filter(|span| !span.is_empty())
}

/// Where the text within the item's own brackets stands.
fn inside_of(item: &str) -> Option<Range<usize>> {
    let first = first_list(item).or(item.find(OPENING))?;
    item.rfind(CLOSING).filter(|&last| last > first).map(|last| first + 1..last)
}

/// Whether the item is a list without a label, or a string of tiles.
fn is_group(item: &str) -> bool {
    if item.starts_with(['"', '\'']) {
        let is_row = || !has_words(item) && !item.contains(['-', ':']) && count_numbers(&cells_of(item)) > 1;
        return holds_tiles(item) || is_row();
    } else if item.starts_with(OPENING) {
        return item.contains(char::is_alphanumeric);
    }
    let has_label = |name: &str| name.split_whitespace().any(|word| Field::of_word(word).is_some());
    first_list(item).is_some_and(|at| !has_label(&item[..at]))
        && !outermost(item).any(|(_, c)| matches!(c, ':' | '='))
}

/// The item as a row, unless it is more than that, or no group.
fn row_in(line: u64, item: &str) -> Option<Row> {
    let text = inside_of(item).map_or_else(|| unquote(item), |inside| item[inside].to_owned());
    if !is_group(item)
        || text.len() > MAX_TILES_TEXT
        || first_list(&text).is_some()
        || object::starts_with_key(&text)
    {
        return None;
    }
    let row = Row::new(line, &text, tokenize(&text));
    let is_board = read_rows(&text, &row).is_some() || (row.width == 1 && holds_tiles(&text));
    (!is_board).then_some(row)
}

fn are_one_board(rows: &[Row]) -> bool {
    let [first, second] = rows else { return false };
    let mut seen = Seen::default();
    first.add_to(&mut seen);
    first.width < 4 || 2 * second.fresh(&seen) > second.width
}

fn unquote(item: &str) -> String {
    serde_json::from_str(item).unwrap_or_else(|_| bare(item).to_owned()).replace('\n', "/")
}

fn line_ends(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u64
}

/// Where the first bracket is that is not mere text.
fn first_list(text: &str) -> Option<usize> {
    let is_list = |&at: &usize| {
        let rest = &text[at + 1..];
        let Some(end) = rest.find(|c| OPENING.contains(&c) || CLOSING.contains(&c)) else { return true };
        let words = rest[..end].split(|c: char| !c.is_alphanumeric());
        let mut numbers = words.filter(|word| word.starts_with(char::is_numeric));
        rest[end..].starts_with(OPENING) || numbers.nth(1).is_some() || object::starts_with_key(rest)
    };
    text.match_indices(OPENING).map(|(at, _)| at).find(is_list)
}

/// Whether the text holds a list, or a piece of one.
pub(super) fn stands_in(text: &str) -> bool {
    if !text.bytes().any(|byte| b"[](){}".contains(&byte)) {
        return false;
    }
    let is_title = || has_words(text) && !text.contains('{') && may_be_title(text, &cells_of(text));
    matches!(trim(text), "[]" | "{}") || !are_balanced(text) || (first_list(text).is_some() && !is_title())
}

/// Where the lists of the text stand.
pub(super) fn span(text: &str) -> Option<Range<usize>> {
    let first = first_list(text)?;
    let mut ends =
        outermost(&text[first..]).filter(|(_, c)| CLOSING.contains(c)).map(|(at, _)| first + at + 1);
    Some(first..ends.find(|&end| first_list(&text[end..]).is_none())?)
}
