//! A table: a header that names a board's column, and rows with its delimiter.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};
use taquin_state::ParseError;

use crate::brackets::OPENING;
use crate::cell::Cell;
use crate::grid::holds_tiles;
use crate::label::Field;
use crate::lines::{MAX_LINE, too_long};
use crate::name::{unescape_name, unguard_cell};
use crate::pairing::Pairing;
use crate::record::Record;
use crate::vocabulary::{Role, role_of};

const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];
/// Of a cell in quotes: the largest board, with one row a line.
const MOST_LINES: usize = 300;

struct Column {
    header: String,
    role: Role,
    /// It holds one tile, and the columns with its role hold the others.
    is_tile: bool,
}

/// The `csv` crate's reader, for one row at a time. It never reads ahead, so a row on a pipe is answered at once.
struct Splitter {
    reader: csv::Reader<Cursor<Vec<u8>>>,
    cells: StringRecord,
}

impl Splitter {
    fn new(delimiter: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        Splitter { reader: builder.from_reader(Cursor::default()), cells: StringRecord::new() }
    }

    /// Whether the row is complete. If not, its last cell has an open quote.
    fn split(&mut self, row: &str) -> bool {
        let bytes = self.reader.get_mut().get_mut();
        bytes.clear();
        bytes.extend(row.bytes().chain(*b"\n\0"));
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        rewound
            .and_then(|()| self.reader.read_record(&mut self.cells))
            .expect("the text is in memory, and is UTF-8");
        // No line holds a zero byte, so only an open quote takes one in.
        !self.cells.as_slice().ends_with('\0')
    }
}

pub struct Table {
    columns: Vec<Column>,
    delimiter: char,
    /// A space follows each delimiter, and may stand before a quote.
    is_spaced: bool,
    splitter: Splitter,
    /// The start of a row whose quote is still open, with its line and its number of lines.
    open: Option<(u64, String, usize)>,
}

