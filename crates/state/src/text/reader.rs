//! The public reader.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::error::{OTHER_GOAL, ParseError, ReadError, ReadWarning};
use super::puzzles::{Puzzle, Puzzles, no_board};
use super::settings::Settings;
use super::syntax::lines::{Decoded, decode};
use super::tiles::shape::Shape;
use crate::{Board, Goal, Size};

/// Reads boards one at a time in bounded memory, and goes on after a bad one.
///
/// It takes rows split by `/`, `|` or line ends; flat lists, with or without an index and a length;
/// nested lists; packed digits; the blank in any spelling; a size or a count first; titles, labels and
/// comments; CSV and JSON; and UTF-8, or UTF-16 with a byte-order mark.
///
/// ```
/// use taquin_state::BoardReader;
///
/// let text = "1 2 3/4 5 6/7 0 8\n1 1 2 0\n\n[[4,1,2],[5,0,3]]\n";
/// let mut boards = BoardReader::new(text.as_bytes());
/// assert_eq!(boards.next().unwrap()?.to_string(), "1 2 3/4 5 6/7 0 8");
/// let error = boards.next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 2: tile 1 appears twice, and tile 3 is missing");
/// assert_eq!(boards.next().unwrap()?.to_string(), "4 1 2/5 0 3");
/// assert!(boards.next().is_none());
/// # Ok::<(), taquin_state::ReadError>(())
/// ```
///
/// As an iterator it gives only the boards to start from. [`next_puzzle`](Self::next_puzzle) gives each
/// with its goal and its name:
///
/// ```
/// use taquin_state::{BoardReader, Goal};
///
/// let mut reader = BoardReader::new("id,board,goal\nfirst,1 0/2 3,blank-first\n".as_bytes());
/// let puzzle = reader.next_puzzle().unwrap()?;
/// assert_eq!((puzzle.id(), puzzle.goal()), (Some("first"), Some(&Goal::BlankFirst)));
/// assert!(reader.take_warnings().is_empty());
/// # Ok::<(), taquin_state::ReadError>(())
/// ```
///
/// A board on one line is given without waiting for the next line. The exceptions are a board that is
/// labelled as a start, which waits for its goal, and, unless the size is stated, a line that may well be
/// a first row, such as `1 2 3 0`.
///
/// A line of tiles may have 1 MiB, a row of a table or an object 64 MiB, and lists may be nested 8 deep.
pub struct BoardReader<R> {
    puzzles: Puzzles<Decoded<R>>,
    goal: Option<Goal>,
    has_failed: bool,
}

impl<R: Read> BoardReader<R> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        let puzzles = Puzzles::new(decode(source), 1, Settings::default(), Shape::default());
        BoardReader { puzzles, goal: None, has_failed: false }
    }

    /// States the size of every board. It shapes flat lists, and a board of another shape is an error.
    /// A size that the input states is overruled, with a warning.
    #[must_use]
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        self.with(|settings| settings.size = size.into())
    }

    /// States the goal of every board. A goal in the input is overruled, with a warning.
    #[must_use]
    pub fn goal(self, goal: impl Into<Option<Goal>>) -> Self {
        let goal = goal.into();
        let reader = self.with(|settings| settings.has_goal = goal.is_some());
        BoardReader { goal, ..reader }
    }

    /// States that boards without a labelled goal come in pairs: a start, then its goal.
    #[must_use]
    pub fn pairs(self, pairs: bool) -> Self {
        self.with(|settings| settings.pairs = pairs)
    }

    /// Also reads the moves beside each board: after it on its line, or in a column or key `moves`.
    #[must_use]
    pub fn with_moves(self, with_moves: bool) -> Self {
        self.with(|settings| settings.with_moves = with_moves)
    }

    fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(self.puzzles.boards.entries.settings_mut());
        self
    }

    /// The line, from 1, on which the last board began.
    pub fn line(&self) -> u64 {
        self.puzzles.line
    }

    /// The next board, with its goal and its name.
    pub fn next_puzzle(&mut self) -> Option<Result<Puzzle, ReadError>> {
        if self.has_failed {
            return None;
        }
        let outcome = self.puzzles.next();
        self.finish(outcome).transpose()
    }

    /// The input's only puzzle. It is an error if there is none, or another.
    pub fn only_puzzle(&mut self) -> Result<Puzzle, ReadError> {
        let outcome = self.puzzles.only_or_lone_goal();
        self.finish(Some(outcome))?.ok_or_else(|| no_board().into())
    }

    fn finish(&mut self, outcome: Option<Result<Puzzle, ParseError>>) -> Result<Option<Puzzle>, ReadError> {
        if let Some(error) = self.puzzles.take_failure() {
            self.has_failed = true;
            return Err(error.into());
        }
        let Some(mut puzzle) = outcome.transpose()? else { return Ok(None) };
        if let Some(goal) = &self.goal {
            let size = puzzle.board.size();
            if puzzle.goal.replace(goal.clone()).is_some_and(|own| own.board(size) != goal.board(size)) {
                self.puzzles.warnings().add(puzzle.line, OTHER_GOAL);
            }
        }
        Ok(Some(puzzle))
    }

    /// The warnings since the last call. Each cause is given once for the whole input.
    pub fn take_warnings(&mut self) -> Vec<ReadWarning> {
        self.puzzles.warnings().take()
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_puzzle()?.map(Puzzle::into_board))
    }
}

impl<R: Read> FusedIterator for BoardReader<R> {}

impl<R> fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader")
            .field("size", &self.puzzles.boards.entries.settings().size)
            .field("line", &self.puzzles.line)
            .finish_non_exhaustive()
    }
}
