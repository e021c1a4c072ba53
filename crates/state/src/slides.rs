//! Reading moves. The text is gone through twice, so that nothing is stored before all of it is checked:
//! a few bytes can stand for hundreds of moves.

use crate::parse::{counted, quoted};
use crate::{Board, Cell, Move, Notation, ParseError, Size, Tile};

/// Longer than a heading or a label.
const LONGEST_HEADING: usize = 80;

/// The moves from `start` on.
#[derive(Clone, Copy)]
struct Slides<'a> {
    notation: Notation,
    text: &'a str,
    start: usize,
    board: &'a Board,
}

/// How many moves there are, in each way that people count them.
#[derive(Default)]
struct Lengths {
    single: usize,
    written: usize,
    multi: usize,
}

impl Lengths {
    fn include(&self, count: usize) -> bool {
        [self.single, self.written, self.multi].contains(&count)
    }
}

pub(crate) fn read(notation: Notation, text: &str, board: &Board) -> Result<Vec<Move>, ParseError> {
    let from = |start| Slides { notation, text, start: start + label_length(&text[start..]), board };
    let all = from(0);
    let Some((count, start)) = heading(text) else { return all.collect() };
    let below = from(start);
    let lengths = below.check();
    // A lone number over more lone numbers may as well be the first tile.
    if notation == Notation::Numbers && !text[..start].contains(char::is_alphabetic) {
        let is_column = || text[start..].lines().all(|line| !line.trim().contains(is_separator));
        let is_count = lengths.as_ref().is_ok_and(|lengths| lengths.include(count));
        if !is_count || (is_column() && all.check().is_ok()) {
            return all.collect();
        }
    }
    let lengths = lengths?;
    if !lengths.include(count) {
        let cause =
            format!("the first line says {}, but there are {}", counted(count, "move"), lengths.single);
        return Err(ParseError::new(cause));
    }
    below.collect()
}

/// The number on a first line such as `4` or `Solved in 4 moves`, and where the next line starts.
fn heading(text: &str) -> Option<(usize, usize)> {
    let rest = text.trim_start_matches(is_separator);
    let (line, below) = rest.split_at(rest[..rest.floor_char_boundary(LONGEST_HEADING)].find(['\n', '\r'])?);
    let numbers: Vec<&str> =
        line.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty()).collect();
    let [number] = numbers[..] else { return None };
    let stands_alone = line.split(|c: char| !c.is_alphanumeric()).any(|word| word == number);
    (line.trim() == number || (speaks_of_moves(line) && stands_alone))
        .then_some((number.parse().ok()?, text.len() - below.len()))
}

/// The length of a start such as `Solution:`.
fn label_length(text: &str) -> usize {
    let start = &text[..text.floor_char_boundary(LONGEST_HEADING)];
    let label = start.split_once([':', '=']).filter(|(label, _)| speaks_of_moves(label));
    label.map_or(0, |(label, _)| label.len() + 1)
}

fn speaks_of_moves(text: &str) -> bool {
    const WORDS: [&str; 11] = [
        "move", "moves", "solution", "solve", "path", "steps", "length", "cost", "depth", "optimal",
        "distance",
    ];
    text.split(|c: char| !c.is_alphabetic())
        .any(|word| WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '"' | '\'' | '\u{feff}' | '\u{1a}')
}

/// What may stand between two moves. An arrow anywhere else might be meant as a move.
fn is_joiner(c: char) -> bool {
    is_separator(c) || matches!(c, '-' | '>' | '=' | '|' | '–' | '—' | '→' | '⇒')
}

