//! The cells of one board or goal, before it is known which tiles they are.

use taquin_state::internal::ragged;
use taquin_state::{ParseError, Size};

use crate::brackets::flatten;
use crate::cell::{Cell, Row, dashes_part, has_date, is_ordinary_with_blank, is_space, is_square, only_word};

/// Holds the largest board, with one cell on each indented line of JSON.
const MAX_TEXT: usize = 2 << 20;

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub cells: Vec<Cell>,
    /// `None` for a flat list.
    pub size: Option<Size>,
    /// Where it has several lines, their numbers. Each holds as many cells.
    pub lines: Vec<u64>,
}

/// The text is refused before it is split, which would take memory for each cell.
pub fn check_length(text: &str) -> Result<(), ParseError> {
    if text.len() > MAX_TEXT {
        return Err(ParseError::new(format!("the tiles take more than the limit of {} MiB", MAX_TEXT >> 20)));
    }
    Ok(())
}

/// Whether the text is meant as a board, sound or not.
pub fn holds_tiles(text: &str) -> bool {
    if text.len() < 4 || check_length(text).is_err() {
        return text.len() >= 4;
    }
    let text = flatten(text).unwrap_or(text.into());
    let grid = Grid::of_flattened(&text);
    let has_rows = grid.as_ref().map_or(true, |grid| grid.size.is_some()) || only_word(&text).is_some();
    let cells = grid.map_or_else(|_| Row::of(&text).cells, |grid| grid.cells);
    let has_numbers = cells.iter().filter_map(Cell::number).nth(3).is_some();
    has_numbers || (has_rows && cells.len() >= 4 && cells.iter().any(Cell::is_open))
}

impl Grid {
    /// Reads text that is one board and nothing else.
    pub fn parse(text: &str) -> Result<Grid, ParseError> {
        check_length(text)?;
        Grid::of_flattened(&flatten(text)?)
    }

    /// The same, for text without brackets.
    pub fn of_flattened(text: &str) -> Result<Grid, ParseError> {
        let rows = parts(text, &['/', '\n', '\r']);
        if rows.len() > 1 && !has_date(text) {
            return Grid::of_texts(&rows, !text.contains('/'));
        } else if let Some(word) = only_word(text) {
            return Ok(Grid::flat(unpack_word(word).unwrap_or_else(|| vec![Cell::of(word)])));
        }
        let row = Row::of(text);
        let dashes: &[char] = if dashes_part(text) { &['-', '–', '—'] } else { &[] };
        let has_two_marks = text.trim().bytes().any(|byte| !byte.is_ascii_digit() && byte != b' ');
        for (marks, is_strict) in [
            (&['|'][..], true),
            (&[';'], true),
            (&['\t'], false),
            (&[','], false),
            (dashes, false),
            (&[' '], false),
        ] {
            if !has_two_marks || !text.contains(marks) {
                continue;
            }
            let rows = parts(text, marks);
            let is_row = |row: &&str| Row::has_several(row) || (is_strict && row.contains(','));
            let is_even =
                || rows.iter().all(|part| Row::of(part).cells.len() * rows.len() == row.cells.len());
            if rows.len() > 1 && rows.iter().all(is_row) && (is_strict || is_even()) {
                return Grid::of_texts(&rows, false);
            }
        }
        Ok(Grid::of_packed_row(text, &row).unwrap_or_else(|| Grid::of_list(row)))
    }

    pub fn flat(cells: Vec<Cell>) -> Grid {
        Grid { cells, ..Grid::default() }
    }

    /// A list that lacks its blank may have it as an empty cell at one end.
    fn of_list(Row { mut cells, edges }: Row) -> Grid {
        if edges != [0, 0] && !is_square(cells.len()) && !cells.iter().any(Cell::is_blank) {
            match edges {
                [_, 0] => cells.insert(0, Cell::Sign),
                [0, _] => cells.push(Cell::Sign),
                _ => {}
            }
        }
        Grid::flat(cells)
    }

    /// Words such as `086 342 175`, if they can be nothing but packed rows.
    fn of_packed_row(text: &str, row: &Row) -> Option<Grid> {
        let is_long = |cell: &Cell| cell.number().is_none_or(|number| number > 11);
        let words = row.cells.iter().all(is_long).then(|| parts(text, &[' ', ',', ';', '|', '\t', '-']))?;
        let words: Vec<&str> = words.iter().map(|word| word.trim_matches(is_space)).collect();
        Grid::of_packed(&words).filter(|grid| grid.is_surely_packed() && words[0].len() > 2)
    }

