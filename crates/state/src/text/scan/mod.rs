//! The input as a queue of entries, with bounded look-ahead.
//!
//! A line is a header or a row of a [table], or else [free] text with perhaps a [comment]. Both come down to
//! [fields], which make a [record] or label the tiles that follow.

mod beside;
mod brackets;
mod comment;
mod csv;
pub(crate) mod fields;
mod free;
pub(crate) mod lines;
mod lists;
mod object;
pub(crate) mod queue;
mod record;
mod table;

use std::io::{self, BufRead};

use self::brackets::Joiner;
use self::fields::name_in;
use self::lines::Lines;
use self::queue::{Kind, Notes, Queue};
use self::table::Table;
use super::error::ParseError;
use super::tiles::{Row, bare, is_ruling};
use super::words::has_hash_for_blank;
use crate::Size;

/// How deep lists, and objects, may be nested.
const MAX_DEPTH: usize = 8;

/// What the caller says about the input.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    pub size: Option<Size>,
    /// Whether the caller gives the goal, so that a doubtful one in the input does no harm.
    pub has_goal: bool,
    /// Whether each board is followed by its goal.
    pub pairs: bool,
    /// Whether each board is followed by moves.
    pub with_moves: bool,
    /// Whether goals that many boards meet are read, and boards of letters or repeated tiles.
    pub goal_sets: bool,
    /// Whether the text is a goal, or has a goal of letters, repeated tiles or `?`.
    pub expects_words: bool,
    /// How many records the text lies in.
    pub depth: usize,
}

impl Settings {
    /// For the value of a field.
    pub fn inner(self) -> Settings {
        Settings { pairs: false, depth: self.depth + 1, ..self }
    }
}

pub(crate) struct Entries<B> {
    pub queue: Queue,
    lines: Lines<B>,
    joiner: Joiner,
    /// The last line.
    above: String,
    table: Option<Table>,
}

impl<B: BufRead> Entries<B> {
    pub fn new(source: B, first_line: u64, settings: Settings) -> Self {
        Entries {
            queue: Queue::new(settings),
            lines: Lines::new(source, first_line),
            joiner: Joiner::default(),
            above: String::new(),
            table: None,
        }
    }

    /// The entry `at` places ahead. Unless `wait` is set, only if its line has begun to arrive.
    pub fn peek(&mut self, at: usize, wait: bool) -> Option<&Kind> {
        while self.queue.entries.len() <= at && self.advance(wait) {}
        self.queue.entries.get(at).map(|entry| &entry.kind)
    }

    /// The entry `at` places ahead, if it is a row that may belong with the one before.
    pub fn row(&mut self, at: usize, wait: bool) -> Option<&Row> {
        self.peek(at, wait)?;
        let entry = &self.queue.entries[at];
        match &entry.kind {
            Kind::Row(row) if !entry.notes.stands_apart && !row.is_too_long() => Some(row),
            _ => None,
        }
    }

    /// The text of the entry `at` places ahead, if it may be a row of words that belongs with the one before.
    pub fn row_text(&mut self, at: usize, wait: bool) -> Option<String> {
        self.peek(at, wait)?;
        let entry = &self.queue.entries[at];
        match &entry.kind {
            _ if entry.notes.stands_apart => None,
            Kind::Row(row) | Kind::Title(row) => Some(row.as_text()),
            Kind::Packed(word) => Some(word.clone()),
            _ => None,
        }
    }

    pub fn head_row(&mut self) -> Option<Row> {
        if let Kind::Row(row) = self.peek(0, false)? { Some(row.clone()) } else { None }
    }

    /// The place of the first entry from `at` on that is not an empty line.
    pub fn skip_empty(&mut self, at: usize, wait: bool) -> usize {
        at + usize::from(matches!(self.peek(at, wait), Some(Kind::Empty)))
    }

    /// Waits for an entry, and takes what is said about it.
    pub fn take_notes(&mut self) -> Option<Notes> {
        self.peek(0, true)?;
        Some(std::mem::take(&mut self.queue.entries[0].notes))
    }

    /// What is said about the first entry that is more than the end of the board before it.
    pub fn next_notes(&mut self, wait: bool) -> Option<&Notes> {
        let mut at = 0;
        while at < 2 && matches!(self.peek(at, wait)?, Kind::Empty | Kind::End) {
            at += 1;
        }
        self.peek(at, wait)?;
        Some(&self.queue.entries[at].notes)
    }

    /// Removes entries that were peeked at, and returns the rows among them.
    pub fn take_rows(&mut self, count: usize) -> Vec<Row> {
        let entries = self.queue.entries.drain(..count);
        entries.filter_map(|entry| if let Kind::Row(row) = entry.kind { Some(row) } else { None }).collect()
    }

    /// The error that cut the input short, once everything before it is used up.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.lines.failure.take_if(|_| self.queue.entries.is_empty())
    }

    /// Reads the next part of a list, or the next line. Says whether there was anything.
    fn advance(&mut self, wait: bool) -> bool {
        if lists::advance(&mut self.queue) {
            return true;
        } else if !wait && !self.lines.is_ready() {
            return false;
        }
        let Some(line) = self.lines.next_piece() else {
            return self.lines.failure.is_none() && self.queue.finish(self.joiner.finish());
        };
        self.queue.line = self.lines.number;
        if let Err(fault) = line.as_deref().map_err(Clone::clone).and_then(|line| self.add_line(line)) {
            self.queue.push(Kind::Fault(fault));
        }
        self.above = line.unwrap_or_default();
        true
    }

    fn add_line(&mut self, line: &str) -> Result<(), ParseError> {
        let is_plain = self.table.is_none() && free::is_only_tiles(line);
        if !is_plain && (is_ruling(line) || self.add_to_table(line)) {
            return Ok(());
        }
        let mut text = line;
        let mut remark = None;
        let settings = self.queue.settings;
        let is_sign_for_blank = || settings.goal_sets && has_hash_for_blank(line, settings.expects_words);
        if !is_plain && line.contains(['#', '/']) && !is_sign_for_blank() {
            let neighbours = comment::neighbours(self.above.as_bytes(), self.lines.arrived());
            let (code, comment) = comment::split(line, &neighbours);
            remark =
                if comment.is_empty() { None } else { comment::read(comment, &neighbours, &mut self.queue) };
            text = code;
        }
        if text.len() < line.len() && bare(text).is_empty() {
            // A comment needs no board below it.
            let unused = self.queue.notes.unused.take();
            free::add_fields(&mut self.queue, remark.into_iter().collect());
            self.queue.notes.unused = unused;
        } else if text.bytes().any(|byte| b"[]({".contains(&byte)) {
            free::add(&mut self.queue, &self.joiner.join(text, &mut self.lines)?, remark);
        } else {
            free::add(&mut self.queue, text, remark);
        }
        Ok(())
    }

    /// Whether the line is used up, as a header or a row.
    fn add_to_table(&mut self, line: &str) -> bool {
        let code = comment::strip(line);
        let is_comment = bare(code).is_empty();
        if let Some(table) = Table::new(if is_comment { line } else { code }, self.table.as_ref()) {
            let is_repeated = self.table.replace(table).is_some_and(|earlier| earlier.has_rows);
            if !is_comment && !is_repeated {
                self.queue.read_words(line, false);
                self.queue.notes.name = name_in(bare(line));
                self.queue.expect_board("the header");
            }
            return !is_comment;
        }
        let Some(table) = &mut self.table else { return false };
        let is_row = table.add_row(line, &mut self.lines, &mut self.queue);
        self.table.take_if(|table| !is_comment && table.was_title(line));
        is_row
    }
}
