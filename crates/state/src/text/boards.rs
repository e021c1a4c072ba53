//! Boards from a stream: what each entry starts, given those before it.

use std::io::BufRead;

use super::error::{ParseError, quoted};
use super::puzzles::Puzzle;
use super::record::POSITIONS;
use super::record::contents::Contents;
use super::settings::Settings;
use super::syntax::entry::{Entries, Entry};
use super::syntax::label::{Label, unread_goal};
use super::syntax::token::Token;
use super::tiles::aligned;
use super::tiles::column;
use super::tiles::heading::{self, Lone};
use super::tiles::row::Row;
use super::tiles::rows::RowReader;
use super::tiles::shape::{Shape, Sizes};
use super::tiles::whole::{read_packed, read_whole};
use super::tiles::{Reading, Slot};
use crate::{Goal, Size};

pub(crate) enum Item {
    /// `is_start` if its label promises a goal.
    Board {
        puzzle: Result<Puzzle, ParseError>,
        is_start: bool,
    },
    Goal(u64, Result<Goal, ParseError>),
}

pub(crate) struct Boards<B> {
    pub entries: Entries<B>,
    /// The line on which the last item began.
    pub line: u64,
    /// How many boards and errors were given, goals aside.
    pub given: usize,
    rows: RowReader,
    above: Above,
    record: Option<Box<Contents>>,
    usual: Shape,
    /// A first number that was not a size.
    count: Option<Number>,
    /// The line that says that the numbers mean something else.
    positions: Option<u64>,
    /// The size of the board just read, for a goal below it that is a flat list.
    start_size: Option<Size>,
    last_was_start: bool,
    last_had_title: bool,
}

/// What stands above the next board.
#[derive(Default)]
struct Above {
    is_start: bool,
    is_goal: bool,
    name: Option<String>,
    shape: Shape,
    bad_size: Option<ParseError>,
    number: Option<Number>,
    /// The error to give if no board follows after all.
    unused: Option<ParseError>,
}

/// A side or a count of boards.
#[derive(Clone, Copy)]
struct Number {
    line: u64,
    value: u32,
    /// Whether the next line is a row of that many tiles.
    fits_rows: bool,
}

impl Number {
    fn side(self) -> Option<Size> {
        Size::square(self.value as usize).ok()
    }
}

impl<B: BufRead> Boards<B> {
    pub fn new(source: B, first_line: u64, settings: Settings, usual: Shape) -> Self {
        Boards {
            entries: Entries::new(source, first_line, settings),
            line: 0,
            given: 0,
            rows: RowReader::default(),
            above: Above::default(),
            record: None,
            usual,
            count: None,
            positions: None,
            start_size: None,
            last_was_start: false,
            last_had_title: false,
        }
    }

    pub fn next(&mut self) -> Option<Item> {
        loop {
            if let Some(record) = &mut self.record {
                match record.next(self.entries.warnings()) {
                    Some(puzzle) => return Some(self.item(puzzle)),
                    None => self.record = None,
                }
            }
            if self.entries.peek(0, true).is_none() {
                let error = std::mem::take(&mut self.above).unused.or_else(|| self.miscount())?;
                return Some(Item::Board { puzzle: Err(error), is_start: false });
            } else if let Some(item) = self.step() {
                return Some(item);
            }
        }
    }

    /// Whether a goal comes next, with nothing but its size before it.
    pub fn goal_follows(&mut self, wait: bool) -> bool {
        let after_start = self.last_was_start;
        match self.next_label(wait, false) {
            Some(Label::Goal | Label::NamedGoal(_)) => true,
            Some(Label::PossibleGoal | Label::UnclearGoal(_)) => after_start,
            _ => false,
        }
    }

    /// Whether a board that is labelled as a start comes next.
    pub fn start_follows(&mut self) -> bool {
        matches!(self.next_label(false, true), Some(Label::Start))
    }

    fn next_label(&mut self, wait: bool, past_names: bool) -> Option<&Label> {
        if self.record.as_mut().is_some_and(|record| record.has_more(self.entries.warnings())) {
            return None;
        }
        let at = self.entries.skip(0, wait, |entry| match entry {
            Entry::Empty | Entry::End | Entry::Label(_, Label::Size(_)) => true,
            Entry::Label(_, Label::Name(name)) => past_names || name.is_none(),
            Entry::Row(row) => row.lone_number().is_some_and(|side| side as usize <= Size::MAX_SIDE),
            _ => false,
        });
        match self.entries.peek(at, false)? {
            Entry::Label(_, label) => Some(label),
            _ => None,
        }
    }

