//! Titles and comments.

use std::mem::take;

use taquin_state::ParseError;
use taquin_state::internal::{not_a_goal, quoted};

use super::{Last, Text};
use crate::brackets::OPENING;
use crate::cell::{Cell, has_numbers_side_by_side, is_wordy};
use crate::grid::holds_tiles;
use crate::label::Field;
use crate::pairing::Statement;
use crate::record::{is_rule, positions_error, rule_error};
use crate::row::Row;
use crate::shape::Shape;
use crate::vocabulary::{Role, Topic, topic_of};

/// What the comments right above were.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Comments {
    #[default]
    Other,
    /// A goal, whose rows may follow.
    Goal,
    StartLabel,
    /// Tiles without a label.
    Tiles,
    /// A start that was commented out, whose goal is too.
    Disused,
}

pub fn not_a_board(words: &str) -> ParseError {
    ParseError::new(format!("{} is not a board, nor the title of one; start a remark with #", quoted(words)))
}

fn is_code(comment: &str) -> bool {
    comment.contains('=') && comment.contains(OPENING)
}

impl Text {
    /// A line that holds no tiles.
    pub(super) fn words(&mut self, line: u64, text: &str) {
        let text = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        self.above.label.take_if(|label| label.may_be_verdict);
        if self.above.is_goal() {
            return self.goal(Err(not_a_goal(text).at(line)));
        } else if self.above.label.is_some_and(|label| label.has_value) {
            return self.board(line, Err(not_a_board(text)), &[]);
        }
        self.prose(line, text);
        // A remark, as under the moves that taquin prints.
        if text.starts_with('(') && text.ends_with(')') {
            return;
        }
        self.drop_title();
        self.above.title = Some((line, text.to_owned()));
        // In a list of boards without titles, it stands where a board should.
        if matches!(self.above.last, Last::Listed { had_title: false, .. }) && !self.pairing.is_waiting() {
            self.drop_title();
        }
    }

    /// What a title or a comment says in passing.
    pub(super) fn prose(&mut self, line: u64, text: &str) {
        if !text.contains(char::is_alphabetic) {
            return;
        } else if let Some(size) = Shape::named_in(text) {
            self.above.usual = size.into();
        }
        match topic_of(text) {
            Some(Topic::Positions) => self.pairing.refuse(positions_error().at(line), true),
            Some(Topic::Rule) => self.pairing.refuse(rule_error(text).at(line), true),
            Some(Topic::Goal) => {
                let cause = format!(
                    "{} may state a goal, but is not understood; write one as \"Goal: snail\"",
                    quoted(text)
                );
                self.pairing.doubt(ParseError::new(cause).at(line));
            }
            Some(Topic::WordGoal) => {
                self.pairing.warnings.add(line, &format!("{} is not read as a goal", quoted(text)))
            }
            None => {}
        }
    }

    /// Something of a board follows the title, which is then its name.
    pub(super) fn keep_title(&mut self) {
        self.above.id_is_under_board = false;
        if let Some((_, title)) = self.above.title.take() {
            self.above.id.get_or_insert(title);
        }
    }

    /// No board follows the title, which only the top of the input allows.
    pub(super) fn drop_title(&mut self) {
        let Some((line, title)) = self.above.title.take() else { return };
        if self.pairing.boards == 0 {
            self.first_title.get_or_insert((line, title));
        } else {
            self.pairing.fault(line, not_a_board(&title));
        }
    }

