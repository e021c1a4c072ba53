//! Lists, as in JSON or source code.
//!
//! A list of lists or strings is one board if its second item brings new tiles, and else a list of boards.
//! The inside of any other list is read as a line. Brackets round fewer than two numbers are mere text, as
//! in `int[3]` or `(easy)`.

use std::ops::Range;

use super::brackets::{CLOSING, OPENING, are_balanced, outermost};
use super::queue::{Kind, Queue};
use super::record::{self, Origin};
use super::{free, object};
use crate::Size;
use crate::text::error::ParseError;
use crate::text::tiles::{
    Row, Seen, bare, cells_of, count_numbers, has_words, holds_tiles, may_be_title, read_rows, spells_board,
    stack, tokenize, trim,
};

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
    if item.starts_with(OPENING) {
        add(queue, &item)
    } else {
        free::add(queue, &unquote(&item), None)
    }
    true
}

/// Adds text that [`stands_in`] says holds lists.
pub(super) fn add(queue: &mut Queue, text: &str) {
    let spans: Vec<Range<usize>> = items(text).take(Size::MAX_SIDE + 2).collect();
    if let [only] = &spans[..] {
        queue.line += line_ends(&text[..only.start]);
        return add_one(queue, &text[only.clone()]);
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
    let Some((bracket, inside)) = open(item).filter(|_| are_balanced(item)) else {
        let cause = if are_balanced(item) {
            "a list is not understood"
        } else {
            "a bracket is closed but was never opened"
        };
        return if is_group(item) && open(item).is_none() {
            free::add(queue, &unquote(item), None)
        } else {
            queue.push_fault(cause)
        };
    };
    let is_object = item[bracket..].starts_with('{') && object::starts_with_key(inside);
    if is_object {
        record::add(queue, object::fields_of(&item[bracket..][..inside.len() + 2]), Origin::Object);
    } else if bare(inside).is_empty() {
        queue.push_fault("a list holds no tiles");
    } else if items(inside).take(2).all(|span| is_group(&inside[span])) {
        add(queue, inside);
    } else if inside.len() > 2 * MAX_ITEMS && items(inside).nth(MAX_ITEMS).is_some() {
        queue.push_fault("the list is longer than the largest board");
    } else {
        free::add(queue, &inside.replace('\n', " "), None);
    }
}

/// Where the items stand. Each ends at a comma, or where another list starts.
fn items(text: &str) -> impl Iterator<Item = Range<usize>> {
    let ends_item = |&(at, c): &(usize, char)| {
        c == ','
            || (CLOSING.contains(&c)
                && text[at + 1..].trim_start().starts_with(OPENING)
                && !text[..at].ends_with('[')
                && !text[at + 1..].starts_with("[]"))
    };
    let mut start = 0;
    outermost(text).filter(ends_item).map(|(at, _)| at + 1).chain([text.len()]).filter_map(move |end| {
        let piece = &text[std::mem::replace(&mut start, end)..end];
        let item = piece.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
        let start = item.as_ptr().addr() - text.as_ptr().addr();
        (!item.is_empty()).then(|| start..start + item.len())
    })
}

/// Where the item's own bracket is, and what that holds.
fn open(item: &str) -> Option<(usize, &str)> {
    let first = if item.starts_with(OPENING) && !item.starts_with("[]") {
        0
    } else {
        first_list(item).or(item.find(OPENING))?
    };
    Some((first, item.get(first + 1..item.rfind(CLOSING)?)?))
}

/// Whether the item is a list without a label, or a string of tiles.
fn is_group(item: &str) -> bool {
    if item.starts_with(['"', '\'']) {
        let is_row = || !has_words(item) && !item.contains(['-', ':']) && count_numbers(&cells_of(item)) > 1;
        return holds_tiles(item) || is_row();
    }
    let is_labelled = || outermost(item).any(|(_, c)| matches!(c, ':' | '='));
    (item.starts_with(OPENING) && item.len() > "[ ]".len()
        || item.starts_with('[') && item.contains(char::is_numeric))
        || (first_list(item).is_some() && !is_labelled())
}

/// The item as a row, unless it is more than that, or no group.
fn row_in(line: u64, item: &str) -> Option<Row> {
    let text = open(item).map_or_else(|| unquote(item), |(_, inside)| inside.to_owned());
    let is_deep = first_list(&text).is_some() || object::starts_with_key(&text);
    let row = (is_group(item) && !is_deep).then(|| Row::new(line, &text, tokenize(&text)))?;
    let is_whole = row.width == 1 && holds_tiles(&text) || read_rows(&text, &row).is_some();
    (!is_whole).then_some(row)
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
    trim(text) == "[]" || !are_balanced(text) || (first_list(text).is_some() && !is_title())
}

/// Where the lists of the text stand.
pub(super) fn span(text: &str) -> Option<Range<usize>> {
    let first = first_list(text)?;
    Some(first..text.rfind(CLOSING).filter(|&last| last > first)? + 1)
}
