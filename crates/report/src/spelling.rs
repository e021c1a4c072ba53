//! How a result writes moves.

use std::fmt::Display;

use taquin_engine::{Board, Move, Notation};

#[derive(Clone, Copy)]
pub struct Spelling {
    pub notation: Notation,
    /// Whether a line of tiles is written once, as `R2`.
    pub has_counts: bool,
}

impl Spelling {
    /// For programs: one letter or number for each move.
    pub fn plain(notation: Notation) -> Self {
        Spelling { notation, has_counts: false }
    }

    /// The moves are legal on `board`.
    pub fn write<'a>(self, board: &'a Board, moves: &'a [Move]) -> Written<'a> {
        Written { spelling: self, board, moves }
    }
}

/// Moves that are spelled as they are written out, since the text of a large board's takes hundreds of MB.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    spelling: Spelling,
    board: &'a Board,
    moves: &'a [Move],
}

impl Written<'_> {
    /// Why the text does not tell the moves, as where alike tiles lie next to the blank.
    pub fn ambiguity(&self) -> Option<String> {
        let may_be_ambiguous = self.spelling.notation == Notation::Numbers && self.board.has_names();
        let read = may_be_ambiguous.then(|| Notation::Numbers.read(&self.to_string(), self.board))?;
        read.err().map(|error| error.to_string())
    }
}

impl Display for Written<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let moves = self.spelling.notation.display(self.moves, self.board).expect("the moves are legal");
        if self.spelling.has_counts { write!(f, "{moves:#}") } else { write!(f, "{moves}") }
    }
}

impl serde::Serialize for Written<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
