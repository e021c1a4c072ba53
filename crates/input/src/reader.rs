//! The public reader.

use std::fmt;
use std::io::{BufRead, Read};

use taquin_state::{Board, Goal, ParseError, Size};

use crate::error::{OTHER_GOAL, OTHER_SIZE, ReadError, ReadWarning};
use crate::expected::Expected;
use crate::goal::{WrittenGoal, written_goal};
use crate::lines::{Decoded, Lines, decode};
use crate::pairing::Settings;
use crate::puzzle::Puzzle;
use crate::record::Record;
use crate::shape::Shape;
use crate::text::Text;
use crate::tiles;

/// Reads puzzles one at a time in bounded memory, and goes on after a bad one.
///
/// The source is UTF-8, or UTF-16 with a byte-order mark. `docs/input.md` has the grammar, its limits, and which
/// boards wait for the line below them.
///
/// ```
/// use taquin_input::BoardReader;
/// use taquin_state::Goal;
///
/// let text = "id,board,goal\nfirst,1 0/2 3,blank-first\nsecond,1 1/2 0,\n";
/// let mut reader = BoardReader::new(text.as_bytes());
/// let puzzle = reader.next_puzzle().unwrap()?;
/// assert_eq!((puzzle.id(), puzzle.goal()), (Some("first"), &Goal::BlankFirst));
/// let error = reader.next_puzzle().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "line 3: tile 1 appears twice, and tile 3 is missing");
/// assert!(reader.next_puzzle().is_none() && reader.take_warnings().is_empty());
/// # Ok::<(), taquin_input::ReadError>(())
/// ```
pub struct BoardReader<R>(Reader<Decoded<R>>);

impl<R: Read> BoardReader<R> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        BoardReader(Reader::new(decode(source), Settings::default()))
    }

    fn settings(&mut self) -> &mut Settings {
        &mut self.0.text.pairing.settings
    }

    /// States the size of every board. It shapes flat lists, and a board of another shape is an error.
    /// A size that the input states is overruled, with a warning.
    #[must_use]
    pub fn size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.settings().size = size.into();
        self
    }

    /// States the goal of every board. A goal in the input is overruled, with a warning.
    ///
    /// It is text, as a [`Goal`] displays, because each board says which tiles its names and `?` cells stand for.
    pub fn goal(mut self, goal: &str) -> Result<Self, ParseError> {
        let goal = written_goal(goal, self.settings().size)?;
        self.settings().goal = Some(goal);
        Ok(self)
    }

    /// Sets the named goal of boards that are given none; it is blank-last at first.
    #[doc(hidden)]
    #[must_use]
    pub fn default_goal(mut self, goal: Goal) -> Self {
        self.0.default_goal = WrittenGoal::Named(goal);
        self
    }

    /// States that boards without a labelled goal come in pairs: a start, then its goal.
    #[must_use]
    pub fn pairs(mut self, pairs: bool) -> Self {
        self.settings().pairs = pairs;
        self
    }

    /// Also reads the moves of each board: after it on its line, or under the label, column or key `moves`.
    #[must_use]
    pub fn with_moves(mut self, with_moves: bool) -> Self {
        self.settings().with_moves = with_moves;
        self
    }

    /// The next board, with its goal and its name.
    pub fn next_puzzle(&mut self) -> Option<Result<Puzzle, ReadError>> {
        Some(self.0.next_record()?.and_then(|record| Ok(self.0.puzzle(record)?)))
    }

    /// The input's only puzzle. It is an error if there is none, or another.
    pub fn only_puzzle(&mut self) -> Result<Puzzle, ReadError> {
        self.0.only_puzzle()
    }

    /// The warnings since the last call. Each cause is given once for the whole input.
    pub fn take_warnings(&mut self) -> Vec<ReadWarning> {
        self.0.text.pairing.warnings.take()
    }
}

impl<R> fmt::Debug for BoardReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardReader")
            .field("size", &self.0.text.pairing.settings.size)
            .finish_non_exhaustive()
    }
}

/// A [`BoardReader`] without its decoder, whose tables a program that reads only strings then does not link.
pub struct Reader<B> {
    lines: Lines<B>,
    pub text: Text,
    default_goal: WrittenGoal,
    has_ended: bool,
    /// What ended the reading. It follows the boards above it.
    failure: Option<ReadError>,
}

impl<'a> Reader<&'a [u8]> {
    pub fn of_text(text: &'a str, settings: Settings) -> Self {
        Reader::new(text.trim_start_matches('\u{feff}').as_bytes(), settings)
    }
}

impl<B: BufRead> Reader<B> {
    fn new(source: B, settings: Settings) -> Self {
        let mut text = Text::default();
        text.pairing.settings = settings;
        let default_goal = WrittenGoal::Named(Goal::default());
        Reader { lines: Lines::new(source), text, default_goal, has_ended: false, failure: None }
    }