impl Slides<'_> {
    fn collect(self) -> Result<Vec<Move>, ParseError> {
        let mut moves = Vec::with_capacity(self.check()?.single);
        self.each(|step, count| {
            moves.extend(std::iter::repeat_n(step, count));
            Ok(())
        })?;
        Ok(moves)
    }

    /// A fault in the writing outweighs an illegal move, wherever it stands.
    fn check(self) -> Result<Lengths, ParseError> {
        let size = self.board.size();
        let (mut row, mut col) = size.row_col(self.board.blank());
        let mut lengths = Lengths::default();
        let mut last = None;
        let mut illegal = None;
        self.each(|step, count| {
            if illegal.is_some() {
                return Ok(());
            }
            let room = [row, col, size.cols() - 1 - col, size.rows() - 1 - row][step as usize];
            illegal = (count > room).then_some((lengths.single + room, step));
            let (down, right) = step.offset();
            row = row.wrapping_add_signed(down * count as isize);
            col = col.wrapping_add_signed(right * count as isize);
            lengths.single += count;
            lengths.written += 1;
            lengths.multi += usize::from(last.replace(step) != Some(step));
            if lengths.single > Notation::MAX_MOVES {
                return Err(ParseError::new(format!("there are more than {} moves", Notation::MAX_MOVES)));
            }
            Ok(())
        })?;
        illegal.map_or(Ok(lengths), |(index, step)| Err(self.off_the_board(index, step)))
    }

    fn off_the_board(self, index: usize, step: Move) -> ParseError {
        let mut end = self.board.clone();
        let mut left = index;
        // `check` has been through the text without a fault.
        let _ = self.each(|step, count| {
            (0..count.min(left)).for_each(|_| _ = end.slide(step));
            left = left.saturating_sub(count);
            Ok(())
        });
        let letter = self.notation.direction(step);
        let cause = format!("move {} ({letter}) would take the blank off the board at {end}", index + 1);
        ParseError::new(cause).at_illegal_move(index)
    }

    /// Calls `slide` with the blank's direction and the number of tiles, for each move as it is written.
    fn each(self, slide: impl FnMut(Move, usize) -> Result<(), ParseError>) -> Result<(), ParseError> {
        if self.notation == Notation::Numbers { self.each_tile(slide) } else { self.each_letter(slide) }
    }

    fn each_letter(
        self,
        mut slide: impl FnMut(Move, usize) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let mut rest = self.text[self.start..].trim_start_matches(is_separator);
        while let Some(first) = rest.chars().next() {
            let fault = |cause: &str| {
                let column = self.text[..self.text.len() - rest.len()].chars().count() + 1;
                ParseError::new(format!("character {column} of the moves, at {}: {cause}", quoted(rest)))
            };
            let step = match Move::from_letter(first) {
                Some(step) => step,
                None if first.is_ascii_digit() => {
                    return Err(fault(
                        "a count goes right after its letter, and tile numbers need the numbers notation",
                    ));
                }
                None => return Err(fault("a move is U, D, L or R")),
            };
            // No word is also a string of move letters, so the longer match is the only reading.
            let is_next =
                |word: &&str| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
            let length = Some(step.word()).filter(is_next).map_or(1, str::len);
            let after = rest[length..].trim_start_matches(|c: char| c.is_ascii_digit());
            let count = match &rest[length..rest.len() - after.len()] {
                "" => 1,
                digits => digits.parse().unwrap_or(usize::MAX),
            };
            if !(1..Size::MAX_SIDE).contains(&count) {
                return Err(fault(&format!("a count is 1 to {}", Size::MAX_SIDE - 1)));
            }
            slide(self.notation.direction(step), count)?;
            rest = after.trim_start_matches(is_joiner);
        }
        Ok(())
    }

    fn each_tile(
        self,
        mut slide: impl FnMut(Move, usize) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let size = self.board.size();
        let mut board = self.board.clone();
        let mut positions = board.positions();
        let text = self.text[self.start..].trim_start_matches(is_separator);
        let names = self.board.names().map(|names| (names.kinds(), names.kinds_by_name()));
        let no_tile = |word| match names {
            Some(_) => format!("{} is not a tile of this board", quoted(word)),
            None => format!("{} is not a tile of a {size} board", quoted(word)),
        };
        if text.starts_with(is_joiner) {
            return Err(ParseError::new(format!("move 1: {}", no_tile(text))));
        }
        for (index, word) in text.split(is_joiner).filter(|word| !word.is_empty()).enumerate() {
            let fault = |cause: String| ParseError::new(format!("move {}: {cause}", index + 1));
            let tile = match &names {
                None => word.parse().ok().filter(|tile| (1..size.cells()).contains(tile)),
                Some((kinds, by_name)) => match by_name.get(word) {
                    Some(&kind) => {
                        let meant = tile_meant(&board, kinds, kind).map_err(|place| {
                            fault(format!(
                                "more than one tile {word} is {place}, so the name does not say which \
                                 slides: write the moves as directions"
                            ))
                        })?;
                        Some(meant)
                    }
                    None => None,
                },
            };
            let tile: usize = tile.ok_or_else(|| fault(no_tile(word)))?;
            let from = size.row_col(board.blank());
            let to = size.row_col(positions[tile]);
            let step = match (from.0 == to.0, from.1 == to.1) {
                (true, _) if to.1 < from.1 => Move::Left,
                (true, _) => Move::Right,
                (_, true) if to.0 < from.0 => Move::Up,
                (_, true) => Move::Down,
                _ => {
                    let name = board.name(Tile::new(tile as u16));
                    return Err(fault(format!("tile {name} is not in the blank's row or column"))
                        .at_illegal_move(index));
                }
            };
            let count = size.distance(board.blank(), positions[tile]);
            slide(step, count)?;
            for _ in 0..count {
                let vacant = board.blank();
                if let Some(slid) = board.slide(step) {
                    positions[slid.index()] = vacant;
                }
            }
        }
        Ok(())
    }
}

/// The cells from the blank to the edge, in one direction.
fn cells_towards(board: &Board, step: Move) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(board.blank()), move |&cell| board.size().neighbour(cell, step)).skip(1)
}

/// The number of the tile that a name means: the one of its kind that is next to the blank, or else in
/// line with it, or else any. The error says where there are several.
fn tile_meant(board: &Board, kinds: &[u16], kind: u16) -> Result<usize, &'static str> {
    for (reach, place) in [(1, "next to the blank"), (usize::MAX, "in line with the blank")] {
        let cells = Move::ALL.into_iter().flat_map(|step| cells_towards(board, step).take(reach));
        let mut tiles =
            cells.map(|cell| board.tiles()[cell.index()].index()).filter(|&tile| kinds[tile] == kind);
        if let Some(tile) = tiles.next() {
            return if tiles.next().is_none() { Ok(tile) } else { Err(place) };
        }
    }
    Ok(kind.into())
}

/// Whether the name of the farthest of `count` tiles is read as their slide.
pub(crate) fn names_one_slide(board: &Board, step: Move, count: usize) -> bool {
    let Some(kinds) = board.names().map(|names| names.kinds()) else { return true };
    let farthest = cells_towards(board, step).nth(count - 1).map(|cell| board.tiles()[cell.index()].index());
    farthest.is_some_and(|tile| tile_meant(board, kinds, kinds[tile]) == Ok(tile))
}
