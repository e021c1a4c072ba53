//! Boards from a stream: what each entry starts, given those before it.
//!
//! A size holds for the next board, and shapes each later flat list that has its number of cells. A lone
//! number is the next board's side, or at the top the number of boards. Words are a title at the top or
//! directly over a board; among untitled boards of one line, they are more likely a bad board.

mod column;
mod grid;
mod heading;
mod value;
mod word_rows;

use std::io::BufRead;
use std::mem::take;

use self::grid::RowReader;
use self::heading::Head;
use self::value::ValueReader;
use super::error::{ParseError, quoted};
use super::goal_spec::{GoalSpec, Tiles};
use super::puzzles::read_goal;
use super::scan::fields::name_in;
use super::scan::queue::{Kind, Notes};
use super::scan::{Entries, Settings};
use super::tiles::{MIN_TILES, Reading, Row, Shape, Sizes, is_packed_board, is_real_word, read_packed};
use super::vocabulary::Role;
use super::words::{Place, Words};
use crate::Size;

/// A board or an error, with what the input says about it. A goal that is only a name has no board.
pub(crate) struct Item {
    pub line: u64,
    /// Of its label.
    pub role: Role,
    pub board: Result<Tiles, ParseError>,
    pub goal: Option<Result<GoalSpec, ParseError>>,
    pub id: Option<String>,
    pub moves: Option<String>,
}

impl Item {
    pub fn new(line: u64, board: Result<Tiles, ParseError>) -> Self {
        Item { line, role: Role::Other, board, goal: None, id: None, moves: None }
    }

    pub fn fault(error: ParseError) -> Self {
        Item::new(error.line().unwrap_or(0), Err(error))
    }

    /// Its error is the one to give if no board uses the goal.
    pub fn without_board(line: u64, goal: Result<GoalSpec, ParseError>) -> Self {
        let error = goal.clone().err().unwrap_or_else(|| ParseError::at(line, "this goal has no board"));
        Item { role: Role::Goal, goal: Some(goal), ..Item::new(line, Err(error)) }
    }

    /// Whether it has a board, and not one that is most likely mistyped.
    pub fn is_sound(&self) -> bool {
        self.board.as_ref().is_ok_and(|tiles| !tiles.is_slip())
    }

    pub fn into_goal(self) -> Result<GoalSpec, ParseError> {
        match self.board {
            Ok(tiles) => Ok(tiles.into()),
            Err(error) => self.goal.unwrap_or(Err(error.in_goal())),
        }
    }
}

/// What some rows hold.
enum Found {
    Board(Reading),
    Words(Words),
}

pub(crate) struct Boards<B> {
    pub entries: Entries<B>,
    /// How many boards and errors were given, goals aside.
    pub given: usize,
    /// What shapes a flat list.
    pub usual: Shape,
    /// The next board's goal, if it is known and has letters, repeated tiles or `?`.
    goal_of_words: Option<Box<Words>>,
    rows: RowReader,
    /// What has been said about the next board.
    above: Notes,
    number: Option<Number>,
    /// A first number that was not a side.
    count: Option<Number>,
    last_was_start: bool,
    last_had_title: bool,
    value: Option<Box<ValueReader>>,
}

/// A side or a count of boards.
#[derive(Clone, Copy)]
struct Number {
    line: u64,
    value: usize,
    /// Whether the next line is a row of that many tiles.
    fits_rows: bool,
}

impl<B: BufRead> Boards<B> {
    pub fn new(source: B, first_line: u64, settings: Settings) -> Self {
        Boards {
            entries: Entries::new(source, first_line, settings),
            given: 0,
            usual: Shape::default(),
            goal_of_words: None,
            rows: RowReader::default(),
            above: Notes::default(),
            number: None,
            count: None,
            last_was_start: false,
            last_had_title: false,
            value: None,
        }
    }

    /// Takes note of the goal of the boards that follow.
    pub fn expect(&mut self, goal: Option<&GoalSpec>) {
        self.goal_of_words = None;
        if let Some(GoalSpec::Words(words)) = goal {
            self.usual = words.size.into();
            self.goal_of_words = Some(words.clone());
        }
    }

    /// For a goal, `start` is the size of its board.
    pub fn next(&mut self, start: Option<Size>) -> Option<Item> {
        let mut usual = start.map(Shape::from);
        loop {
            if let Some(mut value) = self.value.take() {
                let item = value.next(&mut self.entries.queue.warnings)?;
                let item = self.complete(item, value.notes.clone());
                self.value = value.has_more().then_some(value);
                return Some(item);
            }
            let Some(notes) = self.entries.take_notes() else { return self.leftover().map(Item::fault) };
            if let Some(hint) = notes.hint {
                self.usual = hint;
                usual = None;
            }
            self.rows.in_list &= !notes.stands_apart;
            self.above.add(notes);
            let stated = self.entries.queue.settings.size.or(self.above.shape.size());
            let sizes = Sizes { stated, usual: self.above.shape.or(usual.unwrap_or(self.usual)) };
            if let Some(item) = self.step(sizes) {
                let notes = take(&mut self.above);
                return Some(self.complete(item, notes));
            }
        }
    }

