//! A table whose header says what each column holds.

use super::csv::{DELIMITERS, Splitter};
use super::{Field, Record};
use crate::text::syntax::label::{self, Label};
use crate::text::syntax::lines::MAX_LINE;
use crate::text::syntax::vocabulary::{Role, role_of};
use crate::text::tiles::{MIN_TILES, holds_tiles};

/// With fewer columns, a row of small numbers is more likely a row of a grid than a whole board.
const FEWEST_FOR_TILES: usize = 6;

pub(crate) struct Table {
    pub delimiter: char,
    /// Without their values.
    fields: Vec<Field>,
    /// The field of each column. Columns such as `t1` to `t9` share one.
    columns: Vec<usize>,
    /// Whether a row has followed the header, which until then may be a title or a comment.
    pub has_rows: bool,
}

impl Table {
    /// The table that the line heads, if it is a header.
    pub fn new(line: &str, splitter: &mut Splitter) -> Option<Table> {
        if line.len() > MAX_LINE
            || !line.contains(DELIMITERS)
            || !line.contains(char::is_alphabetic)
            || holds_tiles(line)
        {
            return None;
        }
        let mut delimiters = DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter));
        delimiters.find_map(|delimiter| Table::with_keys(delimiter, &splitter.split(line, delimiter)?))
    }

    fn with_keys(delimiter: char, keys: &[String]) -> Option<Table> {
        let is_value = |key: &String| {
            key.starts_with(|c: char| c.is_ascii_digit())
                || matches!(Label::of_word(key), Some(Label::NamedGoal(_)))
                || label::split(key).iter().any(|field| field.is_separated && field.role != Role::Other)
        };
        if keys.iter().filter(|key| !key.is_empty()).count() < 2 || keys.iter().take(2).any(is_value) {
            return None;
        }
        let stem = |key: &String| key.replace(|c: char| c.is_ascii_digit(), "");
        let mut fields = Vec::new();
        let mut columns = Vec::new();
        for group in keys.chunk_by(|a, b| a != b && stem(a) == stem(b)) {
            if group.len() >= MIN_TILES {
                let key = stem(&group[0]);
                let role = Some(role_of(&key)).filter(|&role| role != Role::Other).unwrap_or(Role::Board);
                columns.extend(group.iter().map(|_| fields.len()));
                fields.push(Field { role, ..Field::new(0, &key, String::new()) });
            } else {
                columns.extend(fields.len()..fields.len() + group.len());
                fields.extend(
                    group.iter().map(|key| Field::new(0, if key == "#" { "id" } else { key }, String::new())),
                );
            }
        }
        let table = Table { delimiter, fields, columns, has_rows: false };
        let is_header =
            table.known_columns().any(|role| !matches!(role, Role::Note | Role::Moves | Role::PossibleGoal));
        is_header.then_some(table)
    }

    /// A numbered name such as `Puzzle 3` is a row's, not a column's.
    fn known_columns(&self) -> impl Iterator<Item = Role> {
        let unnumbered = self.fields.iter().filter(|field| !field.key.contains(|c: char| c.is_ascii_digit()));
        unnumbered.map(|field| field.role).filter(|&role| role != Role::Other)
    }

    /// Whether the header is too much like one to be a title or a comment, whatever follows it.
    pub fn is_certain(&self) -> bool {
        let is_comment = self.fields[0].key.starts_with(['#', '/']) && self.delimiter != '\t';
        self.known_columns().count() > 1 && !is_comment
    }

    /// Whether this header is more likely than a bad row of `earlier`.
    pub fn replaces(&self, earlier: &Table) -> bool {
        let keys = |table: &Table| table.fields.iter().map(|field| field.key.clone()).collect::<Vec<_>>();
        let is_clear = self.is_certain() && self.fields.iter().any(Field::is_board);
        !earlier.has_rows || is_clear || keys(self) == keys(earlier)
    }

    /// Whether the line, which has these cells, is one of the table's rows and not a board in another form.
    pub fn takes(&self, line: &str, cells: &[String]) -> bool {
        let has_surplus = cells.iter().skip(self.columns.len()).any(|cell| !cell.is_empty());
        if let Some(rest) = line.strip_prefix('#').or(line.strip_prefix("//")) {
            return line.starts_with('#')
                && !rest.starts_with(' ')
                && cells[1..].iter().any(|cell| holds_tiles(cell));
        }
        let board = self.columns.iter().position(|&field| self.fields[field].is_board());
        let is_label = || {
            label::split(&cells[0])
                .first()
                .is_some_and(|first| first.is_separated || first.role == Role::Goal)
        };
        let has_board = |at: usize| cells.get(at).is_some_and(|cell| is_whole(cell) && holds_tiles(cell));
        if let Some(at) = board.filter(|&at| has_board(at)) {
            return at > 0 || !is_label();
        }
        let is_tile = |cell: &String| cell.len() <= 3;
        let has_tile_columns =
            self.columns.len() >= FEWEST_FOR_TILES || self.fields.len() < self.columns.len();
        if has_surplus || is_label() || !cells.iter().all(|cell| is_whole(cell)) {
            false
        } else if has_tile_columns && cells.len() + 1 >= self.columns.len() {
            true
        } else {
            cells.iter().any(|cell| holds_tiles(cell)) || !(cells.iter().all(is_tile) || holds_tiles(line))
        }
    }

    pub fn record(&self, line: u64, cells: Vec<String>) -> Record {
        let mut fields = self.fields.clone();
        let mut last = None;
        for (&index, cell) in self.columns.iter().zip(cells) {
            let field = &mut fields[index];
            field.line = line;
            if last.replace(index) == Some(index) {
                field.value += ",";
                field.value += &cell;
            } else {
                field.value = cell;
            }
        }
        Record::new(line, fields)
    }

    /// Whether a cell has taken in whole rows, as happens between two stray quotes.
    pub fn hides_rows(&self, cells: &[String]) -> bool {
        let is_row =
            |line: &str| line.matches(self.delimiter).count() + 1 >= self.columns.len() && holds_tiles(line);
        let notes = self.columns.iter().zip(cells).filter(|(field, _)| !self.fields[**field].may_be_tiles());
        notes.flat_map(|(_, cell)| cell.lines().skip(1)).any(is_row)
    }
}

/// Whether the cell is not a piece of a list that was split at its commas.
pub(crate) fn is_whole(cell: &str) -> bool {
    cell.matches(['[', '{', '(']).count() == cell.matches([']', '}', ')']).count()
}
