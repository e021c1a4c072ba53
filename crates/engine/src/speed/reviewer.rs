//! Reviews a solve move by move.
//!
//! The reviewer always holds a shortest solution of the board in hand. A move that follows it is right
//! without a search, and one that leads away is answered by taking it back.

use std::time::Duration;

use super::bound::multi_tile_bound;
use super::multi::{Deepening, MAX_CELLS};
use super::review::{Mistake, Review, ReviewError};
use crate::job::Job;
use crate::strategy::{self, OPTIMAL_BY_DEFAULT};
use crate::{Board, Metric, Move, Options, ShortenError, Solution, SolveError, Solver, Statistics};

/// For boards on which a proof may never end.
const DEFAULT_LIMIT: Duration = Duration::from_secs(2);

impl Solver {
    /// Finds where `moves`, which solve `board`, lost ground.
    ///
    /// The proof of the optimum may take half of the time limit. If it fails, the review holds no mistakes
    /// but the solve shortened. Above 16 cells the default limit is two seconds, unless
    /// [`Options::optimal`] is set. A limit or a cancellation gives an incomplete [`Review`], not an error.
    pub fn review(&self, board: &Board, moves: &[Move], options: &Options) -> Result<Review, ReviewError> {
        let mut exact = options.clone().optimal(true);
        if board.size().cells() > OPTIMAL_BY_DEFAULT && !options.optimal {
            exact.time_limit.get_or_insert(DEFAULT_LIMIT);
        }
        let job = Job::new(self, board, &exact)?;
        super::require_exact(&job, "a review")?;
        if options.checkpoint.is_some() {
            super::refuse("a review solves many boards, and so keeps no checkpoint")?;
        }
        match board.after(moves)? {
            end if end != *self.goal() => return Err(ReviewError::Unfinished(end)),
            _ => {}
        }

        let provable =
            options.optimal || options.metric == Metric::Single || board.size().cells() <= MAX_CELLS;
        let watch = job.watch.remaining().map_or(job.watch.clone(), |left| job.watch.within(left / 2));
        let (solution, stop_reason) = match provable.then(|| strategy::solve(&Job { watch, ..job.clone() })) {
            Some(Ok(solution)) => (solution, None),
            Some(Err(SolveError::Stopped(stopped))) => {
                (shortened(&job, moves, stopped.lower_bound, stopped.statistics)?, Some(stopped.reason))
            }
            Some(Err(error)) => return Err(error.into()),
            None => {
                (shortened(&job, moves, multi_tile_bound(board, self.goal()), Statistics::default())?, None)
            }
        };
        let length = options.metric.length(moves);
        let mut review = Review { length, solution, mistakes: Vec::new(), reviewed: 0, stop_reason };
        if review.optimal() == Some(length) {
            (review.reviewed, review.stop_reason) = (length, None);
        } else if provable && review.stop_reason.is_none() {
            // The bounds of other boards would only mislead a progress callback.
            let quiet = Options { on_progress: None, ..exact.clone() };
            match walk(&Job { options: &quiet, ..job }, moves, &mut review) {
                Err(SolveError::Stopped(stopped)) => review.stop_reason = Some(stopped.reason),
                other => other?,
            }
        }
        Ok(review)
    }
}

/// The solve shortened in the time that is left, with the best bound known.
fn shortened(
    job: &Job,
    moves: &[Move],
    bound: usize,
    mut statistics: Statistics,
) -> Result<Solution, ReviewError> {
    let options =
        Options { time_limit: job.watch.remaining(), cancel: job.options.cancel.clone(), ..Options::new() };
    let short = match job.solver.shorten(job.board, moves, &options) {
        Ok(short) => short,
        Err(ShortenError::Solve(error)) => return Err(error.into()),
        Err(error) => return Err(SolveError::Unsupported(error.to_string()).into()),
    };
    statistics.absorb(short.statistics);
    let metric = job.options.metric;
    let bound = if metric == Metric::Single { bound.max(short.lower_bound) } else { bound };
    // Fewer tiles may take more slides.
    let moves = if metric.length(&short.moves) > metric.length(moves) { moves.to_vec() } else { short.moves };
    Ok(job.solved(moves, bound, statistics))
}

/// The moves of a metric, each as its single steps.
fn split(moves: &[Move], metric: Metric) -> impl Iterator<Item = &[Move]> {
    moves.chunk_by(move |a, b| metric == Metric::Multi && a == b)
}

/// Every legal move, with the board that it makes.
fn choices(board: &Board, metric: Metric) -> Vec<(Vec<Move>, Board)> {
    let mut choices = Vec::new();
    for step in Move::ALL {
        let (mut slide, mut next) = (Vec::new(), board.clone());
        while (slide.is_empty() || metric == Metric::Multi) && next.slide(step).is_some() {
            slide.push(step);
            choices.push((slide.clone(), next.clone()));
        }
    }
    choices
}

/// Adds to `review` each move that it can judge before a limit stops it.
fn walk(job: &Job, moves: &[Move], review: &mut Review) -> Result<(), SolveError> {
    let metric = job.options.metric;
    let (mut board, mut plan) = (job.board.clone(), review.solution.moves.clone());
    for played in split(moves, metric) {
        let (distance, planned) = (metric.length(&plan), split(&plan, metric).next());
        let mut next = board.clone();
        played.iter().for_each(|&step| _ = next.slide(step));
        let next_plan = if planned == Some(played) {
            plan[played.len()..].to_vec()
        } else {
            let back = || played.iter().map(|step| step.opposite()).chain(plan.iter().copied()).collect();
            solve_neighbour(job, &next, distance, distance)?.unwrap_or_else(back)
        };
        let lost = 1 + metric.length(&next_plan) - distance;
        if lost > 0 {
            let mut best = Vec::new();
            for (slide, other) in choices(&board, metric).into_iter().filter(|_| distance > 0) {
                let is_nearer =
                    || solve_neighbour(job, &other, distance, distance - 1).map(|plan| plan.is_some());
                if slide != played && (planned == Some(&slide) || is_nearer()?) {
                    best.push(slide);
                }
            }
            let number = review.reviewed + 1;
            review.mistakes.push(Mistake { number, board, distance, played: played.to_vec(), lost, best });
        }
        review.reviewed += 1;
        (board, plan) = (next, next_plan);
    }
    Ok(())
}

/// A shortest solution of a board that is next to one at `distance`, unless it is longer than `at_most`.
fn solve_neighbour(
    job: &Job,
    board: &Board,
    distance: usize,
    at_most: usize,
) -> Result<Option<Vec<Move>>, SolveError> {
    let job = Job { board, ..job.clone() };
    job.watch.check().map_err(|reason| job.stopped(reason, 0, Statistics::default()))?;
    if job.options.metric == Metric::Multi {
        let mut search = Deepening::new(&job);
        search.lower_bound = search.lower_bound.max(distance.saturating_sub(1));
        search.shortest(at_most)
    } else {
        Ok(Some(strategy::solve(&job)?.moves).filter(|moves| moves.len() <= at_most))
    }
}
