//! What the reader gives.

use taquin_state::{Board, Goal, ParseError, Size};

use crate::error::ReadWarning;
use crate::goal::written_goal;
use crate::pairing::Settings;
use crate::reader::{Reader, placed};

/// A board, with its goal and what else the input says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) goal: Goal,
    pub(crate) has_own_goal: bool,
    pub(crate) id: Option<String>,
    pub(crate) moves: Option<String>,
    pub(crate) line: u64,
}

impl Puzzle {
    /// Reads one board and its goal, in any form that [`BoardReader`](crate::BoardReader) takes. A `size` shapes a flat list. A `goal`
    /// overrules one in the board's text, with a warning.
    ///
    /// ```
    /// use taquin_input::Puzzle;
    ///
    /// let (puzzle, warnings) = Puzzle::from_text("NO_/OON", None, Some("N O O/? ? ?"))?;
    /// assert_eq!(puzzle.board().to_string(), "N O _/O O N");
    /// assert!(puzzle.board().can_reach(puzzle.goal()));
    /// assert!(warnings.is_empty());
    /// # Ok::<(), taquin_state::ParseError>(())
    /// ```
    pub fn from_text(
        board: &str,
        size: Option<Size>,
        goal: Option<&str>,
    ) -> Result<(Puzzle, Vec<ReadWarning>), ParseError> {
        let goal = goal.map(|goal| written_goal(goal, size).map_err(about_the_goal)).transpose()?;
        let mut reader = Reader::of_text(board, Settings { size, goal, ..Settings::default() });
        let puzzle = reader.only_puzzle().map_err(|error| placed(error, board))?;
        Ok((puzzle, reader.text.pairing.warnings.take()))
    }

    /// The board to start from.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal, which suits the board and has its tiles' names: the caller's, or else the input's, or else the
    /// default.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Whether the goal is one that the input gave, rather than the caller's or the default.
    pub fn has_own_goal(&self) -> bool {
        self.has_own_goal
    }

    /// The board's name or index, as written: it may hold control characters.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The moves beside the board, as written, if [`with_moves`](crate::BoardReader::with_moves) asked.
    pub fn moves(&self) -> Option<&str> {
        self.moves.as_deref()
    }

    /// The line, from 1, on which the board began.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// An error that quotes the goal says already where it is.
fn about_the_goal(error: ParseError) -> ParseError {
    if error.cause().starts_with('"') { error } else { error.in_goal() }
}
