//! Iterative-deepening A* (Korf, 1985), for any state and heuristic.
//!
//! Each iteration tries every path whose length plus estimate stays within a threshold. One that fails
//! proves that no solution is shorter than the least sum that went over, which is the next threshold.
//! Only the move that undoes the last is skipped, so no shortest solution is lost. The path lives on the
//! heap, so no depth can overflow the stack.

use std::ops::ControlFlow;

use taquin_state::internal::State;

use super::run::{Found, Run};
use super::trace::Traced;
use crate::error::StopReason;
use crate::geometry::MoveSet;
use crate::heuristics::Estimate;
use taquin_state::Move;
use web_time::Instant;

/// A path this short is not charged, so IDA* runs even when tables take all the memory.
const FREE_DEPTH: usize = 1 << 10;

/// A board on the current path.
struct Node<M> {
    memo: M,
    blank: usize,
    untried: MoveSet,
}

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
        let ended = iteration(run, start.clone(), estimate, memo, threshold, &mut keep);
        run.record.count(threshold, run.statistics.generated - before, started.elapsed());
        match ended? {
            ControlFlow::Continue(least_over) => least = least_over,
            ControlFlow::Break(()) => return Ok(solution),
        }
    }
}

/// Gives `found` each solution within `threshold`. Unless it breaks, returns the least cost that went over.
pub(super) fn iteration<S: State, E: Estimate>(
    run: &mut Run,
    mut state: S,
    estimate: &E,
    memo: E::Memo,
    threshold: usize,
    found: &mut dyn FnMut(Vec<Move>) -> ControlFlow<()>,
) -> Result<ControlFlow<(), usize>, StopReason> {
    let (geometry, goal) = (run.geometry, run.geometry.goal::<S>());
    let blank = geometry.blank(&state);
    let mut node = Node { memo, blank, untried: geometry.moves(blank, None) };
    // The node's ancestors, each with the move that was taken from it.
    let mut path: Vec<(Node<E::Memo>, Move)> = Vec::with_capacity(FREE_DEPTH);
    let mut memory = run.reservation();
    let mut least_over = usize::MAX;
    run.expand(|_| (state.clone(), traced(&path, E::value(memo), threshold)))?;
    loop {
        let Some(step) = node.untried.next() else {
            let Some((parent, _)) = path.pop() else { return Ok(ControlFlow::Continue(least_over)) };
            state.swap(node.blank, parent.blank);
            node = parent;
            continue;
        };
        let blank = geometry.after(node.blank, step);
        state.swap(node.blank, blank);
        let memo = estimate.advance(node.memo, &state, blank, node.blank);
        run.statistics.generated += 1;
        let cost = path.len() + 1 + E::value(memo) as usize;
        if cost > threshold {
            least_over = least_over.min(cost);
        } else if E::value(memo) == 0 && state == goal {
            if found(path.iter().map(|&(_, step)| step).chain([step]).collect()).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        } else {
            memory.push(&mut path, (node, step))?;
            run.expand(|_| (state.clone(), traced(&path, E::value(memo), threshold)))?;
            node = Node { memo, blank, untried: geometry.moves(blank, Some(step)) };
            continue;
        }
        state.swap(node.blank, blank);
    }
}

#[cold]
fn traced<M>(path: &[(Node<M>, Move)], h: u32, threshold: usize) -> Traced {
    let (g, h) = (path.len(), h as usize);
    let frontier = path.iter().map(|(node, _)| node.untried.count()).sum();
    let moves = path.iter().map(|&(_, step)| step).collect();
    Traced { moves, g, h, f: g + h, frontier, bound: Some(threshold) }
}
