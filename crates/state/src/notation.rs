//! Moves as text. Whatever the notation, a [`Move`] is a step of the blank.

use std::fmt::{self, Write};

use crate::{Board, IllegalMove, Move, ParseError, slides};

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
    /// The number of the tile that slides, or its name if it has one.
    Numbers,
}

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
    /// spaces, commas or `->` between them. A number may name any tile in line with the blank, which
    /// pushes those between. A first line may give the number of moves.
    ///
    /// A move that cannot be played is an error, which [`ParseError::illegal_move`] locates. Text that is
    /// refused takes no memory for its moves.
    ///
    /// Of alike tiles in line with the blank, a name means the one next to it. It is an error if that
    /// leaves a choice.
    pub fn read(self, text: &str, board: &Board) -> Result<Vec<Move>, ParseError> {
        slides::read(self, text, board)
    }

    /// Writes moves that start at `board`, one letter or number for each tile that slides.
    ///
    /// Only [`Numbers`](Self::Numbers) plays the moves, so only it can meet an illegal one.
    pub fn write(self, moves: &[Move], board: &Board) -> Result<String, IllegalMove> {
        self.display(moves, board).map(|moves| moves.to_string())
    }

    /// Writes each slide of a line of tiles once: as `R2D3`, or as the number of the farthest tile. Where
    /// that tile's name could mean another, each tile of the slide is written.
    pub fn write_counted(self, moves: &[Move], board: &Board) -> Result<String, IllegalMove> {
        self.display(moves, board).map(|moves| format!("{moves:#}"))
    }

    /// What [`write`](Self::write) gives, or with `{:#}` [`write_counted`](Self::write_counted), without
    /// holding the text in memory.
    pub fn display<'a>(
        self,
        moves: &'a [Move],
        board: &'a Board,
    ) -> Result<impl fmt::Display + 'a, IllegalMove> {
        if self == Notation::Numbers {
            board.after(moves)?;
        }
        Ok(fmt::from_fn(move |f| self.format(moves, board, f)))
    }

    fn format(self, moves: &[Move], board: &Board, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A call of the formatter for each move would cost more than the move.
        const PIECE: usize = 1 << 12;
        let is_counted = f.alternate();
        let mut board = (self == Notation::Numbers).then(|| board.clone());
        let mut text = String::with_capacity(moves.len().min(PIECE));
        let mut space = "";
        for run in moves.chunk_by(|a, b| is_counted && a == b) {
            if let Some(board) = &mut board {
                let is_one_word = run.len() == 1 || slides::names_one_slide(board, run[0], run.len());
                for slide in run.chunks(if is_one_word { run.len() } else { 1 }) {
                    let tile = slide.iter().fold(None, |_, &step| board.slide(step)).ok_or(fmt::Error)?;
                    match board.names() {
                        Some(_) => write!(text, "{space}{}", board.name(tile))?,
                        None => write!(text, "{space}{tile}")?,
                    }
                    space = " ";
                }
            } else {
                text.push(self.direction(run[0]).letter());
                if run.len() > 1 {
                    write!(text, "{}", run.len())?;
                }
            }
            if text.len() >= PIECE {
                f.write_str(&text)?;
                text.clear();
            }
        }
        f.write_str(&text)
    }

    /// Turns the blank's direction into the written one, and back.
    pub(crate) fn direction(self, step: Move) -> Move {
        if self == Notation::Tile { step.opposite() } else { step }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
