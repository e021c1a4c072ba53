//! One board or goal from a string: whatever the reader takes, if it holds exactly one board.

use std::str::FromStr;

use super::error::ParseError;
use super::puzzles::{Puzzles, read_goal};
use super::scan::Settings;
use crate::{Board, Goal, Size};

impl Board {
    /// Reads one board in any form that [`BoardReader`](crate::BoardReader) takes. A `size` shapes a flat
    /// list, and a board of another size is then an error. So is a second board, even as a goal.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Board, ParseError> {
        let item = Puzzles::new(text.as_bytes(), 1, Settings { size, ..Settings::default() }).only_board();
        let board = item.board.map_err(|error| placed(error, text))?;
        if let Some(Goal::Custom(_)) = item.goal.transpose().map_err(|error| placed(error, text))? {
            return Err(ParseError::new("there is more than one board: the text holds a goal too"));
        }
        Ok(board)
    }
}

impl Goal {
    /// Reads a goal's name, or a board as [`Board::from_text`] does. Of a board with its goal, it takes
    /// the goal.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Goal, ParseError> {
        read_goal(text, Settings { size, ..Settings::default() }, None).map_err(|error| placed(error, text))
    }
}

/// In a text of one line, an error needs no line number.
fn placed(error: ParseError, text: &str) -> ParseError {
    if text.trim_end().contains(['\n', '\r']) { error } else { error.on_line(None) }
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
