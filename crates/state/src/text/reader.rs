//! The public reader.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::boards::Item;
use super::error::{OTHER_GOAL, ParseError, ReadError, ReadWarning};
use super::puzzles::Puzzles;
use super::scan::Settings;
use super::scan::lines::{Decoded, decode};
use crate::{Board, Goal, Size};

/// A board, with what the input says about it. [`BoardReader::next_puzzle`] gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    goal: Option<Goal>,
    id: Option<String>,
    moves: Option<String>,
}

impl Puzzle {
    /// The board to start from.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board alone.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The goal, if the input or the reader's caller gives one.
    pub fn goal(&self) -> Option<&Goal> {
        self.goal.as_ref()
    }

    /// The board's name or index, as written: it may hold control characters.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The moves that follow the board, as written, if [`with_moves`](BoardReader::with_moves) asked.
    pub fn moves(&self) -> Option<&str> {
        self.moves.as_deref()
    }
}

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
/// A line of tiles may have 1 MiB, any other line or an object 64 MiB, and lists may be nested 8 deep.
pub struct BoardReader<R> {
    puzzles: Puzzles<Decoded<R>>,
    settings: Settings,
    goal: Option<Goal>,
    line: u64,
    has_failed: bool,
}

impl<R: Read> BoardReader<R> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        let settings = Settings::default();
        let puzzles = Puzzles::new(decode(source), 1, settings);
        BoardReader { puzzles, settings, goal: None, line: 0, has_failed: false }
    }

    /// States the size of every board. It shapes flat lists, and a board of another shape is an error.
    /// A size that the input states is overruled, with a warning.
    #[must_use]
    pub fn size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.settings.size = size.into();
        self
    }

    /// States the goal of every board. A goal in the input is overruled, with a warning.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Option<Goal>>) -> Self {
        self.goal = goal.into();
        self.settings.has_goal = self.goal.is_some();
        self
    }

    /// States that boards without a labelled goal come in pairs: a start, then its goal.
    #[must_use]
    pub fn pairs(mut self, pairs: bool) -> Self {
        self.settings.pairs = pairs;
        self
    }

    /// Also reads the moves beside each board: after it on its line, or in a column or key `moves`.
    #[must_use]
    pub fn with_moves(mut self, with_moves: bool) -> Self {
        self.settings.with_moves = with_moves;
        self
    }

    /// The line, from 1, on which the last board began.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The next board, with its goal and its name.
    pub fn next_puzzle(&mut self) -> Option<Result<Puzzle, ReadError>> {
        if self.has_failed {
            return None;
        }
        self.puzzles.queue().settings = self.settings;
        let item = self.puzzles.next();
        // A board that ends where the source failed may be cut short.
        if let Some(error) = self.puzzles.boards.entries.take_failure() {
            self.has_failed = true;
            return Some(Err(error.into()));
        }
        Some(self.puzzle(item?))
    }

    /// The input's only puzzle. It is an error if there is none, or another.
    pub fn only_puzzle(&mut self) -> Result<Puzzle, ReadError> {
        self.puzzles.queue().settings = self.settings;
        let item = self.puzzles.only_board();
        match self.puzzles.boards.entries.take_failure() {
            Some(error) => Err(error.into()),
            None => self.puzzle(item),
        }
    }

    /// The warnings since the last call. Each cause is given once for the whole input.
    pub fn take_warnings(&mut self) -> Vec<ReadWarning> {
        self.puzzles.queue().warnings.take()
    }

    fn puzzle(&mut self, item: Item) -> Result<Puzzle, ReadError> {
        let Item { line, board, goal, id, moves, .. } = item;
        self.line = line;
        let board = board.map_err(|error| error.with_id(id.as_deref()))?;
        let goal = self.choose_goal(goal, board.size()).map_err(|error| error.with_id(id.as_deref()))?;
        Ok(Puzzle { board, goal, id, moves })
    }

    /// The caller's goal, or else the input's if it suits the board.
    fn choose_goal(
        &mut self,
        own: Option<Result<Goal, ParseError>>,
        size: Size,
    ) -> Result<Option<Goal>, ParseError> {
        let Some(own) = own else { return Ok(self.goal.clone()) };
        let Some(given) = &self.goal else {
            let own = own?;
            own.board(size).map_err(|error| ParseError::at(self.line, error))?;
            return Ok(Some(own));
        };
        if !own.as_ref().is_ok_and(|own| own.board(size) == given.board(size)) {
            let line = own.err().and_then(|error| error.line()).unwrap_or(self.line);
            self.puzzles.queue().warnings.add(line, OTHER_GOAL);
        }
        Ok(self.goal.clone())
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
            .field("size", &self.settings.size)
            .field("line", &self.line)
            .finish_non_exhaustive()
    }
}
