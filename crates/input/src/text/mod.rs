//! The state machine that joins lines into records. A line is empty, a comment, a label, cells or words.

mod cells;
mod labels;
mod rows;
mod words;

use std::mem::take;

use taquin_state::{ParseError, Size};

use crate::brackets::flatten;
use crate::cell::Cell;
use crate::expected::{Expected, Layout};
use crate::goal::WrittenGoal;
use crate::grid::Grid;
use crate::label::{Field, fields, split_comment};
use crate::object::{Objects, is_collection};
use crate::pairing::{Pairing, Statement};
use crate::row::{Row, is_space};
use crate::shape::Shape;
use crate::table::Table;
use crate::vocabulary::Role;
use rows::{PACKED_BLANKS, Rows};
use words::Comments;

/// A label whose cells have not ended yet.
#[derive(Clone, Copy)]
struct Label {
    role: Role,
    line: u64,
    is_comment: bool,
    /// `END` or `solved` alone, which is a note unless cells follow at once.
    may_be_verdict: bool,
    /// Its line has a value, which is therefore no title.
    has_value: bool,
}

/// What the last line was.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Other,
    /// The last row of a board, or a note under it.
    Board,
    /// A board on one line.
    Listed { layout: Layout, had_title: bool },
}

/// What the lines so far say about the next board.
#[derive(Default)]
struct Above {
    label: Option<Label>,
    /// Words, with their line, that are its name if it follows at once.
    title: Option<(u64, String)>,
    id: Option<String>,
    /// It stands right under a board, so an empty line next would part it from the board below.
    id_is_under_board: bool,
    /// The last board had a name.
    was_named: bool,
    size: Option<(u64, Shape)>,
    /// Cells on lines of their own: a count, a size, or a board with one tile a line.
    numbers: Vec<(u64, Cell)>,
    /// The last size that was stated or mentioned.
    usual: Shape,
    last: Last,
    /// The whole input is one goal.
    is_goal_text: bool,
}

impl Above {
    fn is_goal(&self) -> bool {
        self.label.is_some_and(|label| label.role.is_goal())
    }

    /// The board whose goal the next cells are.
    fn start<'a>(&self, pairing: &'a Pairing) -> Option<&'a Grid> {
        let start = pairing.without_goal().filter(|_| self.is_goal() || pairing.settings.pairs)?;
        start.grid.as_ref().ok()
    }

    fn expected<'a>(&self, pairing: &'a Pairing) -> Expected<'a> {
        let settings = &pairing.settings;
        let goal = pairing.goal_in_force().filter(|_| !self.is_goal());
        let other = self.start(pairing).or(goal.and_then(WrittenGoal::grid));
        let usual = Expected { usual: self.usual, ..Expected::default() };
        Expected {
            stated: settings.size.map(Shape::from).or(self.size.map(|(_, shape)| shape)).unwrap_or_default(),
            likely: other.and_then(|grid| usual.size_of(grid)),
            side: self.numbers.last().and_then(|(_, cell)| Some(cell.number()? as usize)),
            goal,
            is_value: self.label.is_some_and(|label| label.has_value),
            pairs: settings.pairs,
            is_announced: self.label.is_some() || settings.pairs || self.is_goal_text,
            layout: if let Last::Listed { layout, .. } = self.last { Some(layout) } else { None },
            ..usual
        }
    }
}

#[derive(Default)]
pub struct Text {
    pub pairing: Pairing,
    line: u64,
    table: Option<Table>,
    objects: Objects,
    above: Above,
    rows: Rows,
    comments: Comments,
    /// A goal in the comments right under a board, until the next line shows whose it is.
    commented_goal: Option<Statement>,
    /// The number of boards that the first line announced, with that line.
    count: Option<(u64, u64)>,
    /// The lines are the steps or the trace of an answer that taquin printed.
    is_in_answer: bool,
    /// They are a review that it printed.
    is_in_review: bool,
    /// The first title of an input that has had no board.
    first_title: Option<(u64, String)>,
}

