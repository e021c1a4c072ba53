//! A goal as it is written, apart from any board.

use std::sync::Arc;

use taquin_state::internal::not_a_goal;
use taquin_state::{Goal, ParseError, Size};

use crate::cell::{Cell, is_ordinary_with_blank, is_wordy};
use crate::expected::Expected;
use crate::grid::{Grid, holds_tiles};
use crate::pairing::Settings;
use crate::reader::{Reader, is_several_lines, placed};
use crate::shape::Shape;
use crate::tiles;
use crate::vocabulary::named_goal;

/// A goal before its board says which tiles its cells are.
#[derive(Clone, Debug)]
pub enum WrittenGoal {
    Named(Goal),
    Cells(Arc<GoalCells>),
}

#[derive(Debug)]
pub struct GoalCells {
    pub grid: Grid,
    /// Its words, sorted.
    words: Vec<String>,
}

impl From<Grid> for WrittenGoal {
    fn from(grid: Grid) -> Self {
        let is_blank_word = is_ordinary_with_blank(&grid.cells);
        let mut words: Vec<String> =
            grid.cells.iter().filter_map(Cell::word).filter(|_| !is_blank_word).map(String::from).collect();
        words.sort_unstable();
        WrittenGoal::Cells(Arc::new(GoalCells { grid, words }))
    }
}

impl WrittenGoal {
    /// Reads a name or a board. The name that taquin prints after a goal's cells is left out.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        if let Some(goal) = named_goal(text) {
            return Ok(WrittenGoal::Named(goal));
        }
        let grid = Grid::parse(without_name(text)).map_err(ParseError::in_goal)?;
        if grid.cells.len() < 4
            || (is_wordy(&grid.cells) && !grid.cells.iter().any(Cell::is_open) && grid.size.is_none())
        {
            return Err(not_a_goal(text.trim()));
        }
        Ok(grid.into())
    }

    pub fn grid(&self) -> Option<&Grid> {
        if let WrittenGoal::Cells(cells) = self { Some(&cells.grid) } else { None }
    }

    pub fn has_letters(&self) -> bool {
        matches!(self, WrittenGoal::Cells(cells) if !cells.words.is_empty())
    }

    pub fn has_tile(&self, word: &str) -> bool {
        matches!(self, WrittenGoal::Cells(cells) if cells.words.binary_search_by(|tile| (**tile).cmp(word)).is_ok())
    }
}

pub fn without_name(text: &str) -> &str {
    text.trim_end()
        .strip_suffix(')')
        .and_then(|text| text.rsplit_once(" ("))
        .filter(|(_, name)| named_goal(name).is_some())
        .map_or(text, |(cells, _)| cells)
}

/// Reads a goal that has no board: a name, or a board that may have letters, repeated tiles and `?`.
///
/// A `size` shapes a flat list, and a goal of another size is then an error. Tiles that the goal leaves to `?` are
/// named by the lowest numbers that it does not use, so read the goal of a board with [`Puzzle::from_text`](crate::Puzzle::from_text).
///
/// ```
/// let goal = taquin_input::read_goal("A A/? ?", None)?;
/// assert_eq!(goal.board("2x2".parse()?)?.to_string(), "A A/1 _");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_goal(text: &str, size: Option<Size>) -> Result<Goal, ParseError> {
    let read = || match written_goal(text, size)? {
        WrittenGoal::Named(goal) => {
            size.map(|size| goal.board(size)).transpose().map(|_| goal).map_err(ParseError::new)
        }
        WrittenGoal::Cells(goal) => {
            let expected =
                Expected { stated: size.map(Shape::from).unwrap_or_default(), ..Expected::default() };
            let own = goal.grid.size.map_or_else(|| tiles::size_of(&goal.grid, &expected), Ok)?;
            let goal = tiles::goal_alone(&goal.grid, own)?;
            goal.board(size.unwrap_or(own)).map(|_| goal).map_err(ParseError::new)
        }
    };
    read().map_err(|error| placed(error.into(), text))
}

/// The goal that a text names or labels, or else its only board.
pub fn written_goal(text: &str, size: Option<Size>) -> Result<WrittenGoal, ParseError> {
    if named_goal(text).is_some() || !(is_several_lines(text) || text.contains([':', '=', '{', '#'])) {
        return WrittenGoal::parse(text);
    }
    let mut reader = Reader::of_text(text, Settings { size, ..Settings::default() });
    reader.text.expect_goal();
    let fault = |error| placed(error, text);
    let (record, goal) = reader.only_record().map_err(fault)?;
    let Some(record) = record else {
        return goal.unwrap_or_else(|| Err(not_a_goal(text.trim()))).map_err(|error| fault(error.into()));
    };
    let sized = |mut grid: Grid| {
        grid.size = grid.size.or(record.shape.and(record.usual).of_cells(grid.cells.len()));
        // Its lines are not those of the input that an error will name.
        grid.lines.clear();
        WrittenGoal::from(grid)
    };
    let goal = record.grid.and_then(|grid| record.goal.unwrap_or_else(|| Ok(sized(grid))));
    goal.map_err(|error| {
        if is_several_lines(text) || holds_tiles(text) {
            fault(error.at(record.line).into())
        } else {
            not_a_goal(text.trim())
        }
    })
}
