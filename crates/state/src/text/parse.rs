//! One board or goal from a string: whatever the reader takes, if it holds exactly one board.

use std::str::FromStr;

use super::error::{ParseError, quoted};
use super::puzzles::Puzzles;
use super::settings::Settings;
use super::syntax::vocabulary::named_goal;
use super::tiles::shape::Shape;
use crate::{Board, Goal, Size};

impl Board {
    /// Reads one board in any form that [`BoardReader`](crate::BoardReader) takes. A `size` shapes a flat
    /// list, and a board of another size is then an error. So is a second board, even as a goal.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Board, ParseError> {
        let puzzle = reader(text, size).only_or_lone_goal().map_err(|error| placed(error, text))?;
        if let Some(Goal::Custom(_)) = puzzle.goal {
            return Err(ParseError::new("there is more than one board: the text holds a goal too"));
        }
        Ok(puzzle.board)
    }
}

impl Goal {
    /// Reads a goal's name, or a board as [`Board::from_text`] does. Of a board with its goal, it takes
    /// the goal.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Goal, ParseError> {
        if let Some(goal) = named_goal(text) {
            return Ok(goal);
        }
        let has_tiles = text.contains(char::is_numeric);
        reader(text, size)
            .only_goal()
            .map_err(|error| if has_tiles { placed(error, text) } else { not_a_goal(text) })
    }
}

fn reader(text: &str, size: Option<Size>) -> Puzzles<&[u8]> {
    Puzzles::new(text.as_bytes(), 1, Settings { size, ..Settings::default() }, Shape::default())
}

/// In a text of one line, an error needs no line number.
fn placed(error: ParseError, text: &str) -> ParseError {
    if text.trim_end().contains(['\n', '\r']) { error } else { error.on_line(None) }
}

pub(super) fn not_a_goal(text: &str) -> ParseError {
    let names: Vec<String> = Goal::named().map(|goal| goal.to_string()).collect();
    ParseError::new(format!("{} is not a goal: give {} or a board", quoted(text), names.join(", ")))
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Board::from_text(text, None)
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Goal::from_text(text, None)
    }
}
