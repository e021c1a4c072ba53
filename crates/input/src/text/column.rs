//! Lines of one word each. They are a board with one tile a line, packed rows, or what stands above a board: a
//! count, a size or a title.

use taquin_state::{ParseError, Size};

use super::rows::Line;
use crate::cell::{Cell, Row, has_repeats, is_date, is_ordinary, is_ordinary_with_blank};
use crate::expected::Expected;
use crate::grid::{Grid, unpack};

/// A count and a size.
const MOST_NUMBERS_ABOVE: usize = 2;

pub struct Word {
    pub line: u64,
    pub text: String,
    pub cell: Cell,
    /// Its whole line.
    pub written: String,
}

/// What a run of words turns out to be.
pub enum Part {
    /// A count, a size or a title.
    Alone(Word),
    /// With its first line.
    Board(u64, Result<Grid, ParseError>),
}

#[derive(Default)]
pub struct Column {
    words: Vec<Word>,
    after_empty_line: bool,
}

fn cells(words: &[Word]) -> Vec<Cell> {
    words.iter().map(|word| word.cell.clone()).collect()
}

fn packed(words: &[Word]) -> Option<Grid> {
    let texts: Vec<&str> = words.iter().take(Size::MAX_SIDE + 1).map(|word| word.text.as_str()).collect();
    let grid = Grid::of_packed(&texts)?;
    Some(Grid { lines: words.iter().map(|word| word.line).collect(), ..grid })
}

fn flat(words: &[Word]) -> Grid {
    Grid { lines: words.iter().map(|word| word.line).collect(), ..Grid::flat(cells(words)) }
}

impl Column {
    pub fn is_open(&self) -> bool {
        !self.words.is_empty()
    }

    /// The last word, if with an empty cell beside it, as in `,3`, it is a row of two cells above `next`.
    pub fn take_half_row(&mut self, next: &Line) -> Option<Line> {
        let last = self.words.last().filter(|last| !next.row.cells.contains(&last.cell))?;
        let mut row = Row::of(&last.written);
        let is_row = row.fill(&last.written, &next.row, &next.text);
        let last = self.words.pop_if(|_| is_row)?;
        Some(Line { number: last.line, text: last.written, row, is_board: false })
    }

    /// The titles above the rest.
    fn titles(&self) -> usize {
        self.words.iter().take_while(|word| word.cell.is_long_word()).count()
    }

    /// Adds a word. If that completes a board, it gives the board and what stood above it.
    pub fn push(&mut self, word: Word, expected: &Expected) -> Vec<Part> {
        self.words.push(word);
        self.after_empty_line = false;
        if let Some((start, grid)) = self.last_packed_rows(expected).or_else(|| self.sized_tiles(expected)) {
            let line = self.words[start].line;
            self.words.truncate(start);
            let mut parts = self.end(expected, false);
            parts.push(Part::Board(line, Ok(grid)));
            return parts;
        }
        if self.words.len() > Size::MAX_SIDE.pow(2) + MOST_NUMBERS_ABOVE {
            self.end(expected, false)
        } else {
            Vec::new()
        }
    }

    /// Packed rows end when they make a square or the expected size.
    fn last_packed_rows(&self, expected: &Expected) -> Option<(usize, Grid)> {
        let cols = self.words.last()?.text.chars().count();
        let size = expected.size().filter(|size| size.cols() == cols);
        let start = self
            .words
            .len()
            .checked_sub(size.map_or(cols, Size::rows))
            .filter(|_| cols > 2 || size.is_some())?;
        // In a long column of tiles, some would spell a board by chance.
        let is_as_long = |word: &Word| word.text.chars().count() == cols;
        if start > Size::MAX_SIDE || !self.words[..start].iter().skip(MOST_NUMBERS_ABOVE).all(is_as_long) {
            return None;
        }
        let grid = packed(&self.words[start..])?;
        let has_one_blank = grid.cells.iter().filter(|cell| cell.is_blank()).count() == 1;
        let has_letters = size.is_some() && expected.has_tile_among(&grid.cells) && has_one_blank;
        (is_ordinary_with_blank(&grid.cells) || has_letters).then_some((start, grid))
    }

