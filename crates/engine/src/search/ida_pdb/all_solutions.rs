//! Every solution of a given length, from the same kernels without duplicate pruning.

use std::collections::HashSet;
use std::ops::ControlFlow;

use taquin_state::{Board, Move};

use super::iterations::{IdaSearch, Settings};
use super::pass_tables::Pruning;
use super::subtree::{SLICE, Start, SubtreeSearch, extended};
use crate::error::StopReason;
use crate::search::context::{Context, Visit};
use crate::solution::Statistics;
use crate::tables::Demand;

/// A solution that has been visited cannot be taken back, so the tables are read whole first.
const DEMAND: Demand = Demand { nodes: 0, later: 0, done: 0, needs_whole: true };

/// Visits each solution of `length` moves once; no solution is shorter.
pub(crate) fn each_solution(
    context: &Context,
    board: &Board,
    settings: &Settings,
    length: usize,
    visit: &mut Visit,
) -> Result<Statistics, StopReason> {
    let mut statistics = Statistics::default();
    let listed =
        IdaSearch::new(context, board, settings).with_tables(DEMAND, Pruning::Lossless, |_, subtrees| {
            Ok(list(subtrees, length, &[], visit, &mut statistics))
        })?;
    listed.map(|_| statistics)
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
