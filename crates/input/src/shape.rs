//! What the input says about a board's size, which may be only part of it.

use taquin_state::internal::quoted;
use taquin_state::{ParseError, Size};

use crate::cell::Cell;
use crate::vocabulary::{Role, meaning, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    rows: Option<usize>,
    cols: Option<usize>,
    /// The side of a square, or the number of cells or of tiles.
    number: Option<usize>,
}

impl From<Size> for Shape {
    fn from(size: Size) -> Self {
        Shape { rows: Some(size.rows()), cols: Some(size.cols()), number: None }
    }
}

impl Shape {
    pub fn of_number(number: usize) -> Shape {
        Shape { number: Some(number), ..Shape::default() }
    }

    /// Reads `2x8`, `2 by 8`, `[2, 8]`, `8 columns, 2 rows` or `4`. The label may say which side comes first.
    pub fn parse(label: &str, value: &str) -> Result<Shape, ParseError> {
        let malformed = || {
            ParseError::new(format!("{} is not a size: write ROWSxCOLS, such as 3x4", quoted(value.trim())))
        };
        let digits = value.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let numbers: Vec<usize> = match Cell::of(value.trim()).number() {
            Some(number) => vec![number as usize],
            None => digits.take(3).map(|digits| digits.parse().unwrap_or(usize::MAX)).collect(),
        };
        let is_known = |word: &String| {
            matches!(meaning(word), Some(Role::Size | Role::Rows | Role::Cols | Role::Board | Role::Other))
        };
        let said = words(value);
        if !said.iter().all(is_known) || value.contains("-1") {
            return Err(malformed());
        }
        let labelled = words(label);
        let mut sides = said.iter().chain(&labelled).filter_map(|word| meaning(word));
        let (rows, cols) = match (&numbers[..], sides.find(|side| matches!(side, Role::Rows | Role::Cols))) {
            (&[number], None) => return Ok(Shape::of_number(number)),
            (&[cols], Some(Role::Cols)) => (None, Some(cols)),
            (&[rows], _) => (Some(rows), None),
            (&[cols, rows], Some(Role::Cols)) | (&[rows, cols], _) => (Some(rows), Some(cols)),
            _ => return Err(malformed()),
        };
        Size::new(rows.or(cols).unwrap_or(0), cols.or(rows).unwrap_or(0)).map_err(ParseError::new)?;
        Ok(Shape { rows, cols, number: None })
    }

    /// The first word such as `2x8` in some text.
    pub fn named_in(text: &str) -> Option<Size> {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '×');
        words.filter(|word| word.contains(['x', 'X', '×'])).find_map(|word| word.parse().ok())
    }

    /// What both say; `self` where they differ.
    pub fn and(self, other: Shape) -> Shape {
        Shape {
            rows: self.rows.or(other.rows),
            cols: self.cols.or(other.cols),
            number: self.number.or(other.number),
        }
    }

    pub fn is_stated(self) -> bool {
        self != Shape::default()
    }

    /// The size, if it says all of it.
    pub fn size(self) -> Option<Size> {
        Size::new(self.rows.or(self.number)?, self.cols.or(self.number)?).ok()
    }

    /// The size that it gives to a flat list of so many cells.
    pub fn of_cells(self, cells: usize) -> Option<Size> {
        let rows = self.rows.or(self.cols.map(|cols| cells / cols)).or(self.number)?;
        let size = Size::new(rows, cells.checked_div(rows)?).ok()?;
        (size.cells() == cells
            && self.allows(size)
            && self.number.is_none_or(|side| side * side == cells || self.rows.or(self.cols).is_some()))
        .then_some(size)
    }

    pub fn allows(self, size: Size) -> bool {
        let is_side = |number| size.rows() == number && size.cols() == number;
        self.rows.is_none_or(|rows| rows == size.rows())
            && self.cols.is_none_or(|cols| cols == size.cols())
            && self
                .number
                .is_none_or(|number| is_side(number) || number == size.cells() || number == size.cells() - 1)
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.rows, self.cols, self.number) {
            (Some(rows), Some(cols), _) => write!(f, "{rows}x{cols}"),
            (Some(rows), None, _) => write!(f, "{rows} rows"),
            (None, Some(cols), _) => write!(f, "{cols} columns"),
            (None, None, number) => write!(f, "{}", number.unwrap_or(0)),
        }
    }
}
