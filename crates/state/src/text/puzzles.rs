//! Which goal belongs to which board.
//!
//! A goal that comes first holds for every board up to the next goal. A goal below a board is that board's
//! alone. Below several boards that have none, it could be either, so it is an error. A label such as `end`
//! or `solved` may also be a board's name, so it gives a goal only next to a board that needs one.

use std::io::BufRead;

use super::boards::{Boards, Item};
use super::error::{OTHER_GOAL, ParseError};
use super::goal_spec::{GoalSpec, Tiles};
use super::scan::Settings;
use super::scan::lines::source_of;
use super::scan::queue::{Notes, Queue};
use super::vocabulary::{Role, named_spec, not_a_goal};
use crate::{Goal, Size};

const TOO_LATE: &str = "this goal comes too late for the boards above it; write it above them, or label each \
                        board \"Start:\" and write its goal below it";
const READ_AS_START: &str = "this is read as a board to solve; if it is a goal, label it \"Goal:\"";
const NO_GOAL: &str = "this board has no goal of its own, and does not take the one above it";

pub(crate) struct Puzzles<B> {
    pub boards: Boards<B>,
    goal_above: Option<Result<GoalSpec, ParseError>>,
    /// The item of `goal_above`, until a board uses it.
    unused_goal: Option<Item>,
    has_goals_below: bool,
    /// The label of the last board that had no goal.
    last_without_goal: Option<Role>,
}

impl<B: BufRead> Puzzles<B> {
    pub fn new(source: B, first_line: u64, settings: Settings) -> Self {
        let boards = Boards::new(source, first_line, settings);
        Puzzles {
            boards,
            goal_above: None,
            unused_goal: None,
            has_goals_below: false,
            last_without_goal: None,
        }
    }

    pub fn queue(&mut self) -> &mut Queue {
        &mut self.boards.entries.queue
    }

    pub fn next(&mut self) -> Option<Item> {
        while let Some(mut item) = self.boards.next(None) {
            if item.role == Role::Goal || (item.role == Role::PossibleGoal && self.goal_is_wanted()) {
                match self.keep_goal(item) {
                    Some(error) => return Some(error),
                    None => continue,
                }
            }
            let is_doubtful = item.role == Role::PossibleGoal;
            if is_doubtful && (self.boards.given > 1 || self.boards.next_notes(false).is_some()) {
                self.queue().warnings.add(item.line, READ_AS_START);
            }
            // A name above a goal is that of the start below it.
            let name_above = self.unused_goal.take().and_then(|goal| goal.id);
            item.id = item.id.or(name_above.filter(|_| item.role == Role::Start));
            item.goal = item.goal.take().or_else(|| self.goal_of(&item));
            return Some(item);
        }
        self.unused_goal.take()
    }

    /// The input's only item, or one that holds an error.
    fn only(&mut self) -> Item {
        let Some(first) = self.next() else { return Item::fault(ParseError::new("there is no board")) };
        if first.board.is_err() && first.role != Role::Goal {
            return first;
        }
        let Some(second) = self.next() else { return first };
        let too_many = ParseError::at(second.line, "there is more than one board");
        let error =
            |item: Item| item.board.and_then(Tiles::into_board).err().filter(|error| !error.needs_goal());
        let mistyped =
            Some(first).filter(|first| first.board.as_ref().is_ok_and(Tiles::is_slip)).and_then(error);
        Item::fault(mistyped.or(error(second)).unwrap_or(too_many))
    }

    /// A board that is all the input holds counts, even if it is labelled as a goal.
    pub fn only_board(&mut self) -> Item {
        match self.only() {
            Item { role: Role::Goal, goal: Some(Ok(GoalSpec::One(Goal::Custom(board)))), line, .. } => {
                Item::new(line, Ok(Tiles::Board(board)))
            }
            item => item,
        }
    }

    fn start_follows(&mut self) -> bool {
        self.boards.next_notes(false).is_some_and(|notes| notes.role == Role::Start)
    }

