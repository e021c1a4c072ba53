//! Every board at one distance, by breadth-first search.
//!
//! A move changes the distance by exactly one, so a layer's neighbours lie in the layer before it or
//! the one after. Layers are sorted, so a pick does not depend on the order of the search.

use taquin_state::{Board, Move, Size};

use super::rng::SeededRng;
use crate::error::SolveError;
use crate::runtime::Runtime;

/// Boards are packed four bits a cell, the first cell lowest.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    distance: usize,
    boards: Vec<u64>,
}

impl Layer {
    /// The whole space of this many cells is searched in a fraction of a second.
    pub const MAX_CELLS: usize = 10;

    pub fn at(goal: &Board, distance: usize, runtime: &Runtime) -> Result<Self, SolveError> {
        let packed = goal.tiles().iter().rev().fold(0, |packed, tile| packed << 4 | u64::from(tile.number()));
        let mut previous = Vec::new();
        let mut boards = vec![packed];
        for reached in 0..distance {
            let stopped = |reason| SolveError::NotFound { distance, closest: reached, reason };
            runtime.deadline.check().map_err(stopped)?;
            let most_boards = previous.len() + (1 + Move::ALL.len()) * boards.len();
            let _memory =
                runtime.memory().reserve((most_boards * size_of::<u64>()) as u64).map_err(stopped)?;
            let mut next = Vec::with_capacity(Move::ALL.len() * boards.len());
            next.extend(boards.iter().flat_map(|&board| neighbours(goal.size(), board)));
            next.sort_unstable();
            next.dedup();
            next.retain(|board| previous.binary_search(board).is_err());
            next.shrink_to_fit();
            if next.is_empty() {
                return Err(SolveError::TooFar { distance, limit: reached });
            }
            previous = std::mem::replace(&mut boards, next);
        }
        Ok(Layer { distance, boards })
    }

    pub fn distance(&self) -> usize {
        self.distance
    }

    pub fn pick(&self, goal: &Board, rng: &mut SeededRng) -> Board {
        let packed = self.boards[rng.below(self.boards.len())];
        let numbers = goal.size().iter().map(|cell| tile_at(packed, cell.index()) as u16);
        Board::new(goal.size(), numbers).expect("moves keep a permutation")
    }
}

fn tile_at(board: u64, cell: usize) -> u64 {
    board >> (4 * cell) & 15
}

fn neighbours(size: Size, board: u64) -> impl Iterator<Item = u64> {
    let blank = size.iter().find(|cell| tile_at(board, cell.index()) == 0);
    Move::ALL.into_iter().filter_map(move |step| {
        let (to, from) = (blank?.index(), size.neighbour(blank?, step)?.index());
        let tile = tile_at(board, from);
        Some(board ^ tile << (4 * from) ^ tile << (4 * to))
    })
}
