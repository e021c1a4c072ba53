//! Reviews a solve stage by stage.

use std::ops::Range;
use std::sync::Mutex;

use taquin_state::{Board, Metric, Move};

use super::cuts::Cuts;
use super::report::{Review, StageReview};
use crate::error::StopReason;
use crate::names::Stages;
use crate::runtime::lock;
use crate::search::{Arrangement, Builder, Context, Method, StageSearch, reduced};

pub(super) struct StageReviewer {
    start: Arrangement,
    stages: Stages,
    fitting: Option<Stages>,
    cuts: Cuts,
}

impl StageReviewer {
    /// Goes by the stages that are asked for, or else by those that fit, if any do.
    pub fn new(
        goal: &Board,
        board: &Board,
        moves: &[Move],
        method: &Method,
        asked: Option<Stages>,
    ) -> Option<Self> {
        let start = Arrangement::new(board, goal);
        // A solve tile by tile is also one by rows, which tell more where they can be judged.
        let order = match Stages::Rows.prove_by_default(goal) {
            true => [Stages::Rows, Stages::Tiles, Stages::Fringe],
            false => [Stages::Tiles, Stages::Rows, Stages::Fringe],
        };
        let all = order.map(|stages| Cuts::new(stages.plan(goal), &start, moves, method.metric));
        let asked = order.iter().position(|&stages| Some(stages) == asked);
        let fitting = asked.into_iter().chain(0..all.len()).find(|&index| all[index].fit(&all));
        let index = asked.or(fitting)?;
        let cuts = all.into_iter().nth(index)?;
        Some(StageReviewer { start, stages: order[index], fitting: fitting.map(|index| order[index]), cuts })
    }

    /// Adds each stage that the solve began to the review. The error is what kept one from being judged.
    pub async fn run(
        self,
        context: &Context,
        method: Method,
        moves: &[Move],
        review: &Mutex<Review>,
    ) -> Result<(), StopReason> {
        let StageReviewer { start: mut board, stages, fitting, cuts: Cuts { plan, ends, .. } } = self;
        let metric = method.metric;
        let is_under_way = ends.len() < plan.len() && ends.last().unwrap_or(&0) < &moves.len();
        let plan = &plan[..ends.len() + usize::from(is_under_way)];
        // The stage that is under way is also searched from where the solve ends.
        let searches = [plan, &plan[ends.len()..]].concat();
        let mut search = StageSearch::new(context, method, &searches);
        {
            let review = &mut *lock(review);
            (review.method, review.fitting_method) = (Some(stages), fitting);
        }
        let (mut start, mut number, mut stop) = (0, 1, None);
        for (index, &target) in plan.iter().enumerate() {
            let steps: Range<usize> = start..ends.get(index).copied().unwrap_or(moves.len());
            let played = &moves[steps.clone()];
            let known = (index < ends.len()).then(|| reduced(played.iter().copied()));
            let best = match search.next(target, &board, known.as_deref()).await {
                Some(found) => {
                    stop = stop.or(found.stop_reason);
                    search.stage(target, found.moves, found.lower_bound)
                }
                None => search.stage(
                    target,
                    known.unwrap_or_else(|| Builder::through(target, board.clone())).into(),
                    0,
                ),
            };
            played.iter().for_each(|&step| _ = board.slide(step));
            let length = metric.length(played);
            let rest = if index < ends.len() { None } else { search.next(target, &board, None).await };
            // A slide may go on.
            let least = length
                + rest.map_or(0, |rest| rest.lower_bound.saturating_sub((metric == Metric::Multi).into()));
            let lost = least.saturating_sub(best.length);
            start = steps.end;
            lock(review).stages.push(StageReview {
                number,
                steps,
                length,
                lost,
                is_finished: index < ends.len(),
                best,
            });
            number += length;
        }
        let review = &mut *lock(review);
        if review.stages.iter().all(|stage| stage.best.is_optimal() && stage.lost == 0) {
            review.fitting_method = Some(stages);
        }
        match review.stages.iter().all(|stage| stage.best.is_optimal()) {
            true => Ok(()),
            false => Err(context.runtime.deadline.check().err().or(stop).unwrap_or(StopReason::TimeLimit)),
        }
    }
}
