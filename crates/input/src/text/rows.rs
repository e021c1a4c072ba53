//! Lines that are the rows of one board, and where that board ends.

use std::mem::{replace, take};

use taquin_state::{ParseError, Size};

use crate::beside::{FEWEST_IN_A_LIST, layout_of};
use crate::cell::{Cell, has_letters, has_repeats, is_ordinary, is_ordinary_with_blank, is_square, is_wordy};
use crate::expected::{Expected, Layout};
use crate::grid::{Grid, unpack};
use crate::row::{Row, only_word};

/// Blanks that would make a packed row a size or a comment.
pub const PACKED_BLANKS: [char; 3] = ['x', 'X', '#'];

pub struct Line {
    pub number: u64,
    /// As it was written.
    pub text: String,
    pub row: Row,
}

impl Line {
    fn width(&self) -> usize {
        self.row.cells.len()
    }

    fn numbers(&self) -> impl Iterator<Item = u32> {
        self.row.cells.iter().filter_map(Cell::number)
    }

    /// Whether it has words that may be a title or a header.
    pub fn is_wordy(&self) -> bool {
        is_wordy(&self.row.cells)
            || (has_letters(&self.row.cells) && self.row.cells.iter().all(|cell| cell.word().is_some()))
    }

    /// As in `2 3` or `2 x 3`.
    pub fn size(&self) -> Option<Size> {
        let (rows, cols) = match &self.row.cells[..] {
            [rows, cols] => (rows, cols),
            [rows, Cell::Word(by), cols] if by.eq_ignore_ascii_case("x") => (rows, cols),
            _ => return None,
        };
        Size::new(rows.number()? as usize, cols.number()? as usize).ok()
    }

    /// Whether it is the size of a row that is only as wide as it is because of a gap or an empty cell.
    fn is_size_over(&self, next: &Line) -> bool {
        let is_padded = |line: &Line| line.text.contains("  ") || line.text.starts_with(' ');
        let has_gap = next.row.edges != self.row.edges || (next.text.contains("  ") && !is_padded(self));
        has_gap
            && !next.row.cells.iter().any(Cell::is_blank)
            && self.size().is_some_and(|size| size.cols() == next.width() + 1)
    }

    /// Whether it is an ordinary board by itself, with any index or length. `1 2 3 4` is far more often a row.
    fn is_list(&self, expected: &Expected) -> bool {
        let cells = &self.row.cells;
        let has_extra = || layout_of(cells, expected).map_or(true, |layout| layout.cells < cells.len());
        is_ordinary_with_blank(cells)
            || (cells.len() >= FEWEST_IN_A_LIST && (is_ordinary(cells) || has_extra()))
    }

    /// Whether it may be a title: it has words, none of which is expected as a tile.
    fn may_be_title(&self, expected: &Expected) -> bool {
        self.is_wordy() && !expected.has_tile_among(&self.row.cells)
    }

    /// The first row of a large board that is nearly blank-first is a board by itself, as `0 1 2 3 4 5 6 7 8` is.
    fn may_be_first_row(&self) -> bool {
        let cells = &self.row.cells;
        let at_home = cells.iter().zip(0..).filter(|(cell, place)| cell.number() == Some(*place)).count();
        let starts_low = cells[0].number().is_none_or(|first| (first as usize) < cells.len());
        self.text.starts_with(' ') || (2 * at_home > cells.len() && starts_low)
    }

