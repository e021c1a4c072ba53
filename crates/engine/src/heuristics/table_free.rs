//! The lower bound that every solve starts from.

use taquin_state::{Board, Metric, State, Unpacked};

use super::colours::ColourEstimate;
use super::estimate::Estimate;
use super::slides::slides_for;
use crate::goal_frame::GoalFrame;

/// No solution is shorter. It is 0 only at the goal.
pub(crate) fn table_free_bound(goal: &GoalFrame, board: &Board, metric: Metric) -> usize {
    let size = board.size();
    let gaps = |cell, home| {
        let (row, col) = size.row_col(cell);
        let (home_row, home_col) = size.row_col(home);
        [row.abs_diff(home_row) as u32, col.abs_diff(home_col) as u32]
    };
    if let Some(colouring) = &goal.colouring {
        let estimate = ColourEstimate::new(goal.geometry(), colouring, metric, None);
        let crossings = ColourEstimate::value(estimate.start(&Unpacked::pack(goal.labels(board))));
        let walk = colouring.blank_home.map_or([0; 2], |_| gaps(board.blank(), goal.board.blank()));
        let walk = walk.map(|gap| if metric == Metric::Multi { gap.min(1) } else { gap });
        return crossings.max(walk[0] + walk[1]).max((!goal.cells.is_met_by(board)).into()) as usize;
    }
    let homes = goal.board.positions();
    let mut steps = [0; 2];
    let mut furthest = 0;
    for (cell, tile) in size.iter().zip(board.tiles()).filter(|(_, tile)| !tile.is_blank()) {
        let [vertical, horizontal] = gaps(cell, homes[tile.index()]);
        steps = [steps[0] + vertical, steps[1] + horizontal];
        furthest = furthest.max(vertical + horizontal);
    }
    (if metric == Metric::Multi { slides_for(size, steps, furthest) } else { steps[0] + steps[1] }) as usize
}
