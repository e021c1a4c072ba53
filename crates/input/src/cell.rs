//! What a cell holds, and when cells are the tiles of an ordinary board.

use std::fmt;
use std::mem::replace;

/// Tiles are numbered in the order of their names, which is the order of this type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    Number(u32),
    Word(Box<str>),
    /// No letter or digit, or `-1`, or nothing at all.
    Sign,
    /// `?`.
    Any,
}

const BLANK_WORDS: [&str; 9] = ["x", "blank", "empty", "space", "none", "null", "nil", "nan", "undefined"];

impl Cell {
    #[inline]
    pub fn of(word: &str) -> Cell {
        match *word.as_bytes() {
            [ones @ b'0'..=b'9'] => Cell::Number((ones - b'0').into()),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                Cell::Number(((tens - b'0') * 10 + (ones - b'0')).into())
            }
            _ => Cell::of_other(word),
        }
    }

    fn of_other(word: &str) -> Cell {
        let digit = |c: char| c.to_digit(10).or(('０'..='９').contains(&c).then(|| c as u32 - '０' as u32));
        let whole = word.chars().try_fold(0, |number: u32, c| number.checked_mul(10)?.checked_add(digit(c)?));
        if let Some(number) = whole.or_else(|| whole_decimal(word)) {
            Cell::Number(number)
        } else if word.bytes().all(|byte| byte == b'?') {
            Cell::Any
        } else if word == "-1" || !word.contains(|c: char| c.is_alphanumeric() || c.is_control()) {
            Cell::Sign
        } else {
            Cell::Word(word.into())
        }
    }

    pub fn number(&self) -> Option<u32> {
        if let Cell::Number(number) = self { Some(*number) } else { None }
    }

    pub fn word(&self) -> Option<&str> {
        if let Cell::Word(word) = self { Some(word) } else { None }
    }

    /// `0` or a sign.
    pub fn is_blank(&self) -> bool {
        matches!(self, Cell::Sign | Cell::Number(0))
    }

    /// The blank, or `?`: what a board or a goal has, and a title has not.
    pub fn is_open(&self) -> bool {
        self.is_blank() || *self == Cell::Any
    }

    /// A word such as `x` or `None`, which is the blank where there is no other.
    pub fn says_blank(&self) -> bool {
        self.word().is_some_and(|word| BLANK_WORDS.iter().any(|blank| word.eq_ignore_ascii_case(blank)))
    }

    /// A word that would be odd in a row of numbers.
    pub fn is_long_word(&self) -> bool {
        self.word().is_some_and(|word| word.chars().nth(1).is_some()) && !self.says_blank()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Number(number) => number.fmt(f),
            Cell::Word(word) => word.fmt(f),
            Cell::Sign => f.write_str("_"),
            Cell::Any => f.write_str("?"),
        }
    }
}

/// The place of the blank, if the other cells are the tiles 1 to n-1, or beside a sign 0 to n-2.
pub fn blank_of_ordinary(cells: &[Cell]) -> Option<usize> {
    let mut seen = vec![false; cells.len()];
    let mut zero = None;
    let mut other = None;
    for (place, cell) in cells.iter().enumerate() {
        let is_wrong = match cell.number().and_then(|number| seen.get_mut(number as usize)) {
            Some(seen) => replace(seen, true),
            None => {
                other.replace(place).is_some()
                    || cell.word().is_some_and(|word| word.contains(char::is_control))
            }
        };
        if is_wrong {
            return None;
        }
        zero = zero.or((*cell == Cell::Number(0)).then_some(place));
    }
    let Some(other) = other.filter(|_| zero.is_some()) else { return zero.or(other) };
    let is_sign = cells[other] == Cell::Sign || (cells[other].says_blank() && cells[other].word()?.len() > 1);
    (is_sign && !seen[cells.len() - 1]).then_some(other)
}

pub fn is_ordinary(cells: &[Cell]) -> bool {
    cells.len() >= 4 && blank_of_ordinary(cells).is_some()
}

/// Whether the cells are an ordinary board whose blank is not a number such as 16, which may be a tile of a
/// larger board.
pub fn is_ordinary_with_blank(cells: &[Cell]) -> bool {
    cells.len() >= 4 && blank_of_ordinary(cells).is_some_and(|blank| cells[blank].number().unwrap_or(0) == 0)
}

pub fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// Whether the cells read as words: there is a long word, and no two numbers stand side by side.
pub fn is_wordy(cells: &[Cell]) -> bool {
    cells.iter().any(Cell::is_long_word) && !has_numbers_side_by_side(cells)
}

/// Whether more cells are words or `?` than a blank could be.
pub fn has_letters<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> bool {
    cells.into_iter().filter(|cell| matches!(cell, Cell::Word(_) | Cell::Any)).nth(1).is_some()
}

/// A whole number as spreadsheets and NumPy write it: `12.0`, `12.` or `1.2e+01`. Reading it as a float would round,
/// and add 12 kB to the browser's download.
fn whole_decimal(word: &str) -> Option<u32> {
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) =
        mantissa.split_once('.').or(exponent.starts_with('+').then_some((mantissa, "")))?;
    let point = whole.len().checked_add_signed(exponent.parse::<i8>().ok()?.into())?;
    let mut digits = whole.chars().chain(fraction.chars()).map(|c| c.to_digit(10)).peekable();
    digits.peek()?;
    let mut next = |number: u32| number.checked_mul(10)?.checked_add(digits.next().unwrap_or(Some(0))?);
    let number = (0..point).try_fold(0, |number, _| next(number))?;
    digits.all(|digit| digit == Some(0)).then_some(number)
}

pub fn has_repeats<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> bool {
    let mut sorted: Vec<&Cell> = cells.into_iter().collect();
    sorted.sort_unstable();
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

pub fn has_numbers_side_by_side(cells: &[Cell]) -> bool {
    cells.windows(2).any(|pair| pair.iter().all(|cell| cell.number().is_some()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_is_a_tile_only_if_it_is_whole() {
        for word in ["12.0", "12.", "012.00", "1.2e+01", "1.200000000000000000E1", "120.e-1", "12e+0"] {
            assert_eq!(whole_decimal(word), Some(12), "{word}");
        }
        for word in
            ["1.5", ".", "1e1", "+1.0", "-1.0", "1.0.0", "1.e", "e+1", "1.e+10", "1.00000000000000001"]
        {
            assert_eq!(whole_decimal(word), None, "{word}");
        }
        assert_eq!([".0", "0.0e+00", "1e+2"].map(whole_decimal), [Some(0), Some(0), Some(100)]);
    }
}
