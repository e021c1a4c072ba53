//! The public reader.

use std::fmt;
use std::io::{BufRead, Read};
use std::iter::FusedIterator;

use super::boards::Item;
use super::error::{OTHER_GOAL, ParseError, ReadError, ReadWarning};
use super::goal_spec::{GoalSpec, Tiles};
use super::puzzles::Puzzles;
use super::scan::Settings;
use super::scan::lines::{Decoded, decode};
use crate::{Board, Goal, GoalSet, Size};

/// A board, with what the input says about it. [`BoardReader::next_puzzle`] gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    goal: Option<Goal>,
    /// Unless `goal` says all.
    goal_set: Option<GoalSet>,
    goal_name: Option<String>,
    has_own_goal: bool,
    id: Option<String>,
    moves: Option<String>,
}

impl Puzzle {
    fn new(tiles: Tiles, spec: Option<&GoalSpec>) -> Result<Puzzle, ParseError> {
        let plain = |board, goal| Puzzle {
            board,
            goal,
            goal_set: None,
            goal_name: None,
            has_own_goal: false,
            id: None,
            moves: None,
        };
        match (tiles, spec) {
            (tiles, None) => Ok(plain(tiles.into_board()?, None)),
            (Tiles::Board(board), Some(GoalSpec::One(goal))) => Ok(plain(board, Some(goal.clone()))),
            (tiles, Some(spec)) => {
                let (board, set) = spec.bind(tiles)?;
                let goal = set.is_one_board().then(|| Goal::Custom(set.board().clone()));
                Ok(Puzzle { goal_set: Some(set), goal_name: spec.name(), ..plain(board, goal) })
            }
        }
    }

    /// The board to start from.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board alone.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The goal, if the input or the reader's caller gives one, and it is one board.
    pub fn goal(&self) -> Option<&Goal> {
        self.goal.as_ref()
    }

    /// The goal of any form, with the board's numbers and names; blank-last if none is given. An ordinary
    /// goal from [`BoardReader::goal`] may be of another size than the board.
    pub fn goal_set(&self) -> GoalSet {
        match (&self.goal_set, self.goal.clone().unwrap_or_default()) {
            (Some(set), _) => set.clone(),
            (None, Goal::Custom(board)) => board.into(),
            (None, named) => named.board(self.board.size()).expect("a named goal has every size").into(),
        }
    }

    /// The name of [`goal_set`](Self::goal_set), such as `snail` or `top-rows:2`, unless it was given as a
    /// board.
    pub fn goal_name(&self) -> Option<String> {
        match &self.goal_set {
            Some(_) => self.goal_name.clone(),
            None => GoalSpec::One(self.goal.clone().unwrap_or_default()).name(),
        }
    }

    /// Whether the goal is one that the input gave, rather than the caller's or the default.
    pub fn has_own_goal(&self) -> bool {
        self.has_own_goal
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
    text: TextReader<Decoded<R>>,
    has_failed: bool,
}

impl<R: Read> BoardReader<R> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        BoardReader { text: TextReader::new(decode(source)), has_failed: false }
    }

    /// States the size of every board. It shapes flat lists, and a board of another shape is an error.
    /// A size that the input states is overruled, with a warning.
    #[must_use]
    pub fn size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.text.settings.size = size.into();
        self
    }

    /// States the goal of every board. A goal in the input is overruled, with a warning.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Option<Goal>>) -> Self {
        self.text.goal = goal.into().map(GoalSpec::One);
        self.text.settings.has_goal = self.text.goal.is_some();
        self
    }

    /// Also reads goals that many boards meet, which [`Puzzle::goal_set`] gives: `top-row`, `top-rows:K`,
    /// `fringe`, and boards with letters, repeated numbers or `?`. A board may then have letters or repeated
    /// numbers too, if its goal has the same tiles.
    ///
    /// ```
    /// use taquin_state::BoardReader;
    ///
    /// let mut reader = BoardReader::new("Start: B A/A _\nGoal: A A/? ?\n".as_bytes()).goal_sets(true);
    /// let puzzle = reader.next_puzzle().unwrap()?;
    /// assert_eq!(puzzle.board().to_string(), "B A/A _");
    /// assert_eq!(puzzle.goal_set().to_string(), "A A/? ?");
    /// # Ok::<(), taquin_state::ReadError>(())
    /// ```
    #[must_use]
    pub fn goal_sets(mut self, goal_sets: bool) -> Self {
        self.text.settings.goal_sets = goal_sets;
        self
    }

    /// As [`goal`](Self::goal), for the text of a goal of any form. It turns [`goal_sets`](Self::goal_sets)
    /// on. A [`size`](Self::size) that was stated before shapes a flat list.
    pub fn goal_text(self, text: &str) -> Result<Self, ParseError> {
        let goal = GoalSpec::from_text(text, self.text.settings.size)?;
        Ok(self.goal_spec(Some(goal)))
    }

    /// As [`goal_text`](Self::goal_text), for a goal that has been read already.
    #[doc(hidden)]
    #[must_use]
    pub fn goal_spec(mut self, goal: Option<GoalSpec>) -> Self {
        self.text.set_goal(goal);
        self.goal_sets(true)
    }

    /// States that boards without a labelled goal come in pairs: a start, then its goal.
    #[must_use]
    pub fn pairs(mut self, pairs: bool) -> Self {
        self.text.settings.pairs = pairs;
        self
    }

    /// Also reads the moves beside each board: after it on its line, or in a column or key `moves`.
    #[must_use]
    pub fn with_moves(mut self, with_moves: bool) -> Self {
        self.text.settings.with_moves = with_moves;
        self
    }

    /// The line, from 1, on which the last board began.
    pub fn line(&self) -> u64 {
        self.text.line
    }

    /// The next board, with its goal and its name.
    pub fn next_puzzle(&mut self) -> Option<Result<Puzzle, ReadError>> {
        if self.has_failed {
            return None;
        }
        self.text.puzzles.queue().settings = self.text.settings;
        let item = self.text.puzzles.next();
        // A board that ends where the source failed may be cut short.
        if let Some(error) = self.text.puzzles.boards.entries.take_failure() {
            self.has_failed = true;
            return Some(Err(error.into()));
        }
        Some(self.text.puzzle(item?))
    }

    /// The input's only puzzle. It is an error if there is none, or another.
    pub fn only_puzzle(&mut self) -> Result<Puzzle, ReadError> {
        self.text.only_puzzle()
    }

    /// The warnings since the last call. Each cause is given once for the whole input.
    pub fn take_warnings(&mut self) -> Vec<ReadWarning> {
        self.text.take_warnings()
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
            .field("size", &self.text.settings.size)
            .field("line", &self.text.line)
            .finish_non_exhaustive()
    }
}

