//! Free text as entries: comments, labels, titles, lists and rows of tiles.

mod labels;

use std::collections::VecDeque;

use super::brackets::{self, Brackets};
use super::comment;
use super::entry::Entry;
use super::label::{self, Label, name_in};
use super::lines::{MAX_LINE, too_long};
use super::token::{bare, is_real_word, is_ruling, tokenize, trim};
use super::vocabulary::{Role, mentions_goal, mentions_positions};
use crate::text::error::{ParseError, Warnings};
use crate::text::record::csv::Splitter;
use crate::text::record::headerless;
use crate::text::record::{Field, Record};
use crate::text::settings::Settings;
use crate::text::tiles::row::Row;
use crate::text::tiles::shape::{Shape, find_size};
use crate::text::tiles::{cells_of, holds_tiles};

pub(crate) struct FreeText {
    pub queue: VecDeque<Entry>,
    pub warnings: Warnings,
    pub settings: Settings,
    splitter: Splitter,
    brackets: Brackets,
    line: u64,
    /// For the next row or record.
    name: Option<String>,
    mentioned: Option<Shape>,
    /// How many cells the last entry had, if it was a row.
    last_width: Option<usize>,
    /// The last line that was a piece of a board in a comment.
    last_commented_out: Option<u64>,
}

impl FreeText {
    pub fn new(settings: Settings) -> Self {
        FreeText {
            queue: VecDeque::new(),
            warnings: Warnings::default(),
            settings,
            splitter: Splitter::default(),
            brackets: Brackets::default(),
            line: 0,
            name: None,
            mentioned: None,
            last_width: None,
            last_commented_out: None,
        }
    }

    pub fn in_list(&self) -> bool {
        self.brackets.is_open()
    }

    pub fn abandon_list(&mut self) -> Option<ParseError> {
        self.brackets.abandon()
    }

    pub fn push(&mut self, mut entry: Entry) {
        self.last_width = if let Entry::Row(row) = &entry { Some(row.width) } else { None };
        match &mut entry {
            Entry::Empty if matches!(self.queue.back(), Some(Entry::Empty)) => return,
            Entry::Row(row) | Entry::Whole(row) | Entry::Text(row) => {
                row.name = self.name.take().map(Box::from);
                row.mentioned = self.mentioned.take();
            }
            Entry::Record(record) => {
                let name = self.name.take().filter(|_| !self.brackets.is_open());
                record.fields.extend(name.map(|name| Field::new(record.line, "name", name)));
                record.mentioned = self.mentioned.take();
                self.brackets.skip_object();
            }
            Entry::Fault(_) => self.name = None,
            _ => {}
        }
        self.queue.push_back(entry);
    }

    /// `continues` if the text is not the start of its line.
    pub fn add(&mut self, line: u64, text: &str, continues: bool, below: &[u8]) {
        self.line = line;
        if text.len() > MAX_LINE && !self.settings.with_moves {
            return self.refuse_long_line();
        }
        if is_only_tiles(text) {
            return self.add_tiles(text, continues);
        } else if is_ruling(text) {
            return;
        }
        let below = if text.contains(['#', '/']) { first_line(below) } else { "" };
        let is_row_below = text.contains('#') && !below.contains('#') && !is_real_word(below);
        let width_below = is_row_below.then(|| cells_of(below).len());
        let whole = text;
        let (text, comment) = comment::split(text, [self.last_width, width_below]);
        if let Some(comment) = comment {
            self.add_comment(whole, comment, below);
            if bare(text).is_empty() {
                return;
            }
        }
        if text.len() > MAX_LINE {
            // Only moves may be that long.
            if !self.add_record(text) {
                self.refuse_long_line();
            }
            return;
        }
        let text = self.without_reshape(text);
        let may_have_label = text.contains(|c: char| c.is_alphabetic() || matches!(c, ':' | '=' | ')'));
        if self.in_list() {
            self.add_tiles(text, continues);
        } else if !(may_have_label && self.add_labelled(text, &label::split(trim(text)))) {
            self.add_values(text);
        }
    }

    fn refuse_long_line(&mut self) {
        self.brackets.abandon();
        self.push(Entry::Fault(too_long(self.line, MAX_LINE)));
    }

    fn add_label(&mut self, label: Label) {
        self.push(Entry::Label(self.line, label));
    }