    /// What is said about the board that comes next, if there is one.
    pub fn next_notes(&mut self, wait: bool) -> Option<&Notes> {
        if self.value.is_some() { None } else { self.entries.next_notes(wait) }
    }

    /// Uses up the head of the queue: as the start of a board, or as something that stands above one.
    fn step(&mut self, sizes: Sizes) -> Option<Item> {
        if let Some(item) = self.words(sizes) {
            return Some(item);
        } else if let Some(row) = self.entries.head_row() {
            return self.step_at_row(&row, sizes);
        }
        let entry = self.entries.queue.entries.pop_front()?;
        let line = entry.line;
        if !matches!(entry.kind, Kind::Title(_)) {
            self.rows.in_list = !matches!(entry.kind, Kind::Empty);
        }
        match entry.kind {
            Kind::Board(reading) => return Some(self.item(line, reading.map(Found::Board))),
            Kind::Words(words) => return Some(self.item(line, Ok(Found::Words(*words)))),
            Kind::Packed(word) => {
                return Some(self.item(line, read_packed(line, &word, sizes).map(Found::Board)));
            }
            Kind::Fault(fault) => return Some(Item::fault(fault)),
            Kind::Goal(goal) => return Some(Item::without_board(line, goal)),
            Kind::Title(row) => return self.title(&row),
            Kind::Value(text) => {
                let notes = take(&mut self.above);
                self.value = Some(Box::new(ValueReader::new(
                    text,
                    line,
                    notes,
                    sizes.usual,
                    self.entries.queue.settings,
                )));
            }
            // What stands apart at the top names the file, not its first board.
            Kind::Empty if self.given == 0 => {
                _ = self.above.name.take_if(|name| !name.contains(char::is_numeric))
            }
            Kind::Empty | Kind::End | Kind::Row(_) => {}
        }
        None
    }

    /// A grid of words, if the head of the queue shows one or one is expected. Elsewhere, rows of numbers
    /// are words only once they have failed as a board.
    fn words(&mut self, sizes: Sizes) -> Option<Item> {
        let settings = self.entries.queue.settings;
        let head = self.entries.queue.entries.front().filter(|_| settings.goal_sets)?;
        let is_labelled = matches!(self.above.role, Role::Start | Role::Goal);
        let is_expected =
            settings.expects_words || settings.pairs || self.goal_of_words.is_some() || is_labelled;
        let shows_words = match &head.kind {
            Kind::Row(row) if row.is_plain_board() && row.width > MIN_TILES => return None,
            Kind::Row(row) => row.text.is_some() && row.word.is_some(),
            Kind::Title(_) => true,
            Kind::Packed(word) => !is_packed_board(word),
            _ => return None,
        };
        let place = Place { line: head.line, sizes: Some(sizes), is_expected };
        // An ordinary board waits for no more lines than it needs, and only a start waits anyway.
        let wait = self.above.role == Role::Start
            || (shows_words && !self.rows.in_list && !matches!(head.kind, Kind::Packed(_)));
        let words =
            (is_expected || shows_words).then(|| word_rows::read(&mut self.entries, place, wait))??;
        Some(self.item(place.line, words.map(Found::Words)))
    }

    fn step_at_row(&mut self, row: &Row, sizes: Sizes) -> Option<Item> {
        let line = row.line;
        let may_count = self.given == 0 && self.above.shape.size().is_none() && self.number.is_none();
        let head = heading::classify(&mut self.entries, row, may_count, !self.rows.in_list);
        if !matches!(head, Head::Row | Head::Column) {
            self.entries.queue.entries.pop_front();
        }
        let stray = |value| format!("{value} is not a board, and no board of that size follows it");
        let reading = match head {
            Head::Row => {
                let side = self.number.filter(|number| number.fits_rows).map(|number| number.value);
                self.rows.read(&mut self.entries, row, sizes, side.and_then(|side| Size::square(side).ok()))
            }
            Head::Column => {
                self.rows.in_list = false;
                column::read(&mut self.entries, sizes).map(Found::Board)
            }
            Head::Packed(word) => {
                self.rows.in_list = true;
                read_packed(line, &word, sizes).map(Found::Board)
            }
            Head::Title => return self.title(row),
            Head::Sides(size) => {
                self.above.shape = self.entries.queue.obeyed_size(line, Ok(size.into())).unwrap_or_default();
                self.usual = self.above.shape;
                return None;
            }
            Head::Number { value, fits_rows } if self.number.is_none() => {
                self.number = Some(Number { line, value, fits_rows });
                self.above.unused = Some(ParseError::at(line, stray(value)));
                return None;
            }
            Head::Number { value, .. } | Head::Stray(value) => Err(ParseError::at(line, stray(value))),
        };
        Some(self.item(line, reading))
    }

