//! A board among notes, on a line that no header explains. A note that is a size or a goal's name is
//! obeyed, and the first other one before the board is its name.

use std::ops::Range;

use super::csv::Splitter;
use super::table::is_whole;
use super::{Field, Record};
use crate::Move;
use crate::text::syntax::label::Label;
use crate::text::syntax::token::{Token, bare, count_numbers, is_real_word, tokenize};
use crate::text::syntax::vocabulary::Role;
use crate::text::tiles::shape::square;
use crate::text::tiles::{MIN_TILES, Slot, cells_of, holds_tiles, is_board, is_plain_board, spells_board};

const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// The line as a record, if it has notes. Beside it, what a note such as `goal` says that the board is.
pub(crate) fn read(line: u64, text: &str, splitter: &mut Splitter) -> Option<(Record, Option<Label>)> {
    let mut delimited = |is_board| {
        DELIMITERS.into_iter().filter(|&delimiter| text.contains(delimiter)).find_map(|delimiter| {
            let cells = splitter.split(text, delimiter)?;
            let boards = board_cells(text, &cells, is_board)?;
            Some((cells, boards))
        })
    };
    let (cells, boards) = delimited(spells_board as fn(&str) -> bool)
        .or_else(|| between_notes(text))
        .or_else(|| delimited(holds_tiles).filter(|(_, boards)| boards.len() == 1))
        .or_else(|| after_words(text))?;
    let mut kind = None;
    let mut fields = Vec::new();
    for (index, cell) in cells.into_iter().enumerate() {
        let label = if boards.contains(&index) || !is_wordy(&cell) { None } else { Label::of_word(&cell) };
        let role = match label {
            _ if boards.contains(&index) => Role::Board,
            Some(Label::NamedGoal(_)) => Role::Goal,
            Some(Label::Size(_)) => Role::Size,
            Some(Label::Goal | Label::Start) if boards.len() == 1 => {
                kind = label;
                continue;
            }
            _ if index < boards[0] => Role::Id,
            _ => continue,
        };
        fields.push(Field { line, key: String::new(), role, value: cell });
    }
    Some((Record::new(line, fields), kind))
}

/// The cells that each hold a board, if no other cell could be one more row of it.
fn board_cells(text: &str, cells: &[String], is_board: fn(&str) -> bool) -> Option<Vec<usize>> {
    let boards: Vec<usize> =
        (0..cells.len()).filter(|&at| cells[at].len() >= "1 2/3 0".len() && is_board(&cells[at])).collect();
    if boards.is_empty() || cells.iter().filter(|cell| !cell.is_empty()).count() < 2 {
        return None;
    }
    let is_row = |cell: &String| {
        let is_date = cell.contains([':', '-', '/']) && !holds_tiles(cell);
        cell.len() > 2 && !is_date && !is_real_word(cell) && count_numbers(&cells_of(cell)) > 1
    };
    let is_note =
        |(at, cell): (usize, &String)| if boards.contains(&at) { is_whole(cell) } else { !is_row(cell) };
    // A stray tab or comma in a flat list makes no record.
    let is_flat = || {
        let slots: Vec<_> = cells_of(text).iter().map(Token::slot).collect();
        !text.contains('/') && !is_real_word(text) && square(slots.len()).is_some() && is_plain_board(&slots)
    };
    (cells.iter().enumerate().all(is_note) && !is_flat()).then_some(boards)
}

