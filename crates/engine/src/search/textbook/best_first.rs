//! A* (Hart, Nilsson and Raphael, 1968), weighted A* and greedy search: one loop, three orders.
//!
//! A* of any weight queues a board again when it finds a shorter way there. So some board of a shortest
//! solution is always open at its true depth, and the least `g + h` among the open boards is a lower
//! bound for any admissible heuristic, consistent or not. The goal is popped at `g + floor(weight * h)`
//! no greater than that board's, which keeps the solution within `weight` times the bound.

use taquin_state::State;

use super::bucket_queue::BucketQueue;
use super::closed_list::ClosedList;
use super::run::{Found, Run};
use super::trace::Traced;
use crate::error::StopReason;
use crate::heuristics::Estimate;

/// A larger weight could overflow a key, and a smaller one only tightens the bound.
const HEAVIEST: f64 = 1e9;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// By `g + h`.
    Exact,
    /// By `g + weight * h`.
    Weighted(f64),
    /// By `h` alone, keeping the first way to each board.
    Greedy,
}

impl Order {
    pub fn weighted(weight: f64) -> Self {
        if weight > 1.0 { Order::Weighted(weight.min(HEAVIEST)) } else { Order::Exact }
    }

    /// A board's two keys in the queue.
    #[inline]
    fn keys(self, g: usize, h: u32) -> (usize, usize) {
        match self {
            Order::Exact => (g + h as usize, g),
            Order::Weighted(weight) => (g.saturating_add((weight * f64::from(h)) as usize), g),
            Order::Greedy => (h as usize, 0),
        }
    }
}

/// A push with its two keys, or `None` for a pop.
pub type QueueOperation = Option<(usize, usize)>;

struct BestFirst<'e, S, E: Estimate, O> {
    estimate: &'e E,
    order: Order,
    closed: ClosedList<S>,
    open: BucketQueue<(u32, E::Memo)>,
    /// The `g + h` of the board that is being expanded, which counts as open.
    current: usize,
    observe: O,
}

pub(super) fn search<S: State, E: Estimate>(
    run: &mut Run,
    start: S,
    estimate: &E,
    order: Order,
    observe: impl FnMut(QueueOperation),
) -> Found {
    let memo = estimate.start(&start);
    let current = E::value(memo) as usize;
    run.prove(current);
    let (closed, open) = (ClosedList::new(run, start)?, BucketQueue::within(run.reservation()));
    let mut search = BestFirst { estimate, order, closed, open, current, observe };
    let end = search.push(0, 0, memo).and_then(|()| search.until_goal(run));
    if let Order::Weighted(_) = order {
        let costs = search.open.iter().map(|(g, &(_, memo))| g + E::value(memo) as usize);
        run.prove(costs.fold(search.current, usize::min));
    }
    Ok(search.closed.path_to(run, end?))
}

impl<S: State, E: Estimate, O: FnMut(QueueOperation)> BestFirst<'_, S, E, O> {
    #[inline]
    fn push(&mut self, index: u32, depth: usize, memo: E::Memo) -> Result<(), StopReason> {
        let (f, g) = self.order.keys(depth, E::value(memo));
        (self.observe)(Some((f, g)));
        self.open.push(f, g, (index, memo))
    }

    /// Returns the goal's index.
    fn until_goal(&mut self, run: &mut Run) -> Result<u32, StopReason> {
        let geometry = run.geometry;
        let goal: S = geometry.goal_state();
        let reopens = self.order != Order::Greedy;
        while let Some((f, g, (index, memo))) = self.open.pop() {
            (self.observe)(None);
            let arrival = self.closed.arrivals[index];
            if reopens && arrival.depth() < g {
                continue;
            }
            self.current = arrival.depth() + E::value(memo) as usize;
            if self.order == Order::Exact {
                run.prove(f);
            }
            let mut state = self.closed.states[index].clone();
            if geometry.is_goal(&state, &goal) {
                return Ok(index);
            }
            run.expand(|run| {
                let (moves, h) = (self.closed.path_to(run, index), E::value(memo) as usize);
                Traced { moves, g: arrival.depth(), h, f, frontier: self.open.len(), bound: None }
            })?;
            let blank = geometry.blank(&state);
            for step in geometry.moves(blank, arrival.last()) {
                let (target, arrival) = (geometry.after(blank, step), arrival.then(step));
                state.swap(blank, target);
                let memo = self.estimate.advance(memo, &state, target, blank);
                run.statistics.generated += 1;
                let (child, new) = self.closed.visit(run, &state, arrival)?;
                if new || (reopens && arrival.depth() < self.closed.arrivals[child].depth()) {
                    self.closed.arrivals[child] = arrival;
                    self.push(child, arrival.depth(), memo)?;
                }
                state.swap(blank, target);
            }
        }
        Err(StopReason::DeadEnd)
    }
}
