//! A line that is a whole board by its punctuation: rows between separators, packed digits, or one
//! field of a record. Such a line is never a row of a larger board, so nothing after it is awaited.

use super::error::{ParseError, quoted};
use super::flat::{MIN_TILES, not_square, read_list, square};
use super::packed::{looks_packed, unpack};
use super::row::{Row, arrange, is_permutation, stack};
use super::token::{Gap, Token, Value, count_numbers, count_words};
use crate::{Board, Size};

/// Whether the line cannot be a row of a larger board.
pub(super) fn stands_alone(row: &Row) -> bool {
    packed_token(row).is_some() || rows_of(row).is_some() || fields_of(row).is_some()
}

/// Reads a line that [`stands_alone`].
pub(super) fn read_whole(row: &Row, size: Option<Size>) -> Result<Board, ParseError> {
    if let Some(token) = packed_token(row) {
        return read_packed(row.line, token, size);
    }
    if let Some(fields) = fields_of(row) {
        // A stray tab or comma in a flat list makes no record.
        let numbers: Vec<u32> = row.numbers().collect();
        let shape = size.or(square(numbers.len())).filter(|shape| shape.cells() == row.width);
        if shape.is_none() || !is_permutation(&numbers) || rows_of(row).is_some() {
            return read_record(&fields, size);
        }
    }
    match rows_of(row) {
        Some(rows) if rows.iter().all(|row| row.width == 1) => read_packed_rows(&rows),
        Some(rows) => stack(&rows),
        None => read_list(row, size, None).map(|(board, _)| board),
    }
}

fn packed_token(row: &Row) -> Option<&Token> {
    let mut packed = row.tokens.iter().filter(|token| looks_packed(token, row.width == 1));
    packed.next().filter(|_| packed.next().is_none() && count_numbers(&row.tokens) < MIN_TILES)
}

pub(super) fn read_packed(line: u64, token: &Token, size: Option<Size>) -> Result<Board, ParseError> {
    let Some(tiles) = unpack(token) else {
        let word = quoted(token.word().unwrap_or_default());
        return Err(ParseError::at(line, format!("{word} is not a board of one digit a tile")));
    };
    let Some(size) = size.or(square(tiles.len())) else {
        return Err(not_square(line, &tiles));
    };
    arrange(size, &tiles, |_| line)
}

fn read_packed_rows(rows: &[Row]) -> Result<Board, ParseError> {
    let unpacked = rows.iter().map(|row| {
        let token = &row.tokens[0];
        let Some(tiles) = unpack(token) else { return row.clone() };
        let tile = |value| Token { value: Value::Number { value, digits: 1 }, ..token.clone() };
        Row::new(row.line, &tiles.into_iter().map(tile).collect::<Vec<_>>())
    });
    stack(&unpacked.collect::<Vec<_>>())
}

/// The rows, if slashes part them, or one kind of separator parts rows and another tiles.
fn rows_of(row: &Row) -> Option<Vec<Row>> {
    let kind = |token: &Token| if token.gap == Gap::Spaces { Gap::Space } else { token.gap };
    let mut gaps = row.tokens.iter().skip(1).map(kind);
    let first = gaps.next()?;
    if gaps.all(|gap| gap == first) && first != Gap::Slash {
        return None;
    }
    let by_slash = row.split(|token| token.gap == Gap::Slash);
    if by_slash.len() > 1 {
        // `1|2|3` parts tiles, and `123|456` rows.
        let is_packed = |row: &Row| unpack(&row.tokens[0]).is_some_and(|tiles| tiles.len() > 2);
        let all_packed =
            2 * by_slash.iter().filter(|row| is_packed(row)).count() > by_slash.len() && by_slash.len() <= 8;
        return (by_slash.iter().any(|row| row.width > 1) || all_packed).then_some(by_slash);
    }
    [Gap::Semicolon, Gap::Tab, Gap::Comma, Gap::Space].into_iter().find_map(|gap| {
        let rows = row.split(|token| kind(token) == gap && !token.quoted);
        let rows = if rows.len() > 1 { rows } else { row.split(|token| kind(token) == gap) };
        let short = rows.iter().filter(|row| count_numbers(&row.tokens) < 2).count();
        (rows.len() > 1 && (short == 0 || (short == 1 && rows.iter().all(|row| row.fits(2))))).then_some(rows)
    })
}

/// The fields, if one holds enough tiles for a board and the others are names, notes or single numbers.
fn fields_of(row: &Row) -> Option<Vec<Row>> {
    [Gap::Tab, Gap::Semicolon, Gap::Comma].into_iter().find_map(|gap| {
        let parts = |token: &Token| token.gap == gap && !token.quoted;
        if !row.tokens.iter().skip(1).any(parts) {
            return None;
        }
        let fields = row.split(parts);
        let is_note = |field: &Row| field.width == 1 || count_words(&field.tokens) > 0;
        let is_board =
            |field: &&Row| holds_tiles(field) && is_permutation(&field.numbers().collect::<Vec<_>>());
        let is_record = match fields.iter().filter(|field| holds_tiles(field)).count() {
            1 => fields.iter().all(|field| holds_tiles(field) || is_note(field)),
            _ => fields.iter().filter(is_board).count() > 1,
        };
        (fields.len() > 1 && is_record).then_some(fields)
    })
}

fn holds_tiles(field: &Row) -> bool {
    count_numbers(&field.tokens) >= MIN_TILES.max(count_words(&field.tokens))
}

fn read_record(fields: &[Row], size: Option<Size>) -> Result<Board, ParseError> {
    let boards: Vec<&Row> = fields.iter().filter(|field| holds_tiles(field)).collect();
    let [field] = boards[..] else {
        return Err(ParseError::at(
            fields[0].line,
            "the line holds more than one board; give each its own line",
        ));
    };
    let stated = fields.iter().find_map(size_word);
    let field = Row { margin: 0, open_ended: false, ..field.clone() };
    let board = read_whole(&field, stated.or(size))?;
    check_size(board, stated, field.line)
}

/// The size, if the row is only a word such as `3x4`.
pub(super) fn size_word(row: &Row) -> Option<Size> {
    row.tokens.first()?.word().filter(|_| row.width == 1)?.parse().ok()
}

pub(super) fn check_size(board: Board, size: Option<Size>, line: u64) -> Result<Board, ParseError> {
    match size {
        Some(size) if size != board.size() => {
            Err(ParseError::at(line, format!("the board is {}, but the size given is {size}", board.size())))
        }
        _ => Ok(board),
    }
}
