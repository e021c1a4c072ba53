//! Moves as text. Whatever the notation, a [`Move`] is a step of the blank.

use std::fmt::{self, Write};

use super::error::{ParseError, quoted};
use crate::{Board, IllegalMove, Move, Size};

/// A way to write moves.
///
/// ```
/// use taquin_state::{Board, Notation};
///
/// let board: Board = "1 2 3/4 0 6/7 5 8".parse()?;
/// let moves = Notation::Blank.read("d r", &board)?;
/// assert_eq!(Notation::Tile.write(&moves, &board)?, "UL");
/// assert_eq!(Notation::Numbers.write(&moves, &board)?, "5 8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `U`, `D`, `L` or `R`: the way that the blank goes.
    #[default]
    Blank,
    /// `U`, `D`, `L` or `R`: the way that the tile slides.
    Tile,
    /// The number of the tile that slides.
    Numbers,
}

const WORDS: [(&str, Move); 4] =
    [("up", Move::Up), ("down", Move::Down), ("left", Move::Left), ("right", Move::Right)];

impl Notation {
    /// Every notation.
    pub const ALL: &[Notation] = &[Notation::Blank, Notation::Tile, Notation::Numbers];

    /// The most single-tile moves that [`read`](Self::read) accepts.
    pub const MAX_MOVES: usize = 1 << 28;

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Notation::Blank => "blank",
            Notation::Tile => "tile",
            Notation::Numbers => "numbers",
        }
    }

    /// The notation with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|notation| notation.name() == name)
    }

    /// Reads moves that start at `board`.
    ///
    /// Letters and the words `up`, `down`, `left` and `right` may have either case, a count (`R2D3`) and
    /// spaces or commas between them; they are not checked against the board, so that
    /// [`Board::apply`] can find the first illegal one. A number may name any tile in line with the
    /// blank, which pushes those between.
    pub fn read(self, text: &str, board: &Board) -> Result<Vec<Move>, ParseError> {
        match self {
            Notation::Numbers => read_numbers(text, board),
            _ => Ok(read_letters(text)?.into_iter().map(|step| self.direction(step)).collect()),
        }
    }

    /// Writes moves that start at `board`, one letter or number for each tile that slides.
    ///
    /// Only [`Numbers`](Self::Numbers) plays the moves, so only it can meet an illegal one.
    pub fn write(self, moves: &[Move], board: &Board) -> Result<String, IllegalMove> {
        self.write_runs(moves.chunks(1), moves, board)
    }

    /// Writes each slide of a line of tiles once: as `R2D3`, or as the number of the farthest tile.
    pub fn write_counted(self, moves: &[Move], board: &Board) -> Result<String, IllegalMove> {
        self.write_runs(moves.chunk_by(|a, b| a == b), moves, board)
    }

    fn write_runs<'a>(
        self,
        runs: impl Iterator<Item = &'a [Move]>,
        moves: &[Move],
        board: &Board,
    ) -> Result<String, IllegalMove> {
        let mut text = String::with_capacity(moves.len());
        if self == Notation::Numbers {
            board.after(moves)?;
            let mut board = board.clone();
            for tile in runs.filter_map(|run| run.iter().fold(None, |_, &step| board.slide(step))) {
                let _ = write!(text, "{}{tile}", if text.is_empty() { "" } else { " " });
            }
        } else {
            for run in runs {
                text.push(self.direction(run[0]).letter());
                if run.len() > 1 {
                    let _ = write!(text, "{}", run.len());
                }
            }
        }
        Ok(text)
    }

    /// Turns the blank's direction into the written one, and back.
    fn direction(self, step: Move) -> Move {
        if self == Notation::Tile { step.opposite() } else { step }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '"' | '\'' | '\u{feff}')
}

fn read_letters(text: &str) -> Result<Vec<Move>, ParseError> {
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while let Some(first) = rest.chars().next() {
        let fault = |cause: &str| {
            let column = text[..text.len() - rest.len()].chars().count() + 1;
            ParseError::new(format!("character {column} of the moves, at {}: {cause}", quoted(rest)))
        };
        // No word is also a string of move letters, so the longer match is the only reading.
        let is_next =
            |word: &str| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        let (length, step) = match (WORDS.iter().find(|(word, _)| is_next(word)), Move::from_letter(first)) {
            (Some(&(word, step)), _) => (word.len(), step),
            (None, Some(step)) => (1, step),
            (None, None) if first.is_ascii_digit() => {
                return Err(fault(
                    "a count goes right after its letter, and tile numbers need the numbers notation",
                ));
            }
            (None, None) => return Err(fault("a move is U, D, L or R")),
        };
        let after = rest[length..].trim_start_matches(|c: char| c.is_ascii_digit());
        let count = match &rest[length..rest.len() - after.len()] {
            "" => 1,
            digits => digits.parse().unwrap_or(usize::MAX),
        };
        if !(1..Size::MAX_SIDE).contains(&count) {
            return Err(fault(&format!("a count is 1 to {}", Size::MAX_SIDE - 1)));
        }
        extend(&mut moves, step, count)?;
        rest = after.trim_start_matches(is_separator);
    }
    Ok(moves)
}

fn read_numbers(text: &str, board: &Board) -> Result<Vec<Move>, ParseError> {
    let size = board.size();
    let (mut board, mut positions, mut moves) = (board.clone(), board.positions(), Vec::new());
    for (index, word) in text.split(is_separator).filter(|word| !word.is_empty()).enumerate() {
        let fault = |cause: String| ParseError::new(format!("move {}: {cause}", index + 1));
        let tile = word.parse().ok().filter(|tile| (1..size.cells()).contains(tile));
        let tile: usize =
            tile.ok_or_else(|| fault(format!("{} is not a tile of a {size} board", quoted(word))))?;
        let (from, to) = (size.row_col(board.blank()), size.row_col(positions[tile]));
        let step = match (from.0 == to.0, from.1 == to.1) {
            (true, _) if to.1 < from.1 => Move::Left,
            (true, _) => Move::Right,
            (_, true) if to.0 < from.0 => Move::Up,
            (_, true) => Move::Down,
            _ => {
                return Err(
                    fault(format!("tile {tile} is not in the blank's row or column")).at_illegal_move(index)
                );
            }
        };
        let count = size.distance(board.blank(), positions[tile]);
        extend(&mut moves, step, count)?;
        for _ in 0..count {
            let vacant = board.blank();
            if let Some(slid) = board.slide(step) {
                positions[slid.index()] = vacant;
            }
        }
    }
    Ok(moves)
}

fn extend(moves: &mut Vec<Move>, step: Move, count: usize) -> Result<(), ParseError> {
    if moves.len() + count > Notation::MAX_MOVES {
        return Err(ParseError::new(format!("there are more than {} moves", Notation::MAX_MOVES)));
    }
    moves.extend(std::iter::repeat_n(step, count));
    Ok(())
}
