//! Boards with one character a tile: `812043765`, `123/456/78x`, `0xfe169b4c0a73d852`.

use super::{MIN_TILES, Slot, is_plain_board};
use crate::text::syntax::token::{Token, Value};

/// The cells of a token read one character each, if at most one character is no digit.
pub(crate) fn unpack(token: &Token) -> Option<Vec<Slot>> {
    let text = match &token.value {
        Value::Number { value, digits } => format!("{value:0width$}", width = usize::from(*digits)),
        Value::Word(word) => match hex_digits(word) {
            // A 64-bit number is printed without its leading zero.
            Some(digits) if digits.len() == 15 && !digits.contains('0') => format!("0{digits}"),
            Some(digits) => digits.to_owned(),
            None => word.to_string(),
        },
        _ => return None,
    };
    let others = text.chars().filter(|c| !c.is_ascii_hexdigit()).count();
    (others <= 1).then(|| text.chars().map(|c| Slot::Number(c.to_digit(16).unwrap_or(0))).collect())
}

pub(crate) fn is_packed_board(token: &Token) -> bool {
    unpack(token).is_some_and(|slots| slots.len() >= MIN_TILES && is_plain_board(&slots))
}

/// How many digits a number was written with.
pub(crate) fn digits(token: &Token) -> usize {
    if let Value::Number { digits, .. } = token.value { usize::from(digits) } else { 0 }
}

fn hex_digits(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or_else(|| word.strip_prefix("0X"))
}

/// Whether a token is meant as a whole board, rightly typed or not. A number of up to seven digits
/// may be a tile, a size or a count instead, and one beside other tokens must have a square's length.
pub(crate) fn looks_packed(token: &Token, alone: bool) -> bool {
    match &token.value {
        Value::Number { digits, .. } => *digits == 9 || (alone && *digits == 8),
        Value::Word(word) => {
            let digits = word.bytes().filter(u8::is_ascii_digit).count();
            let suits = if alone { word.len() >= 4 } else { matches!(word.len(), 9 | 16) };
            let is_date = word.matches(['-', '.']).count() > 1;
            let is_side = |side: &str| (1..=3).contains(&side.len());
            let is_size =
                word.split_once(['x', 'X']).is_some_and(|(rows, cols)| is_side(rows) && is_side(cols));
            hex_digits(word).is_some() || (suits && 2 * digits > word.len() && !is_date && !is_size)
        }
        _ => false,
    }
}
