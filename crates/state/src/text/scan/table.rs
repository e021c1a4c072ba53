//! A table whose header says what each column holds.
//!
//! A header is a line of words between delimiters, of which one is known to name a board, a goal, a size or
//! an id. Each later line with that delimiter is a row, unless it is a board in another form. Until it has a
//! row, the header may be a mere title or comment.

use std::io::BufRead;

use super::brackets::are_balanced;
use super::csv::{self, DELIMITERS};
use super::fields::{self, Field};
use super::lines::{Lines, MAX_RECORD};
use super::queue::{Kind, Queue};
use super::record::{self, Origin};
use super::{Settings, comment, lists};
use crate::text::error::ParseError;
use crate::text::tiles::{MAX_TILES_TEXT, MIN_TILES, bare, has_words, holds_tiles, spells_board, trim};
use crate::text::vocabulary::{Role, named_goal, role_of};
use crate::text::words::Words;

pub(super) struct Table {
    delimiter: char,
    columns: Vec<Column>,
    pub has_rows: bool,
}

#[derive(PartialEq, Eq)]
struct Column {
    key: String,
    role: Role,
    /// More than one for a column such as `t1` to `t9`, which has a cell for each tile.
    cells: usize,
}

impl Table {
    /// The table that the line heads, if it is a header and not a bad row of `earlier` or a comment in it.
    pub fn new(line: &str, earlier: Option<&Table>) -> Option<Table> {
        if line.len() > MAX_TILES_TEXT
            || !line.contains(DELIMITERS)
            || line.starts_with('{')
            || !has_words(line)
            || holds_tiles(line)
            || lists::stands_in(line)
        {
            return None;
        }
        let mut delimiters = DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter));
        let table =
            delimiters.find_map(|delimiter| Table::with_keys(delimiter, &csv::split(line, delimiter)?))?;
        let is_comment = line.starts_with(['#', '/']) && table.delimiter != '\t';
        let is_clear =
            table.known_roles().count() > 1 && table.known_roles().any(Role::is_board) && !is_comment;
        let is_new = earlier
            .is_none_or(|earlier| earlier.columns == table.columns || !(earlier.has_rows || is_comment));
        (is_clear || is_new).then_some(table)
    }

    fn with_keys(delimiter: char, keys: &[String]) -> Option<Table> {
        let is_value = |key: &String| {
            let has_label = key.contains([':', '=']) && fields::split(key)[0].role != Role::Other;
            has_label || key.starts_with(|c: char| c.is_ascii_digit()) || named_goal(key).is_some()
        };
        let stem =
            |key: &String| Some(key.replace(|c: char| c.is_ascii_digit(), "")).filter(|stem| stem.len() > 1);
        let mut columns = Vec::new();
        for group in keys.chunk_by(|a, b| a != b && !a.is_empty() && !b.is_empty() && stem(a) == stem(b)) {
            if group.len() >= MIN_TILES {
                let key = stem(&group[0]).unwrap_or("tiles".to_owned());
                columns.push(Column { role: role_of(&key).min(Role::Board), key, cells: group.len() });
            } else {
                let role = |key: &String| if key == "#" { Role::Id } else { role_of(key) };
                columns.extend(group.iter().map(|key| Column {
                    key: key.clone(),
                    role: role(key),
                    cells: 1,
                }));
            }
        }
        let table = Table { delimiter, columns, has_rows: false };
        let named = table.columns.iter().filter(|column| !column.key.is_empty()).count();
        let is_known =
            table.known_roles().any(|role| !matches!(role, Role::Note | Role::Moves | Role::PossibleGoal));
        let is_row = || keys.iter().take(2).any(is_value) || keys.iter().any(|key| holds_tiles(key));
        (named > 1 && is_known && !is_row()).then_some(table)
    }

    /// A numbered name such as `Puzzle 3` is a row's, not a column's.
    fn known_roles(&self) -> impl Iterator<Item = Role> {
        let unnumbered = self.columns.iter().filter(|column| !column.key.contains(char::is_numeric));
        unnumbered.map(|column| column.role).filter(|&role| role != Role::Other)
    }

    /// Whether the header was a title after all, given a line that is neither a row nor a comment.
    pub fn was_title(&self, line: &str) -> bool {
        !self.has_rows && line.matches(self.delimiter).count() + 1 != self.width()
    }

    fn width(&self) -> usize {
        self.columns.iter().map(|column| column.cells).sum()
    }

    /// Adds the line, with any more that a quoted cell takes, if it is a row.
    pub fn add_row(&mut self, line: &str, lines: &mut Lines<impl BufRead>, queue: &mut Queue) -> bool {
        let text = trim(line);
        if !(line.contains(self.delimiter) || text.starts_with('"')) || bare(text).is_empty() {
            return false;
        } else if text.starts_with("# ") || text.starts_with("//") {
            if holds_tiles(text) {
                queue.warnings.add(queue.line, comment::HIDES_TILES);
            }
            return false;
        }
        let cells = match csv::split(line, self.delimiter) {
            Some(cells) if self.takes(text, &cells, queue.settings) => Ok(cells),
            None if line.contains('"') => self.read_on(line, lines),
            _ => return false,
        };
        self.has_rows = true;
        // The header, which was taken for a title, says nothing about this row.
        queue.notes.name = None;
        queue.notes.role = Role::Other;
        match cells {
            Ok(cells) => record::add(queue, self.fields(&cells), Origin::Table),
            Err(fault) => queue.push(Kind::Fault(fault)),
        }
        true
    }

    /// Whether the line, which has these cells, is a row. Mere numbers are one only if they hold a board.
    fn takes(&self, text: &str, cells: &[String], settings: Settings) -> bool {
        let fits = cells.iter().skip(self.width()).all(String::is_empty);
        let has_board = |field: &Field| {
            let has_words = || {
                settings.goal_sets && fits && field.role.is_board() && Words::are_labelled_in(&field.value)
            };
            (fits || field.role.is_board())
                && are_balanced(&field.value)
                && (spells_board(&field.value) || has_words())
        };
        let fields = self.fields(cells);
        if text.starts_with('#') {
            return fields[1..].iter().any(|field| holds_tiles(&field.value));
        }
        let is_wordy = has_words(text) || text.contains('/') || !text.contains(char::is_numeric);
        let has_tiles = |field: &Field| field.role.is_board() && holds_tiles(&field.value);
        let is_bad_row = || {
            fits && is_wordy
                && (!lists::stands_in(&cells[0]) || fields[1..].iter().any(has_tiles))
                && !spells_board(text)
                && (self.has_rows || self.known_roles().count() > 1)
        };
        cells.len() > 1 && (fields.iter().any(has_board) || is_bad_row())
    }

    fn fields(&self, mut cells: &[String]) -> Vec<Field> {
        let field = |column: &Column| {
            let own = cells.split_off(..column.cells.min(cells.len())).unwrap_or_default();
            Field::with_role(column.role, &column.key, &own.join(","))
        };
        let mut fields: Vec<Field> = self.columns.iter().map(field).collect();
        let headless =
            |cell: &String| Field::of_cell(cell).unwrap_or_else(|| Field::with_role(Role::Other, cell, cell));
        fields.extend(cells.iter().filter(|cell| !cell.is_empty()).map(headless));
        fields
    }

    /// The cells of a row whose first line ends within quotes.
    fn read_on(&self, first: &str, lines: &mut Lines<impl BufRead>) -> Result<Vec<String>, ParseError> {
        let start = lines.number;
        let mut text = first.to_owned();
        // As happens between two stray quotes.
        let mut hides_boards = false;
        while let Some(line) = lines.next().transpose()? {
            text.extend(["\n", &line]);
            if text.len() > MAX_RECORD {
                return Err(lines.give_up(start, "quoted cell"));
            }
            let in_quotes = line.split('"').next().unwrap_or_default();
            hides_boards |=
                in_quotes.contains(self.delimiter) && in_quotes.split(self.delimiter).any(spells_board);
            if csv::split(&format!("\"{line}"), self.delimiter).is_some() {
                break;
            }
        }
        let end = lines.number;
        let cause = match csv::split(&text, self.delimiter) {
            Some(cells) if !hides_boards => return Ok(cells),
            Some(_) => format!("a quote here is closed only on line {end}, so the rows between are not read"),
            None => format!("a quote is never closed, so nothing up to line {end} is read"),
        };
        Err(ParseError::at(start, cause))
    }
}
