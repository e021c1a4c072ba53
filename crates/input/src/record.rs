//! One board with all that the input says about it. Text, tables and objects give the same records.

use taquin_state::internal::quoted;
use taquin_state::{ParseError, Size};

use crate::cell::{Cell, is_ordinary_with_blank};
use crate::error::Warnings;
use crate::goal::WrittenGoal;
use crate::grid::{Grid, holds_tiles};
use crate::label::Field;
use crate::shape::Shape;
use crate::vocabulary::{Role, is_verdict, named_goal};

#[derive(Clone, Debug)]
pub struct Record {
    pub line: u64,
    pub id: Option<String>,
    /// `Start`, `Board`, or `Other` for none.
    pub label: Role,
    pub grid: Result<Grid, ParseError>,
    /// The size that is stated for it.
    pub shape: Shape,
    /// The last size that was stated or mentioned, which shapes a flat list that suits it.
    pub usual: Shape,
    pub goal: Option<Result<WrittenGoal, ParseError>>,
    pub moves: Option<String>,
    /// The numbers are one higher than the tiles' names.
    pub counts_from_zero: bool,
}

pub fn positions_error() -> ParseError {
    ParseError::new(
        "the numbers are said to be the tiles' positions, or to run down the columns; write the tiles in reading order",
    )
}

pub fn rule_error(key: &str) -> ParseError {
    ParseError::new(format!(
        "{} may state a rule that taquin does not have, such as tiles that cannot move; call it \"size\" or \"note\" if it is one",
        quoted(key)
    ))
}

/// Whether a field of the role `Rule` changes the puzzle. `blank: 0` and `fixed: []` do not.
pub fn is_rule(value: &str) -> bool {
    let value = value.trim_matches(|c: char| c.is_whitespace() || "\"'[](){},;".contains(c));
    !(value.is_empty()
        || Cell::of(value).is_blank()
        || Cell::of(value).says_blank()
        || ["no", "false"].contains(&&*value.to_ascii_lowercase()))
}

/// Whether a field of the role `End` is meant as a goal, and not as a time or a verdict.
pub fn is_end_goal(value: &str) -> bool {
    let is_one_cell = || Grid::parse(value).is_ok_and(|grid| grid.cells.len() == 1);
    let is_time = value.starts_with(|c: char| c.is_ascii_digit()) && (value.contains(':') || is_one_cell());
    !is_time && !is_verdict(value)
}

/// Whether the field may give a board to reach, and not moves or their number.
pub fn is_outcome(field: &Field) -> bool {
    field.role == Role::Outcome
        || (field.role == Role::Moves && field.key.to_ascii_lowercase().contains("solution"))
}

/// Whether it does. Moves by number never name the blank.
pub fn is_solved_board(field: &Field) -> bool {
    field.value.contains(['0', '_'])
        && field.value.len() < 1 << 20
        && is_outcome(field)
        && Grid::parse(&field.value).is_ok_and(|grid| is_ordinary_with_blank(&grid.cells))
}

/// The size of a flat list, as fields without a size's label give it: `n` and `m`, or a value such as `2x8`.
fn implied_size(fields: &[Field], cells: usize) -> Option<Size> {
    let side =
        |key: &str| fields.iter().find(|field| field.key.eq_ignore_ascii_case(key))?.value.parse().ok();
    let sides = side("n").zip(side("m")).and_then(|(rows, cols)| Size::new(rows, cols).ok());
    let values = fields.iter().filter(|field| field.value.len() <= "256x256".len());
    sides
        .into_iter()
        .chain(values.filter_map(|field| Shape::named_in(&field.value)))
        .find(|size| size.cells() == cells)
}

impl Record {
    pub fn new(line: u64, grid: Result<Grid, ParseError>) -> Record {
        let shape = Shape::default();
        Record {
            line,
            id: None,
            label: Role::Other,
            grid,
            shape,
            usual: shape,
            goal: None,
            moves: None,
            counts_from_zero: false,
        }
    }

