//! A grid that is no permutation: it has letters, repeated numbers or `?`.
//!
//! Its tiles cannot vouch for it, so its shape must: a rectangle with one blank, or with a `?` and at most
//! one. Text that holds ordinary boards is never read this way, and a grid keeps the error that it has as
//! an ordinary board, which stands unless a goal has the same tiles.

use std::collections::HashSet;

use super::error::{ParseError, counted};
use super::puzzles::Puzzles;
use super::scan::Settings;
use super::scan::lines::source_of;
use super::tiles::{Gap, MAX_TILES_TEXT, MIN_TILES, Sizes, Token, Value, bare, tokenize, value_of};
use super::vocabulary::named_spec;
use crate::names::{check_name, is_number};
use crate::{Board, Size, Tile};

/// What one cell holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Word {
    Blank,
    /// `?`.
    Any,
    Name(String),
}

impl Word {
    fn new(text: &str) -> Word {
        match value_of(text) {
            Value::Number(0) => Word::Blank,
            Value::Number(number) => Word::Name(number.to_string()),
            Value::Mark if !text.eq_ignore_ascii_case("x") => Word::Blank,
            _ if text.bytes().all(|byte| byte == b'?') => Word::Any,
            _ => Word::Name(text.to_owned()),
        }
    }

    pub fn name(&self) -> Option<&str> {
        if let Word::Name(name) = self { Some(name) } else { None }
    }

    pub fn has_letters(&self) -> bool {
        self.name().is_some_and(|name| !is_number(name))
    }

    /// Whether it is unlike a word of a title.
    pub fn is_short(&self) -> bool {
        self.name().is_none_or(|name| is_number(name) || name.chars().count() == 1)
    }
}

/// A board or a goal, cell by cell.
#[derive(Clone, Debug)]
pub struct Words {
    pub(crate) size: Size,
    pub(crate) cells: Vec<Word>,
    /// Why it is no ordinary board.
    pub(crate) error: ParseError,
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.cells) == (other.size, &other.cells)
    }
}

/// What is known about some text before it is read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub line: u64,
    /// `None` if the text may be one row of a larger grid, so that it must show rows of its own.
    pub sizes: Option<Sizes>,
    /// Whether a label or a goal says that a grid stands here, so that the text is no title.
    pub is_expected: bool,
}

type Rows = Vec<Vec<Word>>;

impl Words {
    /// Reads one line, or one row a line. `None` if the text is not meant as such a grid.
    pub(crate) fn read(lines: &[impl AsRef<str>], place: Place) -> Option<Result<Words, ParseError>> {
        let attempts = [(true, false), (false, false), (false, true)];
        let mut fault = None;
        for (is_packed, keeps_empty) in attempts {
            let Some(rows) = rows_of(lines, is_packed, keeps_empty, place) else { continue };
            let any = rows.iter().flatten().filter(|&word| *word == Word::Any).count();
            let is_meant = is_meant(&rows, lines, is_packed, place);
            let words = grid_of(rows, place);
            if words.is_err() && (!is_meant || fault.is_some()) {
                continue;
            }
            let error = ordinary_error(lines, any, place)?;
            // Rows of letters were titles to the ordinary reading, which blames only the last.
            let error = if is_meant { error.on_line(Some(place.line)) } else { error };
            match words {
                Ok((size, cells)) => return Some(Ok(Words { size, cells, error })),
                Err(error) => fault = Some(Err(error)),
            }
        }
        fault
    }

    /// Whether the text of a field is such a grid, rightly typed or not.
    pub(crate) fn stand_in(text: &str) -> bool {
        may_be_words(text)
            && Words::read(&[text], Place { sizes: Some(Sizes::default()), ..Place::default() }).is_some()
    }

    /// Whether it is such a grid, given that its label says so.
    pub(crate) fn are_labelled_in(text: &str) -> bool {
        let place = Place { sizes: Some(Sizes::default()), is_expected: true, ..Place::default() };
        named_spec(bare(text), true).is_none() && matches!(Words::read(&[text], place), Some(Ok(_)))
    }

