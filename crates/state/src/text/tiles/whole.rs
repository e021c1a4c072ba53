//! A line that is a whole board by its punctuation: rows between separators, or packed digits. Such a line
//! is never a row of a larger board, so nothing after it is awaited.

use super::flat::{not_square, read_list};
use super::packed::{looks_packed, unpack};
use super::row::{Row, stack};
use super::shape::Sizes;
use super::{MIN_TILES, Reading, Slot, arrange};
use crate::text::error::{ParseError, quoted};
use crate::text::syntax::token::{Gap, Token, Value, count_numbers};

/// Whether the line cannot be a row of a larger board.
pub(crate) fn stands_alone(row: &Row) -> bool {
    packed_token(row).is_some() || rows_of(row).is_some()
}

/// Reads a line that [`stands_alone`].
pub(crate) fn read_whole(row: &Row, sizes: Sizes) -> Result<Reading, ParseError> {
    if let Some(token) = packed_token(row) {
        let index = row.numbers().next().filter(|_| !looks_packed(&row.tokens[0], true));
        return Ok(Reading { index, ..read_packed(row.line, token, sizes)? });
    }
    match rows_of(row) {
        Some(rows) if rows.iter().all(|row| row.width == 1) => read_packed_rows(&rows),
        Some(mut rows) => stack(&rows).or_else(|error| without_index(&mut rows).ok_or(error)),
        None => read_list(row, sizes, None).map(|(reading, _)| reading),
    }
}

/// The board, if a number before its first row is set off by several spaces.
fn without_index(rows: &mut [Row]) -> Option<Reading> {
    let (index, tiles) = rows[0].tokens.split_first()?;
    let index = index.number().filter(|_| tiles.first().is_some_and(|tile| tile.gap == Gap::Spaces))?;
    rows[0] = Row::new(rows[0].line, tiles.to_vec());
    Some(Reading { index: Some(index), ..stack(rows).ok()? })
}

fn packed_token(row: &Row) -> Option<&Token> {
    let mut packed = row.tokens.iter().filter(|token| looks_packed(token, row.width == 1));
    packed.next().filter(|_| packed.next().is_none() && count_numbers(&row.tokens) < MIN_TILES)
}

pub(crate) fn read_packed(line: u64, token: &Token, sizes: Sizes) -> Result<Reading, ParseError> {
    let Some(slots) = unpack(token) else {
        let word = quoted(token.word().unwrap_or_default());
        return Err(ParseError::at(line, format!("{word} is not a board of one digit a tile")));
    };
    let Some(size) = sizes.of(slots.len()) else {
        return Err(not_square(line, &slots));
    };
    arrange(size, &slots, |_| line)
}

fn read_packed_rows(rows: &[Row]) -> Result<Reading, ParseError> {
    let unpacked = rows.iter().map(|row| {
        let token = &row.tokens[0];
        let Some(slots) = unpack(token) else { return row.clone() };
        let tile =
            |slot: Slot| Token { value: Value::Number { value: slot.number(), digits: 1 }, ..token.clone() };
        Row::new(row.line, slots.into_iter().map(tile).collect())
    });
    stack(&unpacked.collect::<Vec<_>>())
}

/// The rows, if slashes part them, or one kind of separator parts rows and another tiles.
fn rows_of(row: &Row) -> Option<Vec<Row>> {
    let kind = |token: &Token| if token.gap == Gap::Spaces { Gap::Space } else { token.gap };
    let mut gaps = row.tokens.iter().skip(1).map(kind);
    let first = gaps.next()?;
    let is_even = gaps.all(|gap| gap == first);
    if is_even && !matches!(first, Gap::Slash | Gap::Dash) {
        return None;
    }
    let by_slash = row.split(|token| is_even || token.gap == Gap::Slash);
    if by_slash.len() > 1 {
        // `1|2|3` parts tiles, and `123|456` rows.
        let is_packed = |row: &Row| unpack(&row.tokens[0]).is_some_and(|tiles| tiles.len() > 2);
        let all_packed = || {
            by_slash.len() <= 8 && 2 * by_slash.iter().filter(|row| is_packed(row)).count() > by_slash.len()
        };
        return (by_slash.iter().any(|row| row.width > 1) || all_packed()).then_some(by_slash);
    }
    [Gap::Semicolon, Gap::Tab, Gap::Comma, Gap::Dash, Gap::Space].into_iter().find_map(|gap| {
        let rows = row.split(|token| kind(token) == gap && !token.quoted);
        let rows = if rows.len() > 1 { rows } else { row.split(|token| kind(token) == gap) };
        let short = rows.iter().filter(|row| count_numbers(&row.tokens) < 2).count();
        (rows.len() > 1 && (short == 0 || (short == 1 && rows.iter().all(|row| row.fits(2))))).then_some(rows)
    })
}
