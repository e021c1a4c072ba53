//! One board or goal from a string: whatever the reader takes, if it holds exactly one board.

use std::str::FromStr;

use super::error::{ParseError, quoted};
use super::goal_spec::{GoalSpec, Tiles};
use super::puzzles::{Puzzles, read_goal};
use super::reader::TextReader;
use super::scan::Settings;
use super::scan::lines::source_of;
use crate::{Board, Goal, GoalSet, Puzzle, ReadError, ReadWarning, Size};

impl Board {
    /// Reads one board in any form that [`BoardReader`](crate::BoardReader) takes. A `size` shapes a flat
    /// list, and a board of another size is then an error. So is a second board, even as a goal.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Board, ParseError> {
        let item = Puzzles::new(source_of(text), 1, Settings { size, ..Settings::default() }).only_board();
        let board = item.board.and_then(Tiles::into_board).map_err(|error| placed(error, text))?;
        if let Some(GoalSpec::One(Goal::Custom(_))) =
            item.goal.transpose().map_err(|error| placed(error, text))?
        {
            return Err(ParseError::new("there is more than one board: the text holds a goal too"));
        }
        Ok(board)
    }
}

impl Goal {
    /// Reads a goal's name, or a board as [`Board::from_text`] does. Of a board with its goal, it takes
    /// the goal.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Goal, ParseError> {
        match read_goal(text, Settings { size, ..Settings::default() }, None) {
            Ok(GoalSpec::One(goal)) => Ok(goal),
            Ok(_) => unreachable!("other goals are read only on request"),
            Err(error) => Err(placed(error, text)),
        }
    }
}

impl GoalSpec {
    /// Reads a goal of any form. A `size` shapes a flat list, and a board of another size is then an error.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<GoalSpec, ParseError> {
        let goal = read_goal(text, Settings { size, goal_sets: true, ..Settings::default() }, None);
        goal.map(|goal| goal.on_line(None)).map_err(|error| placed(error, text))
    }

    /// The same, where `size` is that of the goal's board. A goal of another size is read as it is, so
    /// that a later error can name both.
    pub fn from_text_for(text: &str, size: Option<Size>) -> Result<GoalSpec, ParseError> {
        GoalSpec::from_text(text, size).or_else(|error| GoalSpec::from_text(text, None).map_err(|_| error))
    }
}

impl GoalSet {
    /// Reads a goal of any form: a name, such as `snail`, `top-row`, `top-rows:2` or `fringe`, which needs
    /// the `size`; or a board, which may have letters, repeated numbers and `?`.
    ///
    /// Tiles are numbered in the order of their names. Those that the goal leaves to `?` are named by the
    /// lowest numbers that it does not use, so read a goal for a board of letters with
    /// [`Puzzle::from_text`].
    pub fn from_text(text: &str, size: Option<Size>) -> Result<GoalSet, ParseError> {
        let goal = GoalSpec::from_text(text, size)?;
        let no_size =
            || ParseError::new(format!("the goal {} needs a size", quoted(text.trim()))).wanting_size();
        goal.at_size(size.or(goal.size()).ok_or_else(no_size)?)
    }
}

impl Puzzle {
    /// Reads one board and its goal, in any form that a reader of [goal sets](crate::BoardReader::goal_sets)
    /// takes. A `goal` overrules one in the board's text, with a warning.
    ///
    /// ```
    /// use taquin_state::Puzzle;
    ///
    /// let (puzzle, warnings) = Puzzle::from_text("NO_/OON", None, Some("N O O/? ? ?"))?;
    /// assert_eq!(puzzle.board().to_string(), "N O _/O O N");
    /// assert!(puzzle.goal_set().can_be_reached_from(puzzle.board()));
    /// assert!(warnings.is_empty());
    /// # Ok::<(), taquin_state::ParseError>(())
    /// ```
    pub fn from_text(
        board: &str,
        size: Option<Size>,
        goal: Option<&str>,
    ) -> Result<(Puzzle, Vec<ReadWarning>), ParseError> {
        let read = |goal| {
            GoalSpec::from_text_for(goal, size.or_else(|| Puzzle::size_in(board)))
                .map_err(|error| in_goal(error, goal))
        };
        Puzzle::with_goal_spec(board, size, goal.map(read).transpose()?)
    }

    /// The size that a board's text shows, whatever its tiles.
    #[doc(hidden)]
    pub fn size_in(board: &str) -> Option<Size> {
        let settings = Settings { goal_sets: true, expects_words: true, ..Settings::default() };
        Puzzles::new(source_of(board), 1, settings).only_board().board.ok().map(|tiles| tiles.size())
    }

    /// As [`from_text`](Self::from_text), for a goal that has been read already.
    #[doc(hidden)]
    pub fn with_goal_spec(
        board: &str,
        size: Option<Size>,
        goal: Option<GoalSpec>,
    ) -> Result<(Puzzle, Vec<ReadWarning>), ParseError> {
        let mut reader = TextReader::new(source_of(board.trim_start_matches('\u{feff}')));
        reader.settings = Settings { size, goal_sets: true, ..reader.settings };
        reader.set_goal(goal.clone());
        let puzzle = reader.only_puzzle().map_err(|error| match error {
            ReadError::Invalid(error) => placed(error, board),
            ReadError::Io(error) => ParseError::new(error),
        })?;
        goal.map_or(Ok(()), |goal| goal.check_size(puzzle.board().size()))?;
        Ok((puzzle, reader.take_warnings()))
    }
}

/// An error that quotes the goal says already where it is.
fn in_goal(error: ParseError, text: &str) -> ParseError {
    if error.cause().starts_with(&quoted(text)) { error } else { error.in_goal() }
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
