//! Which boards can reach which.
//!
//! A move exchanges two cells and takes the blank one step, so it flips both the parity of the
//! permutation and the parity of the blank's distance from home. Where the two differ the goal is
//! out of reach; where they agree it is reachable (Johnson and Story, 1879).
//!
//! So the boards fall into two classes, and a [`Goal`] can be reached from every board if it has a
//! board in each.

use std::fmt;
use std::sync::Arc;

use crate::names::{Names, name_of};
use crate::{Board, Goal, Tile};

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
    /// Whether some moves lead from this board to one that meets `goal`; never so if the sizes differ. Takes
    /// linear time.
    pub fn can_reach(&self, goal: impl Into<Goal>) -> bool {
        let goal = goal.into();
        goal.example(self.size())
            .is_ok_and(|example| self.has_parity_of(&example) || free_exchange(&goal, &example).is_some())
    }

    /// Why this board cannot reach `goal`. `None` if it can, or if the sizes differ.
    pub fn why_unsolvable(&self, goal: impl Into<Goal>) -> Option<Unsolvable> {
        let goal = goal.into();
        let example = goal.example(self.size()).ok()?;
        if self.has_parity_of(&example) || free_exchange(&goal, &example).is_some() {
            return None;
        }
        let names = self.names().or(example.names());
        let is_one_board = goal.is_one_board(self.size());
        // The named goals are whole orders of numbers.
        let is_like_named = is_one_board && (names.is_none() || self.counts_from_zero());
        Some(Unsolvable {
            exchanges: self.exchanges_to(&example),
            blank_distance: self.size().distance(self.blank(), example.blank()),
            reachable: Goal::named().filter(|named| is_like_named && self.can_reach(named)).collect(),
            swap: self.tiles_to_swap(&example),
            names: names.cloned(),
            has_two_boards: !is_one_board,
        })
    }

    /// Why this board can reach `goal`, in one sentence for a person. `None` if it cannot.
    pub fn why_solvable(&self, goal: impl Into<Goal>) -> Option<String> {
        let goal = goal.into();
        let example = goal.example(self.size()).ok()?;
        let freedom = match free_exchange(&goal, &example) {
            Some(FreeExchange::Alike(tile)) => format!("two tiles named {}", example.name(tile)),
            Some(FreeExchange::Tiles) => "two tiles that it does not place".to_owned(),
            Some(FreeExchange::TileAndBlank) => {
                "the blank and the tile that it does not place, an even number of steps apart,".to_owned()
            }
            None if !self.has_parity_of(&example) => return None,
            None => {
                let start = if goal.is_one_board(self.size()) { "" } else { TWO_BOARDS };
                let steps = self.size().distance(self.blank(), example.blank());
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

    /// Whether moves lead to this very board of the same size, where even alike tiles are told apart.
    #[doc(hidden)]
    pub fn has_parity_of(&self, other: &Board) -> bool {
        (self.exchanges_to(other) + self.size().distance(self.blank(), other.blank())).is_multiple_of(2)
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

/// `example` meets the goal.
fn free_exchange(goal: &Goal, example: &Board) -> Option<FreeExchange> {
    if let Some(tile) = example.alike_tile() {
        return Some(FreeExchange::Alike(tile));
    }
    let size = example.size();
    let blank = example.blank();
    let mut free = size.iter().filter(|&cell| cell != blank && !goal.counts(size, cell));
    let first = free.next()?;
    if free.next().is_some() {
        return Some(FreeExchange::Tiles);
    }
    // A goal with one free cell is one board, so the blank is free too.
    size.distance(first, blank).is_multiple_of(2).then_some(FreeExchange::TileAndBlank)
}
