//! A plain board from text, and the error of all parsing. A message is one line, and quotes input only escaped.

use std::fmt;
use std::str::FromStr;

use crate::{Board, Goal, Size};

/// Why some text is not a board, a goal or a sequence of moves.
///
/// ```
/// use taquin_state::Board;
///
/// let error = "1 2 3/4 4 6/7 8 0".parse::<Board>().unwrap_err();
/// assert_eq!(error.to_string(), "tile 4 appears twice, and tile 5 is missing");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: Option<u64>,
    cause: Box<str>,
    id: Option<Box<str>>,
    remedy: Option<Remedy>,
    is_in_goal: bool,
    illegal_move: Option<usize>,
}

/// What the caller could state to settle an error.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Size,
    Goal,
}

impl ParseError {
    /// The name or index of the board that is wrong, where the input gives one.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The line of the fault, from 1. `None` for moves, and for a string of one line.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The message without its place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether the fault is the goal's, and not the board's.
    pub fn is_in_goal(&self) -> bool {
        self.is_in_goal
    }

    /// Whether stating the size could settle it. A front end names its own option for that.
    pub fn needs_size(&self) -> bool {
        self.remedy == Some(Remedy::Size)
    }

    /// Whether stating the goal could settle it.
    pub fn needs_goal(&self) -> bool {
        self.remedy == Some(Remedy::Goal)
    }

    /// For moves that are well written but cannot be played, the place of the first such, from 0.
    pub fn illegal_move(&self) -> Option<usize> {
        self.illegal_move
    }

    pub(crate) fn at_illegal_move(self, index: usize) -> Self {
        ParseError { illegal_move: Some(index), ..self }
    }
}

/// For the reader in `taquin-input`.
#[doc(hidden)]
impl ParseError {
    pub fn new(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string().into();
        ParseError { line: None, cause, id: None, remedy: None, is_in_goal: false, illegal_move: None }
    }

    /// Puts it on this line, unless it has one.
    pub fn at(self, line: u64) -> Self {
        ParseError { line: self.line.or(Some(line)), ..self }
    }

    pub fn without_line(self) -> Self {
        ParseError { line: None, ..self }
    }

    pub fn wanting(self, remedy: Remedy) -> Self {
        ParseError { remedy: Some(remedy), ..self }
    }

    pub fn with_id(self, id: Option<&str>) -> Self {
        ParseError { id: id.map(Box::from), ..self }
    }

    pub fn in_goal(self) -> Self {
        ParseError { is_in_goal: true, ..self }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        write!(f, "{}{}", if self.is_in_goal { "in the goal, " } else { "" }, self.cause)
    }
}

impl std::error::Error for ParseError {}

/// Reads a plain board: numbers parted by spaces or commas, with 0 for the blank. Rows are parted by `/` or
/// line ends; without those the board is square.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut numbers = Vec::new();
        let mut rows = 0;
        let mut cols = 0;
        for row in text.split(['/', '\n', '\r']).filter(|row| !row.trim().is_empty()) {
            let before = numbers.len();
            for word in row.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()) {
                numbers.push(word.parse::<u16>().map_err(|_| not_plain(word))?);
            }
            let width = numbers.len() - before;
            rows += 1;
            if rows == 1 {
                cols = width;
            } else if width != cols {
                return Err(ragged((rows, width), (1, cols)));
            }
        }
        if rows == 0 {
            return Err(ParseError::new("there is no board"));
        } else if rows == 1 {
            rows = cols.isqrt();
            if rows * rows != cols {
                let tiles = counted(cols, "tile");
                return Err(ParseError::new(format!(
                    "{tiles} do not make a square board; part the rows with /"
                )));
            }
            cols = rows;
        }
        let size = Size::new(rows, cols).map_err(ParseError::new)?;
        Board::new(size, numbers).map_err(ParseError::new)
    }
}

/// Reads a goal's name, or a plain board.
impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match Goal::from_name(text) {
            Some(goal) => Ok(goal),
            None if text.contains(['/', '\n', '0']) => text.parse().map(Goal::Custom),
            None => Err(not_a_goal(text)),
        }
    }
}

fn not_plain(word: &str) -> ParseError {
    ParseError::new(format!(
        "{} is not a tile of a plain board such as 1 2 3/4 5 6/7 0 8; Puzzle::from_text and read_goal take \
         the other forms",
        quoted(word)
    ))
}

#[doc(hidden)]
pub fn not_a_goal(text: &str) -> ParseError {
    let forms = "blank-last, blank-first, snail, top-row, top-rows:K, fringe or a board";
    ParseError::new(format!("{} is not a goal: give {forms}", quoted(text)))
}

/// Each row is its number and its width.
#[doc(hidden)]
pub fn ragged(odd: (usize, usize), usual: (usize, usize)) -> ParseError {
    let tiles = counted(odd.1, "tile");
    ParseError::new(format!(
        "the rows are ragged: row {} has {tiles}, but row {} has {}",
        odd.0, usual.0, usual.1
    ))
}

#[doc(hidden)]
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of some input, in quotes and safe to print.
#[doc(hidden)]
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 32;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_board_is_read() {
        for text in ["1 2 3/4 0 6/7 5 8", "1,2,3, 4,0,6, 7,5,8", " 1 2 3\r\n4 0 6\r\n7 5 8\r\n"] {
            assert_eq!(text.parse::<Board>().unwrap().to_string(), "1 2 3/4 0 6/7 5 8");
        }
        assert_eq!("1 2/3 4/5 0".parse::<Board>().unwrap().size(), Size::new(3, 2).unwrap());
        assert_eq!("Blank_First".parse(), Ok(Goal::BlankFirst));
        assert_eq!("1 0/2 3".parse::<Goal>().unwrap().to_string(), "1 0/2 3");
    }

    #[test]
    fn any_other_text_is_refused() {
        let cases = [
            ("", "there is no board"),
            ("1 2 3/4 0/5 6 7", "the rows are ragged: row 2 has 2 tiles, but row 1 has 3"),
            ("1 2 3 4 5 0", "6 tiles do not make a square board; part the rows with /"),
            ("1 2/3 0\nGoal: snail", "\"Goal:\" is not a tile of a plain board"),
            ("# goal: snail\n1 2/3 0", "\"#\" is not a tile of a plain board"),
            ("1 2/3 0\n1 2/3 0", "tile 1 appears twice"),
        ];
        for (text, start) in cases {
            let message = text.parse::<Board>().unwrap_err().to_string();
            assert!(message.starts_with(start), "{text:?} gave {message}");
        }
        assert!("spiral".parse::<Goal>().unwrap_err().to_string().starts_with("\"spiral\" is not a goal"));
    }
}
