//! Where a line's comment starts. `#` and `//` start one, unless that would hide a board or a tile.

use super::token::{Token, count_numbers, is_real_word};
use crate::text::tiles::shape::square;
use crate::text::tiles::{MIN_TILES, Seen, cells_of, holds_tiles, spells_board};

/// These look like comments, but stand where a tile should.
const SPREADSHEET_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

pub(crate) const HIDES_TILES: &str = "what follows # is a comment, so the tiles there are not read";

/// How many cells the rows above and below a line have, where they are rows.
pub(crate) type Neighbours = [Option<usize>; 2];

/// The line before its comment, and the comment with its mark.
pub(crate) fn split(line: &str, neighbours: Neighbours) -> (&str, Option<&str>) {
    let is_mark = |&(at, mark): &(usize, &str)| {
        let is_set_off =
            line[..at].chars().next_back().is_none_or(|c| c.is_whitespace() || ",;]})".contains(c));
        let is_block = line[at..].starts_with("/*") && line.trim_end().ends_with("*/");
        mark == "#" || (is_set_off && (line[at..].starts_with("//") || is_block))
    };
    let mut marks = line.match_indices(['#', '/']).filter(is_mark).take(4);
    match marks.find(|&(at, _)| !is_name(line, at) && !is_cell(line, at, neighbours)) {
        Some((at, _)) => (&line[..at], Some(&line[at..])),
        None => (line, None),
    }
}

/// Whether the mark is part of a name, as in `Korf #1`.
fn is_name(line: &str, at: usize) -> bool {
    let before = &line[..at];
    let after = &line[at + 1..];
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = rest.len() < after.len();
    if before.trim().is_empty() {
        // Without its first tile, a board that was commented out may be a smaller one.
        let is_other_board = || !spells_board(after) || square(cells_of(rest).len()).is_some();
        return is_numbered && (rest.starts_with(':') || (spells_board(rest) && is_other_board()));
    }
    let follows_words = is_real_word(before) && count_numbers(&cells_of(before)) < 2;
    let is_in_word = before.ends_with(|c: char| c.is_alphabetic() || c == '"');
    (follows_words || is_in_word) && !holds_tiles(before) && (is_numbered || holds_tiles(after))
}

/// Whether the mark stands for a cell, or parts two rows.
fn is_cell(line: &str, at: usize, neighbours: Neighbours) -> bool {
    if SPREADSHEET_ERRORS.iter().any(|error| line[at..].starts_with(error)) {
        return true;
    } else if line[at..].contains(char::is_alphabetic) {
        return false;
    }
    let cells = cells_of(line);
    let is_first = line[..at].trim().is_empty();
    if line[at..].starts_with('/') {
        return !is_first && spells_board(line) && !spells_board(&line[..at]) && cells.len() > MIN_TILES;
    }
    let blanks = cells.iter().filter(|cell| cell.number().is_none_or(|number| number == 0)).count();
    let Some(seen) = Seen::of(cells.iter().map(Token::slot)).filter(|_| blanks == 1) else { return false };
    let is_row = neighbours.contains(&Some(cells.len())) && cells.len() > 1 + usize::from(is_first);
    is_row || (seen.is_complete() && cells.len() > MIN_TILES + 1)
}

/// A comment without its marks.
pub(crate) fn text_of(comment: &str) -> &str {
    comment.trim_matches(|c: char| c.is_whitespace() || "#/*".contains(c))
}