impl Text {
    /// Says that the whole input is one goal, which then needs no label.
    pub fn expect_goal(&mut self) {
        self.above.is_goal_text = true;
    }

    /// In a table, a bracket is only a character.
    pub fn joins_lines(&self) -> bool {
        self.table.is_none()
    }

    fn expected(&self) -> Expected<'_> {
        self.above.expected(&self.pairing)
    }

    /// An error ends the reading.
    pub fn add(&mut self, number: u64, line: &str) -> Result<(), ParseError> {
        self.line = number;
        // A note's open bracket, as in `:(`, has joined lines that are not its own.
        if let Some((first, _)) = line.split_once('\n')
            && fields(first).last().is_some_and(|field| matches!(field.role, Role::Note | Role::Id))
            && flatten(line).is_err()
        {
            return line.split('\n').zip(number..).try_for_each(|(line, number)| self.add(number, line));
        }
        if let Some(table) = self.table.as_mut().filter(|_| !is_drawing(line))
            && table.add(number, line, &mut self.pairing)?
        {
            return Ok(());
        }
        self.is_in_answer = (self.is_in_answer && is_shown_work(line)) || line.starts_with("expansion  ");
        let is_next_puzzle =
            || line.trim().is_empty() || line.starts_with("id:") || line.starts_with("board:");
        self.is_in_review = (self.is_in_review && !is_next_puzzle()) || starts_review(line);
        if self.is_in_answer || self.is_in_review || is_drawing(line) {
            return Ok(());
        } else if self.rows.lacks_packed(line.trim()) {
            self.cells(&line.replace(PACKED_BLANKS, "_"), &[]);
            return Ok(());
        } else if self.has_only_tiles(line) {
            self.end_comments(false);
            self.cells(line, &[]);
            return Ok(());
        } else if let Some(table) = Table::of_header(line).filter(|_| !self.is_row_of_words(line)) {
            self.end_comments(false);
            self.start_records();
            self.table = Some(table);
            return Ok(());
        }
        match split_comment(line, || self.rows.lacks_blank()) {
            (text, Some(comment)) if is_empty(text) => self.comment(comment),
            (text, comment) => {
                self.end_comments(is_empty(text));
                let remark = comment.and_then(|comment| self.remark(comment));
                self.content(text, remark);
            }
        }
        Ok(())
    }

    /// Whether the line is a board or a row whose words are all tiles of its goal or its start, whatever else they mean.
    fn has_only_tiles(&self, line: &str) -> bool {
        let has_words = |grid: &&Grid| grid.cells.iter().any(|cell| cell.word().is_some());
        let start = self.above.start(&self.pairing).filter(has_words).cloned().map(WrittenGoal::from);
        let Some(known) = start.as_ref().or(self.pairing.goal_in_force()).filter(|known| known.has_letters())
        else {
            return false;
        };
        let Ok(text) = flatten(line) else { return false };
        let cells = Row::of(&text).cells;
        let most = known.grid().map_or(0, |grid| grid.cells.len());
        let mut words = cells.iter().filter_map(Cell::word).peekable();
        (2..=most).contains(&cells.len())
            && !line.contains([':', '=', '#'])
            && !line.contains("//")
            && words.peek().is_some()
            && words.all(|word| known.has_tile(word))
    }

    /// A line without its comment. `remark` is the goal that the comment gives.
    fn content(&mut self, text: &str, remark: Option<Field>) {
        if is_empty(text) {
            self.empty_line();
        } else if is_collection(text.trim()) {
            self.collection(text.trim());
        } else if !self.labelled_line(text, remark.as_slice()) {
            self.cells(text, remark.as_slice());
        }
    }

    fn empty_line(&mut self) {
        if self.rows.is_open() && self.rows.ends_at_empty_line(&self.above.expected(&self.pairing)) {
            self.end_rows(&[]);
        }
        if self.column_is_board() {
            self.end_column();
        }
        if !self.rows.is_open() {
            self.above.label.take_if(|label| label.may_be_verdict);
            self.above.id.take_if(|_| take(&mut self.above.id_is_under_board));
            // A heading such as `Puzzle 2` may be set off from its board.
            let is_numbered = |(_, title): &(u64, String)| {
                title.starts_with(char::is_alphabetic) && title.ends_with(char::is_numeric)
            };
            if !self.above.title.as_ref().is_some_and(is_numbered) || self.above.last != Last::Other {
                self.drop_title();
            }
        }
        self.above.last = Last::Other;
    }

    /// A table or an object takes no title, label or name from the lines above it.
    fn start_records(&mut self) {
        self.close();
        self.drop_title();
        self.drop_label();
        self.above.id = None;
        self.above.last = Last::Other;
    }

    /// An object, or a list of boards.
    fn collection(&mut self, text: &str) {
        self.start_records();
        let size: Option<Size> = self.above.size.take().and_then(|(_, shape)| shape.size());
        let size = size.map(|size| Field::new(Role::Size, "", size.to_string()));
        self.pairing.usual = self.above.usual;
        self.objects.add(self.line, text, size.as_slice(), &mut self.pairing);
    }

    /// Ends the board that is being read.
    fn close(&mut self) {
        self.end_rows(&[]);
        self.end_column();
    }

    /// The source has nothing more for now.
    pub fn pause(&mut self) {
        if !self.above.is_goal() {
            self.pairing.pause();
        }
    }

    /// The input has ended. Whatever still waits for a board is an error.
    pub fn end(&mut self) {
        if let Some(table) = &mut self.table {
            table.end(&mut self.pairing);
        }
        self.end_comments(true);
        self.close();
        self.drop_title();
        self.drop_label();
        self.pairing.end();

        let boards = self.pairing.boards;
        let Above { size, mut numbers, .. } = take(&mut self.above);
        // Some judges end their cases with `0` or `-1`.
        if boards > 0 && matches!(&numbers[..], [(_, cell)] if cell.is_blank()) {
            numbers.clear();
        }
        if let Some(line) = numbers.first().map(|&(line, _)| line).or(size.map(|(line, _)| line)) {
            self.pairing.fault(
                line,
                ParseError::new("no board follows this size or number; write a board as 1 2 3/4 5 6/7 0 8"),
            );
        } else if let Some((line, title)) = self.first_title.take().filter(|_| self.pairing.is_unused()) {
            self.pairing.fault(line, words::not_a_board(&title));
        }
        let grids = if self.pairing.settings.pairs { 2 * boards } else { boards };
        if let Some((line, count)) = self.count.filter(|&(_, count)| ![boards, grids].contains(&count)) {
            let cause = format!(
                "{count} is neither the size of the first board nor the number of boards, which is {boards}"
            );
            self.pairing.fault(line, ParseError::new(cause));
        }
    }
}

