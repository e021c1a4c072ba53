//! Which syntax each line is in: a table's, an object's, or else free text.

pub(crate) mod brackets;
pub(crate) mod comment;
pub(crate) mod entry;
pub(crate) mod free;
pub(crate) mod label;
pub(crate) mod lines;
pub(crate) mod token;
pub(crate) mod vocabulary;

use self::entry::Entry;
use self::free::FreeText;
use self::lines::{Line, MAX_LINE, MAX_RECORD};
use self::token::{bare, is_ruling, trim};
use crate::text::error::ParseError;
use crate::text::record::csv::{self, Splitter};
use crate::text::record::object::{self, Object};
use crate::text::record::table::Table;
use crate::text::settings::{MAX_DEPTH, Settings};
use crate::text::tiles::holds_tiles;

pub(crate) struct Syntax {
    pub free: FreeText,
    splitter: Splitter,
    table: Option<Table>,
    /// The table's header, until a row shows that it is one.
    header: Option<Line>,
    /// Where a row started whose quoted cell goes on.
    open_row: Option<u64>,
    /// A line that ends in `{`. The next shows whether that opens an object or an array.
    open_brace: Option<Line>,
    object: Option<Object>,
    last_line: u64,
}

impl Syntax {
    pub fn new(settings: Settings) -> Self {
        Syntax {
            free: FreeText::new(settings),
            splitter: Splitter::default(),
            table: None,
            header: None,
            open_row: None,
            open_brace: None,
            object: None,
            last_line: 0,
        }
    }

    /// Only a record has room for moves.
    pub fn longest_line(&self) -> usize {
        let in_record = self.free.settings.with_moves || self.table.is_some() || self.object.is_some();
        if in_record { MAX_RECORD } else { MAX_LINE }
    }

    /// `below` is what has arrived of the lines after this one. After an error, nothing more can be read.
    pub fn add(&mut self, mut line: Line, below: &[u8]) -> Result<(), ParseError> {
        if let Some(object) = self.object.take_if(|object| !line.continues && object.is_broken_by(&line.text))
        {
            self.free.push(Entry::Fault(object.never_closed(self.last_line)));
        }
        self.last_line = line.number;
        if let Some(start) = self.open_row.take() {
            return self.continue_row(start, &line.text);
        }
        if self.open_brace.is_some() && line.text.trim().is_empty() {
            return Ok(());
        }
        let is_free = self.object.is_none() && self.open_brace.is_none() && !self.free.in_list();
        if is_free && !self.free.settings.is_cell && !line.continues && self.add_to_table(&mut line) {
            return Ok(());
        }
        if let Some(mut first) = self.open_brace.take() {
            first.text += "\n";
            first.text += &line.text;
            line = first;
        }
        self.add_text(&line, below);
        let Some(object) = self.object.take_if(|object| object.len() > MAX_RECORD) else { return Ok(()) };
        Err(too_large(object.line, "object"))
    }

    /// Reports what is left open, and says whether there was anything.
    pub fn finish(&mut self) -> bool {
        let before = self.free.queue.len();
        if let Some(start) = self.open_row.take() {
            let cause = format!("a quote is never closed, so nothing up to line {} is read", self.last_line);
            self.free.push(Entry::Fault(ParseError::at(start, cause)));
        }
        self.drop_header();
        if let Some(line) = self.open_brace.take() {
            self.free.add(line.number, &line.text, line.continues, &[]);
        }
        let unclosed = self.object.take().map(|object| object.never_closed(self.last_line));
        if let Some(fault) = unclosed.or(self.free.abandon_list()) {
            self.free.push(Entry::Fault(fault));
        }
        self.free.queue.len() > before
    }

