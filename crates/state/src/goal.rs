//! What a solution must reach.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use crate::{Board, Cell, Move, Size, Tile};

/// For each cell, the tiles that may be there. One board or many may meet a goal.
///
/// A board meets it if each cell that counts holds a tile alike to the goal's. Tiles are alike if they have
/// [one name](Board::with_names). The blank may be anywhere unless its cell counts.
///
/// A goal that has a name suits any size, and displays as that name. The others display as
/// `1 2 3/? ? ?/? ? ?`, or with `{:#}` as an aligned grid.
///
/// ```
/// use taquin_state::{Goal, Size};
///
/// let goal = Goal::TopRows(1);
/// assert!(goal.is_met_by(&"1 2 3/0 8 7/6 5 4".parse()?));
/// assert_eq!(goal.to_string(), "top-row");
/// assert_eq!(goal.at(Size::square(3)?)?.to_string(), "1 2 3/? ? ?/? ? ?");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3/4 5 6/7 8 0`.
    #[default]
    BlankLast,
    /// `0 1 2/3 4 5/6 7 8`.
    BlankFirst,
    /// `1 2 3/8 0 4/7 6 5`: clockwise and inwards, the blank last.
    Snail,
    /// So many rows of blank-last, from the top.
    TopRows(usize),
    /// The top row and the left column of blank-last.
    Fringe,
    /// Every cell of a board.
    Custom(Board),
    /// Some cells of a board. [`Goal::partial`] makes one.
    #[non_exhaustive]
    Partial {
        /// A board that meets the goal.
        board: Board,
        /// For each cell, whether it counts.
        counted: Arc<[bool]>,
    },
}

/// Why a goal does not suit a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GoalError {
    /// The goal has a size of its own.
    #[error("the goal is {goal}, but the board is {board}")]
    #[non_exhaustive]
    OtherSize {
        /// The goal's size.
        goal: Size,
        /// The size asked for.
        board: Size,
    },
    /// No rows, or more than the board has.
    #[error("top-rows:{rows} is out of range: on a {size} board the number of rows is 1 to {}", size.rows())]
    #[non_exhaustive]
    RowsOutOfRange {
        /// The board's size.
        size: Size,
        /// The rows asked for.
        rows: usize,
    },
}

impl Goal {
    /// The goals that have a name and place every tile.
    pub fn named() -> impl Iterator<Item = Goal> {
        [Goal::BlankLast, Goal::BlankFirst, Goal::Snail].into_iter()
    }

    /// The goal that has this name, in any case and with any joiner, as in `Blank first` or `top_rows:2`.
    pub fn from_name(name: &str) -> Option<Goal> {
        const LONGEST: usize = 24;
        let name = name.trim();
        if name.len() > LONGEST || !name.starts_with(char::is_alphabetic) {
            return None;
        }
        let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let rows = &name[word.len()..];
        let word = if rows.is_empty() { word } else { word.trim_end().trim_end_matches([':', '=']) };
        let word = word.to_ascii_lowercase().replace(['-', '_', ' '], "");
        Some(match (word.as_str(), rows) {
            ("blanklast", "") => Goal::BlankLast,
            ("blankfirst", "") => Goal::BlankFirst,
            ("snail", "") => Goal::Snail,
            ("fringe", "") => Goal::Fringe,
            ("toprow", "") => Goal::TopRows(1),
            ("toprows", _) => Goal::TopRows(rows.parse().ok()?),
            _ => return None,
        })
    }

    /// The boards that agree with `board` in the cells that count. If only `board` does, every cell counts.
    pub fn partial(board: Board, counts: impl FnMut(Cell) -> bool) -> Goal {
        let counted: Arc<[bool]> = board.size().iter().map(counts).collect();
        match counted.iter().filter(|&&counts| !counts).count() {
            0 => Goal::Custom(board),
            1 if board.alike_tile().is_none() => Goal::Custom(board),
            _ => Goal::Partial { board, counted },
        }
    }

    /// The goal in which the same cells count, and ask for what `board` has there.
    #[doc(hidden)]
    pub fn with_board(&self, board: Board) -> Goal {
        let size = board.size();
        Goal::partial(board, |cell| self.counts(size, cell))
    }

    /// Its size, unless it is a name.
    pub fn size(&self) -> Option<Size> {
        match self {
            Goal::Custom(board) | Goal::Partial { board, .. } => Some(board.size()),
            _ => None,
        }
    }

    /// The goal cell by cell at this size, so without a name. Names that ask the same there then compare equal.
    pub fn at(&self, size: Size) -> Result<Goal, GoalError> {
        let board = self.board(size)?;
        Ok(match self {
            Goal::TopRows(_) | Goal::Fringe => self.with_board(board),
            Goal::Partial { .. } => self.clone(),
            _ => Goal::Custom(board),
        })
    }

    /// A board of this size that meets the goal, with the tiles' names.
    pub fn board(&self, size: Size) -> Result<Board, GoalError> {
        self.example(size).map(Cow::into_owned)
    }

