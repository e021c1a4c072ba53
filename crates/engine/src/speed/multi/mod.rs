//! Shortest solutions in the multi-tile metric, up to 16 cells.
//!
//! IDA* tries each length in turn, once for each direction of the last slide. A length that fails both
//! ways is proven too short.

mod automaton;
mod build;
mod course;
mod ladder;
mod layout;
mod lines;
mod paintings;
mod ranking;
mod search;

use std::iter::{from_fn, once};
use std::ops::ControlFlow;

use self::automaton::Automaton;
use self::course::Course;
use self::ladder::Guide;
pub(super) use self::ladder::Ladder;
use self::search::{Iteration, Visit};
use super::bound::multi_tile_bound;
use crate::job::Job;
use crate::{Move, Progress, SolveError, Statistics, StopReason};

/// The most cells for which there are tables.
pub(super) const MAX_CELLS: usize = 16;

/// An iteration is about this many times larger than the one before.
const GROWTH: u64 = 3;

/// An iteration smaller than this is not worth starting threads for.
const WORTH_THREADS: u64 = 50_000;

/// Which solutions of the shortest length a search must find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Any,
    All,
}

/// The search for one board.
pub(super) struct Deepening<'a> {
    job: &'a Job<'a>,
    /// Proven: no solution is shorter.
    pub lower_bound: usize,
    pub statistics: Statistics,
    /// The vertices that the next iteration is expected to expand.
    expected: u64,
}

impl<'a> Deepening<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        let lower_bound = multi_tile_bound(job.board, job.solver.goal());
        Deepening { job, lower_bound, statistics: Statistics::default(), expected: 0 }
    }

    /// A shortest solution, unless it is longer than `at_most`.
    pub fn shortest(&mut self, at_most: usize) -> Result<Option<Vec<Move>>, SolveError> {
        let mut solution = None;
        while self.lower_bound <= at_most && solution.is_none() {
            self.iterate(Wanted::Any, &mut |moves| {
                solution = Some(moves.to_vec());
                ControlFlow::Break(())
            })?;
        }
        Ok(solution)
    }

    /// Visits the solutions whose length is the lower bound, or raises the bound if there are none.
    pub fn iterate(&mut self, wanted: Wanted, visit: &mut Visit) -> Result<(), SolveError> {
        let before = self.statistics.expanded;
        let outcome = self.try_length(wanted, visit);
        self.job.solver.speed().ladder.spend(self.statistics.expanded - before);
        self.expected = self.expected.max((self.statistics.expanded - before).saturating_mul(GROWTH));
        outcome.map_err(|reason| self.job.stopped(reason, self.lower_bound, self.statistics))
    }

    fn try_length(&mut self, wanted: Wanted, visit: &mut Visit) -> Result<(), StopReason> {
        let (job, goal) = (self.job, self.job.solver.goal());
        if job.board == goal {
            let _ = visit(&[]);
            return Ok(());
        }
        job.watch.check()?;
        let rung = job.solver.speed().ladder.rung(job.solver, self.expected, &job.watch)?;
        let [first, second] = rung.guides.each_ref().map(|guide| Course::new(guide, job.board, goal));
        let (first, second) = first.zip(second).ok_or(StopReason::DeadEnd)?;
        let estimate = first.lower_bound().min(second.lower_bound());
        if estimate > self.lower_bound {
            self.lower_bound = estimate;
            return Ok(());
        }
        job.report(Progress {
            lower_bound: self.lower_bound,
            statistics: self.statistics,
            ..Progress::default()
        });

        let mut found = false;
        let courses = if wanted == Wanted::Any && first.repeats(&second) { 1 } else { 2 };
        for (course, Guide { bearing, automaton, .. }) in
            [first, second].iter().zip(&rung.guides).take(courses)
        {
            let lossless = (wanted == Wanted::All).then(|| Automaton::lossless(bearing.lines));
            let automaton = lossless.as_ref().unwrap_or(automaton);
            let (crew, helpers) =
                (job.solver.crew(), if self.expected < WORTH_THREADS { 0 } else { usize::MAX });
            let shifts: Vec<_> = once(crew.join()).chain(from_fn(|| crew.hire()).take(helpers)).collect();
            let iteration = Iteration { job, course, automaton, length: self.lower_bound };
            let flow = iteration.run(shifts.len(), &mut self.statistics, &mut |moves| {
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