impl Table {
    /// The table that this line is the header of. A header in a comment has tabs, or only known words.
    pub fn of_header(line: &str) -> Option<Table> {
        const LONGEST: usize = 1 << 20;
        if line.len() > LONGEST
            || !line.contains(DELIMITERS)
            || !line.contains(char::is_alphabetic)
            || line.contains([':', '=', '{', '['])
        {
            return None;
        }
        let comment = line
            .strip_prefix("# ")
            .or(line.strip_prefix("// "))
            .or(line.strip_prefix('#').filter(|rest| !rest.starts_with(DELIMITERS)));
        let line = comment.unwrap_or(line);
        DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter)).find_map(|delimiter| {
            let headers: Vec<&str> =
                line.split(delimiter).map(|header| header.trim().trim_matches('"').trim()).collect();
            let is_header = |header: &&str| {
                header.is_empty()
                    || *header == "#"
                    || (Cell::of(header).word().is_some() && !holds_tiles(header))
            };
            let columns = headers.iter().all(is_header).then(|| columns(&headers))?;
            let named = || columns.iter().filter(|column| !column.header.is_empty());
            let is_clear =
                comment.is_none() || delimiter == '\t' || named().all(|column| column.role != Role::Other);
            let has_board = named().any(|column| column.role.is_board() || column.role == Role::Positions);
            (named().count() > 1 && has_board && is_clear).then(|| {
                let is_spaced = line.contains(&format!("{delimiter} "));
                Table { columns, delimiter, is_spaced, splitter: Splitter::new(delimiter), open: None }
            })
        })
    }

    /// Takes a line, unless it is no row: it lacks the delimiter, or is a comment or another header.
    pub fn add(&mut self, number: u64, line: &str, pairing: &mut Pairing) -> Result<bool, ParseError> {
        let line = if self.is_spaced {
            Cow::Owned(line.replace(&format!("{} \"", self.delimiter), &format!("{}\"", self.delimiter)))
        } else {
            Cow::Borrowed(line)
        };
        if let Some((first, mut row, lines)) = self.open.take() {
            let is_next_row =
                self.is_row(&row) && self.is_row(&line) && self.splitter.cells.len() == self.columns.len();
            if lines < MOST_LINES && !is_next_row {
                row.extend(["\n", &line]);
                if row.len() > MAX_LINE {
                    return Err(too_long("row").at(first));
                }
                self.read(first, &row, lines + 1, pairing);
                return Ok(true);
            }
            pairing.fault(first, never_closed(number - 1));
        }
        let is_empty = line.chars().all(|c| c.is_whitespace() || c == self.delimiter || c == '"');
        if is_empty || !(line.contains(self.delimiter) || line.starts_with('"')) {
            return Ok(false);
        }
        let is_comment = line.starts_with('#') || line.starts_with("//");
        if is_comment && (self.columns[0].role.is_board() || !self.is_row(&line)) {
            return Ok(false);
        }
        let has_tiles = line.contains(|c: char| c == '/' || c.is_ascii_digit());
        let may_be_header = !has_tiles || self.columns.iter().any(|column| column.is_tile);
        if may_be_header && Table::of_header(&line).is_some() {
            return Ok(false);
        }
        self.read(number, &line, 1, pairing);
        Ok(true)
    }

    /// Whether the text has a board in the board's column.
    fn is_row(&mut self, text: &str) -> bool {
        let closed = if self.splitter.split(text) { usize::MAX } else { self.splitter.cells.len() - 1 };
        let mut cells = self.columns.iter().zip(&self.splitter.cells).take(closed);
        cells.any(|(column, cell)| {
            column.role.is_board()
                && if column.is_tile { Cell::of(cell.trim()).number().is_some() } else { holds_tiles(cell) }
        })
    }

    fn read(&mut self, line: u64, row: &str, lines: usize, pairing: &mut Pairing) {
        if !self.splitter.split(row) {
            self.open = Some((line, row.to_owned(), lines));
            return;
        }
        let mut cells: Vec<Cow<str>> =
            self.splitter.cells.iter().map(|cell| Cow::Borrowed(cell.trim())).collect();
        let width = self.columns.len();
        let used = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        // A board with the delimiter between its tiles, and no quotes round it, takes the surplus cells.
        let board = self.columns.iter().position(|column| column.role.is_board() && !column.is_tile);
        if let Some(board) =
            board.filter(|&board| used > width && !holds_tiles(cells[board].trim_start_matches(OPENING)))
        {
            let tiles = cells.drain(board..=board + used - width).collect::<Vec<_>>().join(",");
            cells.insert(board, tiles.into());
        }
        let is_too_long = cells.iter().skip(width).any(|cell| !cell.is_empty());

        let mut fields: Vec<Field> = Vec::with_capacity(width);
        for (column, cell) in self.columns.iter().zip(cells) {
            let tile = if cell.is_empty() { "_" } else { &cell };
            match fields
                .iter_mut()
                .find(|field| column.is_tile && field.role == column.role && field.key.is_empty())
            {
                Some(field) => field.value.to_mut().extend([" ", tile]),
                None if column.is_tile => fields.push(Field::new(column.role, "", tile.to_owned())),
                None => fields.push(Field::new(column.role, &column.header, cell)),
            }
        }
        let mut record = Record::of_fields(line, &fields, "row", &mut pairing.warnings);
        if let Some(id) = record.id.as_mut().filter(|id| id.contains(['\'', '\\'])) {
            *id = unescape_name(&unguard_cell(id));
        }
        if is_too_long {
            record.refuse(ParseError::new(format!("the row has {used} cells, but the header has {width}")));
        }
        pairing.record(record);
    }

    pub fn end(&mut self, pairing: &mut Pairing) {
        if let Some((first, _, lines)) = self.open.take() {
            pairing.fault(first, never_closed(first + lines as u64 - 1));
        }
    }
}

fn never_closed(last: u64) -> ParseError {
    ParseError::new(format!("a quote is never closed, so nothing up to line {last} is read"))
}

/// Four or more columns that differ only in their numbers, as `t1` to `t9`, hold one tile each.
fn columns(headers: &[&str]) -> Vec<Column> {
    let stem = |header: &str| header.replace(|c: char| c.is_ascii_digit(), "");
    let stems: Vec<String> = headers.iter().map(|header| stem(header)).collect();
    let has_board = headers.iter().any(|header| role_of(header).is_board() && stem(header) == *header);
    let column = |(header, own): (&&str, &String)| {
        let is_series = own != header && stems.iter().filter(|other| *other == own).nth(3).is_some();
        let role = match role_of(if is_series { own } else { header }) {
            _ if *header == "#" => Role::Id,
            Role::Other | Role::Cols if is_series && !has_board => Role::Board,
            role => role,
        };
        Column {
            header: (*header).to_owned(),
            role,
            is_tile: is_series && (role.is_board() || role.is_goal()),
        }
    };
    headers.iter().zip(&stems).map(column).collect()
}