/// A [`BoardReader`] without its decoder, whose tables a program that reads only strings then does not link.
pub(super) struct TextReader<B> {
    puzzles: Puzzles<B>,
    pub settings: Settings,
    goal: Option<GoalSpec>,
    line: u64,
}

impl<B: BufRead> TextReader<B> {
    pub fn new(source: B) -> Self {
        let settings = Settings::default();
        TextReader { puzzles: Puzzles::new(source, 1, settings), settings, goal: None, line: 0 }
    }

    pub fn set_goal(&mut self, goal: Option<GoalSpec>) {
        self.settings.expects_words |= matches!(goal, Some(GoalSpec::Words(_)));
        self.puzzles.boards.expect(goal.as_ref());
        self.settings.has_goal = goal.is_some();
        self.goal = goal;
    }

    pub fn only_puzzle(&mut self) -> Result<Puzzle, ReadError> {
        self.puzzles.queue().settings = self.settings;
        let item = self.puzzles.only_board();
        match self.puzzles.boards.entries.take_failure() {
            Some(error) => Err(error.into()),
            None => self.puzzle(item),
        }
    }

    pub fn take_warnings(&mut self) -> Vec<ReadWarning> {
        self.puzzles.queue().warnings.take()
    }

    fn puzzle(&mut self, item: Item) -> Result<Puzzle, ReadError> {
        let Item { line, board, goal, id, moves, .. } = item;
        self.line = line;
        match board.and_then(|tiles| self.with_goal(tiles, goal)) {
            Ok(puzzle) => Ok(Puzzle { id, moves, ..puzzle }),
            Err(error) => Err(error.with_id(id.as_deref()).into()),
        }
    }

    /// The board with the caller's goal, or else with the input's if that suits it.
    fn with_goal(
        &mut self,
        tiles: Tiles,
        own: Option<Result<GoalSpec, ParseError>>,
    ) -> Result<Puzzle, ParseError> {
        let line = self.line;
        let located =
            |error: ParseError| if error.line().is_some() { error } else { error.on_line(Some(line)) };
        let Some(given) = &self.goal else {
            let own = match own.transpose() {
                Ok(own) => own,
                Err(_) if tiles.is_slip() => None,
                Err(error) => return Err(error),
            };
            let puzzle = Puzzle::new(tiles, own.as_ref()).map_err(located)?;
            own.as_ref().map_or(Ok(()), |own| own.check_size(puzzle.board.size())).map_err(located)?;
            return Ok(Puzzle { has_own_goal: own.is_some(), ..puzzle });
        };
        let puzzle = Puzzle::new(tiles, Some(given)).map_err(located)?;
        let is_same = |own: &GoalSpec| {
            own == given || own.for_board(puzzle.board.clone()).is_ok_and(|(_, set)| set == puzzle.goal_set())
        };
        if let Some(own) = own.filter(|own| !own.as_ref().is_ok_and(is_same)) {
            let line = own.err().and_then(|error| error.line()).unwrap_or(line);
            self.puzzles.queue().warnings.add(line, OTHER_GOAL);
        }
        Ok(puzzle)
    }
}