    /// Whether, as the first line of a board, it is taken for all of it without a look at the next.
    fn is_whole(&self, expected: &Expected) -> bool {
        let cells = &self.row.cells;
        let count = cells.len();
        let is_like_above = |above: Layout| count + 1 >= FEWEST_IN_A_LIST || above.cells == count;
        if self.may_be_title(expected) && !cells.iter().any(Cell::is_open) {
            false
        } else if let Some(size) = expected.size().filter(|size| [size.cells(), size.cols()].contains(&count))
        {
            size.cells() == count
        } else if expected.layout.is_some_and(is_like_above) {
            true
        } else if count < FEWEST_IN_A_LIST || expected.side == Some(count) {
            false
        } else if expected.is_announced {
            let has_alike_tiles = has_letters(cells) || (has_repeats(cells) && is_square(count));
            has_alike_tiles && cells.iter().any(Cell::is_blank)
        } else {
            let is_board =
                expected.of_cells(count).is_some() && (is_ordinary_with_blank(cells) || has_letters(cells));
            let is_faulty = || has_repeats(cells) || cells.contains(&Cell::Any);
            !self.may_be_first_row() && (is_board || is_faulty())
        }
    }
}

/// What some rows turn out to be.
pub enum Ending {
    /// With the size on its first line, if it has one.
    Board(Result<Grid, ParseError>, Option<Size>),
    /// One line: a flat list, a size, a number or words.
    Line(Line),
}

#[derive(Default)]
pub struct Rows {
    lines: Vec<Line>,
    /// That of the widest.
    width: usize,
    /// By number, whether it has stood in a row.
    seen: Vec<bool>,
    /// Each line is one word, with a character for each tile.
    is_packed: bool,
    pub is_over_empty_line: bool,
}

impl Rows {
    pub fn first_line(&self) -> Option<u64> {
        Some(self.lines.first()?.number)
    }

    pub fn is_open(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn lacks_blank(&self) -> bool {
        self.is_open() && !self.cells().any(Cell::is_blank)
    }

    /// Whether the board takes this row, whatever its words mean. A square with a blank may be complete.
    pub fn lacks(&self, row: &Row, is_announced: bool, is_label: bool) -> bool {
        let has_words = || self.cells().any(|cell| cell.word().is_some());
        let is_due = || {
            self.lacks_blank()
                || self.lines.len() < self.width
                || row.cells.iter().any(|cell| cell.word().is_none())
        };
        if row.cells.len() != self.width {
            false
        } else if is_announced {
            !self.is_ordinary(0) && (is_due() || !is_label)
        } else {
            has_words() && is_due()
        }
    }

    /// Whether the word goes on with packed rows and has their blank, although `4x5` or `#78` could be more.
    pub fn lacks_packed(&self, word: &str) -> bool {
        let words = || self.lines.iter().map(|line| line.text.trim()).chain([word]);
        let signs = words().flat_map(str::chars).filter(|c| !matches!(c, '1'..='9'));
        self.is_open()
            && word.contains(PACKED_BLANKS)
            && words().all(|other| other.len() == word.len())
            && signs.count() == 1
            && !has_repeats(&unpack(&words().collect::<String>()))
    }

    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.lines.iter().flat_map(|line| &line.row.cells)
    }

    /// Whether the rows, less so many at the top, are an ordinary board.
    fn is_ordinary(&self, skipped: usize) -> bool {
        let mut cells = Vec::with_capacity(self.lines.len() * self.width);
        self.lines[skipped..].iter().for_each(|line| cells.extend_from_slice(&line.row.cells));
        is_ordinary(&cells)
    }

    fn has_seen(&self, number: u32) -> bool {
        self.seen.get(number as usize) == Some(&true)
    }

    /// Whether the line brings no new tile.
    fn has_all_of(&self, line: &Line) -> bool {
        line.numbers().all(|number| self.has_seen(number) || number == 0) && !has_letters(&line.row.cells)
    }

    /// The size that the first line may be, where it is as wide as the rows of that size, as `3 2` is.
    fn size_line(&self) -> Option<Size> {
        self.lines[0].size().filter(|size| size.cols() == self.lines[0].width())
    }

    /// That size, if the other lines are an ordinary board of it.
    fn sized_board(&self) -> Option<Size> {
        self.size_line().filter(|size| size.rows() + 1 == self.lines.len() && self.is_ordinary(1))
    }

