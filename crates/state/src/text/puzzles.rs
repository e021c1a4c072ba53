//! Which goal belongs to which board.
//!
//! A goal that comes first holds for every board up to the next goal. A goal below a board is that board's
//! alone. Below several boards that have none, it could be either, so it is an error.

use std::io::{self, BufRead};

use super::boards::{Boards, Item};
use super::error::{ParseError, Warnings};
use super::settings::Settings;
use super::tiles::shape::Shape;
use crate::{Board, Goal};

/// A board, with what the input says about it. [`BoardReader::next_puzzle`] gives them.
///
/// [`BoardReader::next_puzzle`]: crate::BoardReader::next_puzzle
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) goal: Option<Goal>,
    pub(crate) id: Option<String>,
    pub(crate) moves: Option<String>,
    pub(crate) line: u64,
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

    /// The moves that follow the board, as written, if [`with_moves`](crate::BoardReader::with_moves) asked.
    pub fn moves(&self) -> Option<&str> {
        self.moves.as_deref()
    }
}

type Outcome = Result<Puzzle, ParseError>;

pub(crate) struct Puzzles<B> {
    pub boards: Boards<B>,
    /// The line on which the last puzzle began.
    pub line: u64,
    goal_above: Option<Result<Goal, ParseError>>,
    /// The line of `goal_above`, until a board uses it.
    unused_goal: Option<u64>,
    has_goals_below: bool,
    /// The last board that had no goal: whether it was labelled as a start.
    last_without_goal: Option<bool>,
    /// A goal that was read, but is not the last board's.
    deferred: Option<Item>,
    failure: Option<io::Error>,
}

impl<B: BufRead> Puzzles<B> {
    pub fn new(source: B, first_line: u64, settings: Settings, usual: Shape) -> Self {
        Puzzles {
            boards: Boards::new(source, first_line, settings, usual),
            line: 0,
            goal_above: None,
            unused_goal: None,
            has_goals_below: false,
            last_without_goal: None,
            deferred: None,
            failure: None,
        }
    }

    pub fn warnings(&mut self) -> &mut Warnings {
        self.boards.entries.warnings()
    }

    /// The source's error, if it may have cut the last puzzle short.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }

    pub fn next(&mut self) -> Option<Outcome> {
        loop {
            let Some(item) = self.deferred.take().or_else(|| self.read()) else {
                self.line = self.unused_goal.take()?;
                return Some(Err(self.unused_goal_error(self.line)));
            };
            self.line = self.boards.line;
            match item {
                Item::Board { puzzle, is_start } => return Some(self.with_goal(puzzle, is_start)),
                Item::Goal(line, goal) => {
                    if let Err(error) = self.keep_goal(line, goal) {
                        return Some(Err(error));
                    }
                }
            }
        }
    }

    pub fn only(&mut self) -> Outcome {
        let first = self.next();
        self.refuse_more(first)
    }

    /// As [`only`](Self::only), but a board that is all the input holds counts whatever its label.
    pub fn only_or_lone_goal(&mut self) -> Outcome {
        match (self.only(), self.lone_goal()) {
            (_, Some(Goal::Custom(board))) => {
                Ok(Puzzle { board, goal: None, id: None, moves: None, line: self.line })
            }
            (outcome, _) => outcome,
        }
    }

    /// The goal that the input labels as one, or else its only board.
    pub fn only_goal(&mut self) -> Result<Goal, ParseError> {
        match (self.next(), self.lone_goal()) {
            (_, Some(goal)) => Ok(goal),
            (first, _) => {
                self.refuse_more(first).map(|puzzle| puzzle.goal.unwrap_or(Goal::Custom(puzzle.board)))
            }
        }
    }

    /// The goal, if the input has ended with nothing else in it.
    fn lone_goal(&self) -> Option<Goal> {
        self.goal_above.clone()?.ok().filter(|_| self.boards.given == 0 && self.unused_goal.is_none())
    }

