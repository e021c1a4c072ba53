//! A lower bound in the multi-tile metric that needs no tables.
//!
//! A slide takes each of its tiles one step, and has fewer tiles than its line has cells. In a shortest
//! solution slides along rows and along columns alternate, and two in a row never move the same tile.

use taquin_state::{Board, Size};

/// No solution has fewer multi-tile moves. It is 0 only at the goal.
pub(crate) fn multi_tile_bound(board: &Board, goal: &Board) -> usize {
    let (size, homes) = (board.size(), goal.positions());
    let (mut vertical, mut horizontal, mut furthest) = (0, 0, 0);
    for (cell, tile) in size.iter().zip(board.tiles()).filter(|(_, tile)| !tile.is_blank()) {
        let (at, home) = (size.row_col(cell), size.row_col(homes[tile.index()]));
        vertical += at.0.abs_diff(home.0);
        horizontal += at.1.abs_diff(home.1);
        furthest = furthest.max(size.distance(cell, homes[tile.index()]));
    }
    slides_for(size, vertical, horizontal, furthest)
}

/// The slides that so many steps of tiles take, of which one tile makes `furthest`.
#[inline]
pub(super) fn slides_for(size: Size, vertical: usize, horizontal: usize, furthest: usize) -> usize {
    let (vertical, horizontal) = (vertical.div_ceil(size.rows() - 1), horizontal.div_ceil(size.cols() - 1));
    (vertical + horizontal).max((2 * vertical.max(horizontal).max(furthest)).saturating_sub(1))
}
