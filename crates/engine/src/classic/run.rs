//! What every search keeps: its counts, its clock, and a lower bound that is always proven.

use std::time::Duration;

use super::grid::Grid;
use crate::job::Job;
use crate::{Move, Progress, Solution, SolveError, Statistics, StopReason};

const REPORT_EVERY: Duration = Duration::from_millis(250);

/// The moves that reach the goal, in the canonical frame. No search is started at the goal.
pub(super) type Outcome = Result<Vec<Move>, StopReason>;

pub(super) struct Run<'a> {
    pub job: &'a Job<'a>,
    pub grid: &'a Grid,
    pub statistics: Statistics,
    lower_bound: usize,
    /// Whether bounds that rest on the heuristic count.
    trusted: bool,
    /// Every solution's length has the parity of the blank's distance from home.
    parity: usize,
    /// The clock is read when the count of expansions has none of these bits.
    clock_mask: u64,
    next_report: Duration,
}

impl<'a> Run<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        let (size, custom) = (job.board.size(), job.options.custom_heuristic.as_ref());
        // An expansion can cost a pass over the board, and a custom heuristic anything.
        let between_checks =
            if custom.is_some() { 1 } else { ((1 << 14) / size.cells()).next_power_of_two() };
        Run {
            job,
            grid: job.solver.grid(),
            statistics: Statistics::default(),
            lower_bound: 0,
            trusted: custom.is_none_or(|heuristic| heuristic.is_admissible()),
            parity: size.distance(job.board.blank(), job.solver.goal().blank()) % 2,
            clock_mask: between_checks as u64 - 1,
            next_report: REPORT_EVERY,
        }
    }

    /// The shortest length from `least` upwards that a solution can have.
    #[inline]
    pub fn possible_length(&self, least: usize) -> usize {
        least + (least + self.parity) % 2
    }

    /// Records that no solution is shorter than `bound`, provided that the heuristic is admissible.
    #[inline]
    pub fn prove(&mut self, bound: usize) {
        if bound > self.lower_bound && self.trusted {
            self.lower_bound = self.possible_length(bound);
            self.report();
        }
    }

    /// Counts an expansion, unless it is time to stop.
    #[inline]
    pub fn expand(&mut self) -> Result<(), StopReason> {
        if self.statistics.expanded & self.clock_mask == 0 {
            self.check()?;
        }
        self.statistics.expanded += 1;
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), StopReason> {
        if self.job.options.on_progress.is_some() && self.job.watch.elapsed() >= self.next_report {
            self.report();
        }
        self.job.watch.check()
    }

    #[cold]
    fn report(&mut self) {
        self.next_report = self.job.watch.elapsed() + REPORT_EVERY;
        let (lower_bound, statistics) = (self.lower_bound, self.statistics);
        self.job.report(Progress { lower_bound, statistics, ..Progress::default() });
    }

    pub fn finish(self, outcome: Outcome) -> Result<Solution, SolveError> {
        let Run { job, lower_bound, statistics, .. } = self;
        let mut moves = outcome.map_err(|reason| job.stopped(reason, lower_bound, statistics))?;
        moves.iter_mut().for_each(|step| *step = job.solver.frame().leave(*step));
        // A bound above the length shows that a heuristic's claim to be admissible was false.
        let lower_bound = if lower_bound > moves.len() { 0 } else { lower_bound };
        Ok(job.solved(moves, lower_bound, statistics))
    }
}
