//! The cells of one board or goal, before it is known which tiles they are.

use taquin_state::internal::ragged;
use taquin_state::{ParseError, Size};

use crate::brackets::flatten;
use crate::cell::{Cell, is_ordinary_with_blank, is_square};
use crate::row::{DASHES, Row, dashes_part, is_separator, only_word};

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub cells: Vec<Cell>,
    /// `None` for a flat list.
    pub size: Option<Size>,
    /// The numbers of its lines, where they are known. Each line holds as many cells.
    pub lines: Vec<u64>,
}

/// Whether the text is meant as a board, sound or not: it has four numbers, or rows and a blank.
pub fn holds_tiles(text: &str) -> bool {
    let Ok(text) = flatten(text) else { return text.contains(|c: char| c.is_ascii_digit()) };
    let grid = Grid::of_flattened(&text);
    let is_word = only_word(&text).is_some();
    let is_list = grid.as_ref().is_ok_and(|grid| grid.size.is_none()) && !is_word;
    let cells = grid.map_or_else(|_| Row::of(&text).cells, |grid| grid.cells);
    // A short number such as 1023 is far more often an index.
    let fewest = if is_word { 8 } else { 4 };
    let has_numbers = cells.iter().filter_map(Cell::number).nth(3).is_some();
    cells.len() >= fewest && (has_numbers || (!is_list && cells.iter().any(Cell::is_open)))
}

impl Grid {
    /// Reads text that is one board and nothing else.
    pub fn parse(text: &str) -> Result<Grid, ParseError> {
        Grid::of_flattened(&flatten(text)?)
    }

    /// The same, for text without brackets. `/`, `|`, `;` and line ends part rows. So does any other separator that
    /// cuts the cells into equal parts.
    pub fn of_flattened(text: &str) -> Result<Grid, ParseError> {
        if text.contains(['/', '\n', '\r'])
            && let rows @ [_, _, ..] = &parts(text, &['/', '\n', '\r'])[..]
        {
            return Grid::of_texts(rows, !text.contains('/'));
        } else if let Some(word) = only_word(text) {
            return Ok(Grid::flat(unpack_board(word).unwrap_or_else(|| vec![Cell::of(word)])));
        }
        let row = Row::of(text);
        let is_mixed = text.bytes().any(|byte| !byte.is_ascii_digit() && byte != b' ');
        let dashes: &[char] = if dashes_part(text) { &DASHES } else { &[] };
        for marks in [&['|'][..], &[';'], &['\t'], &[','], dashes, &[' ']] {
            let rows = if is_mixed && text.contains(marks) { parts(text, marks) } else { continue };
            let is_row = |part: &&str| match marks {
                ['|' | ';'] => only_word(part).is_none() || part.contains(','),
                _ => only_word(part).is_none() && Row::of(part).cells.len() * rows.len() == row.cells.len(),
            };
            if rows.len() > 1 && rows.iter().all(is_row) {
                return Grid::of_texts(&rows, false);
            }
        }
        Ok(Grid::of_packed_words(text, &row).unwrap_or_else(|| Grid::of_list(row)))
    }

    pub fn flat(cells: Vec<Cell>) -> Grid {
        Grid { cells, ..Grid::default() }
    }

    /// A list that lacks its blank may have it as an empty cell at one end.
    pub fn of_list(Row { mut cells, edges }: Row) -> Grid {
        match edges {
            _ if is_square(cells.len()) || cells.iter().any(Cell::is_blank) => {}
            [(1..), 0] => cells.insert(0, Cell::Sign),
            [0, (1..)] => cells.push(Cell::Sign),
            _ => {}
        }
        Grid::flat(cells)
    }