/// Whether the line holds nothing, as a spreadsheet's empty row.
fn is_empty(line: &str) -> bool {
    line.chars().all(|c| is_space(c) || c == ',' || c == ';')
}

/// Whether the line only draws: a fence, a rule, or the frame of a table.
fn is_drawing(line: &str) -> bool {
    let draws =
        |c: char| c.is_whitespace() || "-=+|:_~*".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    let line = line.trim();
    line.starts_with("```") || (line.chars().all(draws) && line.chars().nth(2).is_some())
}

/// Whether it is the line that follows the goal in a review.
fn starts_review(line: &str) -> bool {
    const VERDICTS: [&str; 5] = [
        ", which is optimal",
        " more than the optimal ",
        " lost against the optimal ",
        "; no solution is shorter than ",
        ", reviewed by ",
    ];
    line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(" move")
        && VERDICTS.iter().any(|verdict| line.contains(verdict))
}

/// Whether the line goes on with what `--stages`, `--steps`, `--verbose` or `--trace` prints.
fn is_shown_work(line: &str) -> bool {
    let is_step = line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(". Slide ");
    let is_indented = line.starts_with(' ') && line.contains("   ");
    is_step
        || is_indented
        || ["", "Start"].contains(&line)
        || (line.starts_with("stage ") && line.contains(" move"))
        || line.starts_with("bound")
        || line.starts_with("tables:")
}
