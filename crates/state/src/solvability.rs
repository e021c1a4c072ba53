//! Which boards can reach which.
//!
//! A move exchanges two cells and takes the blank one step, so it flips both the parity of the
//! permutation and the parity of the blank's distance from home. Where the two differ the goal is
//! out of reach; where they agree it is reachable (Johnson and Story, 1879).
//!
//! So the boards fall into two classes, and a [`GoalSet`] can be reached from every board if it has a
//! board in each.

use std::fmt;
use std::sync::Arc;

use crate::names::{Names, name_of};
use crate::{Board, Goal, GoalSet, Tile};

/// Why a board cannot reach a goal. It displays as one sentence for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolvable {
    exchanges: usize,
    blank_distance: usize,
    reachable: Vec<Goal>,
    swap: [Tile; 2],
    names: Option<Arc<Names>>,
    /// The goal has two boards, and the counts are for one of them.
    has_two_boards: bool,
}

fn parity(count: usize) -> &'static str {
    if count.is_multiple_of(2) { "even" } else { "odd" }
}

const TWO_BOARDS: &str = "the two boards that meet the goal can reach each other, and for one of them ";

impl Unsolvable {
    /// The named goals that the board can reach instead.
    pub fn reachable_goals(&self) -> &[Goal] {
        &self.reachable
    }

    /// Two tiles whose exchange makes the board solvable.
    pub fn tiles_to_swap(&self) -> [Tile; 2] {
        self.swap
    }
}

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_two_boards {
            f.write_str(TWO_BOARDS)?;
        }
        write!(
            f,
            "sorting the board takes an {} number of exchanges ({}) but the blank is an {} number of steps \
             from its goal cell ({}), and every move is one exchange and one step",
            parity(self.exchanges),
            self.exchanges,
            parity(self.blank_distance),
            self.blank_distance,
        )?;
        let names: Vec<String> = self.reachable.iter().map(Goal::to_string).collect();
        if !names.is_empty() {
            write!(f, "; it can reach the {} goal instead", names.join(" or "))?;
        }
        let [first, second] = self.swap.map(|tile| name_of(self.names.as_deref(), tile));
        write!(f, "; check the typing, or swap tiles {first} and {second} to make it solvable")
    }
}

impl std::error::Error for Unsolvable {}

impl Board {
    /// Whether some moves lead from this board to `goal`; never so if the sizes differ. Takes linear time.
    ///
    /// Tiles are known by their numbers. Where some are alike, ask [`GoalSet::can_be_reached_from`].
    pub fn can_reach(&self, goal: &Board) -> bool {
        self.size() == goal.size()
            && (self.exchanges_to(goal) + self.size().distance(self.blank(), goal.blank())).is_multiple_of(2)
    }

    /// Why this board cannot reach `goal`, a board of its size. `None` if it can, or if the sizes differ.
    pub fn why_unsolvable(&self, goal: &Board) -> Option<Unsolvable> {
        let names = self.names().or(goal.names());
        (self.size() == goal.size() && !self.can_reach(goal)).then(|| Unsolvable {
            exchanges: self.exchanges_to(goal),
            blank_distance: self.size().distance(self.blank(), goal.blank()),
            // The named goals are orders of numbers.
            reachable: Goal::named()
                .filter(|_| names.is_none())
                .filter(|named| named.board(self.size()).is_ok_and(|other| self.can_reach(&other)))
                .collect(),
            swap: self.tiles_to_swap(goal),
            names: names.cloned(),
            has_two_boards: false,
        })
    }

    /// Any two tiles would do. These two bring one home, or else are the goal's last.
    fn tiles_to_swap(&self, goal: &Board) -> [Tile; 2] {
        let cells = self.tiles().iter().zip(goal.tiles());
        let misplaced = cells.rev().find(|(tile, home)| tile != home && !tile.is_blank() && !home.is_blank());
        let last: Vec<Tile> =
            goal.tiles().iter().rev().copied().filter(|tile| !tile.is_blank()).take(2).collect();
        let mut tiles = misplaced.map_or([last[0], last[1]], |(&tile, &home)| [tile, home]);
        if tiles[0] > tiles[1] {
            tiles.reverse();
        }
        tiles
    }

    /// The fewest exchanges of two cells that turn this board into `goal`.
    fn exchanges_to(&self, goal: &Board) -> usize {
        let homes = goal.positions();
        let mut targets: Vec<usize> = self.tiles().iter().map(|tile| homes[tile.index()].index()).collect();
        let mut exchanges = 0;
        for cell in 0..targets.len() {
            while targets[cell] != cell {
                let target = targets[cell];
                targets.swap(cell, target);
                exchanges += 1;
            }
        }
        exchanges
    }
}

/// An exchange that keeps a goal met, and leads to the other class of boards.
enum FreeExchange {
    /// Of this tile and one that is alike.
    Alike(Tile),
    /// Of two tiles in cells that do not count.
    Tiles,
    /// Of a tile and the blank, in cells that do not count and lie an even number of steps apart.
    TileAndBlank,
}

impl GoalSet {
    /// Whether some moves lead from `board` to a board that meets the goal; never so if the sizes differ.
    /// Takes linear time.
    pub fn can_be_reached_from(&self, board: &Board) -> bool {
        board.can_reach(self.board()) || (board.size() == self.size() && self.free_exchange().is_some())
    }

    /// Why `board` cannot reach the goal. `None` if it can, or if the sizes differ.
    pub fn why_unsolvable(&self, board: &Board) -> Option<Unsolvable> {
        let reason = board.why_unsolvable(self.board())?;
        if self.is_one_board() {
            return Some(reason);
        }
        let reason = Unsolvable { reachable: Vec::new(), has_two_boards: true, ..reason };
        self.free_exchange().is_none().then_some(reason)
    }

    /// Why `board` can reach the goal, in one sentence for a person. `None` if it cannot.
    pub fn why_solvable(&self, board: &Board) -> Option<String> {
        if !self.can_be_reached_from(board) {
            return None;
        }
        let freedom = match self.free_exchange() {
            Some(FreeExchange::Alike(tile)) => format!("two tiles named {}", self.board().name(tile)),
            Some(FreeExchange::Tiles) => "two tiles that it does not place".to_owned(),
            Some(FreeExchange::TileAndBlank) => {
                "the blank and the tile that it does not place, an even number of steps apart,".to_owned()
            }
            None => {
                let start = if self.is_one_board() { "" } else { TWO_BOARDS };
                let steps = self.size().distance(board.blank(), self.board().blank());
                let parity = parity(steps);
                return Some(format!(
                    "{start}sorting the board takes an {parity} number of exchanges, and the blank is an \
                     {parity} number of steps from its goal cell ({steps})"
                ));
            }
        };
        Some(format!(
            "every board can reach this goal, since {freedom} may change places, which flips the parity"
        ))
    }

    fn free_exchange(&self) -> Option<FreeExchange> {
        if self.is_one_board() {
            return None;
        }
        if let Some((_, &kind)) =
            self.kinds().iter().enumerate().find(|&(tile, &kind)| tile != usize::from(kind))
        {
            return Some(FreeExchange::Alike(Tile::new(kind)));
        }
        let blank = self.board().blank();
        let mut free = self.size().iter().filter(|&cell| cell != blank && !self.counts(cell));
        let first = free.next()?;
        if free.next().is_some() {
            return Some(FreeExchange::Tiles);
        }
        // A goal with one free cell is one board, so the blank is free too.
        self.size().distance(first, blank).is_multiple_of(2).then_some(FreeExchange::TileAndBlank)
    }
}
