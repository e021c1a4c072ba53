//! Named fields, in any order: a row of a table, an object, or a line with several labels.

pub(crate) mod contents;
pub(crate) mod csv;
pub(crate) mod headerless;
pub(crate) mod object;
pub(crate) mod table;

use crate::Size;
use crate::text::error::{ParseError, Warnings, quoted};
use crate::text::syntax::label::unread_blank;
use crate::text::syntax::token::{bare, is_real_word};
use crate::text::syntax::vocabulary::{Role, is_other_blank, named_goal, role_of};
use crate::text::tiles::shape::Shape;
use crate::text::tiles::{MIN_TILES, holds_tiles, spells_board};

pub(crate) const POSITIONS: &str = "the numbers are said to be the tiles' positions, or to run down the \
    columns, but a board is read only as the tile in each cell, row by row";

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub line: u64,
    pub key: String,
    pub role: Role,
    pub value: String,
}

impl Field {
    pub fn new(line: u64, key: &str, value: String) -> Self {
        Field { line, key: key.to_owned(), role: role_of(key), value }
    }

    pub fn is_board(&self) -> bool {
        matches!(self.role, Role::Board | Role::Start)
    }

    pub fn may_be_tiles(&self) -> bool {
        self.is_board() || matches!(self.role, Role::Goal | Role::PossibleGoal)
    }

    pub fn is_goal(&self) -> bool {
        match self.role {
            Role::Goal => !bare(&self.value).is_empty() && !self.is_flag_or_count(),
            // Moves never name the blank.
            Role::Moves => {
                self.value.split([' ', ',', '/', '[', ']']).any(|cell| cell == "0")
                    && spells_board(&self.value)
            }
            Role::PossibleGoal => named_goal(&self.value).is_some() || holds_tiles(&self.value),
            _ => false,
        }
    }

    /// Whether it is such as `is_goal` or a `target` length.
    fn is_flag_or_count(&self) -> bool {
        let is_flag = ["true", "false", "yes", "no"].iter().any(|flag| self.value.eq_ignore_ascii_case(flag));
        is_flag || (self.value.len() < MIN_TILES && self.value.parse::<u32>().is_ok())
    }

    /// A warning, if it is not read but might change the answer.
    pub fn doubt(&self) -> Option<String> {
        let is_setting =
            |field: &Field| matches!(field.role, Role::Goal | Role::Size | Role::Rows | Role::Cols);
        let has_setting =
            || self.value.starts_with('{') && object::fields_of(0, &self.value).iter().any(is_setting);
        let key = || quoted(&self.key);
        match self.role {
            Role::Goal if self.is_flag_or_count() => {
                Some(format!("{} holds no goal, so it is not read", key()))
            }
            Role::Other if is_other_blank(&self.key, &self.value) => Some(unread_blank(&self.key)),
            Role::Other
                if spells_board(&self.value) || named_goal(&self.value).is_some() || has_setting() =>
            {
                Some(format!("{} is not read; if it gives the goal or the size, call it that", key()))
            }
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Record {
    pub line: u64,
    pub fields: Vec<Field>,
    /// An object may hold any number of boards.
    pub is_object: bool,
    /// What a title or comment has said about the size since the board before.
    pub mentioned: Option<Shape>,
}

impl Record {
    pub fn new(line: u64, fields: Vec<Field>) -> Self {
        Record { line, fields, is_object: false, mentioned: None }
    }

    fn values(&self, role: Role) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |field| field.role == role).map(|field| field.value.as_str())
    }

    /// A column such as `puzzle` is the name if another holds the tiles.
    pub fn id(&self) -> Option<String> {
        let has_two = self.fields.iter().filter(|field| field.is_board()).count() > 1;
        let names = self.values(Role::Board).filter(|value| has_two && !holds_tiles(value));
        self.values(Role::Id).chain(names).find(|id| !id.is_empty()).map(str::to_owned)
    }

    /// `moves` may be their number, beside a `solution` that spells them.
    pub fn moves(&self) -> Option<String> {
        let spelled = self.values(Role::Moves).find(|moves| moves.parse::<u64>().is_err());
        spelled.or(self.values(Role::Moves).next()).map(str::to_owned)
    }

    pub fn shape(&self, warnings: &mut Warnings) -> Result<Shape, ParseError> {
        let mut shape = Shape::default();
        for field in &self.fields {
            if !matches!(field.role, Role::Size | Role::Rows | Role::Cols) || field.value.is_empty() {
                continue;
            } else if !field.value.contains(|c: char| c.is_ascii_digit()) {
                warnings.add(self.line, &format!("{} holds no size, so it is not read", quoted(&field.key)));
            } else if !holds_tiles(&field.value) {
                let part = Shape::read(field.role, &field.key, &field.value);
                shape = part.map_err(|cause| ParseError::at(self.line, cause))?.and(shape);
            }
        }
        Ok(shape)
    }

    /// The fields that hold boards: those whose keys say so, or else any that looks like one.
    pub fn take_boards(&mut self) -> Vec<Field> {
        let is_alone = self.fields.iter().filter(|field| field.is_board()).count() == 1;
        let has_other =
            || self.fields.iter().any(|field| field.role == Role::Other && spells_board(&field.value));
        let is_named = |field: &Field| {
            field.is_board()
                && (holds_tiles(&field.value) || (is_alone && !field.value.is_empty() && !has_other()))
        };
        let is_found =
            |field: &Field| matches!(field.role, Role::Other | Role::Rows) && holds_tiles(&field.value);
        let mut chosen: Vec<bool> = self.fields.iter().map(is_named).collect();
        if !chosen.contains(&true) {
            chosen = self.fields.iter().map(is_found).collect();
        }
        let mut chosen = chosen.into_iter();
        let boards: Vec<Field> = self.fields.extract_if(.., |_| chosen.next() == Some(true)).collect();
        if boards.is_empty() { self.tile_columns().into_iter().collect() } else { boards }
    }

    /// The board of a table that has a column for each tile.
    fn tile_columns(&self) -> Option<Field> {
        let runs = self.fields.split(|field| field.role != Role::Other || is_real_word(&field.value));
        let run = runs.max_by_key(|run| run.len()).filter(|run| run.len() >= MIN_TILES && !self.is_object)?;
        let cells: Vec<&str> = run.iter().map(|field| field.value.as_str()).collect();
        Some(Field::new(self.line, "tiles", cells.join(",")))
    }
}

/// The size that two letters give, as in `n=2, m=8`. They may mean other things, so it only shapes lists.
pub(crate) fn lettered_size<'a>(fields: impl Iterator<Item = (&'a str, &'a str)>) -> Option<Size> {
    let letters: Vec<_> = fields.filter(|(key, _)| bare(key).len() == 1).take(3).collect();
    let [(first_key, first), (second_key, second)] = letters[..] else { return None };
    let first = bare(first).parse().ok()?;
    let second = bare(second).parse().ok()?;
    match [bare(first_key), bare(second_key)].concat().to_lowercase().as_str() {
        "nm" | "mn" | "hw" | "rc" => Size::new(first, second).ok(),
        "wh" | "cr" => Size::new(second, first).ok(),
        _ => None,
    }
}
