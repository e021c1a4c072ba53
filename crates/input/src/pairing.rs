//! Which goal belongs to which board, and how long a board waits for it.
//!
//! A goal that comes first holds until the next. A goal below a board is that board's alone, and every later board
//! then needs its own.

use std::collections::VecDeque;

use taquin_state::internal::Remedy;
use taquin_state::{ParseError, Size};

use crate::error::{OTHER_GOAL, Warnings};
use crate::goal::WrittenGoal;
use crate::record::Record;
use crate::shape::Shape;
use crate::vocabulary::Role;

const TOO_LATE: &str = "this goal comes too late for the boards above it; write it above them, or label each board \
                        \"Start:\" and write its goal below it";
const NO_GOAL: &str = "this board has no goal, but one above it has its own; write \"Goal:\" below each board, or once \
                       above all";

/// What the caller says about the input.
#[derive(Clone, Default)]
pub struct Settings {
    pub size: Option<Size>,
    pub goal: Option<WrittenGoal>,
    pub pairs: bool,
    pub with_moves: bool,
    /// The caller takes one board or goal, so nobody waits for an answer.
    pub is_single: bool,
}

/// A goal that stands apart from its board.
#[derive(Clone)]
pub struct Statement {
    pub line: u64,
    pub goal: Result<WrittenGoal, ParseError>,
    /// Its label has the role `End`.
    pub needs_label: bool,
    pub is_comment: bool,
}

impl Statement {
    fn for_board(&self, record: &Record) -> Result<WrittenGoal, ParseError> {
        if self.needs_label && !record.label.is_board() {
            let cause = "this may be a goal or a board to solve; label it \"Goal:\", or give it another name";
            return Err(ParseError::new(cause).at(self.line));
        }
        self.goal.clone().map_err(|error| error.at(self.line))
    }
}

/// Why boards are refused, whatever their cells.
struct Refusal {
    error: ParseError,
    /// It refuses all boards from here on, and not only one.
    is_lasting: bool,
    is_reported: bool,
}

#[derive(Default)]
pub struct Pairing {
    pub settings: Settings,
    pub warnings: Warnings,
    /// The boards so far.
    pub boards: u64,
    /// The last size that text stated above a table or an object.
    pub usual: Shape,
    /// With `is_single`, the goal of an input that has no board.
    pub only_goal: Option<Result<WrittenGoal, ParseError>>,
    above: Option<Statement>,
    is_above_used: bool,
    /// Only comments have followed the goal in `above`.
    is_above_in_comments: bool,
    has_goals_below: bool,
    /// Words that seem to state a goal. Boards without a goal are refused with it.
    doubt: Option<ParseError>,
    refusal: Option<Refusal>,
    /// The last board, while lines below it may still be its own.
    held: Option<Record>,
    ready: VecDeque<Record>,
}

impl Pairing {
    pub fn pop(&mut self) -> Option<Record> {
        self.ready.pop_front()
    }

    /// Whether the input has given nothing at all.
    pub fn is_unused(&self) -> bool {
        self.boards == 0 && self.only_goal.is_none() && self.ready.is_empty()
    }

    /// The goal of the next board, as far as it is known.
    pub fn goal_in_force(&self) -> Option<&WrittenGoal> {
        self.settings.goal.as_ref().or(self.above.as_ref().and_then(|above| above.goal.as_ref().ok()))
    }

    /// Whether a goal below the board would be its own. One in a comment above gives way to that of a labelled board.
    fn is_open(&self, record: &Record) -> bool {
        record.goal.is_none()
            && self.above.as_ref().is_none_or(|above| above.is_comment && record.label.is_board())
    }

    /// The last board, if a goal that came now would be its own.
    pub fn without_goal(&self) -> Option<&Record> {
        self.held.as_ref().filter(|held| self.is_open(held))
    }

    /// Whether that board is labelled as a start.
    pub fn has_lone_start(&self) -> bool {
        self.without_goal().is_some_and(|held| held.label == Role::Start)
    }

    fn waits_for_goal(&self) -> bool {
        self.without_goal()
            .is_some_and(|held| held.label.is_board() || self.settings.pairs || self.has_goals_below)
    }

