//! What the input says about a board's size.

use std::fmt;

use crate::Size;
use crate::text::error::quoted;
use crate::text::syntax::vocabulary::{Role, role_of};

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
        let numbers: Vec<usize> =
            value.split(|c: char| !c.is_ascii_digit() && c != '.').filter_map(whole_number).take(3).collect();
        let shape = match (role, &numbers[..]) {
            (Role::Rows, &[rows]) => Shape { rows: Some(rows), ..Shape::default() },
            (Role::Cols, &[cols]) => Shape { cols: Some(cols), ..Shape::default() },
            (Role::Size, &[measure]) => Shape { measure: Some(measure), ..Shape::default() },
            (Role::Size, &[first, second]) => {
                let (rows, cols) =
                    if cols_come_first(label, value) { (second, first) } else { (first, second) };
                Size::new(rows, cols).map_err(|error| error.to_string())?.into()
            }
            _ => return Err(format!("{} is not a size: write ROWSxCOLS, such as 3x4", quoted(value))),
        };
        Ok(shape)
    }

    /// The size in a phrase such as `2 rows and 8 columns`.
    pub fn counted_in(prose: &str) -> Option<Shape> {
        let words: Vec<&str> = prose.split([' ', ',']).take(32).collect();
        let side = |pair: &[&str]| {
            let role = whole_number(pair[0]).map(|_| role_of(pair[1])).filter(|&role| role != Role::Size)?;
            Shape::read(role, "", pair[0]).ok()
        };
        words.windows(2).filter_map(side).reduce(Shape::and).filter(|shape| shape.size().is_some())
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

    /// Why a board of this size does not fit.
    pub fn check(self, size: Size) -> Result<(), String> {
        if self.admits(size) {
            Ok(())
        } else {
            Err(format!("the board is {size}, but the size given is {self}"))
        }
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

fn whole_number(text: &str) -> Option<usize> {
    text.trim_end_matches('.').trim_end_matches(".0").parse().ok()
}

/// Whether words such as `width x height` or `8 columns, 2 rows` turn the usual order round.
fn cols_come_first(label: &str, value: &str) -> bool {
    let words = [label, value].into_iter().flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
    let mut sides = words.filter_map(|word| match role_of(word) {
        _ if word.eq_ignore_ascii_case("wxh") => Some(Role::Cols),
        role => matches!(role, Role::Rows | Role::Cols).then_some(role),
    });
    sides.next() == Some(Role::Cols)
}

/// The size that is written somewhere in the text, as `2x8`, `2 by 8` or `[2][8]`, and the text without it.
/// `None` if there are two.
pub(crate) fn find_size(text: &str) -> Option<(Size, String)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut found = None;
    let mut rest = text;
    while let Some(start) = rest.find(is_digit) {
        let first = &rest[start..];
        rest = first.trim_start_matches(is_digit);
        let signs = ["x", "X", "×", "*", "by", "-by-", "]["];
        let Some(second) = signs.iter().find_map(|sign| rest.trim_start().strip_prefix(sign)) else {
            continue;
        };
        let second = second.trim_start();
        let after = second.trim_start_matches(is_digit);
        let side = |from: &str, to: &str| from[..from.len() - to.len()].parse().unwrap_or(0);
        if let Ok(size) = Size::new(side(first, rest), side(second, after))
            && found.replace((size, [&text[..text.len() - first.len()], after].concat())).is_some()
        {
            return None;
        }
    }
    found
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
