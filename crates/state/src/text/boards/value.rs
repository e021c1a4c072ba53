//! The value of a record's field. It is read as an input of its own, so that it may have any form, and no line
//! round it can be taken for a part of it.

use std::io::Cursor;

use super::Item;
use crate::text::error::{ParseError, Warnings};
use crate::text::goal_spec::Tiles;
use crate::text::puzzles::Puzzles;
use crate::text::scan::Settings;
use crate::text::scan::queue::Notes;
use crate::text::tiles::Shape;

pub(super) struct ValueReader {
    /// What the record says about each of the value's boards.
    pub notes: Notes,
    puzzles: Puzzles<Cursor<String>>,
    next: Option<Item>,
    /// The line of every error, unless the value is a list, whose lines are the input's.
    line: Option<u64>,
}

impl ValueReader {
    pub fn new(text: String, line: u64, notes: Notes, usual: Shape, settings: Settings) -> Self {
        let is_list = text.starts_with(['[', '{']);
        let settings =
            Settings { expects_words: settings.expects_words || notes.goal.is_some(), ..settings.inner() };
        let mut puzzles = Puzzles::new(Cursor::new(text), line, settings);
        puzzles.boards.usual = usual;
        puzzles.boards.above.shape = notes.shape;
        let next = puzzles.next().or_else(|| Some(Item::fault(ParseError::at(line, "there is no board"))));
        ValueReader { notes, puzzles, next, line: (!is_list).then_some(line) }
    }

    pub fn has_more(&self) -> bool {
        self.next.is_some()
    }

    pub fn next(&mut self, warnings: &mut Warnings) -> Option<Item> {
        let mut item = std::mem::replace(&mut self.next, self.puzzles.next())?;
        for warning in self.puzzles.queue().warnings.take() {
            warnings.add(warning.line(), &warning.cause);
        }
        if self.line.is_some() {
            item.board = item.board.map_err(|error| error.on_line(self.line));
            if let Ok(Tiles::Words(words)) = &mut item.board {
                words.error = words.error.clone().on_line(self.line);
            }
        }
        Some(item)
    }
}
