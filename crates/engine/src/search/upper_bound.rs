//! Solutions that are found quickly and not proven: the upper bound of a proof, and a stopped search's answer.

use std::time::Duration;

use taquin_pdb::internal::complete;
use taquin_state::{Board, Metric, Move};

use crate::error::Stopped;
use crate::members;
use crate::runtime::{Deadline, Runtime};
use crate::search::beam::{Attempt, Budget, Direction};
use crate::search::constructive::{Arrangement, Builder};
use crate::search::context::Context;
use crate::solution::Statistics;

/// The boards that the first beam expands: a millisecond's work.
const FIRST_BOARDS: u64 = 4096;
/// A beam of this many takes half a minute and 400 MB. Wider ones seldom find more.
const MOST_BOARDS: u64 = FIRST_BOARDS << 15;
/// A search that has run this long may overrun its limit by the first beam.
const LONG_SEARCH: Duration = Duration::from_millis(20);

/// Beams that take turns from the two ends, each with twice the work of the one before.
///
/// A beam that misses a shortest solution tends to miss it at many widths, but the two ends fail
/// independently. The work is counted in boards and not in time, so that a run on one thread repeats.
#[derive(Default)]
pub(super) struct Beams {
    runs: u32,
}

impl Beams {
    /// For a search that runs no beams.
    pub fn spent() -> Self {
        Beams { runs: (MOST_BOARDS / FIRST_BOARDS).ilog2() + 1 }
    }

    /// Whether one more beam would keep the boards of all within `budget`.
    pub fn can_afford(&self, budget: f64) -> bool {
        let next = FIRST_BOARDS << self.runs;
        next <= MOST_BOARDS && (2 * next - FIRST_BOARDS) as f64 <= budget
    }

    /// The boards that the next beam expands.
    pub fn next_boards(&self) -> u64 {
        FIRST_BOARDS << self.runs
    }

    /// Counts the next beam as run, by a caller that has a beam of its own.
    pub fn skip(&mut self) {
        self.runs += 1;
    }

    /// Runs the next beam, for a solution of fewer than `bound` moves.
    pub async fn run(
        &mut self,
        context: &Context,
        board: &Board,
        bound: Option<usize>,
        statistics: &mut Statistics,
    ) -> Option<Vec<Move>> {
        let runtime = &context.runtime;
        let mut attempt = Attempt {
            runtime,
            budget: Budget::Boards(FIRST_BOARDS << self.runs),
            deadline: runtime.deadline.clone(),
            bound: bound.unwrap_or_else(|| constructive_solution(context, board).len() + 1),
            seed: self.runs.into(),
            statistics: Statistics::default(),
        };
        let direction = if self.runs.is_multiple_of(2) { Direction::Forwards } else { Direction::Backwards };
        self.runs += 1;
        let moves = attempt.solve(board, &context.goal.board, direction).await;
        statistics.absorb(attempt.statistics);
        moves.filter(|moves| moves.len() < attempt.bound)
    }
}

pub(crate) fn constructive_solution(context: &Context, board: &Board) -> Vec<Move> {
    let goal = &context.goal;
    let Some(colouring) = &goal.colouring else {
        return Builder::new(Arrangement::new(board, &goal.board)).finish();
    };
    let colouring = colouring.without_implied_colour();
    let member = members::nearby(&colouring, board);
    let asks_for_tile =
        |wanted: &Option<u16>| wanted.is_some_and(|colour| colouring.group_of(colour).is_some());
    let counted = colouring.wanted.iter().map(asks_for_tile).collect();
    goal.until_reached(board, Builder::new(Arrangement::new(board, &member)).finish_counted(counted))
}

/// Gives a stopped search a solution, if it has none of its own.
pub(crate) fn with_solution(
    context: &Context,
    board: &Board,
    metric: Metric,
    mut stopped: Stopped,
) -> Stopped {
    if stopped.best.is_none() {
        let runtime = Runtime { deadline: Deadline::new(None, None), ..context.runtime.silent() };
        let mut moves = None;
        if stopped.statistics.elapsed >= LONG_SEARCH && context.goal.colouring.is_none() {
            moves = complete(Beams::default().run(
                &context.with_runtime(runtime),
                board,
                None,
                &mut stopped.statistics,
            ));
        }
        let moves = moves.unwrap_or_else(|| constructive_solution(context, board));
        let Stopped { lower_bound, statistics, ref record, .. } = stopped;
        let best = context.solved(board, moves, metric, lower_bound, statistics, *record.clone());
        stopped.best = Some(Box::new(best));
    }
    stopped
}