    fn next_record(&mut self) -> Option<Result<Record, ReadError>> {
        loop {
            if !self.lines.has_more_at_hand() {
                self.text.pause();
            }
            if let Some(record) = self.text.pairing.pop() {
                return Some(Ok(record));
            } else if self.has_ended {
                return self.failure.take().map(Err);
            }
            if let Err(error) = self.read_line() {
                self.text.pairing.abandon();
                self.has_ended = true;
                self.failure = Some(error);
            }
        }
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        match self.lines.next(self.text.joins_lines())? {
            Some((number, line)) => self.text.add(number, &line)?,
            None => {
                self.text.end();
                self.has_ended = true;
            }
        }
        Ok(())
    }

    /// The input's only record, or else its only goal.
    pub fn only_record(&mut self) -> Result<OnlyRecord, ReadError> {
        self.text.pairing.settings.is_single = true;
        let Some(first) = self.next_record().transpose()? else {
            return Ok((None, self.text.pairing.only_goal.take()));
        };
        let second = if first.grid.is_ok() { self.next_record().transpose()? } else { None };
        let Some(second) = second else { return Ok((Some(first), None)) };
        // Too few cells for a board may be the rest of the first, whose own error then says more.
        let surplus = match second.grid {
            Ok(grid) if grid.cells.len() < 4 => ParseError::new("this is no row of the board above it"),
            Ok(_) => ParseError::new("there is more than one board"),
            Err(error) => error,
        };
        let own = self.puzzle(first).err().filter(|error| !error.needs_goal() && !error.is_in_goal());
        Err(own.unwrap_or(surplus.at(second.line)).into())
    }

    pub fn only_puzzle(&mut self) -> Result<Puzzle, ReadError> {
        match self.only_record()? {
            (Some(record), _) => Ok(self.puzzle(record)?),
            (None, Some(_)) => Err(ParseError::new("there is a goal, but no board to start from").into()),
            (None, None) => Err(ParseError::new("there is no board").into()),
        }
    }

    fn puzzle(&mut self, mut record: Record) -> Result<Puzzle, ParseError> {
        let line = record.line;
        let id = record.id.take();
        let moves = record.moves.take().filter(|_| self.text.pairing.settings.with_moves);
        let has_own_goal = record.goal.is_some() && self.text.pairing.settings.goal.is_none();
        match self.board_and_goal(record) {
            Ok((board, goal)) => Ok(Puzzle { board, goal, has_own_goal, id, moves, line }),
            Err(error) => Err(error.at(line).with_id(id.as_deref())),
        }
    }

    fn board_and_goal(&mut self, record: Record) -> Result<(Board, Goal), ParseError> {
        let pairing = &mut self.text.pairing;
        let Settings { size: given_size, goal: given_goal, .. } = &pairing.settings;
        let grid = record.grid?;
        let goal = match (given_goal, &record.goal) {
            (Some(goal), _) | (None, Some(Ok(goal))) => goal,
            (None, Some(Err(error))) => return Err(error.clone()),
            (None, None) => &self.default_goal,
        };
        if given_size.is_some_and(|size| !record.shape.allows(size)) {
            pairing.warnings.add(record.line, OTHER_SIZE);
        }
        let stated = given_size.map_or(record.shape, Shape::from);
        let likely = goal.grid().and_then(|grid| grid.size);
        let size =
            tiles::size_of(&grid, &Expected { stated, likely, usual: record.usual, ..Expected::default() })?;
        let (board, goal) = tiles::puzzle(&grid, size, goal)?;

        let is_same = |own: WrittenGoal| {
            tiles::puzzle(&grid, size, &own).is_ok_and(|(_, own)| own.at(size) == goal.at(size))
        };
        if given_goal.is_some() && record.goal.is_some_and(|own| !own.is_ok_and(is_same)) {
            pairing.warnings.add(record.line, OTHER_GOAL);
        }
        if !record.counts_from_zero || board.has_names() {
            return Ok((board, goal));
        }
        let example = goal.board(size).map_err(ParseError::new)?;
        let goal = goal.with_board(tiles::counting_from_zero(example));
        Ok((tiles::counting_from_zero(board), goal))
    }
}

type OnlyRecord = (Option<Record>, Option<Result<WrittenGoal, ParseError>>);

pub fn is_several_lines(text: &str) -> bool {
    text.trim_end().contains(['\n', '\r'])
}

/// In a text of one line, an error needs no line number.
pub fn placed(error: ReadError, text: &str) -> ParseError {
    match error {
        ReadError::Invalid(error) if is_several_lines(text) => error,
        ReadError::Invalid(error) => error.without_line(),
        ReadError::Io(error) => ParseError::new(error),
    }
}