    /// Whether the last board waits for its goal or its moves.
    pub fn is_waiting(&self) -> bool {
        self.waits_for_goal()
            || (self.settings.with_moves && self.held.as_ref().is_some_and(|held| held.moves.is_none()))
    }

    /// Takes a board from text, where later lines may add to it.
    pub fn board(&mut self, record: Record) {
        let may_be_goal = record.label != Role::Start && record.goal.is_none();
        if self.settings.pairs && may_be_goal && self.without_goal().is_some() {
            let line = record.line;
            return self.goal(Statement {
                line,
                goal: record.into_goal(),
                needs_label: false,
                is_comment: false,
            });
        } else if may_be_goal && self.has_lone_start() && self.above.is_none() {
            let error = ParseError::new(
                "this follows a start, and may be its goal; label it \"Goal:\" or \"Start:\"",
            );
            self.held.iter_mut().for_each(|start| start.goal = Some(Err(error.clone().at(record.line))));
            self.doubt(error.at(record.line));
        }
        self.hold(record);
        self.settle();
    }

    /// Takes a row of a table or an object, which says all that there is about its board.
    pub fn record(&mut self, record: Record) {
        let record = Record { usual: self.usual, ..record };
        if self.settings.pairs {
            return self.board(record);
        }
        self.hold(record);
        self.release();
    }

    fn hold(&mut self, record: Record) {
        self.release();
        self.boards += 1;
        self.held = Some(record);
    }

    pub fn goal(&mut self, statement: Statement) {
        // A goal in a comment heads the boards below it, as `scramble` writes it, unless a labelled board lacks one.
        let heads_others =
            |held: &Record| statement.is_comment && (self.above.is_some() || !held.label.is_board());
        if self.without_goal().is_some_and(|held| !heads_others(held)) {
            self.held.iter_mut().for_each(|held| held.goal = Some(statement.for_board(held)));
            self.has_goals_below = true;
            self.is_above_used = true;
            return self.settle();
        } else if self.boards > 0 && self.above.is_none() && !self.has_goals_below && !statement.is_comment {
            self.has_goals_below = true;
            return self.unused_goal(statement.line, ParseError::new(TOO_LATE));
        }
        // The first board stays held, in case no other follows the comment.
        if self.above.is_some() || !statement.is_comment {
            self.release();
            self.check_above_is_used();
        }
        self.is_above_in_comments = statement.is_comment;
        self.is_above_used = false;
        self.above = Some(statement);
    }

    /// The last board, if it has a label and waits.
    fn labelled(&mut self) -> Option<&mut Record> {
        let is_waiting = self.is_waiting();
        self.held.as_mut().filter(|held| is_waiting && held.label.is_board())
    }

    /// Gives a size to a labelled board that waits and has none, and says whether there was one.
    pub fn size(&mut self, shape: Shape) -> bool {
        let Some(held) = self.labelled().filter(|held| held.shape.size().is_none()) else { return false };
        held.shape = held.shape.and(shape);
        true
    }

    /// The same for a name.
    pub fn id(&mut self, id: &str) -> bool {
        let Some(held) = self.labelled().filter(|held| held.id.is_none()) else { return false };
        held.id = Some(id.to_owned());
        true
    }

    /// Gives moves to a board that waits for them.
    pub fn moves(&mut self, line: u64, moves: &str) {
        if !self.settings.with_moves {
            return;
        } else if self.boards == 0 {
            self.refuse(ParseError::new("these moves have no board above them").at(line), true);
        }
        if let Some(held) = self.held.as_mut().filter(|held| held.moves.is_none()) {
            held.moves = Some(moves.to_owned());
            self.settle();
        }
    }

    /// Refuses the boards from here on that are given no goal.
    pub fn doubt(&mut self, error: ParseError) {
        self.doubt.get_or_insert(error.wanting(Remedy::Goal));
    }