    /// Uses up the head of the queue: as the start of a board, or as something that stands above one.
    fn step(&mut self) -> Option<Item> {
        if let Entry::Row(row) | Entry::Text(row) = self.entries.peek(0, false)? {
            let row = row.clone();
            self.begin(row.line, row.mentioned);
            let reading = self.step_at_row(&row)?;
            return Some(self.item_of(reading, row.name.filter(|_| !self.rows.had_named_rows)));
        }
        match self.entries.pop()? {
            Entry::Whole(row) => {
                self.begin(row.line, row.mentioned);
                self.rows.in_list = true;
                return Some(self.item_of(read_whole(&row, self.sizes()), row.name));
            }
            Entry::Record(record) => {
                self.begin(record.line, record.mentioned);
                self.rows.in_list = true;
                let usual = self.sizes().usual;
                match Contents::new(record, self.entries.settings(), usual, self.entries.warnings()) {
                    Ok(contents) => self.record = Some(Box::new(contents)),
                    Err(error) => return Some(self.item(Err(error))),
                }
            }
            Entry::Fault(fault) => {
                self.line = fault.line().unwrap_or(self.line);
                return Some(self.item(Err(fault)));
            }
            Entry::Label(line, label) => return self.obey(line, label),
            Entry::Empty => {
                self.rows.in_list = false;
                // What stands apart at the top names the file, not its first board.
                self.above.name.take_if(|name| self.given == 0 && !name.contains(char::is_numeric));
            }
            _ => self.rows.in_list = true,
        }
        None
    }

    fn begin(&mut self, line: u64, mentioned: Option<Shape>) {
        self.line = line;
        if let Some(shape) = mentioned {
            self.usual = shape;
            self.start_size = None;
        }
        self.rows.had_named_rows = false;
    }

    fn sizes(&self) -> Sizes {
        let follows_board = self.above.is_goal || (self.entries.settings().pairs && self.given % 2 == 1);
        let board = self.start_size.filter(|_| follows_board).map_or(self.usual, Shape::from);
        Sizes {
            stated: self.entries.settings().size.or(self.above.shape.size()),
            usual: self.above.shape.or(board),
        }
    }

    fn obey(&mut self, line: u64, label: Label) -> Option<Item> {
        let what = match label {
            Label::NamedGoal(goal) => {
                self.above.unused.take_if(|_| self.above.is_goal);
                self.above.is_goal = false;
                self.last_was_start = false;
                return Some(Item::Goal(line, goal));
            }
            Label::Positions => {
                self.positions.get_or_insert(line);
                return None;
            }
            Label::PossibleGoal if !self.last_was_start => return None,
            Label::UnclearGoal(text) if !self.last_was_start => {
                if !self.entries.settings().has_goal && !self.entries.settings().pairs {
                    self.entries.warnings().add(line, &unread_goal(&text));
                }
                return None;
            }
            Label::Goal | Label::PossibleGoal | Label::UnclearGoal(_) => {
                self.above.is_goal = true;
                "the goal's label"
            }
            Label::Start => {
                self.above.is_start = true;
                "the label"
            }
            Label::Name(name) => {
                self.above.name = name.or(self.above.name.take());
                "the label"
            }
            Label::Size(shape) => {
                let repeats = |shape: &Shape| self.rows.last_size.is_some_and(|size| shape.admits(size));
                let is_spare = shape.as_ref().is_ok_and(repeats);
                self.set_size(line, shape);
                if is_spare {
                    return None;
                }
                "the size"
            }
        };
        self.rows.in_list = false;
        self.above.unused = Some(ParseError::at(line, format!("no board follows {what}")));
        None
    }

    fn set_size(&mut self, line: u64, shape: Result<Shape, ParseError>) {
        match self.entries.settings().overrule_size(line, shape, self.entries.warnings()) {
            Ok(shape) => {
                self.above.shape = shape.and(self.above.shape);
                self.usual = self.above.shape;
            }
            Err(error) => self.above.bad_size = Some(error),
        }
    }

    fn step_at_row(&mut self, row: &Row) -> Option<Result<Reading, ParseError>> {
        let wait = !self.rows.in_list;
        let sizes = self.sizes();
        if heading::is_text(&mut self.entries, row, wait) {
            self.entries.pop();
            return self.title(row).err().map(Err);
        }
        let likely = self.above.number.filter(|number| number.fits_rows).and_then(Number::side);
        if let Some(filled) = aligned::fill_gap(&mut self.entries, sizes.stated.or(likely), wait) {
            return Some(self.rows.read(&mut self.entries, &filled, sizes, likely));
        }
        if let Some(sides) = heading::two_sides(&mut self.entries, row, wait) {
            self.entries.pop();
            self.set_size(row.line, Ok(sides.into()));
            return None;
        }
        let Some(value) = row.lone_number() else {
            return Some(self.rows.read(&mut self.entries, row, sizes, likely));
        };
        let is_number = row.tokens[0].slot() != Slot::Mark;
        let may_count =
            is_number && self.given == 0 && self.above.shape.size().is_none() && self.above.number.is_none();
        let stray = || {
            ParseError::at(row.line, format!("{value} is not a board, and no board of that size follows it"))
        };
        match heading::lone(&mut self.entries, row, value, may_count, wait) {
            Lone::Row => Some(self.rows.read(&mut self.entries, row, sizes, likely)),
            Lone::Column => {
                self.rows.in_list = false;
                Some(column::read(&mut self.entries, value, sizes))
            }
            Lone::Packed => {
                self.entries.pop();
                self.rows.in_list = true;
                Some(read_packed(row.line, &row.tokens[0], sizes))
            }
            Lone::Heading { fits_rows } if self.above.number.is_none() => {
                self.entries.pop();
                self.above.number = Some(Number { line: row.line, value, fits_rows });
                self.above.unused = Some(stray());
                None
            }
            _ => self.entries.pop().map(|_| Err(stray())),
        }
    }