    /// The record of a table's row or an object. `what` is its name in an error.
    pub fn of_fields(line: u64, fields: &[Field], what: &str, warnings: &mut Warnings) -> Record {
        let mut boards: Vec<&Field> =
            fields.iter().filter(|field| field.role.is_board() && !field.value.is_empty()).collect();
        // Beside `tiles`, a column `puzzle` holds a name.
        let mut names = Vec::new();
        if boards.len() > 1 && boards.iter().any(|field| holds_tiles(&field.value)) {
            (boards, names) = boards.into_iter().partition(|field| holds_tiles(&field.value));
        }
        let grid = match boards[..] {
            [] => Err(ParseError::new(format!("the {what} holds no board; name one \"board\""))),
            [board] => Grid::parse(&board.value),
            [first, second, ..] => Err(ParseError::new(format!(
                "both {} and {} hold a board; name the goal \"goal\"",
                quoted(first.key),
                quoted(second.key)
            ))),
        };
        let mut record = Record::new(line, grid);
        record.add(fields);
        if let Ok(Grid { cells, size: None, .. }) = &record.grid
            && !record.shape.is_stated()
        {
            record.shape = implied_size(fields, cells.len()).map(Shape::from).unwrap_or_default();
        }
        let name = names.iter().find(|field| field.role == Role::Board);
        record.id = record.id.take().or_else(|| Some(name?.value.to_string()));
        let may_be_goal = |field: &&Field| {
            field.role == Role::Other && (holds_tiles(&field.value) || named_goal(&field.value).is_some())
        };
        for field in fields.iter().filter(|_| record.goal.is_none()).filter(may_be_goal) {
            warnings.add(
                line,
                &format!("{} is not read; if it holds the goal, name it \"goal\"", quoted(field.key)),
            );
        }
        record
    }

    /// Takes what the fields say, but for the board.
    pub fn add(&mut self, fields: &[Field]) {
        let mut goal: Option<&Field> = None;
        let mut end: Option<&Field> = None;
        for field in fields {
            let value = &*field.value;
            match field.role {
                Role::Moves | Role::Outcome if is_solved_board(field) => end = Some(field),
                // `moves` may be their number, beside a `solution`.
                Role::Moves if self.moves.is_none() || field.key.eq_ignore_ascii_case("solution") => {
                    self.moves = Some(value.to_owned())
                }
                _ if value.is_empty() => {}
                Role::Id if self.id.is_none() => self.id = Some(value.to_owned()),
                Role::Goal if is_verdict(value) => {}
                Role::Goal if goal.is_some_and(|other| other.value != value) => {
                    self.refuse(ParseError::new("there are two goals"))
                }
                Role::Goal => goal = Some(field),
                Role::End if is_end_goal(value) => end = end.or(Some(field)),
                Role::Size | Role::Rows | Role::Cols => match Shape::parse(field.key, value) {
                    Ok(shape) => self.shape = shape.and(self.shape),
                    Err(error) => self.refuse(error),
                },
                Role::Positions => self.refuse(positions_error()),
                Role::Rule if is_rule(value) => self.refuse(rule_error(field.key)),
                Role::Other if field.key == "first_tile" => self.counts_from_zero = value == "0",
                Role::Other if value.eq_ignore_ascii_case("column-major") => self.refuse(positions_error()),
                _ => {}
            }
        }
        if let Some(field) = goal.or(end) {
            self.goal = Some(WrittenGoal::parse(&field.value));
        }
    }

    /// Its cells, where they turn out to be a goal.
    pub fn into_goal(self) -> Result<WrittenGoal, ParseError> {
        let mut grid = self.grid.map_err(|error| error.in_goal().at(self.line))?;
        grid.size = grid.size.or(self.shape.of_cells(grid.cells.len()));
        if grid.lines.is_empty() {
            grid.lines.push(self.line);
        }
        Ok(grid.into())
    }

    pub fn refuse(&mut self, error: ParseError) {
        self.grid = Err(error);
    }
}
