//! Free text as entries: comments, labels, titles, lists and rows of tiles.

use std::collections::VecDeque;

use super::brackets::{self, Brackets};
use super::csv::Splitter;
use super::entry::Entry;
use super::error::{ParseError, Warnings};
use super::label::{self, Label, Labelled, name_in};
use super::lines::{MAX_LINE, too_long};
use super::parse::not_a_goal;
use super::record::{Field, Record, lettered_size};
use super::row::Row;
use super::settings::Settings;
use super::shape::{Shape, find_size, only_size};
use super::tiles::{cells_of, holds_tiles, spells_board};
use super::token::{Gap, bare, is_real_word, is_ruling, tokenize, trim};
use super::vocabulary::{Role, mentions_goal, mentions_positions, named_goal};
use super::{comment, headerless};

pub(super) struct FreeText {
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
        // Nearly every line of a large input is of this kind.
        if text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'/')) && !text.contains("//") {
            return self.add_tiles(text, continues);
        } else if is_ruling(text) {
            return;
        }
        let below = if text.contains('#') { width_of_first_line(below) } else { None };
        let (text, comment) = comment::split(text, [self.last_width, below]);
        if let Some(comment) = comment {
            self.add_comment(comment);
            if bare(text).is_empty() {
                return;
            }
        }
        let text = self.without_reshape(text);
        let may_have_label = text.contains(|c: char| c.is_alphabetic() || matches!(c, ':' | '='));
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

    /// A comment is obeyed if it is no more than a label of the goal or the start, a goal or a size.
    fn add_comment(&mut self, comment: &str) {
        let text = comment::text_of(comment);
        let is_code = text.contains('=') && text.contains(['[', '(', '{']);
        match label::split(text)[..] {
            [field] if !is_code && field.role == Role::PossibleGoal && field.is_bare() => {
                return self.add_label(Label::PossibleGoal);
            }
            [field] if !is_code && matches!(field.role, Role::Goal | Role::Start) => {
                let is_goal = || named_goal(field.value).is_some() || spells_board(field.value);
                if field.is_bare() || (field.role == Role::Goal && is_goal()) {
                    self.add_field(field);
                    return;
                }
            }
            ref fields => {
                let sizes =
                    fields.iter().filter_map(|field| Shape::read(field.role, field.label, field.value).ok());
                if let Some(shape) = sizes.reduce(Shape::and) {
                    self.mentioned = Some(shape.and(self.mentioned.unwrap_or_default()));
                    return self.note_goal_name(text);
                }
            }
        }
        if comment.starts_with('#') && !comment.starts_with("# ") && holds_tiles(text) && !spells_board(text)
        {
            self.warnings.add(self.line, comment::HIDES_TILES);
        }
        self.note_goal_name(text);
        self.add_prose(text);
    }

    fn note_goal_name(&mut self, comment: &str) {
        let mut words = comment.split(|c: char| !c.is_alphabetic() && c != '-');
        if !self.settings.has_goal && mentions_goal(comment) && words.any(|word| named_goal(word).is_some()) {
            self.warnings.add(self.line, &label::unread_goal(comment));
        }
    }

    /// Takes from a title or a comment what it says about the numbers below.
    fn add_prose(&mut self, text: &str) {
        if let Some((size, _)) = find_size(text) {
            self.mentioned = Some(size.into());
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

    /// Whether the labels were understood.
    fn add_labelled(&mut self, text: &str, fields: &[Labelled]) -> bool {
        // A colon in a note, as in `12:30,1 2/3 0`, makes no label.
        let is_unknown = |field: &Labelled| field.role == Role::Other || field.label.is_empty();
        if !fields.is_empty() && fields.iter().all(is_unknown) && self.add_record(text) {
            return true;
        }
        let valued = fields.iter().filter(|field| !field.is_bare());
        let has_board =
            |field: &Labelled| !matches!(field.role, Role::Goal | Role::Moves) && holds_tiles(field.value);
        if valued.clone().count() > 1 && valued.clone().any(has_board) {
            let field = |field: &Labelled| match name_in(field.label).filter(|_| field.is_bare()) {
                Some(name) => Field::new(self.line, "name", name),
                None => Field {
                    role: field.role,
                    ..Field::new(self.line, bare(field.label), bare(field.value).to_owned())
                },
            };
            let record = Record::new(self.line, fields.iter().map(field).collect());
            self.push(Entry::Record(record));
            return true;
        }
        if let Some(size) = lettered_size(fields.iter().map(|field| (field.label, field.value))) {
            self.mentioned = Some(size.into());
            return true;
        }
        fields.iter().filter(|&&field| self.add_field(field)).count() > 0
    }

    /// Whether the label was understood.
    fn add_field(&mut self, field: Labelled) -> bool {
        let Labelled { label, role, value, is_separated } = field;
        let line = self.line;
        // Our own text output gives the goal's name after its tiles.
        let value = value
            .trim_end()
            .strip_suffix(')')
            .and_then(|value| value.rsplit_once('('))
            .filter(|(_, name)| named_goal(name).is_some())
            .map_or(value, |(tiles, _)| tiles);
        let is_board = holds_tiles(value);
        let is_list = value.contains(['[', '{']) || value.trim_end().ends_with('(');
        let has_tiles = is_board || is_list || is_row(value);
        let has_digit = value.contains(|c: char| c.is_ascii_digit());
        let said = match role {
            Role::Goal | Role::PossibleGoal if named_goal(bare(value)).is_some() => {
                Label::NamedGoal(named_goal(bare(value)).ok_or_else(|| not_a_goal(value)))
            }
            Role::Size | Role::Rows | Role::Cols if has_digit && !is_board => {
                Label::Size(Shape::read(role, label, value).map_err(|cause| ParseError::at(line, cause)))
            }
            // A side or a count, which the boards themselves show.
            Role::Other if matches!(trim(label), "n" | "N") && bare(value).parse::<u32>().is_ok() => {
                return true;
            }
            Role::Id if !field.is_bare() && !is_board => Label::Name(Some(bare(value).to_owned())),
            Role::Note | Role::Moves
                if is_separated
                    && !field.is_bare()
                    && !spells_board(value)
                    && (role == Role::Moves || !is_board) =>
            {
                return true;
            }
            Role::Goal if is_separated && !field.is_bare() && !has_tiles => {
                Label::NamedGoal(Err(not_a_goal(bare(value)).on_line(Some(line))))
            }
            Role::PossibleGoal if is_separated && !field.is_bare() && !has_tiles => return true,
            Role::Goal | Role::PossibleGoal | Role::Start | Role::Positions
                if field.is_bare() || has_tiles =>
            {
                return self.add_board_label(Labelled { value, ..field });
            }
            _ if (is_separated || role == Role::Board) && (field.is_bare() || has_tiles) => {
                return self.add_board_label(field);
            }
            _ => return false,
        };
        self.add_label(said);
        true
    }

    /// Adds a label that stands over or before tiles, and those tiles.
    fn add_board_label(&mut self, field: Labelled) -> bool {
        let Labelled { label, role, value, .. } = field;
        self.add_prose(label);
        match role {
            Role::Goal | Role::PossibleGoal => self.add_label(Label::Goal),
            Role::Start => self.add_label(Label::Start),
            Role::Positions => self.add_label(Label::Positions),
            Role::Moves => self.add_label(Label::PossibleGoal),
            _ if mentions_goal(label) => self.add_label(Label::UnclearGoal(label.to_owned())),
            _ => {}
        }
        if let Some(size) = only_size(bare(label)) {
            let is_game_id = size.rows() != size.cols() && value.contains(',') && !value.contains([' ', '[']);
            let cause = format!("{size} may be rows by columns, or width by height as in a game's ID");
            let refusal = ParseError::at(self.line, cause).wanting_size();
            self.add_label(Label::Size(if is_game_id { Err(refusal) } else { Ok(size.into()) }));
        }
        let name = name_in(label).filter(|_| !matches!(role, Role::Goal | Role::PossibleGoal));
        if !field.is_bare() {
            self.name = name;
            self.add_values(value);
        } else if name.is_some() || matches!(role, Role::Board | Role::Other) {
            self.add_label(Label::Name(name));
        }
        true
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
        if row.tokens.iter().any(|token| token.word().is_some_and(is_real_word)) {
            row.title = name_in(bare(text)).map(Box::from);
        }
        self.push(Entry::classify(row));
    }
}

/// Whether a label's value may be the first row of a board, unlike a date or a remark.
fn is_row(value: &str) -> bool {
    let cells = cells_of(value);
    cells.len() > 1 && !is_real_word(value) && cells.iter().all(|cell| cell.gap < Gap::Slash)
}

fn width_of_first_line(text: &[u8]) -> Option<usize> {
    let line = std::str::from_utf8(text.split(|byte| matches!(byte, b'\n' | b'\r')).next()?).ok()?;
    (!line.contains('#') && !is_real_word(line)).then(|| cells_of(line).len())
}
