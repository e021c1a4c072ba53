//! What one line of cells is by its punctuation.
//!
//! Rows between separators, or one character a tile (`812043765`, `123/456/78x`, `0xfe169b4c0a73d852`), are a
//! whole board. Such a line is never a row of a larger one, so nothing after it is awaited.

use super::flat::not_square;
use super::row::{Row, stack};
use super::shape::{Sizes, only_size};
use super::token::{Gap, Token, Value, count_numbers, count_words, is_real_word};
use super::{MIN_TILES, Reading, arrange, is_plain_board};
use crate::text::error::{ParseError, quoted};

/// Whether the line has a real word, and too few numbers to be a board.
pub(crate) fn may_be_title(text: &str, tokens: &[Token]) -> bool {
    let words = count_words(tokens);
    // A board has one mark or word at most, and a title may have any number.
    let marks = tokens.iter().filter(|token| token.value == Value::Mark).count();
    let numbers = count_numbers(tokens) - if marks > 1 || words > 1 { marks } else { 0 };
    let is_packed_row = |word: &str| {
        word.len() > 3 && word.chars().all(|c| c.is_ascii_hexdigit()) && word.contains(char::is_numeric)
    };
    // Spreadsheet columns may be headed A, B, C; a board of letters would have a blank.
    let has_tiles = count_numbers(tokens) > 0;
    let is_prose = |word: &str| !is_packed_row(word) && (is_real_word(word) || !has_tiles);
    tokens.iter().any(|token| token.value == Value::Word && is_prose(token.text(text)))
        && (words >= numbers || tokens[0].value == Value::Word)
        && (numbers < MIN_TILES || (words > numbers && numbers < 2 * MIN_TILES))
        && !tokens.iter().any(|token| looks_packed(token.text(text), tokens.len() == 1))
}

/// The rows, if slashes part them, or one kind of separator parts rows and another tiles.
fn rows_of(text: &str, row: &Row) -> Option<Vec<Row>> {
    let kind = |token: &Token| if token.gap == Gap::Spaces { Gap::Space } else { token.gap };
    let mut gaps = row.tokens.iter().skip(1).map(kind);
    let first = gaps.next()?;
    let is_even = gaps.all(|gap| gap == first);
    if is_even && !matches!(first, Gap::Slash | Gap::Dash) {
        return None;
    }
    let by_slash = row.split(text, |token| is_even || token.gap == Gap::Slash);
    if by_slash.len() > 1 {
        // `1|2|3` parts tiles, and `123|456` rows.
        let is_packed = |row: &&Row| unpack_row(text, row).is_some_and(|tiles| tiles.len() > 2);
        let all_packed =
            || by_slash.len() <= 8 && 2 * by_slash.iter().filter(is_packed).count() > by_slash.len();
        return (by_slash.iter().any(|row| row.width > 1) || all_packed()).then_some(by_slash);
    }
    [Gap::Semicolon, Gap::Tab, Gap::Comma, Gap::Dash, Gap::Space].into_iter().find_map(|gap| {
        let rows = row.split(text, |token| kind(token) == gap && !token.is_quoted);
        let rows = if rows.len() > 1 { rows } else { row.split(text, |token| kind(token) == gap) };
        let short = rows.iter().filter(|row| count_numbers(&row.tokens) < 2).count();
        (rows.len() > 1 && (short == 0 || (short == 1 && rows.iter().all(|row| row.fits(2))))).then_some(rows)
    })
}

/// The board, if the line has rows.
pub(crate) fn read_rows(text: &str, line: &Row) -> Option<Result<Reading, ParseError>> {
    let mut rows = rows_of(text, line)?;
    if rows.iter().all(|row| row.width == 1) {
        for row in &mut rows {
            let token = row.tokens[0];
            let Some(cells) = unpack_row(text, row) else { continue };
            *row = Row::new(row.line, text, cells.into_iter().map(|value| token.with_value(value)).collect());
        }
    }
    // A number that several spaces set off from the first row is an index.
    let first = &rows[0];
    let is_indexed = first.width == rows[1].width + 1 && first.word.is_none() && first.is_set_off(1);
    if !is_indexed {
        return Some(stack(&rows));
    }
    let index = first.tokens[0].value.number();
    rows[0] = Row::new(first.line, text, first.tokens[1..].to_vec());
    Some(stack(&rows).map(|reading| Reading { index: Some(index), ..reading }))
}

fn unpack_row(text: &str, row: &Row) -> Option<Vec<Value>> {
    Some(row.tokens[0].text(text)).filter(|word| !is_float(word)).and_then(unpack)
}

fn is_float(word: &str) -> bool {
    word.contains('.') && word.parse::<f64>().is_ok_and(|number| number.fract() == 0.0 && number < 1e6)
}

/// The cells of a word read one character each, if at most one character is no digit.
fn unpack(word: &str) -> Option<Vec<Value>> {
    let digits = hex_digits(word).unwrap_or(word);
    // A 64-bit number is printed without its leading zero.
    let lacks_zero = digits.len() < word.len() && digits.len() == 15 && !digits.contains('0');
    let cells = lacks_zero.then_some('0').into_iter().chain(digits.chars());
    let others = digits.chars().filter(|c| !c.is_ascii_hexdigit()).count();
    (others <= 1 && !word.contains(char::is_control))
        .then(|| cells.map(|c| Value::Number(c.to_digit(16).unwrap_or(0))).collect())
}

fn hex_digits(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"))
}

pub(crate) fn is_packed_board(word: &str) -> bool {
    unpack(word).is_some_and(|cells| cells.len() >= MIN_TILES && is_plain_board(&cells))
}

/// Whether a word is meant as a whole board, rightly typed or not. A number of up to seven digits may be a
/// tile, a size or a count instead, and a word that is not `alone` must have a square's length.
pub(crate) fn looks_packed(word: &str, alone: bool) -> bool {
    if word.len() < MIN_TILES {
        return false;
    }
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    let shortest = if digits == word.len() { 8 } else { MIN_TILES };
    let has_length = if alone {
        word.len() >= shortest
    } else {
        matches!(word.len(), 9 | 16) || (word.len() > 7 && is_packed_board(word))
    };
    let is_date = word.matches(['-', '.']).count() > 1;
    hex_digits(word).is_some()
        || (has_length && 2 * digits > word.len() && !is_date && only_size(word).is_none() && !is_float(word))
}

pub(crate) fn read_packed(line: u64, word: &str, sizes: Sizes) -> Result<Reading, ParseError> {
    let fault = || ParseError::at(line, format!("{} is not a board of one digit a tile", quoted(word)));
    let cells = unpack(word).ok_or_else(fault)?;
    let size = sizes.of(cells.len()).ok_or_else(|| not_square(line, &cells))?;
    arrange(size, &cells, |_| line)
}