    /// Cuts the objects out of a line. What stands between them is free text.
    fn add_text(&mut self, line: &Line, below: &[u8]) {
        let mut rest = line.text.as_str();
        let mut continues = line.continues;
        if let Some(object) = self.object.as_mut().filter(|_| !continues) {
            object.end_line();
        }
        loop {
            if let Some(mut object) = self.object.take() {
                let Some(after) = object.feed(rest) else {
                    self.object = Some(object);
                    return;
                };
                self.free.push(Entry::Record(object.into_record()));
                (rest, continues) = (after, true);
            }
            let start = object::find_start(rest);
            if start.is_none() && ends_in_brace(rest) {
                self.open_brace =
                    Some(Line { number: self.last_line, text: rest.trim_end().to_owned(), continues });
                return;
            }
            let (text, after) = rest.split_at(start.unwrap_or(rest.len()));
            if !(continues || start.is_some()) || !bare(text).is_empty() {
                self.free.add(line.number, text, continues, below);
            }
            if start.is_none() {
                return;
            }
            self.object = Some(Object::new(line.number));
            rest = after;
        }
    }

    /// Whether the line was a header or a row.
    fn add_to_table(&mut self, line: &mut Line) -> bool {
        let text = trim(&line.text);
        if bare(text).is_empty() || is_ruling(text) {
            return self.header.is_some();
        }
        // Only a few long cells make a row longer than a line.
        if text.len() > MAX_LINE && text.matches(csv::DELIMITERS).nth(MAX_LINE).is_some() {
            return false;
        }
        let table = Table::new(&line.text, &mut self.splitter);
        if let Some(mut table) = table.filter(|new| self.table.as_ref().is_none_or(|old| new.replaces(old))) {
            let is_repeated = self.table.as_ref().is_some_and(|old| old.has_rows);
            self.drop_header();
            table.has_rows = is_repeated;
            self.table = Some(table);
            self.header = (!is_repeated).then(|| Line { text: std::mem::take(&mut line.text), ..*line });
            return true;
        }
        let Some(table) = &self.table else { return false };
        let is_comment = text.starts_with("# ") || text.starts_with("//");
        let may_be_row = text.contains(table.delimiter) || text.starts_with('"');
        if may_be_row && object::find_start(text) != Some(0) && !is_comment {
            match self.splitter.split(&line.text, table.delimiter) {
                Some(cells) if cells.len() < 2 || !table.takes(text, &cells) => {}
                Some(cells) => return self.add_row(line.number, cells),
                None => {
                    self.open_row = Some(line.number);
                    self.header = None;
                    return true;
                }
            }
        }
        if !is_comment && table.is_certain() {
            self.header = None;
        } else if !is_comment {
            self.drop_header();
        } else if text.contains(table.delimiter) && holds_tiles(text) {
            self.free.warnings.add(line.number, comment::HIDES_TILES);
        }
        false
    }

    fn continue_row(&mut self, start: u64, text: &str) -> Result<(), ParseError> {
        let Some(table) = &self.table else { return Ok(()) };
        match self.splitter.resume(text, table.delimiter) {
            Some(cells) if table.hides_rows(&cells) => {
                let cause = format!(
                    "a quote here is closed only on line {}, so the rows between are not read",
                    self.last_line
                );
                self.free.push(Entry::Fault(ParseError::at(start, cause)));
            }
            Some(cells) => _ = self.add_row(start, cells),
            None if self.splitter.len() > MAX_RECORD => return Err(too_large(start, "quoted cell")),
            None => self.open_row = Some(start),
        }
        Ok(())
    }

    fn add_row(&mut self, line: u64, cells: Vec<String>) -> bool {
        let Some(table) = &mut self.table else { return false };
        table.has_rows = true;
        self.header = None;
        self.free.push(Entry::Record(table.record(line, cells)));
        true
    }

    /// Reads a header without rows as the title or the comment that it was.
    fn drop_header(&mut self) {
        if let Some(header) = self.header.take() {
            self.table = None;
            self.add_text(&header, &[]);
        }
    }
}

/// Lists are not nested deeper than a few braces, so a long run of them is refused at once.
fn ends_in_brace(text: &str) -> bool {
    text.trim_end().ends_with('{')
        && text.matches('{').count() <= MAX_DEPTH
        && comment::split(text, [None; 2]).1.is_none()
}

fn too_large(line: u64, what: &str) -> ParseError {
    let cause =
        format!("the {what} is longer than the limit of {} MiB, so the rest is not read", MAX_RECORD >> 20);
    ParseError::at(line, cause)
}