    /// Only rows that `are_lines` stand under each other, and can show a gap.
    fn of_texts(texts: &[&str], are_lines: bool) -> Result<Grid, ParseError> {
        let words: Option<Vec<&str>> = texts.iter().map(|text| only_word(text)).collect();
        if let Some(grid) = words.and_then(|words| Grid::of_packed(&words)) {
            return Ok(grid);
        }
        let mut rows: Vec<Row> = texts.iter().map(|text| Row::of(text)).collect();
        let widest = (0..rows.len()).max_by_key(|&index| rows[index].cells.len()).unwrap_or(0);
        if let Some(short) = rows.iter().position(|row| row.cells.len() < rows[widest].cells.len()) {
            let full = rows[widest].clone();
            rows[short].fill(texts[short], &full, if are_lines { texts[widest] } else { "" });
        }
        Grid::of_rows(rows, Vec::new())
    }

    pub fn of_rows(rows: Vec<Row>, lines: Vec<u64>) -> Result<Grid, ParseError> {
        let width = |index: usize| rows[index].cells.len();
        let last = rows.len() - 1;
        let usual = if last > 1 && width(1) == width(last) { 1 } else { 0 };
        if let Some(odd) = (0..=last).find(|&index| width(index) != width(usual)) {
            let error = ragged((odd + 1, width(odd)), (usual + 1, width(usual)));
            return Err(lines.get(odd).into_iter().fold(error, |error, &line| error.at(line)));
        }
        let size = Size::new(rows.len(), width(0)).map_err(ParseError::new)?;
        let mut cells = Vec::with_capacity(size.cells());
        rows.into_iter().for_each(|row| cells.extend(row.cells));
        Ok(Grid { cells, size: Some(size), lines })
    }

    /// Rows that are one word each: with a character for each tile, or as in `1-2` with a dash between two.
    pub fn of_packed(words: &[&str]) -> Option<Grid> {
        let pairs: Option<Vec<(&str, &str)>> = words.iter().map(|word| word.split_once('-')).collect();
        let cols = if pairs.is_some() { 2 } else { words.first()?.chars().count() };
        let size = Size::new(words.len(), cols).ok()?;
        let cells = match pairs {
            Some(pairs) => pairs.iter().flat_map(|pair| [pair.0, pair.1]).map(Cell::of_part).collect(),
            None if words.iter().all(|word| word.chars().count() == cols) => unpack(&words.concat()),
            None => return None,
        };
        Some(Grid { cells, size: Some(size), lines: Vec::new() })
    }

    /// Whether characters that were unpacked are a board, or have a sign that no number or name has.
    pub fn is_surely_packed(&self) -> bool {
        let signs = self.cells.iter().filter(|&cell| *cell == Cell::Sign).count();
        let is_square = self.size.is_some_and(|size| size.rows() == size.cols());
        is_ordinary_with_blank(&self.cells) || (is_square && signs == 1) || self.cells.contains(&Cell::Any)
    }

    /// The line of a cell, if the grid has several.
    pub fn line_of(&self, cell: usize) -> Option<u64> {
        self.lines.get(cell * self.lines.len() / self.cells.len().max(1)).copied()
    }
}

/// The parts between these marks that hold something.
fn parts<'a>(text: &'a str, marks: &[char]) -> Vec<&'a str> {
    text.split(marks)
        .filter(|part| part.contains(|c| !is_space(c) && !matches!(c, ',' | ';' | '|')))
        .collect()
}

/// One character for each tile. On a board that has the digits up to 9, the letters `a` to `f` go on from there.
pub fn unpack(word: &str) -> Vec<Cell> {
    let is_hex = word.len() <= 16 && word.bytes().filter(u8::is_ascii_digit).count() >= 9;
    let cell = |c: char| {
        c.to_digit(16).filter(|_| is_hex).map_or_else(|| Cell::of(c.encode_utf8(&mut [0; 4])), Cell::Number)
    };
    word.chars().map(cell).collect()
}

/// A whole board in one word, unless it is likelier a number or a name.
fn unpack_word(word: &str) -> Option<Vec<Cell>> {
    if let Some(digits) = word.strip_prefix("0x").filter(|digits| (15..=16).contains(&digits.len())) {
        return Some(unpack(&format!("{digits:0>16}")));
    }
    let cells = (word.len() >= 4).then(|| unpack(word))?;
    let is_digits = cells.iter().filter_map(Cell::number).nth(7).is_some();
    let is_capitals = word.contains(['_', '?'])
        && word.chars().all(|c| "_?".contains(c) || (c.is_alphanumeric() && !c.is_lowercase()));
    (is_ordinary_with_blank(&cells) || (is_square(cells.len()) && (is_digits || is_capitals)))
        .then_some(cells)
}