    pub(crate) fn count(&self, word: &Word) -> usize {
        self.cells.iter().filter(|&cell| cell == word).count()
    }

    pub(crate) fn is_mostly_letters(&self) -> bool {
        2 * self.cells.iter().filter(|cell| cell.has_letters()).count() >= self.cells.len()
    }

    /// As a board, whose one `?` is the blank if it has no other.
    pub(crate) fn into_board(mut self: Box<Self>) -> Box<Self> {
        if self.count(&Word::Any) == 1 && self.count(&Word::Blank) == 0 {
            self.cells.iter_mut().filter(|cell| **cell == Word::Any).for_each(|cell| *cell = Word::Blank);
        }
        self
    }

    /// Whether the text is a board for this goal but for a slip: it has about as many letters, and one other at most.
    pub(crate) fn has_the_letters_of(&self, text: &str) -> bool {
        let names = self.cells.iter().filter(|cell| cell.has_letters()).filter_map(Word::name);
        let letters: HashSet<char> = names.clone().flat_map(str::chars).collect();
        let (own, others): (Vec<char>, Vec<char>) =
            text.chars().filter(|c| c.is_alphanumeric()).partition(|c| letters.contains(c));
        own.len() >= MIN_TILES
            && own.len().abs_diff(names.flat_map(str::chars).count()) <= 1
            && others.len() <= 1
    }

    /// The one cell that keeps it from being an ordinary board, as a slip in typing would.
    pub(crate) fn slip(&self) -> Option<&Word> {
        let mut seen = HashSet::new();
        let mut is_tile = |name: &str| {
            name.parse().is_ok_and(|number: usize| number < self.cells.len() && seen.insert(number))
        };
        let mut odd =
            self.cells.iter().filter(|&cell| *cell != Word::Blank && !cell.name().is_some_and(&mut is_tile));
        odd.next().filter(|_| odd.next().is_none())
    }
}

/// A short cut for a row or a list of numbers, whatever its blank.
fn may_be_words(text: &str) -> bool {
    text.contains('/') || text.matches(|c: char| c == '?' || c.is_alphabetic()).nth(1).is_some()
}

/// Whether the text is a whole grid, with slashes between its rows.
pub(crate) fn has_rows_of_words(text: &str) -> bool {
    text.contains('/') && matches!(Words::read(&[text], Place::default()), Some(Ok(_)))
}

/// Whether a `#` is the blank of a grid or of a row of letters, rather than the start of a comment. A row
/// that starts with it must be expected.
pub(crate) fn has_hash_for_blank(line: &str, is_expected: bool) -> bool {
    let is_letter = |cell: &str| cell.chars().count() == 1 && cell.starts_with(char::is_alphabetic);
    let cells = || line.split([' ', '\t', ',']).filter(|cell| !cell.is_empty());
    let is_row = || cells().count() > 1 && cells().all(|cell| cell == "#" || is_letter(cell));
    line.matches('#').count() == 1
        && (has_rows_of_words(line) || ((is_expected || !line.starts_with('#')) && is_row()))
}

/// A board's cells, by its names.
pub(crate) fn words_of(board: &Board) -> Vec<Word> {
    let word = |&tile: &Tile| {
        if tile.is_blank() { Word::Blank } else { Word::Name(board.name(tile).to_string()) }
    };
    board.tiles().iter().map(word).collect()
}

/// The cells of a line that may be one row. A word that stands alone has a cell for each character.
pub(crate) fn row_in(text: &str) -> Option<Vec<Word>> {
    let [row] = &split(text, false)?[..] else { return None };
    Some(if let [word] = row[..] {
        unpack(&[word]).concat()
    } else {
        row.iter().map(|cell| Word::new(cell)).collect()
    })
}

