//! Replaces windows of a path by shortest ones.
//!
//! Two boards walk along the path, one at each end of the window. IDA* looks for a shorter way from
//! the rear one to the front one, guided by the Manhattan distance between them, which is kept up move
//! by move; so the cost of a window does not depend on the size of the board.

use std::collections::VecDeque;
use std::time::Duration;

use taquin_state::Move;

use super::beam::Budget;
use super::constructive::{Arrangement, push_reduced};
use super::incumbent::Incumbent;
use crate::runtime::Deadline;
use crate::solution::Statistics;

/// Windows of up to this many moves cost little more than walking along the path.
const SHORT_SPAN: usize = 16;
/// Longer windows are beyond IDA* with the Manhattan distance.
const LONGEST_SPAN: usize = 128;
/// One window neither reads the clock nor pauses, so it gives up after some milliseconds, or sooner in slices.
const MOST_NODES: u64 = 1 << 18;
const MOST_NODES_IN_SLICES: u64 = 1 << 10;
/// A beam expands a board in the time that this search expands so many.
const NODES_PER_BOARD: u64 = 10;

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

/// When the sweeps of one turn have to end.
struct Limit {
    deadline: Deadline,
    nodes: u64,
}

impl Limit {
    fn is_reached(&self) -> bool {
        self.nodes == 0 || self.deadline.check().is_err()
    }
}

/// Re-solves ever longer windows of the incumbent's solution, until that gains nothing or the budget is spent.
pub(super) async fn shorten(best: &Incumbent, budget: Budget) {
    let runtime = &best.context.runtime;
    let (time, nodes) = match budget {
        Budget::Time(time) => (time, u64::MAX),
        Budget::Boards(boards) => (Duration::MAX, boards * NODES_PER_BOARD),
    };
    let mut limit = Limit { deadline: runtime.deadline.within(time), nodes };
    // A sweep holds two copies of the path.
    let Ok(_memory) = runtime.memory().reserve(2 * best.ceiling() as u64) else { return };
    let mut span = SHORT_SPAN;
    while span <= LONGEST_SPAN && best.is_open() && !limit.is_reached() {
        let before = best.ceiling();
        sweep(best, span, &mut limit).await;
        if (before - best.ceiling()) * 100 < before {
            if span >= before {
                break;
            }
            span += span / 4;
        }
    }
}

/// Re-solves overlapping windows of `span` moves. At the limit, the rest of the path is kept as it is.
async fn sweep(best: &Incumbent, span: usize, limit: &mut Limit) {
    let Some(path) = best.moves() else { return };
    let pauses = &best.context.runtime.pauses;
    let most_nodes = if pauses.are_on() { MOST_NODES_IN_SLICES } else { MOST_NODES };
    let budget = 4_u64.saturating_mul(1 << (span / 2).min(32)).min(most_nodes);
    // The two boards are only compared with each other, so any names will do for their tiles.
    let start = Arrangement::new(&best.board, &best.board);
    let mut search = WindowSearch {
        rear: start.clone(),
        front: start,
        distance: 0,
        budget,
        found: Vec::new(),
        statistics: Statistics::default(),
    };
    let mut moves = Vec::with_capacity(path.len());
    let mut window = VecDeque::new();
    let mut rest = path.iter();
    let mut is_shortest = false;
    while !limit.is_reached() {
        for &step in rest.by_ref().take(span - window.len()) {
            search.distance += advance(&mut search.front, &search.rear, step);
            window.push_back(step);
        }
        search.budget = budget;
        let outcome = search.shortest_below(window.len());
        if let Ok(true) = outcome {
            window = search.found.drain(..).rev().collect();
        }
        let nodes = budget - search.budget + 1;
        limit.nodes = limit.nodes.saturating_sub(nodes);
        pauses.after(nodes).await;
        if rest.len() == 0 {
            is_shortest = outcome.is_ok() && moves.is_empty();
            break;
        }
        for step in window.drain(..window.len().saturating_sub(span - span.div_ceil(4))) {
            search.distance += advance(&mut search.rear, &search.front, step);
            push_reduced(&mut moves, step);
        }
    }
    window.into_iter().chain(rest.copied()).for_each(|step| push_reduced(&mut moves, step));
    let length = moves.len();
    best.count(search.statistics);
    best.offer(moves);
    // The whole path was one window. Another board that meets the goal may be nearer than its end.
    if is_shortest && best.context.goal.colouring.is_none() {
        best.prove(length);
    }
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
