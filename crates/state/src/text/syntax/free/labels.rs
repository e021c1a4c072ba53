//! What each label in free text, or in a comment, adds to the queue.

use crate::text::error::ParseError;
use crate::text::parse::not_a_goal;
use crate::text::record::{Field, Record, lettered_size};
use crate::text::syntax::comment;
use crate::text::syntax::entry::Entry;
use crate::text::syntax::label::{self, Label, Labelled, name_in, unread_blank};
use crate::text::syntax::token::{Gap, bare, is_real_word, trim};
use crate::text::syntax::vocabulary::{Role, is_other_blank, mentions_goal, named_goal};
use crate::text::tiles::shape::{Shape, only_size};
use crate::text::tiles::{cells_of, holds_tiles, spells_board};

use super::FreeText;

impl FreeText {
    /// Whether the labels were understood.
    pub(super) fn add_labelled(&mut self, text: &str, fields: &[Labelled]) -> bool {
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
        let value = without_goal_name(value);
        let is_board = holds_tiles(value);
        let is_list = value.contains(['[', '{']) || value.trim_end().ends_with('(');
        let has_tiles = is_board || is_list || is_row(value, role);
        let has_digit = value.contains(|c: char| c.is_ascii_digit());
        let is_goal = matches!(role, Role::Goal | Role::PossibleGoal);
        if let Some(goal) = named_goal(bare(value)).filter(|_| is_goal) {
            self.add_label(Label::NamedGoal(Ok(goal)));
            return true;
        }
        let said = match role {
            Role::Size | Role::Rows | Role::Cols if has_digit && !is_board => {
                Label::Size(Shape::read(role, label, value).map_err(|cause| ParseError::at(line, cause)))
            }
            Role::Other if is_other_blank(label, value) => {
                self.warnings.add(line, &unread_blank(label));
                return true;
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
            _ if (is_separated || matches!(role, Role::Board | Role::Moves))
                && (field.is_bare() || has_tiles) =>
            {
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
            // A board under `Solution` is the goal.
            Role::Moves if label.to_lowercase().contains("solution") => self.add_label(Label::Goal),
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

    /// A comment is obeyed if it is no more than a label of the goal or the start, a goal or a size, unless
    /// it belongs to a board that was commented out.
    pub(super) fn add_comment(&mut self, line: &str, comment: &str, below: &str) {
        let text = comment::text_of(comment);
        let is_code = text.contains('=') && text.contains(['[', '(', '{']);
        let is_disused = is_code || self.last_commented_out == Some(self.line - 1) || is_commented_out(below);
        if is_commented_out(line) {
            self.last_commented_out = Some(self.line);
        }
        match label::split(text)[..] {
            [field] if is_disused && matches!(field.role, Role::Goal | Role::PossibleGoal | Role::Start) => {}
            [field] if field.role == Role::PossibleGoal && field.is_bare() => {
                return self.add_label(Label::PossibleGoal);
            }
            [field] if matches!(field.role, Role::Goal | Role::Start) => {
                let is_goal = || named_goal(field.value).is_some() || holds_tiles(field.value);
                if field.is_bare() || (field.role == Role::Goal && is_goal()) {
                    self.add_field(field);
                    return;
                } else if field.role == Role::Goal && field.is_separated && !self.settings.has_goal {
                    self.warnings.add(self.line, &label::unread_goal(text));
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
}

/// Our own text output gives the goal's name after its tiles.
fn without_goal_name(value: &str) -> &str {
    match value.trim_end().strip_suffix(')').and_then(|value| value.rsplit_once('(')) {
        Some((tiles, name)) if named_goal(name).is_some() && holds_tiles(tiles) => tiles,
        _ => value,
    }
}

/// Whether the line is a comment that was once part of a board's text.
fn is_commented_out(line: &str) -> bool {
    let text = comment::text_of(line);
    let is_start = || label::split(text).first().is_some_and(|field| field.role == Role::Start);
    line.trim_start().starts_with(['#', '/'])
        && (holds_tiles(text) || is_row(text, Role::Other) || is_start())
}

/// Whether a label's value may be the first row of a board, unlike a date or a remark.
fn is_row(value: &str, role: Role) -> bool {
    let cells = cells_of(value);
    let most_words =
        usize::from(matches!(role, Role::Goal | Role::PossibleGoal | Role::Start) && cells.len() > 2);
    let words = cells.iter().filter(|cell| cell.word().is_some_and(is_real_word)).count();
    cells.len() > 1 && words <= most_words && cells.iter().all(|cell| cell.gap < Gap::Slash)
}
