//! Entries, and what words say about them. Whatever a label, a title or a comment says is kept in
//! [`Notes`] until the next entry, and goes with that.

use std::collections::VecDeque;
use std::mem::{discriminant, take};

use super::Settings;
use super::fields::{Field, name_in};
use super::lists::List;
use crate::text::error::{OTHER_SIZE, ParseError, Warnings, quoted};
use crate::text::goal_spec::GoalSpec;
use crate::text::tiles::{
    Reading, Row, Shape, bare, cells_of, count_numbers, find_size, has_words, only_size, trim,
};
use crate::text::vocabulary::{Role, is_named_set, mentions_goal, mentions_positions};
use crate::text::words::{Place, Words};

pub(super) const POSITIONS: &str = "the numbers are said to be the tiles' positions, or to run down the \
    columns, but a board is read only as the tile in each cell, row by row";

pub(crate) struct Entry {
    pub line: u64,
    pub kind: Kind,
    pub notes: Notes,
}

pub(crate) enum Kind {
    /// One or more empty lines.
    Empty,
    /// What parts the items of a list of boards, or ends the input.
    End,
    /// A row of a board, a flat list or a lone number.
    Row(Row),
    /// Words, which may be a title.
    Title(Row),
    /// A board whose rows are on one line.
    Board(Result<Reading, ParseError>),
    /// Letters, repeated tiles or `?`, whose rows are on one line.
    Words(Box<Words>),
    /// A board of one character a tile.
    Packed(String),
    /// The value of a record's field, which holds any number of boards.
    Value(String),
    /// A goal's name.
    Goal(Result<GoalSpec, ParseError>),
    Fault(ParseError),
}

impl Kind {
    /// How many cells it has on its first line, as far as that is known.
    pub fn cells(&self) -> Option<usize> {
        match self {
            Kind::Row(row) => Some(row.width),
            Kind::Board(Ok(reading)) => Some(reading.board.size().cells()),
            Kind::Words(words) => Some(words.size.cells()),
            Kind::Packed(word) => Some(word.len()),
            Kind::Value(text) => Some(count_numbers(&cells_of(text))).filter(|&cells| cells > 1),
            _ => None,
        }
    }

    pub fn may_start_board(&self) -> bool {
        match self {
            Kind::Title(row) => row.text.as_ref().is_some_and(|text| row.width > 1 && !has_words(text)),
            _ => !matches!(self, Kind::Empty | Kind::End | Kind::Fault(_)),
        }
    }
}

/// What is said about a board.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    /// Of its label.
    pub role: Role,
    /// Whether a label parts it from the rows above.
    pub stands_apart: bool,
    pub name: Option<String>,
    /// The size that it must have.
    pub shape: Shape,
    /// A size that shapes flat lists from here on.
    pub hint: Option<Shape>,
    pub goal: Option<String>,
    pub moves: Option<String>,
    /// Why it cannot be read, whatever its tiles.
    pub fault: Option<ParseError>,
    /// The error to give if no board follows after all.
    pub unused: Option<ParseError>,
}

impl Notes {
    pub fn add(&mut self, later: Notes) {
        let earlier = std::mem::replace(self, later);
        if self.role > Role::PossibleGoal {
            self.role = self.role.min(earlier.role);
        }
        self.name = self.name.take().or(earlier.name);
        self.shape = self.shape.and(earlier.shape);
        self.fault = self.fault.take().or(earlier.fault);
        self.unused = self.unused.take().or(earlier.unused);
    }
}

#[derive(Default)]
pub(crate) struct Queue {
    pub entries: VecDeque<Entry>,
    pub warnings: Warnings,
    pub settings: Settings,
    /// The line that is being read.
    pub(super) line: u64,
    /// For the next entry.
    pub(super) notes: Notes,
    /// The line that says that all numbers below mean something else.
    positions: Option<u64>,
    /// Whether the last label of a board was that of a start.
    pub(super) after_start: bool,
    /// The lists of boards that are being read, from the outermost.
    pub(super) lists: Vec<List>,
    /// How many lists and strings lie round the text that is being added.
    pub(super) nesting: usize,
}

impl Queue {
    pub fn new(settings: Settings) -> Self {
        Queue { settings, ..Queue::default() }
    }

    pub(super) fn push(&mut self, kind: Kind) {
        let mut notes = Notes::default();
        if !matches!(kind, Kind::Empty | Kind::End) {
            notes = take(&mut self.notes);
            notes.fault = notes.fault.or(self.positions.map(|line| ParseError::at(line, POSITIONS)));
        } else if self.entries.back().is_some_and(|last| discriminant(&last.kind) == discriminant(&kind)) {
            return;
        }
        self.entries.push_back(Entry { line: self.line, kind, notes });
    }

