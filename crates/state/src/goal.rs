//! The arrangement that a solution must reach.

use std::fmt;

use crate::{Board, Cell, Move, Size, Tile};

/// A goal, by name or as a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3/4 5 6/7 8 0`.
    #[default]
    BlankLast,
    /// `0 1 2/3 4 5/6 7 8`.
    BlankFirst,
    /// `1 2 3/8 0 4/7 6 5`: clockwise and inwards, the blank last.
    Snail,
    /// Any board.
    Custom(Board),
}

/// A goal board whose size is not the puzzle's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the goal is {goal}, but the board is {board}")]
pub struct GoalError {
    pub(crate) goal: Size,
    pub(crate) board: Size,
}

impl Goal {
    /// The goals that have a name and exist at every size.
    pub fn named() -> impl Iterator<Item = Goal> {
        [Goal::BlankLast, Goal::BlankFirst, Goal::Snail].into_iter()
    }

    /// The goal as a board of this size.
    pub fn board(&self, size: Size) -> Result<Board, GoalError> {
        let numbered =
            |shift| (0..size.cells()).map(|i| Tile::new(((i + shift) % size.cells()) as u16)).collect();
        let tiles = match self {
            Goal::BlankLast => numbered(1),
            Goal::BlankFirst => numbered(0),
            Goal::Snail => snail(size),
            Goal::Custom(board) if board.size() == size => return Ok(board.clone()),
            Goal::Custom(board) => return Err(GoalError { goal: board.size(), board: size }),
        };
        Ok(Board::from_permutation(size, tiles))
    }
}

fn snail(size: Size) -> Box<[Tile]> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut tiles = vec![Tile::BLANK; size.cells()];
    let (mut cell, mut heading) = (Cell::new(0), 0);
    for number in 1..size.cells() {
        tiles[cell.index()] = Tile::new(number as u16);
        let free = |turn: usize| {
            let next = size.neighbour(cell, CLOCKWISE[turn % 4])?;
            tiles[next.index()].is_blank().then_some((next, turn))
        };
        (cell, heading) = free(heading).or_else(|| free(heading + 1)).unwrap_or((cell, heading));
    }
    tiles.into()
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Goal::Custom(board)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::BlankLast => f.write_str("blank-last"),
            Goal::BlankFirst => f.write_str("blank-first"),
            Goal::Snail => f.write_str("snail"),
            Goal::Custom(board) => board.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_goals_have_their_shapes() {
        let text = |goal: Goal, rows, cols| goal.board(Size::new(rows, cols).unwrap()).unwrap().to_string();
        assert_eq!(text(Goal::BlankLast, 2, 3), "1 2 3/4 5 0");
        assert_eq!(text(Goal::BlankFirst, 2, 3), "0 1 2/3 4 5");
        assert_eq!(text(Goal::Snail, 3, 3), "1 2 3/8 0 4/7 6 5");
        assert_eq!(text(Goal::Snail, 4, 4), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
        assert_eq!(text(Goal::Snail, 3, 2), "1 2/0 3/5 4");
    }
}
