//! Iterative-deepening A* (Korf, 1985), for any state and heuristic.
//!
//! Each iteration tries every path whose length plus estimate stays within a threshold. One that fails
//! proves that no solution is shorter than the least sum that went over, which is the next threshold.
//! The path lives on the heap, so no depth can overflow the stack.

use taquin_state::internal::State;

use super::grid::Moves;
use super::heuristics::Estimate;
use super::memory::Lease;
use super::run::{Outcome, Run};
use crate::Move;

/// A path this short is not charged, so IDA* runs even when tables take all the memory.
const FREE_DEPTH: usize = 1 << 10;

/// A board on the current path.
struct Node<M> {
    memo: M,
    blank: usize,
    untried: Moves,
}

pub(super) fn search<S: State, E: Estimate>(run: &mut Run, mut state: S, estimate: &E) -> Outcome {
    let (grid, goal) = (run.grid, run.grid.goal::<S>());
    let blank = grid.blank(&state);
    let mut node = Node { memo: estimate.start(&state), blank, untried: grid.moves(blank, None) };
    // The node's ancestors, each with the move that was taken from it.
    let mut path: Vec<(Node<E::Memo>, Move)> = Vec::with_capacity(FREE_DEPTH);
    let mut lease = Lease::new(run.job.solver);
    let mut least_over = E::value(node.memo) as usize;
    loop {
        let threshold = run.possible_length(least_over);
        run.prove(threshold);
        run.expand()?;
        least_over = usize::MAX;
        node.untried = grid.moves(node.blank, None);
        loop {
            let Some(step) = node.untried.next() else {
                let Some((parent, _)) = path.pop() else { break };
                state.swap(node.blank, parent.blank);
                node = parent;
                continue;
            };
            let blank = grid.after(node.blank, step);
            state.swap(node.blank, blank);
            let memo = estimate.advance(node.memo, &state, blank, node.blank);
            run.statistics.generated += 1;
            let cost = path.len() + 1 + E::value(memo) as usize;
            if cost > threshold {
                least_over = least_over.min(cost);
                state.swap(node.blank, blank);
                continue;
            }
            lease.push(&mut path, (node, step))?;
            if E::value(memo) == 0 && state == goal {
                return Ok(path.iter().map(|&(_, step)| step).collect());
            }
            run.expand()?;
            node = Node { memo, blank, untried: grid.moves(blank, Some(step)) };
        }
    }
}
