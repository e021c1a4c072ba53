//! What is wrong with some text, and where. A message is one line, and quotes input only escaped.

use std::{fmt, io};

/// Why some text is not a board, a goal or a sequence of moves.
///
/// ```
/// use taquin_state::Board;
///
/// let error = "1 2 3\n4 4 6\n7 8 0".parse::<Board>().unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert_eq!(error.to_string(), "line 2: tile 4 appears twice, and tile 5 is missing");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: Option<u64>,
    cause: String,
    needs_size: bool,
    illegal_move: Option<usize>,
}

impl ParseError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        ParseError { line: None, cause: cause.to_string(), needs_size: false, illegal_move: None }
    }

    pub(super) fn at(line: u64, cause: impl fmt::Display) -> Self {
        ParseError { line: Some(line), ..Self::new(cause) }
    }

    pub(super) fn wanting_size(self) -> Self {
        ParseError { needs_size: true, ..self }
    }

    pub(super) fn at_illegal_move(self, index: usize) -> Self {
        ParseError { illegal_move: Some(index), ..self }
    }

    pub(super) fn without_line(self) -> Self {
        ParseError { line: None, ..self }
    }

    /// The line of the fault, from 1. `None` for moves, and for a string of one line.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The message without its line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether stating the size could settle it. A front end names its own option for that.
    pub fn needs_size(&self) -> bool {
        self.needs_size
    }

    /// For tile numbers that are well written but cannot be played, the place, from 0, of the first
    /// whose tile is not in line with the blank.
    pub fn illegal_move(&self) -> Option<usize> {
        self.illegal_move
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ParseError {}

/// Why a [`BoardReader`](crate::BoardReader) gave no board.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One board is wrong; the reader goes on with the next.
    #[error(transparent)]
    Invalid(#[from] ParseError),
    /// The source failed; the reader ends.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The start of some input, in quotes and safe to print.
pub(super) fn quoted(text: &str) -> String {
    const SHOWN: usize = 32;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
