//! Reviews a solve move by move.
//!
//! The reviewer always holds a shortest solution of the board in hand. A move that follows it is right
//! without a search, and one that leads away is answered by taking it back.

mod report;

use taquin_state::{Board, Metric, Move};

pub use self::report::{Mistake, Review, ReviewError};
use crate::error::SolveError;
use crate::search::multi_tile::MultiTileSearch;
use crate::search::{self, Context, Method, anytime, constructive_solution, least_slides};
use crate::solution::{Solution, Statistics};

/// `exact` proves lengths in `metric`. Without it, the review only offers the solve, completed and shortened.
pub(crate) fn review(
    context: &Context,
    board: &Board,
    moves: &[Move],
    metric: Metric,
    exact: Option<&Method>,
) -> Result<Review, ReviewError> {
    let end = board.after(moves)?;
    let is_finished = context.goal.cells.is_met_by(&end);
    let runtime = &context.runtime;
    let first_half = runtime.deadline.remaining().map_or(runtime.clone(), |left| runtime.within(left / 2));
    let shorten = |bound, statistics| {
        let rest = if is_finished { Vec::new() } else { constructive_solution(context, &end) };
        shortened(context, board, &[moves, &rest].concat(), metric, bound, statistics)
    };
    let (solution, stop_reason) =
        match exact.map(|method| method.solve(&context.with_runtime(first_half), board)) {
            Some(Ok(solution)) => (solution, None),
            Some(Err(SolveError::Stopped(stopped))) => {
                (shorten(stopped.lower_bound, stopped.statistics), Some(stopped.reason))
            }
            Some(Err(error)) => return Err(error.into()),
            None => (shorten(least_slides(context, board), Statistics::default()), None),
        };
    let length = metric.length(moves);
    let remaining = is_finished.then_some(0);
    let mut review = Review { length, solution, mistakes: Vec::new(), reviewed: 0, remaining, stop_reason };
    if is_finished && review.optimal() == Some(length) {
        review.reviewed = length;
        review.stop_reason = None;
    } else if let Some(method) = exact.filter(|_| review.stop_reason.is_none()) {
        // The bounds of other boards would only mislead a progress callback.
        match walk(&context.with_runtime(runtime.silent()), method, board, moves, &mut review) {
            Err(SolveError::Stopped(stopped)) => review.stop_reason = Some(stopped.reason),
            other => other?,
        }
    }
    Ok(review)
}

/// The solve shortened in the time that is left, with the best bound known.
fn shortened(
    context: &Context,
    board: &Board,
    moves: &[Move],
    metric: Metric,
    bound: usize,
    mut statistics: Statistics,
) -> Solution {
    let time = context.runtime.deadline.remaining().unwrap_or(anytime::DEFAULT_LIMIT);
    let short = search::shorten(&context.silent_within(time), board, moves);
    statistics.absorb(short.statistics);
    let bound = if metric == Metric::Single { bound.max(short.lower_bound) } else { bound };
    // Fewer tiles may take more slides.
    let moves = if metric.length(&short.moves) > metric.length(moves) { moves.to_vec() } else { short.moves };
    context.solved(board, moves, metric, bound, statistics, short.record)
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
fn walk(
    context: &Context,
    method: &Method,
    board: &Board,
    moves: &[Move],
    review: &mut Review,
) -> Result<(), SolveError> {
    let metric = method.metric();
    let (mut board, mut plan) = (board.clone(), review.solution.moves.clone());
    for played in metric.split(moves) {
        let (distance, planned) = (metric.length(&plan), metric.split(&plan).next());
        let mut next = board.clone();
        played.iter().for_each(|&step| _ = next.slide(step));
        let next_plan = if planned == Some(played) {
            plan[played.len()..].to_vec()
        } else {
            let back = || played.iter().map(|step| step.opposite()).chain(plan.iter().copied()).collect();
            solve_neighbour(context, method, &next, distance, distance)?.unwrap_or_else(back)
        };
        let lost = 1 + metric.length(&next_plan) - distance;
        if lost > 0 {
            let mut best = Vec::new();
            for (slide, other) in choices(&board, metric).into_iter().filter(|_| distance > 0) {
                let is_nearer = || {
                    solve_neighbour(context, method, &other, distance, distance - 1)
                        .map(|plan| plan.is_some())
                };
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
    review.remaining = Some(metric.length(&plan));
    Ok(())
}

/// A shortest solution of a board that is next to one at `distance`, unless it is longer than `at_most`.
fn solve_neighbour(
    context: &Context,
    method: &Method,
    board: &Board,
    distance: usize,
    at_most: usize,
) -> Result<Option<Vec<Move>>, SolveError> {
    context.runtime.deadline.check().map_err(|reason| context.stopped_at_once(reason))?;
    if let Method::MultiTile = method {
        let mut search = MultiTileSearch::new(context, board);
        search.lower_bound = search.lower_bound.max(distance.saturating_sub(1));
        Ok(search.shortest(at_most)?)
    } else {
        Ok(Some(method.solve(context, board)?.moves).filter(|moves| method.metric().length(moves) <= at_most))
    }
}