/// A board that has delimiters of its own, between cells that are words.
fn between_notes(text: &str) -> Option<(Vec<String>, Vec<usize>)> {
    let cells: Vec<&str> = text.split_inclusive(DELIMITERS).collect();
    // One letter is a name only at either end, and only where it cannot be the blank.
    let has_blank = || {
        tokenize(text.trim_end_matches(DELIMITERS))
            .iter()
            .any(|token| token.slot() == Slot::Number(0) || token.slot() == Slot::Mark)
    };
    let is_letter = |cell: &str| {
        matches!(cell.as_bytes(), [letter] if letter.is_ascii_alphabetic() && !b"xX".contains(letter))
            && has_blank()
    };
    let is_note = |at: usize| {
        is_wordy(bare(cells[at])) || ((at == 0 || at + 1 == cells.len()) && is_letter(bare(cells[at])))
    };
    let notes: Vec<usize> = (0..cells.len()).filter(|&at| is_note(at)).collect();
    let starts = [0].into_iter().chain(notes.iter().map(|note| note + 1));
    let ends = notes.iter().copied().chain([cells.len()]);
    let run = starts
        .zip(ends)
        .map(|(start, end)| start..end)
        .max_by_key(Range::len)
        .filter(|_| !notes.is_empty())?;
    let board = cells[run.clone()].concat();
    let board = board.strip_suffix(DELIMITERS).filter(|_| run.end < cells.len()).unwrap_or(&board);
    if !is_board_by_itself(board) || notes.iter().any(|&at| holds_tiles(cells[at])) {
        return None;
    }
    let mut cells: Vec<String> = cells.into_iter().map(|cell| bare(cell).to_owned()).collect();
    cells.splice(run.clone(), [board.to_owned()]);
    Some((cells, vec![run.start]))
}

/// The words before a board, of which those that are a name count as one cell.
fn after_words(text: &str) -> Option<(Vec<String>, Vec<usize>)> {
    let words = text.split_inclusive([' ', '\t']).take(16);
    let words: Vec<&str> = words.take_while(|word| !word.contains(['[', '{'])).collect();
    let is_note =
        |word: &&str| (is_wordy(word) || word.starts_with('#')) && is_whole(word) && !holds_tiles(word);
    let notes = &words[..=words.iter().rposition(is_note)?];
    let board = &text[notes.iter().map(|note| note.len()).sum::<usize>()..];
    if notes[notes.len() - 1].contains([':', '='])
        || !is_board_by_itself(board)
        || holds_tiles(&notes.concat())
    {
        return None;
    }
    let (said, name): (Vec<&str>, Vec<&str>) =
        notes.iter().partition(|note| Label::of_word(bare(note)).is_some());
    let mut cells = vec![bare(&name.concat()).to_owned()];
    cells.extend(said.iter().map(|note| bare(note).to_owned()));
    cells.push(board.to_owned());
    let board = cells.len() - 1;
    Some((cells, vec![board]))
}

/// Whether a cell is a word, a date or a size, rather than one tile.
fn is_wordy(cell: &str) -> bool {
    let is_word = |token: &Token| token.word().is_some_and(|word| word.len() > 1);
    let is_date = || cell.matches(['/', ':']).count() > 1 && !holds_tiles(cell);
    cell.len() > 1 && (is_date() || tokenize(cell).iter().any(is_word))
}

/// Whether the text is a board, perhaps between an index and a length, rather than the rest of a row whose
/// blank is a word.
fn is_board_by_itself(text: &str) -> bool {
    let slots: Vec<_> = tokenize(text).iter().filter(|token| !token.is_bracket()).map(Token::slot).collect();
    let holds_board = |(before, after): (usize, usize)| {
        let tiles = slots.get(before..slots.len().saturating_sub(after)).unwrap_or_default();
        let drops_word = slots.contains(&Slot::Word) && !tiles.contains(&Slot::Word);
        let is_large_square = tiles.len() > MIN_TILES && square(tiles.len()).is_some();
        tiles.len() >= MIN_TILES
            && !drops_word
            && if is_large_square { is_board(tiles) } else { is_plain_board(tiles) }
    };
    let is_packed = slots.len() == 1 && spells_board(text);
    is_whole(text) && (is_packed || [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().any(holds_board))
}

/// A solve as its board and its moves: they part at a colon, or at the first word that starts as a move.
pub(crate) fn split_solve(text: &str) -> Option<(&str, &str)> {
    const TRIES: usize = 8;
    let is_gap = |c: char| c.is_whitespace() || ",;\"'".contains(c);
    let colons = text.match_indices(':').map(|(at, _)| (at, at + 1));
    let starts_move =
        |&(at, c): &(usize, char)| Move::from_letter(c).is_some() && text[..at].ends_with(is_gap);
    let words = text.char_indices().filter(starts_move).map(|(at, _)| (at, at));
    let (end, start) =
        colons.take(TRIES).chain(words.take(TRIES)).find(|&(end, _)| holds_tiles(&text[..end]))?;
    Some((
        text[..end].trim_end_matches(|c: char| c.is_whitespace() || ",;".contains(c)),
        bare(&text[start..]),
    ))
}