    /// A line that is only a comment. A goal, a size or a label is obeyed there too.
    pub(super) fn comment(&mut self, text: &str) {
        let before = take(&mut self.comments);
        let said = self.fields_of(text);
        let (role, value) = said.first().map_or((Role::Other, ""), |field| (field.role, &field.value));
        let cells = Row::of(&text[..text.floor_char_boundary(1000)]).cells;
        let is_row = said.is_empty() && cells.len() > 1 && !is_wordy(&cells);
        let is_tile = |cell: &Cell| cell.number().map_or(!cell.is_long_word(), |number| number < 1000);
        let is_goal = match role {
            Role::End if value.is_empty() => self.ends_start(),
            Role::End => holds_tiles(value),
            _ => said.iter().any(|field| field.role == Role::Goal),
        };

        if (before == Comments::StartLabel && is_row) || (role.is_board() && holds_tiles(value)) {
            self.above.label.take_if(|label| label.is_comment && label.role == Role::Start);
            self.pairing.doubt_commented_goal(self.line);
            self.comments = Comments::Disused;
        } else if before == Comments::Disused && (is_row || is_goal) {
            self.comments = before;
        } else if before == Comments::Goal && is_row && self.above.is_goal() {
            self.comments = before;
            self.cells(text, &[]);
        } else if is_row && has_numbers_side_by_side(&cells) && cells.iter().all(is_tile) {
            self.comments = Comments::Tiles;
            self.prose(self.line, text);
        } else if is_code(text) {
            // Code that is commented out says nothing.
        } else if is_goal && before == Comments::Tiles {
            self.close();
            self.label(Role::Goal, false);
            let cause = "this goal may be commented out like the tiles above it; remove it or its #";
            self.goal(Err(ParseError::new(cause)));
        } else if is_goal || (role == Role::Start && value.is_empty()) {
            self.close();
            self.comments = if is_goal { Comments::Goal } else { Comments::StartLabel };
            let is_obeyed =
                |field: &&Field| field.role.is_goal() || field.role.is_size() || field.role == Role::Start;
            said.iter().filter(is_obeyed).for_each(|field| self.field(field, text, &[]));
        } else {
            self.aside(text, &said);
        }
    }

    fn ends_start(&mut self) -> bool {
        self.close();
        self.pairing.has_lone_start()
    }

    /// A goal's rows in comments end with the comments.
    pub(super) fn end_comments(&mut self, at_empty_line: bool) {
        if take(&mut self.comments) == Comments::Goal {
            self.close();
        }
        self.settle_commented_goal(at_empty_line);
        self.pairing.trust_commented_goal();
    }

    /// A commented goal right under a board heads the next boards, unless an empty line parts it from them.
    pub(super) fn settle_commented_goal(&mut self, at_empty_line: bool) {
        if let Some(statement) = self.commented_goal.take() {
            self.pairing.goal(Statement { is_comment: !at_empty_line, ..statement });
        }
    }

    /// A comment that gives no goal and no label.
    fn aside(&mut self, text: &str, said: &[Field]) {
        let mut shape = Shape::default();
        for Field { role, key, value } in said.iter().filter(|field| !field.value.is_empty()) {
            if role.is_size() {
                match Shape::parse(key, value) {
                    Ok(stated) => shape = shape.and(stated),
                    Err(error) => self.pairing.refuse(error.at(self.line), false),
                }
            } else if *role == Role::Rule && value.starts_with(|c: char| c.is_ascii_digit()) && is_rule(value)
            {
                self.pairing.refuse(rule_error(key).at(self.line), true);
            }
        }
        if shape.is_stated() {
            self.above.usual = if shape.size().is_some() { shape } else { shape.and(self.above.usual) };
        } else {
            self.prose(self.line, text);
        }
    }

    /// A comment after a board may give its label, or its goal, which is returned.
    pub(super) fn remark<'a>(&mut self, comment: &'a str) -> Option<Field<'a>> {
        let mut said = self.fields_of(comment);
        match said.first().map(|field| (field.role, field.value.is_empty())) {
            _ if is_code(comment) => {}
            Some((Role::Goal, false)) => return Some(said.remove(0)),
            Some((role @ (Role::Goal | Role::Start), true)) => {
                self.close();
                self.label(role, false);
            }
            _ => self.aside(comment, &said),
        }
        None
    }
}
