//! Boards, goals and moves as people type and save them.

use std::str::FromStr;

use crate::{Board, Goal, Size};

/// Why some text is not a board, a goal or a sequence of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let fault = |error: &dyn std::error::Error| ParseError(error.to_string());
        let numbers: Result<Vec<u16>, _> =
            text.split(['/', ' ']).filter(|word| !word.is_empty()).map(str::parse).collect();
        let numbers = numbers.map_err(|error| fault(&error))?;
        let rows = if text.contains('/') { text.split('/').count() } else { numbers.len().isqrt().max(1) };
        let size = Size::new(rows, numbers.len() / rows).map_err(|error| fault(&error))?;
        Board::new(size, numbers).map_err(|error| fault(&error))
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Goal::named().find(|goal| goal.to_string() == text).map_or_else(|| text.parse().map(Goal::Custom), Ok)
    }
}