    /// Whether the first line is a packed row, as the word under it shows. They are then as long, and are letters
    /// that are expected or digits that do not repeat.
    fn starts_packed(&self, next: &str, expected: &Expected) -> bool {
        let Some(first) = only_word(&self.lines[0].text) else { return false };
        let width = next.chars().count();
        let both = [unpack(first), unpack(next)].concat();
        let letters = both.iter().filter(|cell| cell.number().is_none()).count();
        let are_tiles = (letters <= 1 && !has_repeats(&both)) || (letters > 0 && expected.may_have_letters());
        let are_alike = both.len() == 2 * width || (expected.spells(first) && expected.spells(next));
        let is_long = width > 2 || expected.size().is_some_and(|size| size.cols() == width);
        are_tiles && are_alike && is_long
    }

    /// Unpacks `next` and the line above, if they are packed rows.
    fn unpack(&mut self, next: &mut Line, expected: &Expected) -> bool {
        let Some(word) = only_word(&next.text).filter(|_| next.width() == 1) else { return false };
        if !self.is_packed && self.starts_packed(word, expected) {
            let mut first = take(self).lines.remove(0);
            first.row.cells = unpack(only_word(&first.text).unwrap_or_default());
            self.push(first);
            self.is_packed = true;
        }
        if self.is_packed {
            next.row.cells = unpack(word);
        }
        self.is_packed
    }

    /// Whether `next` is another row of this board. A short row gets its blank, where the other shows its place.
    pub fn takes(&mut self, next: &mut Line, expected: &Expected) -> bool {
        if self.unpack(next, expected) != self.is_packed {
            return false;
        }
        let repeats = next.numbers().any(|number| self.has_seen(number));
        if let Some(last) = self.lines.last_mut().filter(|_| !repeats)
            && !next.row.fill(&next.text, &last.row, &last.text)
        {
            last.row.fill(&last.text, &next.row, &next.text);
        }
        self.width = self.width.max(self.lines.last().map_or(0, Line::width));
        if self.width == 1 || next.width() == 1 || self.lines.len() > Size::MAX_SIDE {
            false
        } else if self.lines.len() == 1 && self.lines[0].may_be_title(expected) {
            // Over a row of numbers, words are a title or a header.
            let has_words =
                next.is_wordy() || has_letters(&next.row.cells) || next.numbers().next().is_none();
            next.width() == self.width && (has_words || (expected.may_have_letters() && !expected.is_value))
        } else if self.lines.len() == 1 && self.lines[0].is_size_over(next) {
            false
        } else if next.width() != self.width {
            self.takes_ragged(next, expected)
        } else {
            !(repeats && self.is_over_empty_line) && self.takes_alike(next, repeats, expected)
        }
    }

    /// A row of another width makes the board faulty, unless it can start something else.
    fn takes_ragged(&self, next: &Line, expected: &Expected) -> bool {
        let is_size_line = self.lines.len() == 1 && self.lines[0].size().is_some();
        let is_complete = (self.lines.len() == self.width || self.has_all_of(next)) && self.is_ordinary(0);
        let is_title = is_wordy(&next.row.cells) && next.may_be_title(expected);
        !(is_size_line || is_complete || is_title || next.is_list(expected) || self.is_over_empty_line)
    }

