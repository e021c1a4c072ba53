//! One iteration of IDA* (Korf, 1985), for any state, heuristic and metric.
//!
//! It tries every path whose length plus estimate stays within a threshold. One that fails
//! proves that no solution is shorter than the least sum that went over, which is the next threshold.
//! Only the move that undoes the last is skipped, so no shortest solution is lost. The path lives on the
//! heap, so no depth can overflow the stack.

use taquin_state::{Metric, Move, State};

use super::run::Run;
use super::trace::Traced;
use super::transpositions::Transpositions;
use crate::error::StopReason;
use crate::geometry::MoveSet;
use crate::heuristics::{Estimate, WithEstimate};
use crate::runtime::Reservation;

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

/// Where an iteration has got to.
pub(super) enum Event {
    /// The run's count of generated nodes has reached the mark.
    Paused,
    /// A solution within the threshold, in the canonical frame. The iteration can go on to others.
    Found(Vec<Move>),
    /// Nothing is left, and this is the least cost that went over.
    Exhausted(usize),
}

/// An [`Iteration`] of any state and heuristic.
pub(super) trait Resume: Send {
    fn resume(&mut self, run: &mut Run, until: u64) -> Result<Event, StopReason>;
}

/// Starts an iteration on a board that does not meet the goal.
pub(super) struct Begin<'r, 'a> {
    pub run: &'r Run<'a>,
    pub threshold: usize,
    /// The nodes that a table of transpositions is for, and whether it keeps every shortest solution.
    pub transpositions: Option<(u64, bool)>,
}

impl<'e> WithEstimate<'e> for Begin<'_, '_> {
    /// The error is the board's own estimate, where that is above the threshold.
    type Output = Result<Box<dyn Resume + 'e>, usize>;

    fn run<S: State, E: Estimate + 'e>(self, state: S, estimate: E) -> Self::Output {
        let Begin { run, threshold, transpositions } = self;
        let memo = estimate.start(&state);
        if E::value(memo) as usize > threshold {
            return Err(E::value(memo) as usize);
        }
        let blank = run.geometry.blank(&state);
        Ok(Box::new(Iteration {
            estimate,
            threshold,
            seen: transpositions.map(|(nodes, keeps_ties)| Transpositions::new(run, nodes, keeps_ties)),
            goal: run.geometry.goal_state(),
            state,
            node: Node { memo, blank, depth: 0, untried: run.geometry.moves(blank, None) },
            path: Vec::with_capacity(FREE_DEPTH),
            memory: run.reservation(),
            least_over: usize::MAX,
            has_begun: false,
        }))
    }
}

/// In the multi-tile metric, a move that repeats the last is free.
struct Iteration<S, E: Estimate> {
    estimate: E,
    threshold: usize,
    seen: Option<Transpositions<S>>,
    goal: S,
    state: S,
    node: Node<E::Memo>,
    /// The node's ancestors, each with the move that was taken from it.
    path: Vec<(Node<E::Memo>, Move)>,
    memory: Reservation,
    least_over: usize,
    has_begun: bool,
}

impl<S: State, E: Estimate> Resume for Iteration<S, E> {
    fn resume(&mut self, run: &mut Run, until: u64) -> Result<Event, StopReason> {
        let Iteration {
            ref estimate, threshold, ref mut seen, ref goal, ref mut path, ref mut memory, ..
        } = *self;
        let geometry = run.geometry;
        let is_multi = estimate.metric() == Metric::Multi;
        // Locals stay in registers.
        let mut state = self.state.clone();
        let mut node = self.node;
        let mut least_over = self.least_over;
        if !std::mem::replace(&mut self.has_begun, true) {
            run.expand(|_| traced(path, E::value(node.memo), threshold))?;
        }
        let event = loop {
            let Some(step) = node.untried.next() else {
                let Some((parent, _)) = path.pop() else { break Event::Exhausted(least_over) };
                state.swap(node.blank, parent.blank);
                node = parent;
                continue;
            };
            let blank = geometry.after(node.blank, step);
            state.swap(node.blank, blank);
            let memo = estimate.advance(node.memo, &state, blank, node.blank);
            run.statistics.generated += 1;
            let is_free = is_multi && path.last().is_some_and(|&(_, last)| last == step);
            let depth = node.depth + u32::from(!is_free);
            let cost = depth as usize + E::value(memo) as usize;
            let is_open = if cost > threshold {
                least_over = least_over.min(cost);
                false
            } else if E::value(memo) == 0 && geometry.is_goal(&state, goal) {
                let moves = path.iter().map(|&(_, step)| step).chain([step]).collect();
                let longer = if is_multi { geometry.moves(blank, None).only(step) } else { MoveSet::NONE };
                memory.push(path, (node, step))?;
                node = Node { memo, blank, depth, untried: longer };
                break Event::Found(moves);
            } else {
                seen.as_mut().is_none_or(|seen| seen.admits(&state, depth))
            };
            // A longer slide is a sibling, so it is tried whatever became of this one.
            if !is_open && !is_multi {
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
                break Event::Paused;
            }
        };
        (self.state, self.node, self.least_over) = (state, node, least_over);
        Ok(event)
    }
}

#[cold]
fn traced<M>(path: &[(Node<M>, Move)], h: u32, threshold: usize) -> Traced {
    let (g, h) = (path.len(), h as usize);
    let frontier = path.iter().map(|(node, _)| node.untried.count()).sum();
    let moves = path.iter().map(|&(_, step)| step).collect();
    Traced { moves, g, h, f: g + h, frontier, bound: Some(threshold) }
}
