//! A board among notes that no label explains.
//!
//! The board is a cell between delimiters, or else a list, a packed word or a run of numbers between words.
//! A note that is a size, a goal's name or a label is obeyed, and the first other one before the board is
//! its name.

use std::ops::Range;

use super::brackets::are_balanced;
use super::fields::{self, Field};
use super::{Settings, csv, lists};
use crate::Move;
use crate::text::tiles::{
    Gap, MAX_TILES_TEXT, MIN_TILES, Token, Value, bare, cells_of, count_numbers, has_words, holds_tiles,
    is_plain_board, looks_packed, spells_board, square, tokenize,
};
use crate::text::vocabulary::{Role, mentions_blank};
use crate::text::words::{Words, has_rows_of_words};

/// The fields of a line: those with labels, and the notes and moves beside a board.
pub(super) fn fields_of(text: &str, settings: Settings) -> Vec<Field> {
    if settings.with_moves
        && let Some((board, moves)) = split_solve_of_words(text, settings)
    {
        return vec![Field::unlabelled(Role::Moves, moves), Field::unlabelled(Role::Board, board)];
    }
    // NumPy gives the size after the tiles.
    let mut labelled = fields::split_with(&text.replacen(").reshape(", ") size=(", 1), settings);
    // A colon in a note, as in `12:30,1 2/3 0`, makes no label.
    let is_unknown = |field: &Field| field.role == Role::Other || field.key.is_empty();
    if text.contains([':', '=']) && labelled.iter().all(is_unknown) && between_delimiters(text).is_some() {
        labelled = vec![Field::unlabelled(Role::Board, text)];
    }
    let mut fields = Vec::new();
    for mut field in labelled {
        if is_named_board(&field) {
            field.role = Role::Other;
        }
        if settings.with_moves
            && let Some((board, moves)) =
                split_solve_of_words(&field.value, settings).or_else(|| split_solve(&field.value))
        {
            fields.push(Field::unlabelled(Role::Moves, moves));
            field.value = board.to_owned();
        }
        let is_goal = matches!(field.role, Role::Goal | Role::PossibleGoal);
        let may_hold_board = (is_goal || field.may_be_start()) && field.value.len() <= MAX_TILES_TEXT;
        let pieces = may_hold_board.then(|| pieces_of(&field.value)).flatten();
        let Some(pieces) = pieces.filter(|_| !(settings.goal_sets && Words::stand_in(&field.value))) else {
            fields.push(field);
            continue;
        };
        let mut may_name = field.key.is_empty();
        for mut piece in pieces {
            match piece.role {
                Role::Board => piece = Field { key: field.key.clone(), role: field.role, ..piece },
                Role::Note if may_name && !piece.value.contains('<') => piece.role = Role::Id,
                // Our own output gives the goal's name after its tiles.
                Role::Goal if is_goal => continue,
                _ => {
                    fields.push(piece);
                    continue;
                }
            }
            may_name = false;
            fields.push(piece);
        }
    }
    fields
}

/// Whether the label of a note, an id or moves is only the name of a board.
fn is_named_board(field: &Field) -> bool {
    let value = &field.value;
    let is_list = || {
        cells_of(value).len() >= MIN_TILES
            && holds_tiles(value)
            && (!has_words(value) || lists::stands_in(value))
    };
    match field.role {
        Role::Note | Role::Id => spells_board(value) || is_list(),
        Role::Moves => is_list() && fields::shows_blank(value) && !value.contains(['-', '>', '→']),
        _ => false,
    }
}

fn pieces_of(text: &str) -> Option<Vec<Field>> {
    if let Some(cells) = between_delimiters(text) {
        return Some(cells);
    }
    let span = lists::span(text).or_else(|| packed_word(text)).or_else(|| between_words(text))?;
    // A word that is joined to a list, as in `array(`, is no name.
    let before = &text[..span.start];
    let joined = before.rsplit([' ', '\t', ',', ';']).next().unwrap_or_default();
    let mut pieces = notes_in(&before[..before.len() - joined.len()]);
    pieces.extend(Field::of_word(joined));
    pieces.push(Field::unlabelled(Role::Board, &text[span.clone()]));
    pieces.extend(notes_in(&text[span.end..]));
    Some(pieces)
}

/// The words that say something, each by itself, and the others by their delimiters.
fn notes_in(text: &str) -> Vec<Field> {
    let words = text.split_inclusive([' ', '\t', ',', ';']).take(32);
    let said = words.clone().filter_map(Field::of_word);
    let others: String = words.filter(|word| Field::of_word(word).is_none()).collect();
    let others = others.split(['\t', ',', ';']).map(|note| bare(note).trim_end_matches([' ', '-', '–', '—']));
    let others = others.filter(|note| !note.is_empty());
    others.map(|note| Field::unlabelled(Role::Note, note)).chain(said).collect()
}

