//! A proof whose large passes run elsewhere.

use std::fmt;

use taquin_pdb::internal::complete;

use super::ida_pdb::{AdditiveProver, Dealer, WorkResult, WorkUnit};
use super::schedule::Schedule;
use crate::error::{SolveError, StopReason};
use crate::runtime::Progress;
use crate::solution::Solution;

/// Smaller passes are over before units could be sent anywhere.
const SPLIT_FROM_NODES: u64 = 2_000_000;

/// A proof that shares out its work and merges the results, from [`Solver::split_search`](crate::Solver::split_search).
///
/// Units may run anywhere, in any order, and more than once.
///
/// ```
/// use taquin_engine::{Board, Options, Solver, WorkUnit};
///
/// let board: Board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
/// let solver = Solver::builder(board.size()).build()?;
/// let mut search = solver.split_search(&board, &Options::new())?;
/// while search.solution().is_none() {
///     for unit in search.split(8)? {
///         let sent = WorkUnit::from_bytes(&unit.to_bytes())?;
///         search.merge(solver.run_unit(&sent, &Options::new())?)?;
///     }
/// }
/// assert_eq!(search.solution().map(|solution| solution.len()), Some(52));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SplitSearch {
    schedule: Schedule,
    dealer: Dealer,
    /// That of the last merge.
    news: Progress<'static>,
    answer: Option<Solution>,
}

fn prover(schedule: &mut Schedule) -> &mut AdditiveProver {
    schedule.additive().expect("the method was chosen for work units")
}

impl SplitSearch {
    pub(crate) fn new(mut schedule: Schedule) -> Self {
        let dealer = Dealer::new(prover(&mut schedule));
        let mut search = SplitSearch { schedule, dealer, news: Progress::default(), answer: None };
        search.end_if_over(None);
        search
    }

    /// Hands out all the work that is not out yet, as at most `count` units of similar size.
    ///
    /// It gives none while the pass waits for results, or once there is a [`solution`](Self::solution). Beams,
    /// and passes too small to be worth splitting, are run here.
    ///
    /// # Errors
    /// If `count` is 0.
    pub fn split(&mut self, count: usize) -> Result<Vec<WorkUnit>, SolveError> {
        if count == 0 {
            return Err(SolveError::Unsupported("work is split into at least one unit".into()));
        } else if self.answer.is_some() {
            return Ok(Vec::new());
        }
        let units = self.deal(count);
        self.end_if_over(units.as_ref().err().cloned());
        Ok(units.unwrap_or_default())
    }

    fn deal(&mut self, count: usize) -> Result<Vec<WorkUnit>, StopReason> {
        if !self.dealer.awaits_results(prover(&mut self.schedule)) {
            complete(self.schedule.run(SPLIT_FROM_NODES))?;
            prover(&mut self.schedule).save();
        }
        if !self.schedule.best.is_open() {
            return Ok(Vec::new());
        }
        self.dealer.deal(prover(&mut self.schedule), count)
    }

    fn end_if_over(&mut self, stop: Option<StopReason>) {
        if stop.is_some() || !self.schedule.best.is_open() {
            self.answer = Some(complete(self.schedule.answer(stop)));
        }
    }

    /// Takes in a result, and says whether it was awaited. One that was merged before, whose pass is over, or that
    /// belongs to another search, is ignored.
    pub fn merge(&mut self, result: WorkResult) -> Result<bool, SolveError> {
        if self.answer.is_some() || !self.dealer.merge(prover(&mut self.schedule), result)? {
            return Ok(false);
        }
        self.news = self.dealer.progress(prover(&mut self.schedule));
        self.schedule.best.report(self.news);
        self.end_if_over(None);
        Ok(true)
    }

    /// Gives up on a unit's result, so that [`split`](Self::split) shares its work out again.
    pub fn recall(&mut self, unit: &WorkUnit) {
        self.dealer.recall(prover(&mut self.schedule), unit);
    }

    /// The proven bound, the work merged so far, and the share of this iteration that is done.
    pub fn progress(&self) -> Progress<'_> {
        self.schedule.best.progress(self.news)
    }

    /// The answer, once it is proven, or once [`split`](Self::split) has met the time limit or the cancel token.
    /// The checkpoint is saved by then.
    pub fn solution(&self) -> Option<Solution> {
        self.answer.clone()
    }
}

impl fmt::Debug for SplitSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SplitSearch")
            .field("board", &self.schedule.best.board)
            .field("lower_bound", &self.schedule.best.lower_bound())
            .finish_non_exhaustive()
    }
}