    /// A board on this line is commented out. A goal in the comments right above it may be too, or may still hold.
    pub fn doubt_commented_goal(&mut self, line: u64) {
        if let Some(above) = self.above.take_if(|_| self.is_above_in_comments) {
            let cause =
                format!("this goal may be commented out like the board on line {line}; remove it or its #");
            self.doubt(ParseError::new(cause).at(above.line));
        }
    }

    pub fn trust_commented_goal(&mut self) {
        self.is_above_in_comments = false;
    }

    /// Releases the last board unless it waits. The first is held anyway, since a goal may follow it.
    fn settle(&mut self) {
        if !self.is_waiting() && (self.boards > 1 || self.without_goal().is_none()) {
            self.release();
        }
    }

    /// The source has nothing more for now, and its writer may be waiting for the answer to the first board.
    pub fn pause(&mut self) {
        if !self.is_waiting() && !self.settings.is_single {
            self.release();
        }
    }

    fn release(&mut self) {
        let Some(mut record) = self.held.take() else { return };
        if let Some(refusal) = &mut self.refusal {
            record.refuse(refusal.error.clone());
            refusal.is_reported = true;
            self.refusal.take_if(|refusal| !refusal.is_lasting);
        }
        if record.goal.is_none() {
            record.goal = self.goal_from_above(&record);
        }
        self.ready.push_back(record);
    }

    fn goal_from_above(&mut self, record: &Record) -> Option<Result<WrittenGoal, ParseError>> {
        if let Some(above) = self.above.as_ref().filter(|above| above.line <= record.line) {
            self.is_above_used = true;
            Some(above.for_board(record))
        } else if self.settings.goal.is_some() {
            None
        } else if self.settings.pairs {
            Some(Err(ParseError::new("the boards come in pairs, but no goal follows this one")))
        } else if self.has_goals_below {
            Some(Err(ParseError::new(NO_GOAL)))
        } else {
            self.doubt.clone().map(Err)
        }
    }

    /// A line that is no board. A board that is due a goal is refused, since the line may be meant as that.
    pub fn fault(&mut self, line: u64, error: ParseError) {
        let error = error.at(line);
        let is_due = self.has_lone_start() || self.settings.pairs || self.has_goals_below;
        if is_due
            && self.waits_for_goal()
            && self.settings.goal.is_none()
            && let Some(held) = self.held.as_mut().filter(|held| held.grid.is_ok())
        {
            return held.refuse(error);
        }
        self.release();
        self.ready.push_back(Record::new(line, Err(error)));
    }

    /// Refuses the held board, or else the next. With `is_lasting`, or above every board, it refuses all.
    pub fn refuse(&mut self, error: ParseError, is_lasting: bool) {
        let is_lasting = is_lasting || (self.boards == 0 && !error.needs_size());
        self.refusal.get_or_insert(Refusal { error, is_lasting, is_reported: false });
    }

    fn unused_goal(&mut self, line: u64, error: ParseError) {
        if self.settings.goal.is_some() {
            self.warnings.add(line, OTHER_GOAL);
        } else {
            self.fault(line, error);
        }
    }

    fn check_above_is_used(&mut self) {
        if let Some(above) = self.above.take().filter(|_| !self.is_above_used) {
            self.unused_goal(
                above.line,
                above.goal.err().unwrap_or(ParseError::new("this goal has no board")),
            );
        }
    }

    pub fn end(&mut self) {
        let unused = self.above.as_ref().filter(|_| !self.is_above_used);
        if let Some(above) = unused.filter(|_| self.settings.is_single && self.boards == 0) {
            self.only_goal = Some(above.goal.clone().map_err(|error| error.at(above.line)));
            self.is_above_used = true;
        } else if let Some((below, held)) = unused.zip(self.held.as_mut())
            && held.goal.is_none()
        {
            held.goal = Some(below.for_board(held));
            self.is_above_used = true;
        }
        self.release();
        self.check_above_is_used();
        if let Some(Refusal { error, is_reported: false, .. }) = self.refusal.take() {
            self.fault(0, error);
        }
    }

    /// The source failed, so a board that waits would never get its goal.
    pub fn abandon(&mut self) {
        if self.is_waiting() {
            self.held = None;
        }
        self.release();
    }
}