    /// Words are a title at the top, or directly over a board. Among untitled boards of one line, they are
    /// more likely a bad board.
    fn title(&mut self, row: &Row) -> Result<(), ParseError> {
        let word = quoted(row.tokens.iter().find_map(Token::word).unwrap_or_default());
        let is_over_board = |next: &Entry| {
            matches!(next, Entry::Row(_) | Entry::Whole(_) | Entry::Label(..) | Entry::Record(_))
        };
        let may_be_title = !self.rows.in_list || self.last_had_title;
        if self.given > 0 && !(may_be_title && self.entries.peek(0, true).is_some_and(is_over_board)) {
            return Err(ParseError::at(row.line, format!("{word} is not a tile")));
        }
        if self.last_was_start
            && !self.above.is_goal
            && !self.start_follows()
            && !self.entries.settings().pairs
        {
            self.entries.warnings().add(row.line, &unread_goal(row.title.as_deref().unwrap_or_default()));
        }
        self.rows.in_list = false;
        self.above.name = row.title.as_deref().map(str::to_owned).or(self.above.name.take());
        let unused = || ParseError::at(row.line, format!("{word} is not a tile, and no board follows"));
        self.above.unused.get_or_insert_with(unused);
        Ok(())
    }

    fn item_of(&mut self, reading: Result<Reading, ParseError>, name: Option<Box<str>>) -> Item {
        let puzzle = reading.map(|Reading { board, index, warning }| {
            if let Some(warning) = warning {
                self.entries.warnings().add(self.line, warning);
            }
            let id = index.map(|index| index.to_string());
            let id = if index.is_some() { id } else { name.as_deref().map(str::to_owned) };
            Puzzle { board, goal: None, id, moves: None, line: self.line }
        });
        self.item(puzzle.map_err(|error| error.or_id(name.as_deref())))
    }

    /// Applies what stands above a board.
    fn item(&mut self, puzzle: Result<Puzzle, ParseError>) -> Item {
        let puzzle = puzzle.and_then(|puzzle| self.check_headings(puzzle.board.size()).map(|()| puzzle));
        let above = std::mem::take(&mut self.above);
        match &puzzle {
            Ok(puzzle) => self.rows.last_size = Some(puzzle.board.size()),
            // How many boards a bad stretch holds is a guess, so the count proves nothing.
            Err(_) => self.count = None,
        }
        self.start_size = self.rows.last_size.filter(|_| puzzle.is_ok() && !above.is_goal);
        self.last_was_start = above.is_start && !above.is_goal;
        if above.is_goal {
            // A name above a goal is that of the start below.
            self.above.name = above.name.filter(|_| self.start_follows());
            return Item::Goal(
                self.line,
                puzzle.map(|goal| Goal::Custom(goal.board)).map_err(ParseError::in_goal),
            );
        }
        self.given = self.given.saturating_add(1);
        self.last_had_title = above.name.is_some();
        let puzzle = match puzzle {
            Ok(puzzle) => Ok(Puzzle { id: puzzle.id.or(above.name), ..puzzle }),
            Err(error) => Err(error.or_id(above.name.as_deref())),
        };
        Item::Board { puzzle, is_start: above.is_start }
    }

    fn check_headings(&mut self, size: Size) -> Result<(), ParseError> {
        if let Some(line) = self.positions {
            return Err(ParseError::at(line, POSITIONS));
        } else if let Some(error) = self.above.bad_size.take() {
            return Err(error);
        }
        let stated = self.entries.settings().size.map_or(self.above.shape, Shape::from);
        stated.check(size).map_err(|cause| ParseError::at(self.line, cause))?;
        let Some(number) = self.above.number.filter(|number| number.side() != Some(size)) else {
            return Ok(());
        };
        if self.given == 0 && !(number.fits_rows && size.cols() == number.value as usize) {
            self.count = Some(number);
            return Ok(());
        }
        let cause = format!("the size line says {0}x{0}, but the board is {size}", number.value);
        Err(ParseError::at(number.line, cause))
    }

    /// At the end of the input, an error if its first number was wrong as a count too.
    fn miscount(&mut self) -> Option<ParseError> {
        let Number { line, value, .. } = self.count.take()?;
        let is_right = |boards_each: usize| value as usize * boards_each == self.given;
        if is_right(1) || (self.entries.settings().pairs && is_right(2)) {
            return None;
        }
        self.line = line;
        let cause = format!(
            "{value} is neither the size of the first board nor the number of boards ({})",
            self.given
        );
        Some(ParseError::at(line, cause))
    }
}