    /// Takes from a title or a comment what it says about the numbers below.
    fn add_prose(&mut self, text: &str) {
        if let Some((size, _)) = find_size(text) {
            self.mentioned = Some(size.into());
        } else if let Some(shape) = Shape::counted_in(text) {
            self.mentioned = Some(shape);
        }
        if mentions_positions(text) {
            self.add_label(Label::Positions);
        }
    }

    /// NumPy gives the size after the tiles.
    fn without_reshape<'a>(&mut self, text: &'a str) -> &'a str {
        let Some((list, size)) = text.split_once(".reshape(").filter(|(list, _)| list.ends_with(')')) else {
            return text;
        };
        match Shape::read(Role::Size, "", size) {
            Ok(shape) => self.mentioned = Some(shape),
            Err(_) => return text,
        }
        list
    }

    /// Adds text without a label.
    fn add_values(&mut self, text: &str) {
        if let Some(label @ (Label::NamedGoal(_) | Label::Size(_))) = Label::of_word(bare(text)) {
            return self.add_label(label);
        } else if self.add_record(text) {
            return;
        } else if is_real_word(text) && !holds_tiles(text) {
            let is_aside =
                trim(text).starts_with('(') && trim(text).ends_with(')') && !text.contains(char::is_numeric);
            self.add_prose(text);
            if mentions_goal(text) {
                self.add_label(Label::UnclearGoal(trim(text).to_owned()));
            } else if is_aside {
                return;
            }
        }
        self.add_tiles(text, false);
    }

    /// Whether the text was a board with notes or moves beside it.
    fn add_record(&mut self, text: &str) -> bool {
        let solve = if self.settings.with_moves { headerless::split_solve(text) } else { None };
        let board = solve.map_or(text, |(board, _)| board);
        let may_have_notes =
            !self.settings.is_cell && board.len() <= MAX_LINE && !trim(board).starts_with(['[', '{']);
        let noted =
            if may_have_notes { headerless::read(self.line, board, &mut self.splitter) } else { None };
        let field = |key, value: &str| Field::new(self.line, key, value.to_owned());
        let plain = || solve.map(|_| (Record::new(self.line, vec![field("board", board)]), None));
        let Some((mut record, kind)) = noted.or_else(plain) else { return false };
        record.fields.extend(solve.map(|(_, moves)| field("moves", moves)));
        if let Some(label) = kind {
            self.add_label(label);
        }
        self.push(Entry::Record(record));
        true
    }

    fn add_tiles(&mut self, text: &str, continues: bool) {
        if text.len() > MAX_LINE {
            return self.refuse_long_line();
        }
        let quote = text.find(['"', '\'']).filter(|&at| self.in_list() || text[..at].contains(['[', '{']));
        let tokens = match quote {
            Some(at) => tokenize(&brackets::strings_as_lists(text, char::from(text.as_bytes()[at]))),
            None => tokenize(text),
        };
        if !continues && self.brackets.is_broken_by(&tokens) {
            let fault = self.brackets.abandon();
            self.queue.extend(fault.map(Entry::Fault));
        }
        if self.in_list() || brackets::holds_lists(&tokens) {
            let mut entries = Vec::new();
            self.brackets.feed(self.line, tokens, &mut entries);
            return entries.into_iter().for_each(|entry| self.push(entry));
        }
        let mut row = Row::new(self.line, brackets::without_brackets(tokens));
        if row.tokens.iter().any(|token| token.word().is_some_and(is_real_word)) && !text.contains([':', '='])
        {
            row.title = name_in(bare(text)).map(Box::from);
        }
        self.push(Entry::classify(row));
    }
}

/// A short cut for nearly every line of a large input: numbers in a form that has no room for a note.
fn is_only_tiles(text: &str) -> bool {
    let has_only = |signs: &[u8]| text.bytes().all(|byte| byte.is_ascii_digit() || signs.contains(&byte));
    if text.starts_with('[') {
        has_only(b"[], ")
    } else {
        has_only(b" /") && !text.contains("//") || has_only(b",")
    }
}

/// As much of it as tells what kind of line it is.
fn first_line(text: &[u8]) -> &str {
    let length = text.iter().take(1 << 12).take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
    std::str::from_utf8(&text[..length]).unwrap_or_default()
}
