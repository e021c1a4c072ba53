//! Moves, and the ways to count them.

use std::fmt;

/// One step of the **blank**. The tile that it displaces goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Move {
    /// The blank goes up.
    Up,
    /// The blank goes left.
    Left,
    /// The blank goes right.
    Right,
    /// The blank goes down.
    Down,
}

impl Move {
    /// All four, so that `ALL[step as usize] == step`.
    pub const ALL: [Move; 4] = [Move::Up, Move::Left, Move::Right, Move::Down];

    /// The move that undoes this one; also the direction in which the tile slides.
    #[inline]
    pub const fn opposite(self) -> Move {
        Move::ALL[3 - self as usize]
    }

    /// The change of the blank's row and column.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        [(-1, 0), (0, -1), (0, 1), (1, 0)][self as usize]
    }

    /// Whether the move changes the blank's row.
    #[inline]
    pub const fn is_vertical(self) -> bool {
        matches!(self, Move::Up | Move::Down)
    }

    /// `U`, `L`, `R` or `D`.
    #[inline]
    pub const fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }

    /// "up", "left", "right" or "down".
    #[doc(hidden)]
    pub const fn word(self) -> &'static str {
        ["up", "left", "right", "down"][self as usize]
    }

    /// The move with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Move> {
        Move::ALL.into_iter().find(|step| step.letter() == letter.to_ascii_uppercase())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, self.letter())
    }
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile that slides.
    #[default]
    Single,
    /// Each slide of one or more tiles in a line.
    Multi,
}

impl Metric {
    /// The length of a sequence of single-tile moves in this metric.
    pub fn length(self, moves: &[Move]) -> usize {
        match self {
            Metric::Single => moves.len(),
            Metric::Multi => self.split(moves).count(),
        }
    }

    /// The moves that it counts, each as its single-tile moves.
    #[doc(hidden)]
    pub fn split(self, moves: &[Move]) -> impl Iterator<Item = &[Move]> {
        moves.chunk_by(move |a, b| self == Metric::Multi && a == b)
    }
}
