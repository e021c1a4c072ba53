//! Every solution of a given length, from the same kernels without duplicate pruning.

use std::collections::HashSet;
use std::ops::ControlFlow;

use taquin_state::Move;

use super::pass_tables::Pruning;
use super::passes::AdditiveProver;
use super::subtree::{SLICE, Start, SubtreeSearch, extended};
use crate::error::StopReason;
use crate::search::context::Visit;
use crate::solution::Statistics;
use crate::tables::Demand;

/// A solution that has been visited cannot be taken back, so the tables are read whole first.
const DEMAND: Demand = Demand { nodes: 0, later: 0, done: 0, needs_whole: true, tier: None };

impl AdditiveProver {
    /// Visits each solution of `length` moves once; no solution is shorter.
    pub fn list(&mut self, length: usize, visit: &mut Visit) -> Result<(), StopReason> {
        let mut statistics = Statistics::default();
        let listed = self.with_tables(DEMAND, Pruning::Lossless, |subtrees| {
            Ok(list(subtrees, length, &[], visit, &mut statistics))
        });
        self.instance.best.count(statistics);
        listed?.map(drop)
    }
}

/// Visits the solutions that start with `moves`.
fn list(
    subtrees: &SubtreeSearch,
    length: usize,
    moves: &[Move],
    visit: &mut Visit,
    statistics: &mut Statistics,
) -> Result<ControlFlow<()>, StopReason> {
    let instance = subtrees.instance;
    let mut kernel = match subtrees.start(length, moves) {
        Start::Goal if instance.is_solution(moves) => {
            return Ok(visit(&instance.context.goal.original_moves(moves)));
        }
        Start::Goal | Start::Cut => return Ok(ControlFlow::Continue(())),
        Start::Open(kernel) => kernel,
    };
    // Solutions that share all that a node remembers are told apart by one search from there.
    let (mut found, mut followed) = (Vec::new(), HashSet::new());
    while !kernel.is_done() {
        instance.runtime().deadline.check()?;
        statistics.add(kernel.advance(SLICE, &mut found));
        for trace in found.drain(..).filter(|trace| followed.insert(trace.path)) {
            if list(subtrees, length, &extended(moves, trace), visit, statistics)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}
