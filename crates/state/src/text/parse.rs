//! One board or goal from a string: whatever the reader takes, if it holds exactly one board.

use std::str::FromStr;

use super::error::quoted;
use super::{BoardReader, ParseError, ReadError};
use crate::{Board, Goal, Size};

impl Board {
    /// Reads one board in any form that [`BoardReader`] takes. A `size` shapes a flat list, and a board
    /// of another size is then an error.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Board, ParseError> {
        let mut reader = BoardReader::new(text.as_bytes()).size(size);
        let error = match (reader.next(), reader.next()) {
            (Some(Ok(board)), None) => return Ok(board),
            (None, _) => return Err(ParseError::new("there is no board")),
            (Some(Err(error)), _) | (_, Some(Err(error))) => match error {
                ReadError::Invalid(error) => error,
                ReadError::Io(error) => ParseError::new(error),
            },
            (Some(Ok(_)), Some(Ok(_))) => ParseError::at(reader.line(), "there is more than one board"),
        };
        Err(if text.trim_end().contains(['\n', '\r']) { error } else { error.without_line() })
    }
}

impl Goal {
    /// Reads a goal's name, or a board as [`Board::from_text`] does.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Goal, ParseError> {
        let name = text.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        if let Some(goal) = Goal::named().find(|goal| goal.to_string() == name) {
            Ok(goal)
        } else if text.contains(|c: char| c.is_numeric()) {
            Board::from_text(text, size).map(Goal::Custom)
        } else {
            let names: Vec<String> = Goal::named().map(|goal| goal.to_string()).collect();
            Err(ParseError::new(format!(
                "{} is not a goal: give {} or a board",
                quoted(text),
                names.join(", ")
            )))
        }
    }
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
