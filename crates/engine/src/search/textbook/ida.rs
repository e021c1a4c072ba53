//! Iterative-deepening A* (Korf, 1985), for any state and heuristic.
//!
//! Each iteration tries every path whose length plus estimate stays within a threshold. One that fails
//! proves that no solution is shorter than the least sum that went over, which is the next threshold.
//! Only the move that undoes the last is skipped, so no shortest solution is lost. The path lives on the
//! heap, so no depth can overflow the stack.

use std::ops::ControlFlow;

use super::run::{Found, Run};
use super::trace::Traced;
use super::transpositions::Filter;
use crate::error::StopReason;
use crate::geometry::MoveSet;
use crate::heuristics::Estimate;
use crate::runtime::Reservation;
use taquin_state::{Move, State};
use web_time::Instant;

/// A path this short is not charged, so IDA* runs even when tables take all the memory.
const FREE_DEPTH: usize = 1 << 10;

/// A board on the current path.
#[derive(Clone, Copy)]
struct Node<M> {
    memo: M,
    blank: usize,
    /// The moves that lead to it, in the metric.
    depth: u32,
    untried: MoveSet,
}

/// Is given each solution, in the canonical frame, until it breaks.
type OnSolution<'a> = dyn FnMut(Vec<Move>) -> ControlFlow<()> + 'a;

pub(super) fn search<S: State, E: Estimate>(run: &mut Run, start: S, estimate: &E) -> Found {
    let memo = estimate.start(&start);
    let (mut least, mut solution) = (E::value(memo) as usize, Vec::new());
    loop {
        let threshold = run.possible_length(least);
        run.prove(threshold);
        let mut keep = |moves| {
            solution = moves;
            ControlFlow::Break(())
        };
        let (started, before) = (Instant::now(), run.statistics.generated);
        let ended =
            Iteration::<S, E>::new(run, start.clone(), estimate, memo, threshold, ()).finish(run, &mut keep);
        run.record.count(threshold, run.statistics.generated - before, started.elapsed());
        match ended? {
            ControlFlow::Continue(least_over) => least = least_over,
            ControlFlow::Break(()) => return Ok(solution),
        }
    }
}

/// One iteration. With `MULTI`, a move that repeats the last is free, as in the multi-tile metric.
pub(crate) struct Iteration<'e, S, E: Estimate, F = (), const MULTI: bool = false> {
    estimate: &'e E,
    threshold: usize,
    filter: F,
    state: S,
    node: Node<E::Memo>,
    /// The node's ancestors, each with the move that was taken from it.
    path: Vec<(Node<E::Memo>, Move)>,
    memory: Reservation,
    least_over: usize,
    has_begun: bool,
}

impl<'e, S: State, E: Estimate, F: Filter<S>, const MULTI: bool> Iteration<'e, S, E, F, MULTI> {
    /// `state` does not meet the goal.
    pub fn new(run: &Run, state: S, estimate: &'e E, memo: E::Memo, threshold: usize, filter: F) -> Self {
        let blank = run.geometry.blank(&state);
        Iteration {
            estimate,
            threshold,
            filter,
            state,
            node: Node { memo, blank, depth: 0, untried: run.geometry.moves(blank, None) },
            path: Vec::with_capacity(FREE_DEPTH),
            memory: run.reservation(),
            least_over: usize::MAX,
            has_begun: false,
        }
    }

    pub(super) fn finish(
        mut self,
        run: &mut Run,
        found: &mut OnSolution,
    ) -> Result<ControlFlow<(), usize>, StopReason> {
        Ok(self.resume(run, u64::MAX, found)?.expect("no iteration has that many nodes"))
    }

    /// Gives `found` each solution within the threshold. Unless it breaks, returns the least cost that went over.
    /// `None` if the run's count of generated nodes reaches `until` first.
    pub fn resume(
        &mut self,
        run: &mut Run,
        until: u64,
        found: &mut OnSolution,
    ) -> Result<Option<ControlFlow<(), usize>>, StopReason> {
        let Iteration { estimate, threshold, ref mut filter, ref mut path, ref mut memory, .. } = *self;
        let (geometry, goal) = (run.geometry, run.geometry.goal::<S>());
        let (mut state, mut node, mut least_over) = (self.state.clone(), self.node, self.least_over);
        if !std::mem::replace(&mut self.has_begun, true) {
            run.expand(|_| traced(path, E::value(node.memo), threshold))?;
        }
        loop {
            let Some(step) = node.untried.next() else {
                let Some((parent, _)) = path.pop() else {
                    return Ok(Some(ControlFlow::Continue(least_over)));
                };
                state.swap(node.blank, parent.blank);
                node = parent;
                continue;
            };
            let blank = geometry.after(node.blank, step);
            state.swap(node.blank, blank);
            let memo = estimate.advance(node.memo, &state, blank, node.blank);
            run.statistics.generated += 1;
            let is_free = MULTI && path.last().is_some_and(|&(_, last)| last == step);
            let depth = node.depth + u32::from(!is_free);
            let cost = depth as usize + E::value(memo) as usize;
            let is_open = if cost > threshold {
                least_over = least_over.min(cost);
                false
            } else if E::value(memo) == 0 && goal.is_met(&state) {
                if found(path.iter().map(|&(_, step)| step).chain([step]).collect()).is_break() {
                    return Ok(Some(ControlFlow::Break(())));
                }
                false
            } else {
                filter.admits(&state, depth)
            };
            // A longer slide is a sibling, so it is tried whatever became of this one.
            if !is_open && !MULTI {
                state.swap(node.blank, blank);
                continue;
            }
            let moves = geometry.moves(blank, Some(step));
            memory.push(path, (node, step))?;
            node = Node { memo, blank, depth, untried: if is_open { moves } else { moves.only(step) } };
            if is_open {
                run.expand(|_| traced(path, E::value(memo), threshold))?;
            }
            if run.statistics.generated >= until {
                (self.state, self.node, self.least_over) = (state, node, least_over);
                return Ok(None);
            }
        }
    }
}

#[cold]
fn traced<M>(path: &[(Node<M>, Move)], h: u32, threshold: usize) -> Traced {
    let (g, h) = (path.len(), h as usize);
    let frontier = path.iter().map(|(node, _)| node.untried.count()).sum();
    let moves = path.iter().map(|&(_, step)| step).collect();
    Traced { moves, g, h, f: g + h, frontier, bound: Some(threshold) }
}
