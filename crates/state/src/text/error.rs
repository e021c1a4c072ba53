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
    needs_goal: bool,
    illegal_move: Option<usize>,
    id: Option<Box<str>>,
}

impl ParseError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        ParseError {
            line: None,
            cause: cause.to_string(),
            needs_size: false,
            needs_goal: false,
            illegal_move: None,
            id: None,
        }
    }

    pub(crate) fn at(line: u64, cause: impl fmt::Display) -> Self {
        ParseError { line: Some(line), ..Self::new(cause) }
    }

    pub(crate) fn wanting_size(self) -> Self {
        ParseError { needs_size: true, ..self }
    }

    pub(crate) fn wanting_goal(self) -> Self {
        ParseError { needs_goal: true, ..self }
    }

    pub(crate) fn at_illegal_move(self, index: usize) -> Self {
        ParseError { illegal_move: Some(index), ..self }
    }

    pub(crate) fn on_line(self, line: Option<u64>) -> Self {
        ParseError { line, ..self }
    }

    pub(crate) fn with_id(self, id: Option<&str>) -> Self {
        ParseError { id: id.map(Box::from), ..self }
    }

    pub(crate) fn in_goal(self) -> Self {
        ParseError { cause: format!("in the goal, {}", self.cause), ..self }
    }

    /// The name or index of the board that is wrong, where the input gives one.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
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

    /// Whether a goal with the board's letters or repeated tiles could settle it.
    pub fn needs_goal(&self) -> bool {
        self.needs_goal
    }

    /// For moves that are well written but cannot be played, the place of the first such, from 0.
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

/// Something that a [`BoardReader`](crate::BoardReader) overruled, left unread or had to interpret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadWarning {
    line: u64,
    pub(crate) cause: String,
}

impl ReadWarning {
    /// The first line, from 1, to which it applies.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the caller's goal overruled the input's. A front end names its own option for that.
    pub fn overrules_goal(&self) -> bool {
        self.cause == OTHER_GOAL
    }

    /// Whether the caller's size overruled the input's.
    pub fn overrules_size(&self) -> bool {
        self.cause == OTHER_SIZE
    }
}

pub(crate) const OTHER_GOAL: &str = "the input has another goal, which is overruled";
pub(crate) const OTHER_SIZE: &str = "the input has another size, which is overruled";

impl fmt::Display for ReadWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// The warnings of one input. Each cause is given once, however many boards it applies to.
#[derive(Default)]
pub(crate) struct Warnings {
    all: Vec<ReadWarning>,
    taken: usize,
}

impl Warnings {
    const MOST: usize = 100;

    pub fn add(&mut self, line: u64, cause: &str) {
        let is_full = self.all.len() >= Self::MOST;
        let cause = if is_full { "there are more warnings, which are not shown" } else { cause };
        if self.all.iter().all(|warning| warning.cause != cause) {
            self.all.push(ReadWarning { line, cause: cause.to_owned() });
        }
    }

    /// Those added since the last call.
    pub fn take(&mut self) -> Vec<ReadWarning> {
        let new = self.all[self.taken..].to_vec();
        self.taken = self.all.len();
        new
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of some input, in quotes and safe to print.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 32;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
