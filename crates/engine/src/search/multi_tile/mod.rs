//! Shortest solutions in the multi-tile metric, up to 16 cells.
//!
//! IDA* tries each length in turn, once for each direction of the last slide. A length that fails both
//! ways is proven too short.

mod iteration;
mod oriented_board;

use std::ops::ControlFlow;

use taquin_pdb::multi_tile::LineAutomaton;
use taquin_state::{Board, Metric, Move};
use web_time::Instant;

use self::iteration::Iteration;
use self::oriented_board::{Orientation, OrientedBoard};
use crate::error::{StopReason, Stopped};
use crate::heuristics::multi_tile_bound;
use crate::record::SearchRecord;
use crate::runtime::Progress;
use crate::search::context::{Context, Visit};
use crate::search::upper_bound;
use crate::solution::{Solution, Statistics};
use crate::tables::Demand;

/// An iteration is about this many times larger than the one before.
const GROWTH: u64 = 3;

/// An iteration smaller than this is not worth starting threads for.
const WORTH_THREADS: u64 = 50_000;

pub(crate) fn solve(context: &Context, board: &Board) -> Result<Solution, Stopped> {
    let mut search = MultiTileSearch::new(context, board);
    let found = search.shortest(usize::MAX);
    let found =
        found.map_err(|stopped| upper_bound::with_solution(context, board, Metric::Multi, stopped))?;
    let moves = found.expect("no solution is that long");
    Ok(context.solved(board, moves, Metric::Multi, search.lower_bound, search.statistics, search.record))
}

/// Which solutions of the shortest length a search must find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Any,
    All,
}

/// The search for one board.
pub(crate) struct MultiTileSearch<'a> {
    context: &'a Context,
    board: &'a Board,
    /// Proven: no solution is shorter.
    pub lower_bound: usize,
    pub statistics: Statistics,
    pub record: SearchRecord,
    /// The vertices that the next iteration is expected to expand.
    pub expected: u64,
}

impl<'a> MultiTileSearch<'a> {
    pub fn new(context: &'a Context, board: &'a Board) -> Self {
        let lower_bound = multi_tile_bound(board, &context.goal.board);
        MultiTileSearch {
            context,
            board,
            lower_bound,
            statistics: Statistics::default(),
            record: SearchRecord::ida_with_tables(),
            expected: 0,
        }
    }

    /// A shortest solution, unless it is longer than `at_most`.
    pub fn shortest(&mut self, at_most: usize) -> Result<Option<Vec<Move>>, Stopped> {
        let mut solution = None;
        while self.lower_bound <= at_most && solution.is_none() {
            self.iterate(Wanted::Any, &mut |moves| {
                solution = Some(moves.to_vec());
                ControlFlow::Break(())
            })?;
        }
        Ok(solution)
    }

    /// Visits the solutions whose length is the lower bound. If there are none, it raises the bound or
    /// replaces a corrupt table.
    pub fn iterate(&mut self, wanted: Wanted, visit: &mut Visit) -> Result<(), Stopped> {
        self.try_length(wanted, visit).map_err(|reason| {
            self.context.stopped(reason, self.lower_bound, self.statistics, self.record.clone())
        })
    }

    fn try_length(&mut self, wanted: Wanted, visit: &mut Visit) -> Result<(), StopReason> {
        let Context { runtime, tables, goal, .. } = self.context;
        if *self.board == goal.board {
            let _ = visit(&[]);
            return Ok(());
        }
        runtime.deadline.check()?;
        let set = tables.multi_tile().select(Demand::nodes(self.expected), runtime)?;
        let boards = Orientation::both(&goal.board).map(|orientation| {
            let tables = set.oriented(orientation.lines, orientation.home_row);
            OrientedBoard::new(orientation, tables, self.board, &goal.board)
        });
        let [Some(first), Some(second)] = boards else { return tables.multi_tile().discard(&set) };
        let estimate = first.lower_bound().min(second.lower_bound());
        if estimate > self.lower_bound {
            self.lower_bound = estimate;
            return Ok(());
        }
        runtime.report(Progress {
            lower_bound: self.lower_bound,
            statistics: self.statistics,
            ..Progress::default()
        });

        let distinct = if wanted == Wanted::Any && first.repeats(&second) { 1 } else { 2 };
        let (bound, before, started) = (self.lower_bound, self.statistics, Instant::now());
        let searched = self.search(&[first, second][..distinct], wanted, visit);
        self.record.count(bound, self.statistics.generated - before.generated, started.elapsed());
        let expanded = self.statistics.expanded - before.expanded;
        tables.multi_tile().record(&set, expanded, None);
        self.expected = self.expected.max(expanded.saturating_mul(GROWTH));
        searched
    }

    fn search(
        &mut self,
        boards: &[OrientedBoard],
        wanted: Wanted,
        visit: &mut Visit,
    ) -> Result<(), StopReason> {
        let threads = self.context.runtime.threads();
        let mut found = false;
        for oriented in boards {
            let lossless =
                (wanted == Wanted::All).then(|| LineAutomaton::lossless(oriented.orientation.lines));
            let automaton = lossless.as_ref().unwrap_or(oriented.automaton);
            let mut permits = vec![threads.acquire()];
            if self.expected >= WORTH_THREADS {
                permits.extend(std::iter::from_fn(|| threads.try_acquire()));
            }
            let iteration = Iteration {
                context: self.context,
                board: self.board,
                oriented,
                automaton,
                length: self.lower_bound,
            };
            let flow = iteration.run(permits.len(), &mut self.statistics, &mut |moves| {
                found = true;
                visit(moves)
            })?;
            if flow.is_break() {
                break;
            }
        }
        self.lower_bound += usize::from(!found);
        Ok(())
    }
}
