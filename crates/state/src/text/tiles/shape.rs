//! What the input says about a board's size.

use std::fmt;
use std::ops::Range;

use crate::Size;
use crate::text::error::quoted;
use crate::text::vocabulary::{Role, role_of};

/// A size, or as much of one as is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    rows: Option<usize>,
    cols: Option<usize>,
    /// One number: people give the side, the cells or the tiles.
    measure: Option<usize>,
}

impl From<Size> for Shape {
    fn from(size: Size) -> Self {
        Shape { rows: Some(size.rows()), cols: Some(size.cols()), measure: None }
    }
}

impl Shape {
    /// Reads the value of a label whose role is `Size`, `Rows` or `Cols`.
    pub fn read(role: Role, label: &str, value: &str) -> Result<Shape, String> {
        let numbers: Vec<usize> = numbers_in(value).map(|(number, _)| number).take(3).collect();
        let shape = match (role, &numbers[..]) {
            (Role::Rows, &[rows]) => Shape { rows: Some(rows), ..Shape::default() },
            (Role::Cols, &[cols]) => Shape { cols: Some(cols), ..Shape::default() },
            (Role::Size, &[measure]) => Shape { measure: Some(measure), ..Shape::default() },
            (Role::Size, &[first, second]) => oriented(first, second, &[label, value].join(" "))?.into(),
            _ => return Err(format!("{} is not a size: write ROWSxCOLS, such as 3x4", quoted(value))),
        };
        Ok(shape)
    }

    /// What this and `other` say together.
    pub fn and(self, other: Shape) -> Shape {
        Shape {
            rows: self.rows.or(other.rows),
            cols: self.cols.or(other.cols),
            measure: self.measure.or(other.measure),
        }
    }

    /// This, unless it says nothing.
    pub fn or(self, other: Shape) -> Shape {
        if self == Shape::default() { other } else { self }
    }

    pub fn size(self) -> Option<Size> {
        Size::new(self.rows?, self.cols?).ok()
    }

    /// The size that so many cells have in this shape.
    pub fn with_cells(self, cells: usize) -> Option<Size> {
        let rows = self.rows.or_else(|| cells.checked_div(self.cols?))?;
        Size::new(rows, cells.checked_div(rows)?)
            .ok()
            .filter(|size| size.cells() == cells && self.admits(*size))
    }

    pub fn admits(self, size: Size) -> bool {
        let is_side = |measure| measure == size.rows() && measure == size.cols();
        self.rows.is_none_or(|rows| rows == size.rows())
            && self.cols.is_none_or(|cols| cols == size.cols())
            && self.measure.is_none_or(|n| is_side(n) || n == size.cells() || n == size.cells() - 1)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.rows, self.cols) {
            (Some(rows), Some(cols)) => write!(f, "{rows}x{cols}"),
            (Some(rows), None) => write!(f, "{rows} rows"),
            (None, Some(cols)) => write!(f, "{cols} columns"),
            (None, None) => write!(f, "{}", self.measure.unwrap_or_default()),
        }
    }
}

/// The whole numbers of some text, and where each stands.
fn numbers_in(text: &str) -> impl Iterator<Item = (usize, Range<usize>)> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').filter_map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let number = word.trim_end_matches('.').trim_end_matches(".0").parse().ok()?;
        Some((number, start..start + word.len()))
    })
}

/// The sides that the text names, in their order.
fn sides_in(text: &str) -> impl Iterator<Item = Role> {
    text.split(|c: char| !c.is_alphabetic()).filter_map(|word| match &*word.to_lowercase() {
        "w" | "c" | "wxh" => Some(Role::Cols),
        "h" | "r" => Some(Role::Rows),
        word => Some(role_of(word)).filter(|role| matches!(role, Role::Rows | Role::Cols)),
    })
}

/// Rows come first, unless words such as `width x height` turn the order round.
fn oriented(first: usize, second: usize, words: &str) -> Result<Size, String> {
    let size = if sides_in(words).next() == Some(Role::Cols) {
        Size::new(second, first)
    } else {
        Size::new(first, second)
    };
    size.map_err(|error| error.to_string())
}

/// The one size in some text, and where it stands: two numbers that a sign joins, as in `2x8`, `2 by 8` or
/// `[2][8]`, or the only two if it names both sides, as in `2 rows and 8 columns` or `n=2, m=8`.
pub(crate) fn find_size(text: &str) -> Option<(Size, Range<usize>)> {
    let numbers: Vec<_> = numbers_in(text).take(32).collect();
    let names_sides = || {
        let has =
            |letter| text.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(letter));
        [Role::Rows, Role::Cols].iter().all(|&side| sides_in(text).any(|named| named == side))
            || (has("n") && has("m"))
    };
    let mut sizes = numbers.array_windows().filter_map(|[(first, before), (second, after)]| {
        let is_joined =
            ["x", "X", "×", "*", "by", "-by-", "]["].contains(&text[before.end..after.start].trim());
        let is_named = numbers.len() == 2 && names_sides();
        let size = oriented(*first, *second, if is_named { text } else { "" }).ok()?;
        (is_joined || is_named).then_some((size, before.start..after.end))
    });
    sizes.next().filter(|_| sizes.next().is_none())
}

/// The size, if the text is only that. `2 x 8` is a row with a blank instead.
pub(crate) fn only_size(text: &str) -> Option<Size> {
    let is_one_word = text.contains(['x', 'X']) && !text.contains(char::is_whitespace);
    if is_one_word || text.contains('×') { text.parse().ok() } else { None }
}

/// What shapes a flat list.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sizes {
    /// The size that the board must have.
    pub stated: Option<Size>,
    /// The last size in the input, which holds for each later list that has its number of cells.
    pub usual: Shape,
}

impl Sizes {
    pub fn of(self, cells: usize) -> Option<Size> {
        self.stated.or_else(|| self.usual.with_cells(cells)).or_else(|| square(cells))
    }
}

pub(crate) fn square(cells: usize) -> Option<Size> {
    Size::square(cells.isqrt()).ok().filter(|size| size.cells() == cells)
}
