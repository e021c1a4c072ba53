//! The best solution of a board so far, and the lower bound that is proven.
//!
//! Every search tells the incumbent what it finds, and only the incumbent reports progress and gives the answer.
//! So an answer's status follows from the two bounds alone.

use std::sync::{Arc, Mutex};

use taquin_state::{Board, Metric, Move};

use super::context::Context;
use crate::error::StopReason;
use crate::names::Algorithm;
use crate::record::SearchRecord;
use crate::runtime::{Progress, lock};
use crate::solution::{Solution, Statistics};

pub(crate) struct Incumbent {
    pub context: Context,
    pub board: Board,
    pub metric: Metric,
    /// Whether a search that a limit ends counts as stopped. Otherwise the limit is its normal end.
    pub is_proof_due: bool,
    /// That of every solution's length, if they have one.
    parity: Option<usize>,
    /// A search's threads report through it, and the caller of a sliced solve reads it in a pause.
    state: Mutex<State>,
}

struct State {
    /// With their length. A proof that needs no upper bound never pays for a first solution.
    best: Option<(Arc<Vec<Move>>, usize)>,
    /// Whether no other incumbent has [learnt](Incumbent::learn_from) that solution yet.
    is_news: bool,
    /// Only solutions shorter than this are wanted.
    ceiling: usize,
    lower_bound: usize,
    statistics: Statistics,
    record: SearchRecord,
}

impl Incumbent {
    pub fn new(context: Context, board: &Board, metric: Metric, is_proof_due: bool) -> Arc<Self> {
        let state = State {
            best: None,
            is_news: false,
            ceiling: usize::MAX,
            lower_bound: 0,
            statistics: Statistics::default(),
            record: SearchRecord::new(Algorithm::Rows, None),
        };
        let parity = context.goal.parity(board).filter(|_| metric == Metric::Single);
        Arc::new(Incumbent {
            context,
            board: board.clone(),
            metric,
            is_proof_due,
            parity,
            state: state.into(),
        })
    }

    pub fn moves(&self) -> Option<Arc<Vec<Move>>> {
        lock(&self.state).best.as_ref().map(|(moves, _)| moves.clone())
    }

    /// Only solutions shorter than this are wanted: the best one's length, or less.
    pub fn ceiling(&self) -> usize {
        lock(&self.state).ceiling
    }

    pub fn lower_bound(&self) -> usize {
        lock(&self.state).lower_bound
    }

    /// How far the lower bound has yet to rise.
    pub fn gap(&self) -> usize {
        let state = lock(&self.state);
        state.ceiling.saturating_sub(state.lower_bound)
    }

    /// Whether a solution that is wanted may still be found.
    pub fn is_open(&self) -> bool {
        self.gap() > 0
    }

    /// The shortest length from `least` upwards that a solution can have.
    #[inline]
    pub fn possible_length(&self, least: usize) -> usize {
        least + self.parity.map_or(0, |parity| (least + parity) % 2)
    }

    /// Ends the search once no solution can be as short as this.
    pub fn want_at_most(&self, length: usize) {
        let state = &mut *lock(&self.state);
        state.ceiling = state.best.as_ref().map_or(usize::MAX, |best| best.1).min(length + 1);
    }

    /// Keeps moves that solve the board, if they are the best.
    pub fn offer(&self, moves: impl Into<Arc<Vec<Move>>>) {
        let mut moves = moves.into();
        let goal = &self.context.goal;
        if goal.colouring.is_some() {
            let needed = goal.until_reached(&self.board, &moves).len();
            if needed < moves.len() {
                Arc::make_mut(&mut moves).truncate(needed);
            }
        }
        debug_assert!(goal.is_reached(&self.board, &moves));
        let length = self.metric.length(&moves);
        let mut state = lock(&self.state);
        if state.best.as_ref().is_none_or(|best| length < best.1) {
            state.best = Some((moves.clone(), length));
            state.is_news = true;
            state.ceiling = state.ceiling.min(length);
            drop(state);
            self.report(Progress { best: Some(&moves), ..Progress::default() });
        }
    }

    /// Sets the first lower bound. It is not reported, since a first solution or a checkpoint may follow at once.
    pub fn start_from(&self, least: usize) {
        lock(&self.state).lower_bound = self.possible_length(least);
    }

    /// Notes that no solution is shorter than this.
    pub fn prove(&self, least: usize) {
        let bound = self.possible_length(least);
        let mut state = lock(&self.state);
        if bound > state.lower_bound {
            state.lower_bound = bound;
            drop(state);
            self.report(Progress::default());
        }
    }

    /// Takes over the work and the solution of a search that helps this one. Its bounds are its own.
    pub fn learn_from(&self, helper: &Incumbent) {
        let state = &mut *lock(&helper.state);
        self.count(std::mem::take(&mut state.statistics));
        if let (true, Some((moves, _))) = (std::mem::take(&mut state.is_news), &state.best) {
            self.offer(moves.clone());
        }
    }

    pub fn statistics(&self) -> Statistics {
        lock(&self.state).statistics
    }

    pub fn count(&self, work: Statistics) {
        lock(&self.state).statistics.absorb(work);
    }

    /// For a search that counts on from [`statistics`](Self::statistics) by itself.
    pub fn set_statistics(&self, total: Statistics) {
        lock(&self.state).statistics = total;
    }

    pub fn record<T>(&self, change: impl FnOnce(&mut SearchRecord) -> T) -> T {
        change(&mut lock(&self.state).record)
    }

    /// Adds the bounds and the time to some news, and the work unless the news has counted more.
    pub fn progress<'a>(&self, news: Progress<'a>) -> Progress<'a> {
        let state = lock(&self.state);
        let is_ahead = news.statistics.generated > state.statistics.generated;
        let statistics = if is_ahead { news.statistics } else { state.statistics };
        Progress {
            lower_bound: state.lower_bound,
            upper_bound: state.best.as_ref().map(|best| best.1),
            statistics: Statistics { elapsed: self.context.runtime.deadline.elapsed(), ..statistics },
            // The forecasts of a proof that is not due would ignore the time limit.
            ..if self.is_proof_due { news } else { Progress { best: news.best, ..Progress::default() } }
        }
    }

    pub fn report(&self, news: Progress<'_>) {
        if let Some(callback) = &self.context.runtime.on_progress {
            callback(&self.progress(news));
        }
    }

    /// The answer as it stands, given what ended the search early. There is a solution by now.
    pub fn answer(&self, stop: Option<StopReason>) -> Solution {
        let state = lock(&self.state);
        let (moves, length) = state.best.clone().expect("a first solution was offered");
        let lower_bound = match stop {
            // A bound above the length shows that a heuristic's claim to be admissible was false.
            _ if state.lower_bound > length => 0,
            // The moves are another search's, and must not make this one pass for a success.
            Some(StopReason::LocalMinimum(_) | StopReason::DeadEnd) => state.lower_bound.min(length - 1),
            _ => state.lower_bound,
        };
        Solution {
            moves,
            length,
            metric: self.metric,
            lower_bound,
            statistics: Statistics { elapsed: self.context.runtime.deadline.elapsed(), ..state.statistics },
            record: state.record.clone(),
            stop_reason: stop.filter(|_| self.is_proof_due && lower_bound < length),
            stages: Vec::new(),
        }
    }
}