/// The cells, if some are boards or one is meant as one, and no other could be one more row of it.
fn between_delimiters(text: &str) -> Option<Vec<Field>> {
    let is_row = |cell: &String| {
        let is_note = (cell.contains([':', '-', '/']) || has_words(cell)) && !holds_tiles(cell);
        cell.len() > 2 && !is_note && count_numbers(&cells_of(cell)) > 1
    };
    // A stray tab or comma in a flat list parts no cells.
    let is_flat = || {
        !text.contains('/')
            && !has_words(text)
            && square(cells_of(text).len()).is_some()
            && spells_board(text)
    };
    ['\t', ';', ','].into_iter().filter(|&delimiter| text.contains(delimiter)).find_map(|delimiter| {
        let mut cells = csv::split(text, delimiter)?;
        cells.retain(|cell| !cell.is_empty());
        let lists = cells.iter().filter(|cell| lists::stands_in(cell)).count();
        if lists > 1 || !cells.iter().all(|cell| are_balanced(cell)) {
            return None;
        }
        let is_long = |cell: &str| cell.len() >= "1 2/3 0".len();
        let mut boards: Vec<bool> = cells.iter().map(|cell| is_long(cell) && spells_board(cell)).collect();
        if !boards.contains(&true) {
            let first = cells.iter().position(|cell| is_long(cell) && holds_tiles(cell))?;
            boards[first] = true;
        }
        let has_other_row = cells.iter().zip(&boards).any(|(cell, is_board)| !is_board && is_row(cell));
        let piece = |(cell, is_board): (&String, bool)| {
            let note = || Field::of_cell(cell).unwrap_or(Field::unlabelled(Role::Note, cell));
            if is_board { Field::unlabelled(Role::Board, cell) } else { note() }
        };
        (cells.len() > 1 && !has_other_row && !is_flat())
            .then(|| cells.iter().zip(boards).map(piece).collect())
    })
}

fn packed_word(text: &str) -> Option<Range<usize>> {
    let cells = cells_of(text);
    let packed: Vec<&Token> = cells.iter().filter(|cell| looks_packed(cell.text(text), false)).collect();
    let has_rows = cells.iter().any(|cell| cell.gap == Gap::Slash);
    (packed.len() == 1 && !has_rows && count_numbers(&cells) < MIN_TILES).then(|| packed[0].span())
}

/// The longest run between words, if it is a board by itself and not a row whose blank is a word.
fn between_words(text: &str) -> Option<Range<usize>> {
    let tokens = tokenize(text);
    // One letter is a note only in a cell of its own, beside a board that has another blank.
    let has_blank = fields::shows_blank(text);
    let has_cells = text.contains(['\t', ';', ',']);
    let is_note = |token: &Token| {
        let word = token.text(text);
        token.value == Value::Word
            && (word.len() > 1 || (has_blank && has_cells))
            && (!mentions_blank(word) || word.contains(['-', '_']))
    };
    let run = tokens.split(is_note).max_by_key(|run| run.len()).filter(|run| run.len() < tokens.len())?;
    let span = run.first()?.span().start..run.last()?.span().end;
    let values: Vec<Value> = run.iter().map(|token| token.value).collect();
    let is_board = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().any(|(index, length)| {
        values
            .get(index..values.len() - length)
            .is_some_and(|tiles| tiles.len() >= MIN_TILES && is_plain_board(tiles))
    });
    let board = &text[span.clone()];
    let is_square = run.len() > MIN_TILES && square(cells_of(board).len()).is_some();
    let is_board = if spells_board(text) && !values.contains(&Value::Empty) {
        is_square && spells_board(board)
    } else {
        is_board || (is_square && holds_tiles(board))
    };
    let is_in_rows = run[0].gap == Gap::Slash || text[span.end..].trim_start().starts_with('/');
    let has_more = holds_tiles(&text[..span.start]) || holds_tiles(&text[span.end..]);
    (is_board && !is_in_rows && !has_more).then_some(span)
}

/// A solve as its board and its moves: they part at a colon, or at the first word that starts as a move.
fn split_solve(text: &str) -> Option<(&str, &str)> {
    const TRIES: usize = 8;
    let is_gap = |c: char| c.is_whitespace() || ",;\"'".contains(c);
    let starts_move =
        |&(at, c): &(usize, char)| Move::from_letter(c).is_some() && text[..at].ends_with(is_gap);
    let colons = text.match_indices(':').map(|(at, _)| at).take(TRIES);
    let words = text.char_indices().filter(starts_move).map(|(at, _)| at).take(TRIES);
    let (board, moves) =
        text.split_at(colons.chain(words).find(|&at| holds_tiles(&text[..at]) && are_balanced(&text[..at]))?);
    let board = board.trim_end_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    Some((board, moves.trim_start_matches(':')))
}

/// The same for a board of letters, which may be those of moves: it ends where its last row is full.
fn split_solve_of_words(text: &str, settings: Settings) -> Option<(&str, &str)> {
    let first_row = &text[..text.find('/').filter(|_| settings.goal_sets)?];
    let last_row = text.rfind('/').filter(|_| !holds_tiles(text))? + 1;
    let cells = cells_of(&text[last_row..]);
    let end = last_row + cells.get(cells_of(first_row).len().checked_sub(1)?)?.span().end;
    let moves = text[end..].trim_start_matches(|c: char| c.is_whitespace() || ",;:\"'".contains(c));
    (!moves.is_empty() && has_rows_of_words(&text[..end])).then_some((&text[..end], moves))
}
