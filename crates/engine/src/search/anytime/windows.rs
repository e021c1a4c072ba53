//! Replaces windows of a path by shortest ones.
//!
//! Two boards walk along the path, one at each end of the window. IDA* looks for a shorter way from
//! the rear one to the front one, guided by the Manhattan distance between them, which is kept up move
//! by move; so the cost of a window does not depend on the size of the board.

use std::collections::VecDeque;

use taquin_state::Move;

use crate::runtime::Deadline;
use crate::search::constructive::{Arrangement, push_reduced};
use crate::solution::Statistics;

/// The search of one window ran out of nodes.
struct GaveUp;

struct WindowSearch {
    rear: Arrangement,
    front: Arrangement,
    distance: i32,
    budget: u64,
    found: Vec<Move>,
    statistics: Statistics,
}

/// What one walk along a path gave.
pub(super) struct Sweep {
    pub moves: Vec<Move>,
    /// The whole path was one window, and its search ended.
    pub optimal: bool,
    pub statistics: Statistics,
}

/// Re-solves overlapping windows of `span` moves, giving up on each after `budget` nodes. Once the
/// deadline stops, the rest of the path is kept as it is.
pub(super) fn sweep(
    start: &Arrangement,
    path: &[Move],
    span: usize,
    budget: u64,
    deadline: &Deadline,
) -> Sweep {
    let (rear, front, statistics) = (start.clone(), start.clone(), Statistics::default());
    let mut search = WindowSearch { rear, front, distance: 0, budget, found: Vec::new(), statistics };
    let (mut moves, mut window) = (Vec::with_capacity(path.len()), VecDeque::new());
    let (mut rest, mut optimal) = (path.iter(), false);
    while deadline.check().is_ok() {
        for &step in rest.by_ref().take(span - window.len()) {
            search.distance += advance(&mut search.front, &search.rear, step);
            window.push_back(step);
        }
        search.budget = budget;
        let outcome = search.shortest_below(window.len());
        if let Ok(true) = outcome {
            window = search.found.drain(..).rev().collect();
        }
        if rest.len() == 0 {
            optimal = outcome.is_ok() && moves.is_empty();
            break;
        }
        for step in window.drain(..window.len().saturating_sub(span - span.div_ceil(4))) {
            search.distance += advance(&mut search.rear, &search.front, step);
            push_reduced(&mut moves, step);
        }
    }
    window.into_iter().chain(rest.copied()).for_each(|step| push_reduced(&mut moves, step));
    Sweep { moves, optimal, statistics: search.statistics }
}

/// Plays a move on one board, and returns the change of its distance from the other.
#[inline]
fn advance(board: &mut Arrangement, other: &Arrangement, step: Move) -> i32 {
    let change = change(board, other, step);
    board.slide(step);
    change
}

#[inline]
fn change(board: &Arrangement, other: &Arrangement, step: Move) -> i32 {
    let from = board.blank().step(step);
    let target = other.place(board.tile(from));
    board.blank().distance(target) - from.distance(target)
}

impl WindowSearch {
    /// Whether there is a way of fewer than `length` moves; if so, `found` holds a shortest, reversed.
    fn shortest_below(&mut self, length: usize) -> Result<bool, GaveUp> {
        for bound in (self.distance..length as i32).step_by(2) {
            if self.descend(self.distance, bound, None)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn descend(&mut self, distance: i32, bound: i32, back: Option<Move>) -> Result<bool, GaveUp> {
        if distance == 0 {
            return Ok(true);
        }
        self.budget = self.budget.checked_sub(1).ok_or(GaveUp)?;
        self.statistics.expanded += 1;
        for step in Move::ALL {
            if Some(step) == back || !self.rear.area().contains(self.rear.blank().step(step)) {
                continue;
            }
            self.statistics.generated += 1;
            let distance = distance + change(&self.rear, &self.front, step);
            if distance < bound {
                self.rear.slide(step);
                let outcome = self.descend(distance, bound - 1, Some(step.opposite()));
                self.rear.slide(step.opposite());
                if outcome? {
                    self.found.push(step);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
