//! Every shortest solution of a board.
//!
//! The length is proven first. One more iteration then runs at that length, refusing only a move that
//! undoes the last: duplicate pruning would lose solutions. It walks a tree, so none comes twice.

use taquin_state::{Board, Move};

use crate::error::{SolveError, Stopped};
use crate::record::SearchRecord;
use crate::search::multi_tile::{MultiTileSearch, Wanted};
use crate::search::{Context, Method, Visit, goal_set, ida_pdb, textbook};
use crate::solution::Statistics;

/// How [`Solver::each_solution`](crate::Solver::each_solution) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enumeration {
    length: usize,
    count: u64,
    complete: bool,
    statistics: Statistics,
}

impl Enumeration {
    /// The length of every solution, in the metric that was asked for. It is proven shortest.
    pub fn length(&self) -> usize {
        self.length
    }

    /// How many solutions were visited.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the search ran to its end, which it does unless the callback breaks.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The work done.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}

/// The method is one that proves lengths. The record is that of the proof.
pub(crate) fn each_solution(
    context: &Context,
    board: &Board,
    method: &Method,
    visit: &mut Visit,
) -> Result<(Enumeration, SearchRecord), SolveError> {
    let (mut count, mut complete) = (0, true);
    let mut counted = |moves: &[Move]| {
        let flow = visit(moves);
        count += 1;
        complete = flow.is_continue();
        flow
    };
    let (length, mut statistics, record) = if let Method::MultiTile = method {
        let mut search = MultiTileSearch::new(context, board);
        search.shortest(usize::MAX)?;
        let record = search.record.clone();
        search.iterate(Wanted::All, &mut counted)?;
        (search.lower_bound, search.statistics, record)
    } else if let Method::GoalSet(settings) = method {
        let proof = goal_set::each_solution(context, board, settings, &mut counted)?;
        (proof.len(), proof.statistics, proof.record)
    } else {
        single_tile(context, board, method, &mut counted)?
    };
    statistics.elapsed = context.runtime.deadline.elapsed();
    Ok((Enumeration { length, count, complete, statistics }, record))
}

fn single_tile(
    context: &Context,
    board: &Board,
    method: &Method,
    visit: &mut Visit,
) -> Result<(usize, Statistics, SearchRecord), SolveError> {
    let first = method.solve(context, board)?;
    let (length, mut statistics, record) = (first.len(), first.statistics, first.record.clone());
    if length == 0 {
        let _ = visit(&[]);
        return Ok((0, statistics, record));
    }
    let last = match method {
        Method::IdaPdb(settings) => ida_pdb::each_solution(context, board, settings, length, visit),
        Method::Textbook(textbook::Settings::Informed(_, heuristic), _) => {
            textbook::each_solution(context, board, heuristic, length, visit)
        }
        _ => unreachable!("only IDA* is chosen for listing solutions"),
    };
    let stopped = |reason| Stopped {
        best: Some(Box::new(first)),
        ..context.stopped(reason, length, statistics, record.clone())
    };
    statistics.absorb(last.map_err(stopped)?);
    Ok((length, statistics, record))
}
