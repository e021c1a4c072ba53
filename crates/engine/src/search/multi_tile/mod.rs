//! Shortest solutions in the multi-tile metric, up to 16 cells.
//!
//! IDA* tries each length in turn, once for each direction of the last slide. A length that fails both
//! ways is proven too short.

mod iteration;
mod oriented_board;

use std::ops::ControlFlow;
use std::sync::Arc;

use taquin_pdb::multi_tile::LineAutomaton;
use taquin_state::Move;

use self::iteration::Iteration;
use self::oriented_board::{Orientation, OrientedBoard};
use crate::error::StopReason;
use crate::search::context::{Context, Visit};
use crate::search::incumbent::Incumbent;
use crate::solution::Statistics;
use crate::tables::{Demand, Forecast};

/// An iteration is about this many times larger than the one before.
const GROWTH: u64 = 3;
/// A vertex is expanded in the time of this many nodes on additive tables.
const VERTEX_COST: u64 = 7;
/// An iteration smaller than this is not worth starting threads for.
const WORTH_THREADS: u64 = 50_000;

pub(crate) struct MultiTileProver {
    pub best: Arc<Incumbent>,
    /// The vertices that the next iteration is expected to expand.
    pub expected: u64,
}

/// What came of trying a length.
enum Outcome {
    /// No solution is shorter than this, unless one was visited.
    AtLeast(usize),
    /// A table was corrupt, and is out of use.
    TryAgain,
}

impl MultiTileProver {
    pub fn forecast(&self) -> Forecast {
        Forecast::growing(self.expected as f64 * VERTEX_COST as f64, self.best.gap())
    }

    /// Finds a solution as long as the lower bound, or else raises that or replaces a corrupt table.
    pub async fn turn(&mut self) -> Result<(), StopReason> {
        let mut solution = None;
        let keep = |moves: &[Move]| {
            solution = Some(moves.to_vec());
            ControlFlow::Break(())
        };
        match (self.try_length(self.best.lower_bound(), false, keep).await?, solution) {
            (_, Some(moves)) => self.best.offer(moves),
            (Outcome::AtLeast(bound), None) => self.best.prove(bound),
            (Outcome::TryAgain, None) => {}
        }
        Ok(())
    }

    /// Visits every solution of `length`. None is shorter.
    pub async fn list(&mut self, length: usize, visit: &mut Visit<'_>) -> Result<(), StopReason> {
        while let Outcome::TryAgain = self.try_length(length, true, &mut *visit).await? {}
        Ok(())
    }

    async fn try_length(
        &mut self,
        length: usize,
        is_listing: bool,
        mut visit: impl FnMut(&[Move]) -> ControlFlow<()>,
    ) -> Result<Outcome, StopReason> {
        let Incumbent { context, board, .. } = &*self.best;
        let Context { runtime, tables, goal, .. } = context;
        let set = tables.multi_tile().select(Demand::nodes(self.expected), runtime).await?;
        let boards = Orientation::both(&goal.board).map(|orientation| {
            let tables = set.oriented(orientation.lines, orientation.home_row);
            OrientedBoard::new(orientation, tables, board, &goal.board)
        });
        let [Some(first), Some(second)] = boards else {
            return tables.multi_tile().discard(&set).map(|()| Outcome::TryAgain);
        };
        let estimate = first.lower_bound().min(second.lower_bound());
        if estimate > length {
            return Ok(Outcome::AtLeast(estimate));
        }

        let distinct = if !is_listing && first.repeats(&second) { 1 } else { 2 };
        let started = runtime.deadline.elapsed();
        let mut work = Statistics::default();
        let mut ended = Ok(ControlFlow::Continue(()));
        for oriented in [first, second].iter().take(distinct) {
            let lossless = is_listing.then(|| LineAutomaton::lossless(oriented.orientation.lines));
            let automaton = lossless.as_ref().unwrap_or(oriented.automaton);
            let is_shared = self.expected >= WORTH_THREADS && !runtime.pauses.are_on();
            let helpers: Vec<_> =
                std::iter::from_fn(|| is_shared.then(|| runtime.threads().try_acquire())?).collect();
            let iteration = Iteration { context, board, oriented, automaton, length };
            ended = iteration.run(1 + helpers.len(), &mut work, &mut visit).await;
            if ended != Ok(ControlFlow::Continue(())) {
                break;
            }
        }
        self.best.count(work);
        if !is_listing {
            self.best
                .record(|record| record.count(length, work.generated, runtime.deadline.elapsed() - started));
        }
        tables.multi_tile().record(&set, work.expanded, None);
        self.expected = self.expected.max(work.expanded.saturating_mul(GROWTH));
        ended.map(|_| Outcome::AtLeast(length + 1))
    }
}
