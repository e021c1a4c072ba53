//! Lines with labels.

use std::mem::replace;

use taquin_state::internal::Remedy;
use taquin_state::{ParseError, Size};

use super::{Comments, Label, Last, Text};
use crate::beside::notes;
use crate::brackets::OPENING;
use crate::cell::{Cell, is_wordy};
use crate::goal::{WrittenGoal, without_name};
use crate::grid::holds_tiles;
use crate::label::{self, Field, fields_in_brackets, is_board, phrase, unquoted};
use crate::name::unescape_name;
use crate::object::is_collection;
use crate::pairing::Statement;
use crate::record::{is_end_goal, is_outcome, is_rule, is_solved_board, positions_error, rule_error};
use crate::row::{Row, is_separator, only_word};
use crate::shape::Shape;
use crate::vocabulary::{Role, is_verdict, named_goal, role_alone};

/// As `Initial state` or `goal board`.
fn is_start_or_goal(line: &str) -> bool {
    let roles: Vec<Role> = line.split_whitespace().take(3).map(role_alone).collect();
    matches!(roles[..], [Role::Start | Role::Goal | Role::End, Role::Board])
}

impl Text {
    /// Obeys the line's labels, and says whether it has any.
    pub(super) fn labelled_line(&mut self, line: &str, remark: &[Field]) -> bool {
        // NumPy gives the size after the tiles.
        let sized = line.contains(").reshape(").then(|| line.replacen(").reshape(", ") size=(", 1));
        let line = sized.as_deref().unwrap_or(line);
        let mut fields = self.fields_of(line);
        if fields.is_empty() {
            return false;
        }
        for field in fields.iter_mut().filter(|field| field.role == Role::Id) {
            field.value = unescape_name(unquoted(&field.value)).into();
        }
        fields.extend_from_slice(remark);
        // A line with one whole board is a record, in whatever order its fields stand.
        let has_board =
            |field: &Field| (field.role.is_board() || field.role == Role::Other) && holds_tiles(&field.value);
        if fields.len() > 1
            && let Some(board) = fields.iter().position(has_board)
            && !fields[board + 1..].iter().any(has_board)
        {
            let board = fields.remove(board);
            self.field(&board, line, &fields);
        } else {
            fields.iter().for_each(|field| self.field(field, line, &[]));
        }
        true
    }