    /// The entry for a line that has rows of letters, repeated tiles or `?`, if those are read.
    pub(super) fn words_in(&self, text: &str) -> Option<Kind> {
        let is_expected = self.settings.expects_words
            || self.settings.pairs
            || matches!(self.notes.role, Role::Start | Role::Goal);
        let place = Place { line: self.line, sizes: None, is_expected };
        Some(match self.settings.goal_sets.then(|| Words::read(&[text], place))?? {
            Ok(words) => Kind::Words(Box::new(words)),
            Err(error) => Kind::Board(Err(error)),
        })
    }

    pub(super) fn push_fault(&mut self, cause: &str) {
        self.push(Kind::Fault(ParseError::at(self.line, cause)));
    }

    /// At the end of the input, passes on a last error, or a label that no board has followed. Says whether
    /// there was one.
    pub(super) fn finish(&mut self, fault: Option<ParseError>) -> bool {
        let notes = take(&mut self.notes);
        let Some(kind) = fault.map(Kind::Fault).or(notes.unused.is_some().then_some(Kind::End)) else {
            return false;
        };
        self.entries.push_back(Entry { line: self.line, kind, notes });
        true
    }

    /// Takes a label that stands over or before tiles.
    pub(super) fn add_label(&mut self, field: &Field) {
        let key = bare(&field.key);
        if key.is_empty() {
            return;
        }
        // A board under `Solution` is the goal.
        let role = if key.to_lowercase().contains("solution") { Role::PossibleGoal } else { field.role };
        match role {
            Role::Goal | Role::PossibleGoal | Role::Start => self.set_role(role),
            Role::Positions => self.positions = self.positions.or(Some(self.line)),
            Role::Board | Role::Other => {
                self.notes.role = self.notes.role.min(role);
                if field.is_bare(self.settings) {
                    self.expect_board("the label");
                }
            }
            _ => {}
        }
        self.read_words(key, role == Role::Other && mentions_goal(key));
        if let Some(size) = only_size(key) {
            let is_game_id =
                size.rows() != size.cols() && field.value.contains(',') && !field.value.contains([' ', '[']);
            let cause = format!("{size} may be rows by columns, or width by height as in a game's ID");
            self.set_size(if is_game_id { Err(cause) } else { Ok(size.into()) });
        }
        if !matches!(role, Role::Goal | Role::PossibleGoal) && !key.to_lowercase().starts_with("row") {
            self.notes.name = name_in(key).or(self.notes.name.take());
        }
    }

    pub(super) fn set_role(&mut self, role: Role) {
        self.notes.role = role;
        self.after_start = role == Role::Start;
        self.expect_board(if role == Role::Goal { "the goal's label" } else { "the label" });
    }

    pub(super) fn expect_board(&mut self, after: &str) {
        self.notes.stands_apart = true;
        self.notes.unused = Some(ParseError::at(self.line, format!("no board follows {after}")));
    }

    /// Takes a size or a word on the numbers' meaning from any text. One that `speaks_of_goal` is the
    /// goal's label below a start, and elsewhere gets a warning.
    pub(super) fn read_words(&mut self, text: &str, speaks_of_goal: bool) {
        if let Some((size, _)) = find_size(text) {
            self.notes.hint = Some(size.into());
        }
        if mentions_positions(text) {
            self.positions.get_or_insert(self.line);
        }
        if speaks_of_goal && self.after_start {
            self.set_role(Role::Goal);
        } else if speaks_of_goal {
            self.warn_of_goal(self.line, trim(text));
        }
    }

    pub fn warn_of_goal(&mut self, line: u64, text: &str) {
        if !self.settings.has_goal && !self.settings.pairs {
            let cause = format!(
                "{} is not read as a goal; for that, write \"Goal:\" and then the goal",
                quoted(text)
            );
            self.warnings.add(line, &cause);
        }
    }

    /// Without a label, the name of a goal set may be a title or a board's name, as it is to a reader without them.
    pub(super) fn warn_of_named_set(&mut self, text: &str) {
        if self.settings.goal_sets && self.notes.role != Role::Goal && is_named_set(bare(text)) {
            self.warn_of_goal(self.line, bare(text));
        }
    }

    pub(super) fn set_size(&mut self, shape: Result<Shape, String>) {
        match self.obeyed_size(self.line, shape) {
            Ok(shape) => self.notes.shape = shape.and(self.notes.shape),
            Err(cause) => self.notes.fault = Some(ParseError::at(self.line, cause).wanting_size()),
        }
    }

    /// What is left of a size in the input, given that the caller's wins.
    pub fn obeyed_size(&mut self, line: u64, shape: Result<Shape, String>) -> Result<Shape, String> {
        let Some(size) = self.settings.size else { return shape };
        if !shape.is_ok_and(|shape| shape.admits(size)) {
            self.warnings.add(line, OTHER_SIZE);
        }
        Ok(Shape::default())
    }
}