/// Why the text, which has `any` cells of `?`, is not ordinary boards. `None` if it is.
fn ordinary_error(lines: &[impl AsRef<str>], any: usize, place: Place) -> Option<ParseError> {
    let text = lines.iter().map(AsRef::as_ref).collect::<Vec<_>>().join("\n");
    let sizes = place.sizes.unwrap_or_default();
    let settings = Settings { size: sizes.stated, ..Settings::default() };
    let mut puzzles = Puzzles::new(source_of(&text), place.line.max(1), settings);
    puzzles.boards.usual = sizes.usual;
    let items: Vec<_> = std::iter::from_fn(|| puzzles.next()).collect();
    let boards = items.len();
    let error = items.into_iter().find_map(|item| item.board.err());
    // A `?` may be the blank of each board. Where one grid is expected, `1 2 3 4` is a row.
    let cause = if any > 1 && (error.is_some() || any != boards) {
        "a board has no ? cells: only a goal may leave cells open"
    } else if error.is_none() && place.is_expected && boards > any.max(1) {
        "tiles repeat"
    } else {
        return error;
    };
    Some(ParseError::at(place.line, cause))
}

/// The cells of a line, in rows if it has two kinds of separator.
fn split(text: &str, keeps_empty: bool) -> Option<Vec<Vec<&str>>> {
    if text.len() > MAX_TILES_TEXT || text.contains([':', '=']) {
        return None;
    }
    // A slash parts rows here, even in `N/A`.
    let mut tokens = tokenize(&text.replace("N/", "M/").replace("n/", "m/"));
    tokens.retain(|token| keeps_empty || token.value != Value::Empty);
    let gap = |before: &Token, token: &Token| {
        if text[before.span().end..token.span().start].contains(['[', '(', '{']) {
            Gap::Slash
        } else if token.gap == Gap::Spaces {
            Gap::Space
        } else {
            token.gap
        }
    };
    let gaps = || tokens.array_windows().map(|[before, token]| Some(gap(before, token)));
    let (weakest, strongest) = (gaps().min().flatten(), gaps().max().flatten());
    if gaps().any(|gap| gap != weakest && gap != strongest) {
        return None;
    }
    let row_end = strongest.filter(|_| strongest != weakest);
    let rows = tokens.chunk_by(|before, token| Some(gap(before, token)) != row_end);
    Some(rows.map(|row| row.iter().map(|token| token.text(text)).collect()).collect())
}

/// Rows of one character a cell. On what is nearly an ordinary board, letters up to `f` go on from 9.
fn unpack(rows: &[&str]) -> Rows {
    let all = rows.concat();
    let is_hex = (11..=16).contains(&all.len())
        && all.matches('?').count() <= 1
        && all.to_ascii_lowercase().chars().collect::<HashSet<char>>().len() + 1 >= all.len()
        && all.chars().all(|c| c.is_ascii_hexdigit() || !c.is_alphabetic());
    let word =
        |c: char| Word::new(&c.to_digit(16).filter(|_| is_hex).map_or(c.to_string(), |n| n.to_string()));
    rows.iter().map(|row| row.chars().map(word).collect()).collect()
}

fn has_slash(lines: &[impl AsRef<str>]) -> bool {
    matches!(lines, [line] if line.as_ref().contains('/'))
}

/// One reading of the text, unless it is more likely a title or a single row.
fn rows_of(lines: &[impl AsRef<str>], is_packed: bool, keeps_empty: bool, place: Place) -> Option<Rows> {
    let mut rows = Vec::new();
    for line in lines {
        rows.extend(split(line.as_ref(), keeps_empty)?);
    }
    let has_slash = has_slash(lines);
    let typed: Rows = rows.iter().map(|row| row.iter().map(|cell| Word::new(cell)).collect()).collect();
    let is_trusted = place.is_expected || has_slash || typed.iter().flatten().all(Word::is_short);
    if !is_packed {
        let has_rows = lines.len() == 1 && rows.len() > 1;
        let is_whole = rows.len() > 1 || place.sizes.is_some();
        return (is_whole && (is_trusted || has_rows)).then_some(typed);
    }
    let words = rows.concat();
    let length = |word: &str| word.chars().count();
    let is_column = rows.len() == words.len();
    let is_even = words.iter().all(|word| length(word) == length(words[0]));
    // With `/`, rows of unequal length are a fault to report, unless they are single tiles.
    let is_ragged = has_slash && words.len() < 9;
    let is_nearly_even = words.iter().all(|word| length(word).abs_diff(length(words[0])) <= 1);
    let is_rows = (is_even || is_ragged || (is_nearly_even && place.is_expected && lines.len() > 2))
        && words.iter().all(|word| length(word) > 1);
    let is_whole = has_slash || place.sizes.is_some();
    let is_trusted = is_trusted || (words.len() > 2 && (is_column || words.len() == length(words[0])));
    ((rows.len() == 1 || is_column) && is_rows && is_whole && is_trusted).then(|| unpack(&words))
}