    /// The fields of a line or a comment. Without a colon, words that are tiles make no label.
    pub(super) fn fields_of<'a>(&self, line: &'a str) -> Vec<Field<'a>> {
        let mut fields = fields_in_brackets(line);
        if fields.is_empty() {
            fields = label::fields(line);
        }
        if fields.is_empty() {
            // Pairs need no labels, and a first row that passed for one would shift them all.
            let may_be_row = |field: &Field| {
                self.pairing.settings.pairs
                    && field.value.is_empty()
                    && only_word(line).is_none()
                    && !is_start_or_goal(line)
            };
            fields.extend(
                phrase(line.trim()).filter(|field| !may_be_row(field) && !self.is_row_of_words(line)),
            );
        }
        fields
    }

    /// Whether the line is a row of tiles that are words, whatever else those words mean.
    pub(super) fn is_row_of_words(&self, line: &str) -> bool {
        let expected = self.expected();
        let row = Row::of(line);
        let fits_goal = expected.has_tile_among(&row.cells)
            && expected.size().is_none_or(|size| size.cols() == row.cells.len());
        let is_announced =
            self.above.label.is_some_and(|label| matches!(label.role, Role::Start | Role::Goal));
        let is_first = is_announced
            && !self.rows.is_open()
            && self.above.numbers.is_empty()
            && named_goal(line).is_none();
        let has_blank = line.split(|c| is_separator(c) || c == '/').any(|word| word == "_" || word == "?");
        let is_label = matches!(role_alone(line), Role::Start | Role::Goal | Role::End);
        let is_next = self.rows.lacks(&row, expected.is_announced, is_label);
        row.cells.len() > 1 && (has_blank || fits_goal || is_first || is_next)
    }

    /// `beside` are the other fields of a line that holds a board.
    pub(super) fn field(&mut self, field: &Field, line: &str, beside: &[Field]) {
        let key = field.key;
        let value = field.value.trim_end_matches(';');
        if key.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').eq_ignore_ascii_case("row") {
            return self.cells(value, beside);
        }
        self.close();
        match field.role {
            _ if is_solved_board(field) => self.board_or_goal(Role::End, key, value, line, beside),
            _ if is_outcome(field) && value.is_empty() && line.contains(':') => self.label(Role::End, true),
            // As in `Puzzle: 1`.
            Role::Board if value.len() < 4 && value.parse::<u32>().is_ok() => self.id(value),
            Role::Start if key.eq_ignore_ascii_case("source") && is_wordy(&Row::of(value).cells) => {}
            Role::Board | Role::Start | Role::Goal | Role::End => {
                self.board_or_goal(field.role, key, value, line, beside)
            }
            Role::Other => self.unknown(key, value, line, beside),
            Role::Id => self.id(&field.value),
            Role::Size | Role::Rows | Role::Cols if value.is_empty() => {}
            Role::Size | Role::Rows | Role::Cols => match Shape::parse(key, value) {
                Ok(shape) => self.size(self.line, shape),
                Err(error) => self.pairing.refuse(error.at(self.line), false),
            },
            Role::Moves | Role::Note | Role::Outcome => self.note(field, beside),
            Role::Positions => self.pairing.refuse(positions_error().at(self.line), true),
            Role::Rule if is_rule(value) || value.is_empty() => {
                self.pairing.refuse(rule_error(key).at(self.line), true)
            }
            Role::Rule => {}
        }
    }

    /// A name is that of a labelled board right above it that has none, or else of the next board.
    fn id(&mut self, id: &str) {
        self.drop_title();
        self.above.id_is_under_board = self.above.last != Last::Other && !self.above.was_named;
        if !(self.above.id_is_under_board && self.pairing.id(id)) {
            self.above.last = Last::Other;
            self.above.id = Some(id.to_owned()).filter(|id| !id.is_empty());
        }
    }

    /// Before a board, such a label is its name, as in `Depth 5:` or `Unsolvable:`.
    fn note(&mut self, Field { role, key, value }: &Field, beside: &[Field]) {
        let value = value.trim_end_matches(';');
        if ["note", "notes", "comment"].iter().any(|word| key.eq_ignore_ascii_case(word)) {
            self.prose(self.line, if value.contains('=') { "" } else { value });
        } else if value.contains(['0', '_']) && !key.ends_with("minimum") && is_board(value) {
            self.named_board(key, value, false, beside);
        } else if *role == Role::Moves && !value.is_empty() {
            self.pairing.moves(self.line, if value.starts_with("none;") { "" } else { value });
        } else {
            // In an answer that taquin printed, steps may follow `search`, and an `invalid` one has no board.
            self.is_in_answer = *key == "search";
            self.above.id.take_if(|_| *key == "invalid");
        }
    }

    fn board_or_goal(&mut self, role: Role, key: &str, value: &str, line: &str, beside: &[Field]) {
        let word = line.trim_matches(|c: char| !c.is_alphanumeric() && c != ':');
        let may_be_verdict = word.eq_ignore_ascii_case("end") || word.eq_ignore_ascii_case("solved");
        let is_verdict = may_be_verdict && self.above.last != Last::Other && !self.pairing.has_lone_start();
        if is_verdict || (role == Role::End && !value.is_empty() && !is_end_goal(value)) {
            return;
        }
        // As in `Start (2x8)` or `int board[2][8]`.
        if let Some(size) = Shape::named_in(&key.replace("][", "x")) {
            self.above.usual = size.into();
        }
        let goal = named_goal(value).filter(|_| role.is_goal());
        // A goal's name may stand under its label.
        if !key.is_empty() || (goal.is_some() && !self.above.is_goal()) {
            self.label(role, may_be_verdict);
        }
        if let Some(goal) = goal {
            self.goal(Ok(WrittenGoal::Named(goal)));
        } else if is_collection(value) && !self.above.is_goal() {
            self.collection(value);
        } else if !value.is_empty() {
            self.above.label.iter_mut().for_each(|label| label.has_value = true);
            self.cells(if role.is_goal() { without_name(value) } else { value }, beside);
        }
    }

    /// A label that is not known names the board that follows it. Before a few numbers it may state a rule.
    fn unknown(&mut self, key: &str, value: &str, line: &str, beside: &[Field]) {
        let is_numbered = key.contains(|c: char| c.is_ascii_digit());
        let cells = Row::of(&value[..value.floor_char_boundary(100)]).cells;
        let is_few_numbers =
            (2..8).contains(&cells.len()) && !value.contains(['/', '[']) && !cells.iter().any(Cell::is_blank);
        let is_first_row = is_numbered && cells.len() > 1 && !is_wordy(&cells);
        if is_collection(value) {
            self.collection(value);
        } else if value.is_empty() {
            self.name(key);
        } else if is_first_row || (holds_tiles(value) && !is_few_numbers) {
            self.named_board(key, value, !line.contains(": "), beside);
        } else if !is_numbered
            && (value.starts_with(|c: char| c.is_ascii_digit() || OPENING.contains(&c)) || is_verdict(value))
        {
            self.pairing.refuse(rule_error(key).at(self.line), false);
        } else {
            self.words(self.line, line);
        }
    }

    fn name(&mut self, key: &str) {
        self.prose(self.line, key);
        self.drop_title();
        self.above.id = Some(key.to_owned());
    }

    fn named_board(&mut self, key: &str, value: &str, is_joined: bool, beside: &[Field]) {
        // The ids of some games have the width first.
        if is_joined && key.parse::<Size>().is_ok_and(|size| size.rows() != size.cols()) {
            if self.pairing.settings.size.is_none() {
                let error = ParseError::new(format!("{key} may be rows by columns, or width by height"));
                self.pairing.refuse(error.at(self.line).wanting(Remedy::Size), false);
            }
            return self.cells(value, beside);
        }
        let (names, settings): (Vec<Field>, Vec<Field>) =
            notes(key, true).into_iter().partition(|note| note.role == Role::Id);
        if !names.is_empty() {
            self.name(key);
        }
        self.cells(value, &[&settings, beside].concat());
    }

    pub(super) fn label(&mut self, role: Role, may_be_verdict: bool) {
        // As in `Goal:` over `tiles = ...`.
        if role == Role::Board && self.above.label.is_some_and(|earlier| !earlier.may_be_verdict) {
            return;
        }
        self.drop_label();
        self.keep_title();
        let is_comment = self.comments != Comments::Other;
        self.above.label =
            Some(Label { role, line: self.line, is_comment, may_be_verdict, has_value: false });
    }

    /// No cells follow the label. That is an error if it is a goal's.
    pub(super) fn drop_label(&mut self) {
        self.above.label.take_if(|label| label.may_be_verdict || !label.role.is_goal());
        self.goal(Err(ParseError::new("no goal follows this label")));
    }

    /// The goal that the label above announced.
    pub(super) fn goal(&mut self, goal: Result<WrittenGoal, ParseError>) {
        let Some(Label { role, line, is_comment, .. }) = self.above.label.take() else { return };
        // A size between a board and its goal is that of both.
        if self.pairing.without_goal().is_some()
            && let Some((_, shape)) = self.above.size.take()
        {
            self.pairing.size(shape);
        }
        let statement = Statement { line, goal, needs_label: role == Role::End, is_comment };
        let is_under_board = replace(&mut self.above.last, Last::Board) != Last::Other;
        if is_comment
            && is_under_board
            && !self.pairing.without_goal().is_some_and(|held| held.label.is_board())
        {
            self.settle_commented_goal(false);
            self.commented_goal = Some(statement);
        } else {
            self.pairing.goal(statement);
        }
    }

    /// A size is that of a labelled board right above it that has none, or else of the next board.
    pub(super) fn size(&mut self, line: u64, shape: Shape) {
        self.keep_title();
        if self.above.last != Last::Other && self.above.label.is_none() && self.pairing.size(shape) {
            return;
        }
        self.above.usual = self.above.size.map_or(shape, |(_, earlier)| shape.and(earlier));
        self.above.size = Some((line, self.above.usual));
        self.above.last = Last::Other;
    }
}