    /// One tile a line ends with the cells of the size above it, or of the size that is expected.
    fn sized_tiles(&self, expected: &Expected) -> Option<(usize, Grid)> {
        let titles =
            if self.words.len() > 4 && self.words[0].cell.is_long_word() { self.titles() } else { 0 };
        let side = self.words.get(titles)?.cell.number().unwrap_or(0) as usize;
        let count = self.words.len() - titles;
        let is_sized = side.checked_mul(side) == Some(count - 1);
        let start = if is_sized {
            titles + 1
        } else {
            Some(titles).filter(|_| expected.stated.size().is_some_and(|size| size.cells() == count))?
        };
        Some((start, flat(&self.words[start..]))).filter(|(_, grid)| is_ordinary(&grid.cells))
    }

    /// Whether an empty line ends the run. Inside a board, a single empty line is passed over.
    pub fn ends_at_empty_line(&mut self) -> bool {
        let is_whole = is_ordinary(&cells(&self.words[self.titles()..])) && self.words.len() > 4;
        let is_packed =
            packed(&self.words).is_some_and(|grid| grid.size.is_some_and(|size| size.rows() >= size.cols()));
        let is_title = self.words.last().is_some_and(|word| {
            is_date(&word.text) || (word.cell.is_long_word() && word.text.contains(char::is_alphabetic))
        });
        std::mem::replace(&mut self.after_empty_line, true)
            || is_whole
            || is_packed
            || is_title
            || has_repeats(self.words.iter().skip(1).map(|word| &word.cell))
    }

    /// What the words are, now that no other follows. `is_last` says that no other line does.
    pub fn end(&mut self, expected: &Expected, is_last: bool) -> Vec<Part> {
        let titles = self.titles();
        let mut words = std::mem::take(self).words;
        // Alone above something, a word such as `1023` is a number.
        let two_by_two = |word: &Word| {
            let grid = Grid::parse(&word.text).ok().filter(|grid| grid.cells.len() == 4)?;
            Some(Part::Board(word.line, Ok(grid)))
        };
        if (is_last || words.len() > 1)
            && let Some(boards) = words.iter().map(two_by_two).collect()
        {
            return boards;
        }
        let mut starts = 0..words.len().min(MOST_NUMBERS_ABOVE + 1);
        let rows = starts.find_map(|start| Some((start, packed_rows(&words[start..], expected)?)));
        let board = rows.or_else(|| tiles(&words[titles..]).map(|(start, grid)| (titles + start, Ok(grid))));
        let board = board.map(|(start, grid)| Part::Board(words.split_off(start)[0].line, grid));
        words.into_iter().map(Part::Alone).chain(board).collect()
    }
}

/// The words as packed rows, sound or not, if they are meant as those.
fn packed_rows(words: &[Word], expected: &Expected) -> Option<Result<Grid, ParseError>> {
    let Some(grid) = packed(words) else {
        let is_row =
            |word: &Word| word.cell.is_long_word() && (expected.is_announced || expected.spells(&word.text));
        let is_meant = words.len() > 1 && words.iter().all(is_row);
        let row = |word: &Word| (Row { cells: unpack(&word.text), ..Row::default() }, word.line);
        let (rows, lines) = is_meant.then(|| words.iter().map(row).unzip())?;
        return Some(Grid::of_rows(rows, lines));
    };
    let is_digits = grid.cells.iter().all(|cell| cell.word().is_none());
    let is_square = grid.size.is_some_and(|size| size.rows() == size.cols() && size.rows() > 2);
    let has_one_blank = grid.cells.iter().filter(|cell| cell.is_blank()).count() == 1;
    let is_meant = grid.is_surely_packed()
        || (is_digits && is_square)
        || expected.has_tile_among(&grid.cells)
        || (expected.is_announced && (has_one_blank || !is_digits));
    is_meant.then_some(Ok(grid))
}

/// The words as one tile a line, and where those start: the first may be the side.
fn tiles(words: &[Word]) -> Option<(usize, Grid)> {
    let side = words.first().filter(|_| words.len() >= 4)?.cell.number().unwrap_or(0) as usize;
    let lacks_a_tile = || side.checked_mul(side) == Some(words.len()) && !is_ordinary(&cells(words));
    let start = usize::from(side.checked_mul(side) == Some(words.len() - 1) || lacks_a_tile());
    Some((start, flat(&words[start..])))
}