    fn refuse_more(&mut self, first: Option<Outcome>) -> Outcome {
        let first = first.unwrap_or_else(|| Err(no_board()))?;
        match self.next() {
            None => Ok(first),
            Some(second) => Err(ParseError::at(second?.line, "there is more than one board")),
        }
    }

    fn read(&mut self) -> Option<Item> {
        let item = self.boards.next();
        self.failure = self.failure.take().or(self.boards.entries.take_failure());
        item
    }

    fn unused_goal_error(&self, line: u64) -> ParseError {
        match &self.goal_above {
            Some(Err(error)) => error.clone(),
            _ => ParseError::at(line, "this goal has no board"),
        }
    }

    /// Keeps a goal for the boards below it.
    fn keep_goal(&mut self, line: u64, goal: Result<Goal, ParseError>) -> Result<(), ParseError> {
        let settings = self.boards.entries.settings();
        let Some(goal) = settings.overrule_goal(line, goal, self.warnings()) else { return Ok(()) };
        let leads = self.last_without_goal == Some(false) && self.boards.start_follows();
        if self.last_without_goal.take().is_some() && !leads && !self.has_goals_below && !settings.has_goal {
            self.has_goals_below = true;
            let cause = "this goal comes too late for the boards above it; write it above them, or label each \
                         board \"Start:\" and write its goal below it";
            return Err(ParseError::at(line, cause));
        }
        let unused = self.unused_goal.replace(line).filter(|_| self.goal_above.as_ref() != Some(&goal));
        let error = unused.map(|line| self.unused_goal_error(line));
        self.goal_above = Some(goal);
        error.map_or(Ok(()), Err)
    }

    fn with_goal(&mut self, puzzle: Outcome, is_start: bool) -> Outcome {
        self.unused_goal = None;
        let goal = match &puzzle {
            Ok(Puzzle { goal: Some(_), .. }) => None,
            _ if self.goal_above.is_some() => self.goal_above.clone(),
            _ if self.boards.entries.settings().pairs => Some(self.second_of_pair()),
            _ => self.goal_below(is_start, puzzle.is_ok()),
        };
        let mut puzzle = puzzle?;
        let id = puzzle.id.as_deref();
        if let Some(goal) = goal {
            puzzle.goal = Some(goal.map_err(|error| error.or_id(id))?);
        }
        if let Some(goal @ Goal::Custom(_)) =
            puzzle.goal.as_ref().filter(|_| !self.boards.entries.settings().has_goal)
        {
            goal.board(puzzle.board.size()).map_err(|error| ParseError::at(puzzle.line, error).or_id(id))?;
        }
        Ok(puzzle)
    }

    fn second_of_pair(&mut self) -> Result<Goal, ParseError> {
        match self.read() {
            Some(Item::Goal(_, goal)) => goal,
            Some(Item::Board { puzzle, .. }) => {
                puzzle.map(|goal| Goal::Custom(goal.board)).map_err(ParseError::in_goal)
            }
            None => Err(ParseError::at(self.line, "the boards come in pairs, but no goal follows this one")),
        }
    }

    fn goal_below(&mut self, is_start: bool, is_valid: bool) -> Option<Result<Goal, ParseError>> {
        let settings = self.boards.entries.settings();
        let stands_out = self.last_without_goal.is_none_or(|was_start| is_start && !was_start);
        if self.boards.goal_follows(is_start || self.has_goals_below) && (stands_out || self.has_goals_below)
        {
            match self.read() {
                Some(Item::Goal(line, goal)) if is_start || !self.boards.start_follows() => {
                    self.has_goals_below = true;
                    return settings.overrule_goal(line, goal, self.warnings());
                }
                other => self.deferred = other,
            }
        }
        if is_valid {
            self.last_without_goal = Some(is_start);
        }
        if is_valid && self.has_goals_below && !settings.has_goal {
            let line = self.line;
            self.warnings()
                .add(line, "this board has no goal of its own, and does not take the one above it");
        }
        None
    }
}

pub(crate) fn no_board() -> ParseError {
    ParseError::new("there is no board")
}