    /// Whether the next board would take the last for its goal: it is labelled as a board, or it is the
    /// second and has no name.
    fn goal_is_wanted(&mut self) -> bool {
        let is_second = self.boards.given == 1;
        let is_plain = |notes: &Notes| notes.role == Role::Other && notes.name.is_none();
        self.boards
            .next_notes(true)
            .is_some_and(|notes| notes.role.is_board() || (is_second && is_plain(notes)))
    }

    /// Keeps a goal for the boards below it. Gives an error if it comes too late, or leaves another unused.
    fn keep_goal(&mut self, item: Item) -> Option<Item> {
        let line = item.line;
        let id = item.id.clone();
        let leads = self.last_without_goal != Some(Role::Start) && self.start_follows();
        if self.last_without_goal.take().is_some() && !leads && !self.has_goals_below {
            self.has_goals_below = true;
            if !self.queue().settings.has_goal {
                return Some(Item::fault(ParseError::at(line, TOO_LATE)));
            }
            self.queue().warnings.add(line, OTHER_GOAL);
            return None;
        }
        let goal = item.into_goal();
        self.boards.expect(goal.as_ref().ok());
        let unused = Item { id, ..Item::without_board(line, goal.clone()) };
        self.goal_above = Some(goal);
        self.unused_goal.replace(unused).filter(|earlier| earlier.goal != self.goal_above)
    }

    fn goal_of(&mut self, item: &Item) -> Option<Result<GoalSpec, ParseError>> {
        let settings = self.queue().settings;
        let size = item.board.as_ref().ok().map(Tiles::size);
        if self.goal_above.is_some() {
            return self.goal_above.clone();
        } else if settings.pairs {
            let alone = ParseError::at(item.line, "the boards come in pairs, but no goal follows this one");
            return Some(self.boards.next(size).map_or(Err(alone), Item::into_goal));
        } else if self.goal_follows(item.role) {
            let goal = self.boards.next(size)?;
            let is_own = item.role == Role::Start && (goal.id.is_none() || goal.id == item.id);
            if is_own || !self.start_follows() {
                self.has_goals_below = true;
                return Some(goal.into_goal());
            }
            self.last_without_goal = None;
            self.keep_goal(goal);
        } else if item.is_sound() {
            self.last_without_goal = Some(item.role);
            if self.has_goals_below && !settings.has_goal {
                self.queue().warnings.add(item.line, NO_GOAL);
            }
        }
        None
    }

    /// Whether a goal comes next that may belong to the board just read, whose label has this `role`.
    fn goal_follows(&mut self, role: Role) -> bool {
        let is_start = role == Role::Start;
        let stands_out = self.last_without_goal.is_none_or(|last| is_start && last != Role::Start);
        if !stands_out && !self.has_goals_below {
            return false;
        }
        let Some(notes) = self.boards.next_notes(is_start || self.has_goals_below) else { return false };
        notes.role == Role::Goal || (notes.role == Role::PossibleGoal && role.is_board())
    }
}

/// The goal that the text names or labels, or else its only board. `usual` shapes a flat list.
pub(crate) fn read_goal(text: &str, settings: Settings, usual: Option<Size>) -> Result<GoalSpec, ParseError> {
    let goal_sets = settings.goal_sets;
    if let Some(goal) = named_spec(text, goal_sets) {
        return Ok(goal);
    }
    let mut puzzles = Puzzles::new(source_of(text), 1, Settings { expects_words: goal_sets, ..settings });
    puzzles.boards.usual = usual.map(Into::into).unwrap_or_default();
    let item = puzzles.only();
    let goal = item.goal.unwrap_or(item.board.map(GoalSpec::from));
    let is_board = if goal_sets && text.trim_start().starts_with("top") {
        false
    } else {
        text.contains(char::is_numeric) || (goal_sets && text.trim().contains(['/', '\n', '?', '_']))
    };
    goal.map_err(|error| if is_board { error } else { not_a_goal(text, goal_sets) })
}
