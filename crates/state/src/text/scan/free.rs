//! Free text: a line, or the inside of a list. It is a record if it has a whole board and more. Otherwise its
//! labels hold for the tiles that follow, on the line or below it. Text without a label is tiles or a title.

use serde::de::IgnoredAny;

use super::fields::Field;
use super::queue::{Kind, Queue};
use super::record::{self, Origin};
use super::{beside, lists, object};
use crate::text::tiles::{
    Gap, MAX_TILES_TEXT, Row, Shape, Value, bare, count_words, is_real_word, looks_packed, may_be_title,
    read_rows, tokenize, trim,
};
use crate::text::vocabulary::{Role, mentions_goal, named_spec, not_a_goal};

/// `remark` is a field from the line's comment.
pub(super) fn add(queue: &mut Queue, text: &str, remark: Option<Field>) {
    if remark.is_none() && is_only_tiles(text) {
        return add_tiles(queue, text);
    } else if remark.is_none() && is_only_object(text) {
        return record::add(queue, object::fields_of(trim(text)), Origin::Object);
    }
    queue.warn_of_named_set(text);
    let mut fields = beside::fields_of(text, queue.settings);
    fields.extend(remark);
    if add_fields(queue, fields) {
        return;
    } else if is_real_word(text) {
        queue.read_words(text, mentions_goal(text));
        // A remark in brackets, as under our own moves, is no title.
        if trim(text).starts_with('(') && trim(text).ends_with(')') && !text.contains(char::is_numeric) {
            return;
        }
    }
    add_tiles(queue, text);
}

/// A short cut for nearly every line of a large input: numbers in a form that has no room for a note.
pub(super) fn is_only_tiles(text: &str) -> bool {
    let has_only = |signs: &[u8]| text.bytes().all(|byte| byte.is_ascii_digit() || signs.contains(&byte));
    let has_long_number =
        || text.as_bytes().split(|byte| !byte.is_ascii_digit()).any(|digits| digits.len() > 5);
    let is_list = || text.starts_with('[') && text.ends_with(']') && has_only(b"[], ");
    let is_row = || {
        has_only(b" /") && !text.contains("//")
            || has_only(b", ") && text.matches(' ').count() == text.matches(", ").count()
    };
    has_only(b"") || ((is_list() || is_row()) && !has_long_number())
}

/// The same for JSON lines.
fn is_only_object(text: &str) -> bool {
    text.starts_with("{\"") && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Says whether any field was understood.
pub(super) fn add_fields(queue: &mut Queue, fields: Vec<Field>) -> bool {
    let settings = queue.settings;
    let (labels, mut fields): (Vec<Field>, Vec<Field>) =
        fields.into_iter().partition(|field| field.is_bare(settings));
    labels.iter().for_each(|label| queue.add_label(label));
    if fields.len() > 1 && fields.iter().any(|field| field.may_be_start() && field.holds_tiles(settings)) {
        record::add(queue, fields, Origin::Line);
        return true;
    }
    let board = fields.iter().position(|field| field.starts_board(settings)).map(|at| fields.remove(at));
    let mut is_understood = labels.iter().any(|label| !label.key.is_empty());
    is_understood |= record::apply(queue, &fields);
    if fields.iter().any(|field| field.role.is_size()) && queue.notes.shape != Shape::default() {
        queue.notes.hint = Some(queue.notes.shape);
        queue.expect_board("the size");
    } else if fields.iter().any(|field| field.role == Role::Id) {
        queue.expect_board("the label");
    }
    if let Some(name) = queue.notes.goal.take() {
        let goal = named_spec(&name, settings.goal_sets);
        let goal = goal.ok_or_else(|| not_a_goal(&name, settings.goal_sets).on_line(Some(queue.line)));
        queue.set_role(Role::Goal);
        queue.push(Kind::Goal(goal));
    }
    let Some(board) = board else {
        // Moves on a line of their own are not those of the board below.
        queue.notes.moves = None;
        queue.notes.stands_apart |= is_understood;
        return is_understood;
    };
    queue.add_label(&board);
    add_tiles(queue, &board.value);
    true
}

fn add_tiles(queue: &mut Queue, text: &str) {
    let goal_sets = queue.settings.goal_sets;
    if lists::add_words(queue, text) {
        return;
    } else if lists::stands_in(text) {
        return lists::add(queue, text);
    } else if text.len() > MAX_TILES_TEXT {
        return queue.push_fault("the line is longer than the limit of 1 MiB");
    }
    let mut row = Row::new(queue.line, text, tokenize(text));
    if goal_sets && row.tokens.iter().any(|token| !matches!(token.value, Value::Number(_))) {
        let is_goal = queue.notes.role == Role::Goal || queue.settings.pairs;
        if let Some(goal) = is_goal.then(|| named_spec(bare(text), true)).flatten() {
            queue.set_role(Role::Goal);
            return queue.push(Kind::Goal(Ok(goal)));
        }
        row.text = Some(text.to_owned());
    }
    let is_open_row = || goal_sets && text.contains('?') && !text.contains(char::is_alphabetic);
    if row.word.is_some() && may_be_title(text, &row.tokens) && !is_open_row() {
        row.title = Some(bare(text).to_owned());
    }
    // A title with one word could as well be a row with one bad cell.
    let may_be_row = || {
        count_words(&row.tokens) == 1
            && row.width > 2
            && row.tokens.iter().all(|token| token.gap < Gap::Slash)
    };
    let kind = if row.width == 0 {
        Kind::Empty
    } else if row.title.is_some() && !may_be_row() {
        Kind::Title(row)
    } else if let Some(word) = row.word.take_if(|word| row.width == 1 && looks_packed(word, true)) {
        Kind::Packed(word)
    } else {
        read_rows(text, &row).map_or(Kind::Row(row), Kind::Board)
    };
    let is_ordinary = match &kind {
        Kind::Row(row) => row.word.is_none() && !text.contains('/'),
        kind => matches!(kind, Kind::Empty | Kind::Board(Ok(_))),
    };
    let words = if is_ordinary { None } else { queue.words_in(text) };
    queue.push(words.unwrap_or(kind));
}