/// Whether rows that are no grid were meant as one, rather than as an ordinary board or a title.
fn is_meant(rows: &Rows, lines: &[impl AsRef<str>], is_packed: bool, place: Place) -> bool {
    let cells = || rows.iter().flatten();
    let count = cells().count();
    let unusual = cells().filter(|&cell| *cell == Word::Any || cell.has_letters()).count();
    let is_mostly_unusual = 2 * unusual >= count || cells().filter(|&cell| *cell == Word::Any).count() > 1;
    let is_short = !is_packed && cells().all(Word::is_short);
    let has_sign = cells().any(|cell| cell.name().is_none());
    let has_shape = match rows.len() {
        1 => is_short && count > MIN_TILES && has_sign,
        _ if is_short => true,
        height if has_slash(lines) => place.is_expected && (has_sign || height > 2),
        height => {
            let size = place.sizes.and_then(|sizes| sizes.stated.or(sizes.usual.size()));
            let has_size = size.is_some_and(|size| (size.rows(), size.cols()) == (height, rows[0].len()));
            place.is_expected && lines.len() > 1 && (has_sign || has_size || (is_packed && height > 2))
        }
    };
    // As where `*` or `_` is written for `?`.
    let has_many_blanks =
        place.is_expected && has_slash(lines) && cells().filter(|&cell| *cell == Word::Blank).count() > 2;
    count >= MIN_TILES && (is_mostly_unusual || has_many_blanks) && has_shape
}

fn grid_of(rows: Rows, place: Place) -> Result<(Size, Vec<Word>), ParseError> {
    let fault = |cause: String| ParseError::at(place.line, cause);
    let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
    if let Some(odd) = rows.iter().position(|row| row.len() != width) {
        let tiles = counted(rows[odd].len(), "tile");
        let has_sign = rows.iter().flatten().any(|cell| cell.name().is_none());
        let advice = if has_sign { "" } else { "; write the blank as _ or 0" };
        return Err(fault(format!(
            "the rows are ragged: row {} has {tiles}, but row 1 has {width}{advice}",
            odd + 1
        )));
    }
    let size = match (height, place.sizes.unwrap_or_default().of(width)) {
        (1, Some(size)) if size.cells() == width => size,
        (1, Some(size)) => {
            return Err(fault(format!(
                "a {size} board has {} cells, but the line has {width}",
                size.cells()
            )));
        }
        (1, None) => return Err(fault(format!("{width} tiles do not make a square board")).wanting_size()),
        _ => Size::new(height, width).map_err(|error| fault(error.to_string()))?,
    };
    let mut cells = rows.concat();
    let is_open = cells.contains(&Word::Any);
    // Among numbers, one word is the blank. Beside a `?`, it may be a tile that the goal asks for.
    let letters: Vec<usize> = (0..cells.len()).filter(|&at| cells[at].has_letters()).take(2).collect();
    if let [at] = letters[..]
        && !cells.contains(&Word::Blank)
        && !is_open
    {
        cells[at] = Word::Blank;
    }
    cells.iter().filter_map(Word::name).try_for_each(check_name).map_err(|error| fault(error.to_string()))?;
    match cells.iter().filter(|&cell| *cell == Word::Blank).count() {
        0 if !is_open => Err(fault("there is no blank: write it as _ or 0".to_owned())),
        0 | 1 => Ok((size, cells)),
        blanks => Err(fault(format!(
            "{blanks} cells are blank, but only one may be; a goal leaves a cell open with ?"
        ))),
    }
}
