//! Reviews a solve move by move, or else stage by stage.
//!
//! The reviewer always holds a shortest solution of the board in hand. A move that follows it is right
//! without a search, and one that leads away is answered by taking it back.

mod cuts;
mod report;
mod stages;

use std::sync::{Arc, Mutex};

use taquin_state::{Board, Metric, Move};

pub use self::report::{Mistake, Review, StageReview};
use self::stages::StageReviewer;
use crate::error::{SolveError, StopReason};
use crate::names::Stages;
use crate::runtime::lock;
use crate::search::{Context, Method, Schedule, constructive_solution};

/// Where the optimum is out of reach, the stages get this share of the time that is left, and shortening the rest.
const STAGES_SHARE: f64 = 0.75;

pub(crate) enum Way {
    /// With a method that proves lengths. If it cannot, the review goes by the stages that fit.
    Moves(Method),
    Stages(Stages),
}

pub(crate) struct Reviewer {
    context: Context,
    board: Board,
    /// Up to the first board that meets the goal.
    moves: Vec<Move>,
    method: Method,
    asked: Option<Stages>,
    of_stages: Method,
    /// It holds the solve, completed if need be, in case the optimum is out of reach.
    shortening: Schedule,
    /// The caller of a sliced review reads it in a pause.
    pub so_far: Arc<Mutex<Review>>,
}

impl Reviewer {
    pub fn new(
        context: Context,
        board: &Board,
        played: &[Move],
        way: Way,
        of_stages: Method,
    ) -> Result<Self, SolveError> {
        let (method, asked) = match way {
            Way::Moves(method) => (method, None),
            Way::Stages(stages) => (of_stages.clone(), Some(stages)),
        };
        board.after(played)?;
        let moves = context.goal.until_reached(board, played).to_vec();
        let end = board.after(&moves)?;
        let is_finished = context.goal.cells.is_met_by(&end);
        let rest = if is_finished { Vec::new() } else { constructive_solution(&context.goal, &end) };
        let completed = moves.iter().copied().chain(rest);
        let shortening = Schedule::shortening(context.silent(), board, method.metric, completed);
        let review = Review {
            length: method.metric.length(&moves),
            ignored: method.metric.length(&played[moves.len()..]),
            solution: shortening.best.answer(None),
            mistakes: Vec::new(),
            reviewed: 0,
            remaining: is_finished.then_some(0),
            stop_reason: None,
            is_by_stages: asked.is_some(),
            method: None,
            fitting_method: None,
            stages: Vec::new(),
        };
        Ok(Reviewer {
            context,
            board: board.clone(),
            moves,
            method,
            asked,
            of_stages,
            shortening,
            so_far: Arc::new(review.into()),
        })
    }

    pub async fn run(mut self) -> Review {
        if self.asked.is_some() {
            let stop_reason = self.judge_stages(1.0).await.err();
            return Review { stop_reason, ..lock(&self.so_far).clone() };
        }
        let mut stop = self.prove_optimum().await.err();
        let is_faultless = {
            let review = lock(&self.so_far);
            review.is_finished() && review.optimal() == Some(review.length)
        };
        if is_faultless {
            stop = None;
        } else if stop.is_none() {
            stop = self.judge_moves().await.err();
        }
        let review = lock(&self.so_far).clone();
        Review {
            reviewed: if is_faultless { review.length } else { review.reviewed },
            stop_reason: stop,
            ..review
        }
    }

    /// The proof gets half of the time. If it fails, the rest goes to the stages and to shortening the solve.
    async fn prove_optimum(&mut self) -> Result<(), StopReason> {
        let runtime = &self.context.runtime;
        let first_half =
            runtime.deadline.remaining().map_or(runtime.clone(), |left| runtime.within(left / 2));
        let mut proof =
            Schedule::new(self.context.with_runtime(first_half), &self.board, self.method.clone());
        self.shortening.best.moves().into_iter().for_each(|moves| proof.offer(moves));
        let ended = proof.run(u64::MAX).await;
        let solution = if ended.is_ok() {
            proof.answer(None).await
        } else {
            self.shortening.best.prove(proof.best.lower_bound());
            self.shortening.best.count(proof.best.statistics());
            drop(proof);
            // The proof's limit is the review's reason.
            let _ = self.judge_stages(STAGES_SHARE).await;
            let stop = self.shortening.run(u64::MAX).await.err();
            self.shortening.answer(stop).await
        };
        lock(&self.so_far).solution = solution;
        ended
    }

    /// They get this share of the time that is left.
    async fn judge_stages(&mut self, share: f64) -> Result<(), StopReason> {
        let Reviewer { context, board, moves, of_stages, .. } = &*self;
        let has_stages = context.goal.colouring.is_none();
        let reviewer =
            has_stages.then(|| StageReviewer::new(&context.goal.board, board, moves, of_stages, self.asked));
        let Some(reviewer) = reviewer.flatten() else { return Ok(()) };
        let runtime = &context.runtime;
        let runtime =
            runtime.deadline.remaining().map_or(runtime.clone(), |left| runtime.within(left.mul_f64(share)));
        reviewer.run(&context.with_runtime(runtime), of_stages.clone(), moves, &self.so_far).await
    }

    /// Adds to the review each move that it can judge before a limit stops it.
    async fn judge_moves(&mut self) -> Result<(), StopReason> {
        let metric = self.method.metric;
        let mut board = self.board.clone();
        let mut plan = lock(&self.so_far).solution.moves().to_vec();
        let slides: Vec<Vec<Move>> = metric.split(&self.moves).map(<[Move]>::to_vec).collect();
        for (number, played) in (1..).zip(slides) {
            let distance = metric.length(&plan);
            let planned = metric.split(&plan).next().unwrap_or_default().to_vec();
            let next = board.after(&played).expect("the moves are legal");
            plan = if planned == played {
                plan.split_off(played.len())
            } else {
                let back = played.iter().map(|step| step.opposite()).chain(plan);
                self.solve_neighbour(&next, distance, distance).await?.unwrap_or_else(|| back.collect())
            };
            let lost = 1 + metric.length(&plan) - distance;
            if lost > 0 {
                let mut best = Vec::new();
                for (slide, other) in choices(&board, metric) {
                    if slide == planned
                        || (slide != played
                            && self.solve_neighbour(&other, distance, distance - 1).await?.is_some())
                    {
                        best.push(slide);
                    }
                }
                lock(&self.so_far).mistakes.push(Mistake { number, board, distance, played, lost, best });
            }
            lock(&self.so_far).reviewed = number;
            board = next;
        }
        lock(&self.so_far).remaining = Some(metric.length(&plan));
        Ok(())
    }

    /// A shortest solution of a board that is next to one at `distance`, unless it is longer than `at_most`.
    async fn solve_neighbour(
        &mut self,
        board: &Board,
        distance: usize,
        at_most: usize,
    ) -> Result<Option<Vec<Move>>, StopReason> {
        // The bounds of other boards would only mislead a progress callback.
        let mut schedule = Schedule::new(self.context.silent(), board, self.method.clone());
        schedule.best.prove(distance - 1);
        schedule.best.want_at_most(at_most);
        schedule.run(u64::MAX).await?;
        Ok(schedule
            .best
            .moves()
            .filter(|moves| self.method.metric.length(moves) <= at_most)
            .map(Arc::unwrap_or_clone))
    }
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