    /// A row as wide as the others belongs to them, unless they are complete and it `repeats` their tiles.
    fn takes_alike(&self, next: &Line, repeats: bool, expected: &Expected) -> bool {
        let rows = self.lines.len();
        let first = &self.lines[0];
        // Complete rows have no size above them if the next repeats one of their tiles.
        let is_other = || {
            self.cells().skip(first.width()).any(|cell| next.row.cells.contains(cell)) && self.is_ordinary(0)
        };
        let lacks_one = |size: Size| size.rows() >= rows && !next.is_wordy() && !is_other();
        let lacks_rows = expected.size().is_some_and(|size| size.cols() == self.width && size.rows() > rows)
            || self.size_line().is_some_and(lacks_one);
        // A word that passed for the blank is a tile, if the real one follows.
        let lacks_sign = || {
            next.row.cells.contains(&Cell::Sign) && self.lacks_blank() && self.cells().any(Cell::is_long_word)
        };
        if lacks_rows || lacks_sign() || (rows == 1 && !repeats) {
            true
        } else if rows == 1 && first.is_list(expected) {
            !(next.is_list(expected) || self.has_all_of(next))
        } else if rows == 1 {
            // Under a label, four tiles may be a row of a board whose tiles repeat.
            expected.is_announced || !next.is_list(expected)
        } else if (self.has_all_of(next) || (rows == self.width && next.is_wordy())) && self.is_ordinary(0) {
            false
        } else {
            // A faulty board ends as a square, so that the next is still read.
            let is_faulty = || rows == self.width && !expected.is_announced && !self.is_ordinary(0);
            !(repeats && (is_faulty() || (self.width > 4 && next.is_list(expected))))
        }
    }

    pub fn push(&mut self, line: Line) {
        for number in line.numbers().map(|number| number as usize).filter(|&number| number <= 1 << 16) {
            if number >= self.seen.len() {
                self.seen.resize(number + 64, false);
            }
            self.seen[number] = true;
        }
        self.is_over_empty_line = false;
        self.width = self.width.max(line.width());
        self.lines.push(line);
    }

    /// Whether no row can follow.
    pub fn is_full(&self, expected: &Expected) -> bool {
        if let [only] = &self.lines[..] {
            return only.is_whole(expected);
        }
        let size = Size::new(self.lines.len(), self.width).ok();
        // The number above may also be a count, of boards that are taller.
        let is_side =
            expected.side == Some(self.width) && self.lines.len() == self.width && !self.lacks_blank();
        let is_stated = expected
            .stated
            .size()
            .map_or_else(|| is_side && self.is_ordinary(0), |stated| Some(stated) == size);
        // An ordinary board of another size than its goal is read whole, so that the error can say so.
        let is_likely = expected.likely == size && !self.is_ordinary(0);
        let has_size_line = || self.size_line() == size && !self.is_ordinary(0);
        size.is_none() || ((is_stated || is_likely) && !has_size_line()) || self.sized_board().is_some()
    }

    /// Whether an empty line ends the board. Inside one, a single empty line is passed over.
    pub fn ends_at_empty_line(&mut self, expected: &Expected) -> bool {
        let width = self.width;
        let rows = expected.size().filter(|size| size.cols() == width).map_or(width, Size::rows);
        let is_digits =
            width == 1 && self.lines[0].text.trim().len() > 2 && self.lines[0].numbers().next().is_some();
        // Letters may repeat, so only the empty line parts their boards.
        let has_shape = if self.lines.len() == 1 { is_square(width) } else { expected.size().is_none() };
        let may_be_complete = has_shape && has_letters(self.cells()) && !self.lacks_blank();
        replace(&mut self.is_over_empty_line, true)
            || (self.lines.len() >= rows && !is_digits)
            || self.lines[0].is_wordy()
            || may_be_complete
    }

    pub fn end(&mut self) -> Ending {
        let size = self.sized_board();
        // Without a sign for the blank, packed rows that are no square have lost one.
        let is_cut = self.is_packed
            && self.lines.len() != self.width
            && self.is_ordinary(0)
            && self.cells().all(|cell| cell.number().is_some_and(|number| number > 0));
        let mut lines = take(self).lines;
        if is_cut {
            return Ending::Board(Err(ParseError::new("these rows have no blank; write it as 0 or _")), None);
        }
        if lines.len() == 1 {
            return Ending::Line(lines.remove(0));
        }
        let (numbers, rows) =
            lines.into_iter().skip(size.is_some().into()).map(|line| (line.number, line.row)).unzip();
        Ending::Board(Grid::of_rows(rows, numbers), size)
    }
}
