//! Comments. `#` and `//` start one, unless that would hide a board or a tile.
//!
//! A comment that is no more than a goal, a size, or the label of a start or a goal is obeyed, unless it is
//! code or stands beside a board that was commented out.

use super::brackets::{OPENING, unquoted};
use super::fields::{self, Field};
use super::queue::Queue;
use crate::text::tiles::{
    MIN_TILES, Seen, Token, cells_of, count_numbers, has_words, holds_tiles, spells_board, square, tokenize,
};
use crate::text::vocabulary::{Role, mentions_goal, named_goal};

pub(super) const HIDES_TILES: &str = "what follows # is a comment, so the tiles there are not read";

/// These look like comments, but stand where a tile should.
const SPREADSHEET_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// The start of the line above, and of as much below as has arrived.
pub(super) type Neighbours = [String; 2];

pub(super) fn neighbours(above: &[u8], below: &[u8]) -> Neighbours {
    let start = |text: &[u8]| String::from_utf8_lossy(&text[..text.len().min(1 << 10)]).replace("\r\n", "\n");
    [start(above), start(below).replace('\r', "\n")]
}

/// The line before its comment, where no lines round it are known.
pub(super) fn strip(line: &str) -> &str {
    split(line, &Neighbours::default()).0
}

/// The line before its comment, and the comment with its mark.
pub(super) fn split<'a>(line: &'a str, neighbours: &Neighbours) -> (&'a str, &'a str) {
    let is_comment = |&(before, rest): &(&str, &str)| {
        if let Some(after) = rest.strip_prefix('#') {
            let is_error = SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error));
            return !is_error && !is_name(before, after) && !is_blank(line, rest, neighbours);
        }
        let is_mark = rest.starts_with("//") || (rest.starts_with("/*") && rest.trim_end().ends_with("*/"));
        is_mark && !parts_rows(before, rest)
    };
    let is_set_off =
        |before: &str| before.chars().next_back().is_none_or(|c| c.is_whitespace() || ",;]})".contains(c));
    let marks = unquoted(line).filter(|&(at, c)| c == '#' || (c == '/' && is_set_off(&line[..at])));
    marks.take(1 << 9).map(|(at, _)| line.split_at(at)).find(is_comment).unwrap_or((line, ""))
}

/// Whether `//` stands between rows, rather than before words or a second board.
fn parts_rows(before: &str, rest: &str) -> bool {
    let starts_row = cells_of(rest).get(..2).is_some_and(|cells| count_numbers(cells) == 2);
    starts_row && count_numbers(&cells_of(before)) > 0 && !(spells_board(before) && spells_board(rest))
}

/// Whether a `#` between these is part of a name, as in `Korf #1`.
fn is_name(before: &str, after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = rest.len() < after.len();
    if before.trim().is_empty() {
        // Without its first tile, a board that was commented out may be a smaller one.
        let is_other_board = || !spells_board(after) || square(cells_of(rest).len()).is_some();
        return is_numbered && (rest.starts_with(':') || (spells_board(rest) && is_other_board()));
    }
    let follows_word =
        before.ends_with(char::is_alphabetic) || (has_words(before) && count_numbers(&cells_of(before)) < 2);
    follows_word && !holds_tiles(before) && (is_numbered || holds_tiles(after))
}

/// Whether the `#` that starts `rest` is the blank: the line is a board with it, or a row beside rows that
/// have other tiles and no blank.
fn is_blank(line: &str, rest: &str, neighbours: &Neighbours) -> bool {
    if line.len() > 1 << 12 || rest.contains(char::is_alphabetic) || rest[1..].starts_with(char::is_numeric) {
        return false;
    }
    let cells = tokenize(line);
    let width = cells.len();
    let is_tile = |cell: &Token| (1..=4 * width * width).contains(&(cell.value.number() as usize));
    let fits = |text: &String| {
        let rows = text.lines().take(width - 1).map(tokenize).take_while(|row| row.len() == width);
        let others: Vec<Token> = rows.flatten().collect();
        let all = cells.iter().chain(&others).map(|cell| cell.value);
        !others.is_empty()
            && others.iter().all(is_tile)
            && Seen::of(all).is_some()
            && !text.starts_with(OPENING)
    };
    let is_board = width > MIN_TILES && (square(width).is_some() || line.contains('/')) && spells_board(line);
    // `# 3` is a comment, whatever stands round it.
    let is_row = width > 1 + usize::from(line.trim() == rest.trim()) && neighbours.iter().any(fits);
    cells.iter().filter(|cell| !is_tile(cell)).count() == 1 && (is_board || is_row)
}

/// Takes what the comment says, or gives it as a field of its line.
pub(super) fn read(comment: &str, neighbours: &Neighbours, queue: &mut Queue) -> Option<Field> {
    let text = text_of(comment);
    let is_code = text.contains('=') && text.contains(OPENING);
    let is_disused =
        is_code || neighbours.iter().any(|lines| lines.lines().next().is_some_and(is_commented_out));
    let settings = queue.settings;
    let mut fields = fields::split_with(text, settings);
    if let [field] = &fields[..] {
        match field.role {
            Role::Goal | Role::PossibleGoal | Role::Start if is_disused => return None,
            Role::Goal | Role::Start if field.is_bare(settings) => return fields.pop(),
            Role::PossibleGoal if field.is_bare(settings) && queue.after_start => return fields.pop(),
            Role::Goal if field.holds_goal(settings) => return fields.pop(),
            Role::Goal => queue.warn_of_goal(queue.line, text),
            _ => {}
        }
    }
    for shape in fields.iter().filter_map(|field| field.shape().ok()) {
        queue.notes.hint = Some(shape.and(queue.notes.hint.unwrap_or_default()));
    }
    let is_joined = comment.starts_with('#') && !comment.starts_with("# ");
    if is_joined && holds_tiles(text) && !spells_board(text) {
        queue.warnings.add(queue.line, HIDES_TILES);
    }
    let mut words = text.split(|c: char| !c.is_alphabetic() && c != '-');
    if mentions_goal(text) && words.any(|word| named_goal(word).is_some()) {
        queue.warn_of_goal(queue.line, text);
    }
    queue.warn_of_named_set(text);
    queue.read_words(text, false);
    None
}

fn text_of(comment: &str) -> &str {
    comment.trim_matches(|c: char| c.is_whitespace() || "#/*".contains(c))
}

/// Whether the line is a comment that was once part of a board's text.
fn is_commented_out(line: &str) -> bool {
    let text = text_of(line);
    let is_row = || !has_words(text) && count_numbers(&cells_of(text)) > 1;
    let is_start = || fields::split(text)[0].role == Role::Start;
    line.trim_start().starts_with(['#', '/']) && (holds_tiles(text) || is_row() || is_start())
}