    fn title(&mut self, row: &Row) -> Option<Item> {
        let word = quoted(row.word.as_deref().unwrap_or_default());
        let title = row.title.as_deref().unwrap_or_default();
        if let Some(goal) = self.goal_of_words.as_ref().filter(|goal| goal.has_the_letters_of(title)) {
            let cause = format!(
                "{} is no {} board: it needs each tile, and _ for the blank",
                quoted(title),
                goal.size
            );
            return Some(Item::fault(ParseError::at(row.line, cause)));
        }
        let may_be_title = !self.rows.in_list || self.last_had_title;
        let mut is_over_board = || self.entries.peek(0, true).is_some_and(Kind::may_start_board);
        if self.given > 0 && !(may_be_title && is_over_board()) {
            return Some(Item::fault(ParseError::at(row.line, format!("{word} is not a tile"))));
        }
        let is_unlabelled = |notes: &Notes| notes.role > Role::PossibleGoal;
        let may_be_goal = self.last_was_start && is_unlabelled(&self.above);
        if may_be_goal && self.next_notes(false).is_some_and(is_unlabelled) {
            self.entries.queue.warn_of_goal(row.line, title);
        }
        self.rows.in_list = false;
        if is_real_word(title) && !title.contains([':', '=']) {
            self.above.name = name_in(title).or(self.above.name.take());
        }
        let unused = ParseError::at(row.line, format!("{word} is not a tile, and no board follows"));
        self.above.unused.get_or_insert(unused);
        None
    }

    fn item(&mut self, line: u64, found: Result<Found, ParseError>) -> Item {
        let Reading { board, index, warning } = match found {
            Ok(Found::Board(reading)) => reading,
            Ok(Found::Words(words)) => return Item::new(line, Ok(Tiles::Words(Box::new(words)))),
            Err(error) => return Item::new(line, Err(error)),
        };
        if let Some((line, warning)) = warning {
            self.entries.queue.warnings.add(line, warning);
        }
        Item { id: index.map(|index| index.to_string()), ..Item::new(line, Ok(Tiles::Board(board))) }
    }

    /// Applies what has been said about a board.
    fn complete(&mut self, mut item: Item, notes: Notes) -> Item {
        let size = item.board.as_ref().ok().map(Tiles::size);
        let number = self.number.take();
        if let Some(size) = size {
            self.rows.last_size = Some(size);
            let fault = notes
                .fault
                .or(self.check_size(item.line, size, notes.shape))
                .or(number.and_then(|number| self.check_number(number, size)));
            item.board = match (item.board, fault) {
                (Ok(tiles), Some(_)) if tiles.is_slip() => tiles.into_board().map(Tiles::Board),
                (board, fault) => fault.map_or(board, Err),
            };
        }
        // How many boards a bad stretch holds is a guess, so the count proves nothing.
        self.count.take_if(|_| size.is_none() || item.board.as_ref().is_ok_and(Tiles::is_slip));
        if let (None, Some(text)) = (&item.goal, &notes.goal) {
            let line = Some(item.line);
            let goal = read_goal(text, self.entries.queue.settings.inner(), size);
            let goal =
                goal.map_err(|error| if text.contains(char::is_numeric) { error.in_goal() } else { error });
            item.goal = Some(goal.map(|goal| goal.on_line(line)).map_err(|error| error.on_line(line)));
        }
        self.given += usize::from(notes.role != Role::Goal);
        self.last_was_start = notes.role == Role::Start;
        self.last_had_title = notes.name.is_some();
        Item { role: notes.role, id: item.id.or(notes.name), moves: item.moves.or(notes.moves), ..item }
    }

    fn check_size(&self, line: u64, size: Size, shape: Shape) -> Option<ParseError> {
        let stated = self.entries.queue.settings.size.map_or(shape, Shape::from);
        let cause = || format!("the board is {size}, but the size given is {stated}");
        (!stated.admits(size)).then(|| ParseError::at(line, cause()))
    }

    /// A number above a board is its side, or else at the top the count.
    fn check_number(&mut self, number: Number, size: Size) -> Option<ParseError> {
        if Size::square(number.value) == Ok(size) {
            return None;
        } else if self.given == 0 && !(number.fits_rows && size.cols() == number.value) {
            self.count = Some(number);
            return None;
        }
        Some(ParseError::at(
            number.line,
            format!("the size line says {0}x{0}, but the board is {size}", number.value),
        ))
    }

    /// At the end of the input, the error for a heading without a board, or for a wrong count.
    fn leftover(&mut self) -> Option<ParseError> {
        let above = take(&mut self.above);
        let repeats_size = above.shape != Shape::default()
            && self.rows.last_size.is_some_and(|size| above.shape.admits(size));
        if above.unused.is_some() && !repeats_size {
            return above.unused;
        }
        let Number { line, value, .. } = self.count.take()?;
        let given = self.given;
        let counts_pairs = self.entries.queue.settings.pairs && 2 * value == given;
        let cause =
            format!("{value} is neither the size of the first board nor the number of boards ({given})");
        (value != given && !counts_pairs).then(|| ParseError::at(line, cause))
    }
}
