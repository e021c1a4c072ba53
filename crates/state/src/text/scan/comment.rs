//! Comments. `#` and `//` start one, unless that would hide a board or a tile.
//!
//! A comment that is no more than a goal, a size, or the label of a start or a goal is obeyed, unless it
//! stands beside a board that was commented out.

use super::brackets::unquoted;
use super::fields::{self, Field};
use super::queue::Queue;
use crate::text::tiles::{
    MIN_TILES, Seen, Token, cells_of, count_numbers, has_words, holds_tiles, spells_board, square, tokenize,
};
use crate::text::vocabulary::{Role, mentions_goal, named_goal};

pub(super) const HIDES_TILES: &str = "what follows # is a comment, so the tiles there are not read";

/// These look like comments, but stand where a tile should.
const SPREADSHEET_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// How much of the lines below a comment is looked at.
const LOOK_AHEAD: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Comments {
    /// The last line that was a piece of a board in a comment.
    last_commented_out: Option<u64>,
    /// The start of the last line without a comment.
    above: String,
}

impl Comments {
    /// The line before its comment, and the comment with its mark. `below` is what has arrived of the next lines.
    pub fn split<'a>(&mut self, line: &'a str, below: &[u8]) -> (&'a str, &'a str) {
        let is_cell = |at: usize| line[at..].starts_with('#') && is_blank(line, at, &self.above, below);
        let (text, comment) = line.split_at(marks(line).find(|&at| !is_cell(at)).unwrap_or(line.len()));
        if !line.starts_with(['#', '/']) || comment.is_empty() {
            self.above.clear();
            self.above += &text[..text.floor_char_boundary(LOOK_AHEAD)];
        }
        (text, comment)
    }

    /// Takes what the comment says, or gives it as a field of its line.
    pub fn read(&mut self, line: &str, comment: &str, queue: &mut Queue, below: &[u8]) -> Option<Field> {
        let text = Some(text_of(comment)).filter(|text| !text.is_empty())?;
        let is_code = text.contains('=') && text.contains(['[', '(', '{']);
        let is_below_disused = self.last_commented_out == Some(queue.line - 1);
        let is_disused =
            is_code || is_below_disused || start_of(below).lines().next().is_some_and(is_commented_out);
        if is_commented_out(line) {
            self.last_commented_out = Some(queue.line);
        }
        let fields = fields::split(text);
        if let [field] = &fields[..] {
            match field.role {
                Role::Goal | Role::Start if is_disused => return None,
                Role::Goal | Role::Start if field.is_bare() => return Some(field.clone()),
                Role::PossibleGoal if field.is_bare() && queue.after_start && !is_disused => {
                    return Some(field.clone());
                }
                Role::Goal if field.holds_goal() => return Some(field.clone()),
                Role::Goal => queue.warn_of_goal(queue.line, text),
                _ => {}
            }
        }
        for shape in fields.iter().filter_map(|field| field.shape().ok()) {
            queue.notes.hint = Some(shape.and(queue.notes.hint.unwrap_or_default()));
        }
        if comment.starts_with('#') && !comment.starts_with("# ") && holds_tiles(text) && !spells_board(text)
        {
            queue.warnings.add(queue.line, HIDES_TILES);
        }
        let mut words = text.split(|c: char| !c.is_alphabetic() && c != '-');
        if mentions_goal(text) && words.any(|word| named_goal(word).is_some()) {
            queue.warn_of_goal(queue.line, text);
        }
        queue.read_words(text, false);
        None
    }
}

/// The line before its comment, where no lines round it are known.
pub(super) fn strip(line: &str) -> &str {
    &line[..marks(line).next().unwrap_or(line.len())]
}

/// Where a comment may start.
fn marks(line: &str) -> impl Iterator<Item = usize> {
    let is_mark = |&at: &usize| {
        let (before, rest) = line.split_at(at);
        let is_set_off = before.chars().next_back().is_none_or(|c| c.is_whitespace() || ",;]})".contains(c));
        let is_block = rest.starts_with("/*") && rest.trim_end().ends_with("*/");
        rest.starts_with('#') || (is_set_off && (rest.starts_with("//") || is_block))
    };
    let is_comment = |&at: &usize| {
        let (before, rest) = line.split_at(at);
        let ends_row =
            || count_numbers(&cells_of(before)) > 0 && !(spells_board(before) && spells_board(rest));
        let parts_rows = rest.starts_with("//")
            && cells_of(rest).get(..2).is_some_and(|cells| count_numbers(cells) == 2)
            && ends_row();
        let is_error = SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error));
        !(parts_rows || is_error || is_name(before, &rest[1..]))
    };
    let text = if line.contains(['#', '/']) { line } else { "" };
    unquoted(text)
        .filter(|(_, c)| matches!(c, '#' | '/'))
        .map(|(at, _)| at)
        .filter(is_mark)
        .take(16)
        .filter(is_comment)
}

/// Whether a mark between these is part of a name, as in `Korf #1`.
fn is_name(before: &str, after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = rest.len() < after.len();
    if before.trim().is_empty() {
        // Without its first tile, a board that was commented out may be a smaller one.
        let is_other_board = || !spells_board(after) || square(cells_of(rest).len()).is_some();
        return is_numbered && (rest.starts_with(':') || (spells_board(rest) && is_other_board()));
    }
    let follows_words = has_words(before) && count_numbers(&cells_of(before)) < 2;
    (follows_words || before.ends_with(char::is_alphabetic))
        && !holds_tiles(before)
        && (is_numbered || holds_tiles(after))
}

/// Whether a `#` is the blank: the line is a board with it, or a row like its neighbours, which have no blank.
fn is_blank(line: &str, at: usize, above: &str, below: &[u8]) -> bool {
    if line[at..].contains(char::is_alphabetic) || line[at + 1..].starts_with(char::is_numeric) {
        return false;
    }
    let cells = cells_of(line);
    let width = cells.len();
    let is_tile = |cell: &Token| (1..=4 * width * width).contains(&(cell.value.number() as usize));
    if cells.iter().filter(|cell| !is_tile(cell)).count() != 1
        || width < 2 + usize::from(line[..at].trim().is_empty())
    {
        return false;
    } else if width > MIN_TILES && (square(width).is_some() || line.contains('/')) && spells_board(line) {
        return true;
    }
    let fits = |rows: Vec<Vec<Token>>| {
        let all = cells.iter().chain(rows.iter().flatten()).map(|cell| cell.value);
        !rows.is_empty() && rows.iter().flatten().all(is_tile) && Seen::of(all).is_some()
    };
    let rows_of = |text: &str| {
        text.lines().take(width - 1).map(tokenize).take_while(|row| row.len() == width).collect()
    };
    fits(rows_of(above)) || fits(rows_of(&start_of(below)))
}

fn start_of(below: &[u8]) -> String {
    String::from_utf8_lossy(&below[..below.len().min(LOOK_AHEAD)]).replace("\r\n", "\n").replace('\r', "\n")
}

fn is_row(text: &str) -> bool {
    !has_words(text) && count_numbers(&cells_of(text)) > 1
}

fn text_of(comment: &str) -> &str {
    comment.trim_matches(|c: char| c.is_whitespace() || "#/*".contains(c))
}

/// Whether the line is a comment that was once part of a board's text.
fn is_commented_out(line: &str) -> bool {
    let text = text_of(line);

    line.trim_start().starts_with(['#', '/'])
        && (holds_tiles(text) || is_row(text) || fields::split(text)[0].role == Role::Start)
}