    /// Words such as `086 342 175` or `RATE YOUR MIND PLA_`, which as tiles would make no board.
    fn of_packed_words(text: &str, row: &Row) -> Option<Grid> {
        let is_long = |cell: &Cell| cell.number().is_none_or(|number| number > 11);
        let words = text.split(|c| is_separator(c) || c == '-').filter(|word| !word.is_empty());
        let words: Vec<&str> = row.cells.iter().all(is_long).then(|| words.collect())?;
        let grid = Grid::of_packed(&words).filter(|_| words[0].len() > 2)?.ok()?;
        (is_ordinary_with_blank(&grid.cells) || text.contains(['_', '?'])).then_some(grid)
    }

    /// Rows that are words of one length, with a character for each tile.
    fn of_packed(words: &[&str]) -> Option<Result<Grid, ParseError>> {
        let cols = words.first()?.chars().count();
        let size =
            words.iter().all(|word| word.chars().count() == cols).then(|| Size::new(words.len(), cols))?;
        let grid = |size| Grid { size: Some(size), ..Grid::flat(unpack(&words.concat())) };
        Some(size.map(grid).map_err(ParseError::new))
    }

    /// Only rows that `are_lines` stand under each other, and can show a gap.
    fn of_texts(texts: &[&str], are_lines: bool) -> Result<Grid, ParseError> {
        let words: Option<Vec<&str>> = texts.iter().map(|text| only_word(text)).collect();
        if let Some(grid) = words.and_then(|words| Grid::of_packed(&words)) {
            return grid;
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
            let mut error = ragged((odd + 1, width(odd)), (usual + 1, width(usual)));
            if width(odd).abs_diff(width(usual)) == 1
                && !rows.iter().flat_map(|row| &row.cells).any(Cell::is_open)
            {
                error = ParseError::new(format!("{}; write the blank as 0 or _", error.cause()));
            }
            return Err(lines.get(odd).copied().into_iter().fold(error, ParseError::at));
        }
        let size = Size::new(rows.len(), width(0)).map_err(ParseError::new)?;
        let mut cells = Vec::with_capacity(size.cells());
        rows.into_iter().for_each(|row| cells.extend(row.cells));
        Ok(Grid { cells, size: Some(size), lines })
    }

    /// Puts an error on the line of a cell, if that is known.
    pub fn place(&self, error: ParseError, cell: usize) -> ParseError {
        self.lines
            .get(cell * self.lines.len() / self.cells.len())
            .copied()
            .into_iter()
            .fold(error, ParseError::at)
    }
}

/// The parts between these marks that hold something.
fn parts<'a>(text: &'a str, marks: &[char]) -> Vec<&'a str> {
    text.split(marks).filter(|part| part.contains(|c| !is_separator(c))).collect()
}

/// One character for each tile. On a board that has the digits up to 9, the letters `a` to `f` go on from there.
pub fn unpack(word: &str) -> Vec<Cell> {
    let is_hex = word.len() <= 16 && word.bytes().filter(u8::is_ascii_digit).count() >= 9;
    let cell = |c: char| match c.to_digit(16) {
        Some(number) if is_hex => Cell::Number(number),
        _ => Cell::of(c.encode_utf8(&mut [0; 4])),
    };
    word.chars().map(cell).collect()
}

/// A word as a whole board: an ordinary one, or a square of digits, or of capitals with `_` or `?`.
fn unpack_board(word: &str) -> Option<Vec<Cell>> {
    if let Some(digits) = word.strip_prefix("0x").filter(|digits| (15..=16).contains(&digits.len())) {
        return Some(unpack(&format!("{digits:0>16}")));
    }
    let cells = (word.len() >= 4).then(|| unpack(word))?;
    let is_digits = cells.iter().filter_map(Cell::number).nth(7).is_some();
    let is_capital = |c: char| "_?".contains(c) || (c.is_alphanumeric() && !c.is_lowercase());
    let is_capitals = word.contains(['_', '?']) && word.chars().all(is_capital);
    (is_ordinary_with_blank(&cells) || (is_square(cells.len()) && (is_digits || is_capitals)))
        .then_some(cells)
}