    /// As [`board`](Self::board), without a copy of one that the goal holds.
    pub(crate) fn example(&self, size: Size) -> Result<Cow<'_, Board>, GoalError> {
        let numbered =
            |shift| (0..size.cells()).map(|i| Tile::new(((i + shift) % size.cells()) as u16)).collect();
        let tiles = match self {
            Goal::Custom(board) | Goal::Partial { board, .. } if board.size() == size => {
                return Ok(Cow::Borrowed(board));
            }
            Goal::Custom(board) | Goal::Partial { board, .. } => {
                return Err(GoalError::OtherSize { goal: board.size(), board: size });
            }
            &Goal::TopRows(rows) if !(1..=size.rows()).contains(&rows) => {
                return Err(GoalError::RowsOutOfRange { size, rows });
            }
            Goal::BlankLast | Goal::TopRows(_) | Goal::Fringe => numbered(1),
            Goal::BlankFirst => numbered(0),
            Goal::Snail => snail(size),
        };
        Ok(Cow::Owned(Board::from_permutation(size, tiles)))
    }

    /// Whether it matters what this cell of a board of this size holds.
    #[inline]
    pub fn counts(&self, size: Size, cell: Cell) -> bool {
        match self {
            Goal::TopRows(rows) => size.row_col(cell).0 < *rows,
            Goal::Fringe => matches!(size.row_col(cell), (0, _) | (_, 0)),
            Goal::Partial { counted, .. } => counted.get(cell.index()) == Some(&true),
            _ => true,
        }
    }

    /// Whether `cell` counts, and asks for a tile alike to `tile`. It takes constant time unless the goal is a name.
    #[doc(hidden)]
    #[inline]
    pub fn is_home(&self, size: Size, tile: Tile, cell: Cell) -> bool {
        let is_wanted =
            |example: Cow<Board>| example.kind(tile) == example.kind(example.tiles()[cell.index()]);
        self.counts(size, cell) && self.example(size).is_ok_and(is_wanted)
    }

    /// Whether a board meets the goal; never so if the sizes differ. Its tiles are known by their
    /// numbers, so it needs no names of its own.
    pub fn is_met_by(&self, board: &Board) -> bool {
        let size = board.size();
        let Ok(example) = self.example(size) else { return false };
        let cells = size.iter().zip(board.tiles()).zip(example.tiles());
        cells
            .filter(|&((cell, _), _)| self.counts(size, cell))
            .all(|((_, &tile), &wanted)| example.kind(tile) == example.kind(wanted))
    }

    /// Whether exactly one board of this size meets the goal.
    pub fn is_one_board(&self, size: Size) -> bool {
        match self {
            Goal::Custom(board) => board.size() == size && board.alike_tile().is_none(),
            Goal::Partial { .. } => false,
            named => named.at(size).is_ok_and(|goal| goal.is_one_board(size)),
        }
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

impl From<&Board> for Goal {
    fn from(board: &Board) -> Self {
        Goal::Custom(board.clone())
    }
}

impl From<&Goal> for Goal {
    fn from(goal: &Goal) -> Self {
        goal.clone()
    }
}

/// A board equals a goal that no other board meets.
impl PartialEq<Goal> for Board {
    fn eq(&self, goal: &Goal) -> bool {
        goal.is_one_board(self.size()) && goal.is_met_by(self)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::BlankLast => f.write_str("blank-last"),
            Goal::BlankFirst => f.write_str("blank-first"),
            Goal::Snail => f.write_str("snail"),
            Goal::TopRows(1) => f.write_str("top-row"),
            Goal::TopRows(rows) => write!(f, "top-rows:{rows}"),
            Goal::Fringe => f.write_str("fringe"),
            Goal::Custom(board) => board.fmt(f),
            Goal::Partial { board, counted } => board.write_cells(f, |f, index, tile, width| {
                if counted[index] {
                    write!(f, "{:width$}", board.name(tile))
                } else {
                    write!(f, "{:>width$}", '?')
                }
            }),
        }
    }
}

impl fmt::Debug for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Goal({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_goals_have_their_shapes() {
        let text = |goal: Goal, rows, cols| goal.at(Size::new(rows, cols).unwrap()).unwrap().to_string();
        assert_eq!(text(Goal::BlankLast, 2, 3), "1 2 3/4 5 0");
        assert_eq!(text(Goal::BlankFirst, 2, 3), "0 1 2/3 4 5");
        assert_eq!(text(Goal::Snail, 3, 3), "1 2 3/8 0 4/7 6 5");
        assert_eq!(text(Goal::Snail, 4, 4), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
        assert_eq!(text(Goal::Snail, 3, 2), "1 2/0 3/5 4");
        assert_eq!(text(Goal::TopRows(2), 3, 2), "1 2/3 4/? ?");
        assert_eq!(text(Goal::Fringe, 3, 3), "1 2 3/4 ? ?/7 ? ?");
        assert_eq!(text(Goal::Fringe, 2, 2), "1 2/3 0");
    }

    #[test]
    fn names_are_read_as_they_are_written() {
        for goal in Goal::named().chain([Goal::TopRows(1), Goal::TopRows(12), Goal::Fringe]) {
            assert_eq!(Goal::from_name(&goal.to_string()), Some(goal));
        }
        assert_eq!(Goal::from_name(" Top Rows 2"), Some(Goal::TopRows(2)));
        for text in ["top-rows", "top-rows:-1", "top-row 2", "snail 3", "spiral"] {
            assert_eq!(Goal::from_name(text), None, "{text}");
        }
    }
}
