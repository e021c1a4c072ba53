//! The puzzles of one record. The text of each field that holds a board is read as an input of its own.

use std::io::Cursor;

use super::{Field, POSITIONS, Record, lettered_size};
use crate::Goal;
use crate::text::error::{ParseError, Warnings};
use crate::text::parse::not_a_goal;
use crate::text::puzzles::{Puzzle, Puzzles};
use crate::text::settings::{MAX_DEPTH, Settings};
use crate::text::syntax::comment;
use crate::text::syntax::label::name_in;
use crate::text::syntax::vocabulary::{Role, mentions_goal, named_goal};
use crate::text::tiles::holds_tiles;
use crate::text::tiles::shape::Shape;

pub(crate) struct Contents {
    line: u64,
    is_object: bool,
    settings: Settings,
    shape: Shape,
    usual: Shape,
    id: Option<String>,
    moves: Option<String>,
    goal: Option<(Goal, Field)>,
    boards: std::vec::IntoIter<Field>,
    /// The list that is being read.
    list: Option<Box<Puzzles<Cursor<String>>>>,
    /// What the key of the last board or list calls it.
    name: Option<String>,
    peeked: Option<Result<Puzzle, ParseError>>,
}

impl Contents {
    pub fn new(
        mut record: Record,
        outer: Settings,
        usual: Shape,
        warnings: &mut Warnings,
    ) -> Result<Self, ParseError> {
        let line = record.line;
        let id = record.id();
        let fault = |cause: &str| Err(ParseError::at(line, cause).or_id(id.as_deref()));
        let shape = record.shape(warnings);
        let shape = outer.overrule_size(line, shape, warnings).map_err(|error| error.or_id(id.as_deref()))?;
        let lettered = lettered_size(record.fields.iter().map(|field| (&*field.key, &*field.value)));
        let boards = record.take_boards();
        let is_positions = |field: &Field| {
            field.role == Role::Positions
                && holds_tiles(&field.value)
                && (boards.is_empty() || mentions_goal(&field.key))
        };
        if outer.depth == MAX_DEPTH {
            return fault(&format!("objects are nested more than {MAX_DEPTH} deep"));
        } else if record.fields.iter().any(is_positions) {
            return fault(POSITIONS);
        } else if boards.is_empty() {
            return fault(if record.is_object {
                "the object holds no board"
            } else {
                "the row holds no board"
            });
        } else if boards.len() > 1 && !record.is_object && !outer.pairs {
            return fault(
                "the line holds more than one board; give each its own line, or head one column \"goal\"",
            );
        }
        for doubt in record.fields.iter().filter_map(Field::doubt) {
            warnings.add(line, &doubt);
        }
        let size = outer.size.or(shape.size());
        let mut contents = Contents {
            line,
            is_object: record.is_object,
            settings: Settings { size, pairs: false, is_cell: true, depth: outer.depth + 1, ..outer },
            shape,
            usual: shape.or(lettered.map_or(usual, Shape::from)),
            moves: record.moves().filter(|_| outer.with_moves),
            id: id.clone(),
            goal: None,
            boards: boards.into_iter(),
            list: None,
            name: None,
            peeked: None,
        };
        for field in record.fields.into_iter().filter(Field::is_goal) {
            let goal = contents.read_goal(&field, contents.usual, warnings);
            let Some(goal) = outer.overrule_goal(line, goal, warnings) else { continue };
            let goal = goal.map_err(|error| error.or_id(id.as_deref()))?;
            match &contents.goal {
                None => contents.goal = Some((goal, field)),
                Some((first, _)) if *first == goal || field.role != Role::Goal => {}
                Some((_, first)) if first.role != Role::Goal => contents.goal = Some((goal, field)),
                Some(_) => return fault("there are two goals"),
            }
        }
        // A goal in rows shapes a board that is a flat list.
        if let Some((Goal::Custom(goal), _)) = &contents.goal {
            contents.usual = goal.size().into();
        }
        Ok(contents)
    }

    pub fn next(&mut self, warnings: &mut Warnings) -> Option<Result<Puzzle, ParseError>> {
        self.peeked.take().or_else(|| self.read(warnings))
    }

    pub fn has_more(&mut self, warnings: &mut Warnings) -> bool {
        self.peeked = self.next(warnings);
        self.peeked.is_some()
    }

    fn read(&mut self, warnings: &mut Warnings) -> Option<Result<Puzzle, ParseError>> {
        let puzzle = loop {
            if let Some(list) = &mut self.list {
                let next = list.next();
                warnings.take_from(list.warnings());
                match next {
                    Some(puzzle) => break puzzle,
                    None => self.list = None,
                }
            }
            let field = self.boards.next()?;
            self.name = if self.is_object { name_in(&field.key) } else { None };
            if !self.is_object || !field.value.starts_with(['[', '{']) {
                break self.read_cell(field.value, self.usual, warnings, Puzzles::only);
            }
            let list = Puzzles::new(Cursor::new(field.value), field.line, self.settings, self.usual);
            self.list = Some(Box::new(list));
        };
        let id = self.id.clone().or_else(|| self.name.clone());
        Some(match puzzle.and_then(|puzzle| self.complete(puzzle, warnings)) {
            Ok(puzzle) => Ok(Puzzle { id: puzzle.id.or(id), ..puzzle }),
            Err(error) => Err(error.or_id(id.as_deref())),
        })
    }

    /// Adds what the other fields say.
    fn complete(&self, mut puzzle: Puzzle, warnings: &mut Warnings) -> Result<Puzzle, ParseError> {
        let size = puzzle.board.size();
        self.shape.check(size).map_err(|cause| ParseError::at(self.line, cause))?;
        puzzle.moves = puzzle.moves.or_else(|| self.moves.clone());
        if puzzle.goal.is_none() {
            puzzle.goal = match &self.goal {
                Some((Goal::Custom(goal), field)) if goal.size() != size => {
                    Some(self.read_goal(field, size.into(), warnings)?)
                }
                goal => goal.as_ref().map(|(goal, _)| goal.clone()),
            };
        }
        Ok(puzzle)
    }

    fn read_goal(&self, field: &Field, usual: Shape, warnings: &mut Warnings) -> Result<Goal, ParseError> {
        if let Some(goal) = named_goal(comment::split(&field.value, [None; 2]).0) {
            Ok(goal)
        } else if field.value.contains(char::is_numeric) {
            self.read_cell(field.value.clone(), usual, warnings, Puzzles::only_goal)
                .map_err(ParseError::in_goal)
        } else {
            Err(not_a_goal(&field.value).on_line(Some(self.line)))
        }
    }

    fn read_cell<T>(
        &self,
        text: String,
        usual: Shape,
        warnings: &mut Warnings,
        read: fn(&mut Puzzles<Cursor<String>>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let settings = Settings { with_moves: false, ..self.settings };
        let mut cell = Puzzles::new(Cursor::new(text), self.line, settings, usual);
        let value = read(&mut cell);
        warnings.take_from(cell.warnings());
        value.map_err(|error| error.on_line(Some(self.line)))
    }
}
