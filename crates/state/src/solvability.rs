//! Which boards can reach which.
//!
//! A move exchanges two cells and takes the blank one step, so it flips both the parity of the
//! permutation and the parity of the blank's distance from home. Where the two differ the goal is
//! out of reach; where they agree it is reachable (Johnson and Story, 1879).

use std::fmt;

use crate::{Board, Goal, Tile};

/// Why a board cannot reach a goal. It displays as one sentence for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolvable {
    exchanges: usize,
    blank_distance: usize,
    reachable: Vec<Goal>,
    swap: [Tile; 2],
}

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
        let parity = |count: usize| if count.is_multiple_of(2) { "even" } else { "odd" };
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
        let [first, second] = self.swap;
        write!(f, "; check the typing, or swap tiles {first} and {second} to make it solvable")
    }
}

impl std::error::Error for Unsolvable {}

impl Board {
    /// Whether some moves lead from this board to `goal`; never so if the sizes differ. Takes linear time.
    pub fn can_reach(&self, goal: &Board) -> bool {
        self.size() == goal.size()
            && (self.exchanges_to(goal) + self.size().distance(self.blank(), goal.blank())).is_multiple_of(2)
    }

    /// Why this board cannot reach `goal`, a board of its size. `None` if it can, or if the sizes differ.
    pub fn why_unsolvable(&self, goal: &Board) -> Option<Unsolvable> {
        (self.size() == goal.size() && !self.can_reach(goal)).then(|| Unsolvable {
            exchanges: self.exchanges_to(goal),
            blank_distance: self.size().distance(self.blank(), goal.blank()),
            reachable: Goal::named()
                .filter(|named| named.board(self.size()).is_ok_and(|other| self.can_reach(&other)))
                .collect(),
            swap: self.tiles_to_swap(goal),
        })
    }

    /// Any two tiles would do. These two bring one home, or else are the goal's last.
    fn tiles_to_swap(&self, goal: &Board) -> [Tile; 2] {
        let cells = self.tiles().iter().zip(goal.tiles());
        let misplaced = cells.rev().find(|(tile, home)| tile != home && !tile.is_blank() && !home.is_blank());
        let last: Vec<Tile> =
            goal.tiles().iter().rev().copied().filter(|tile| !tile.is_blank()).take(2).collect();
        let mut tiles = misplaced.map_or([last[0], last[1]], |(&tile, &home)| [tile, home]);
        tiles.sort();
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
