//! Searches stage by stage: each gets a schedule of its own, and a share of the call's time.

mod part;
mod solve;

use std::sync::Arc;
use std::time::Duration;

use taquin_pdb::non_additive::MAX_CELLS;
use taquin_state::{Board, Goal, Move};

use self::part::Part;
pub(crate) use self::solve::StagedSolve;
use super::constructive::Arrangement;
use super::context::Context;
use super::schedule::{Effort, Method, Schedule};
use crate::goal_frame::GoalFrame;
use crate::names::Stages;
use crate::solution::Solution;
use crate::stage::{Stage, Target};

/// A stage whose proof is due may take this share of the time that is left, since most end far sooner.
const PROOF_SHARE: f64 = 0.5;
/// Time is shared by work, and this much more evenly, so that the small last stages get enough for their proofs.
const EVEN_SHARE: f64 = 0.3;
/// A stage whose proof is quick seldom needs its share, so it is planned with this much of it.
const QUICK_SHARE: f64 = 0.25;
/// Starting a search takes about this long for each cell. A stage with less time gets none.
const SECONDS_PER_CELL: f64 = 3e-7;

impl Stages {
    /// The goals of the stages' own puzzles, as far as those have at most so many cells.
    pub(crate) fn goals(self, goal: &Board, most_cells: usize) -> Vec<Goal> {
        let targets = self.plan(goal).into_iter().filter(|target| target.area.cells() <= most_cells);
        targets.map(|target| Part::new(target, goal).goal()).collect()
    }

    /// Whether every stage's proof is cheap enough to be the default.
    pub(crate) fn prove_by_default(self, goal: &Board) -> bool {
        self.plan(goal).into_iter().all(|target| is_quick(target, goal))
    }
}

pub(crate) struct StageSearch {
    context: Context,
    /// Its effort is a proof if each stage is due one, and not only those that prove by default.
    method: Method,
    goal: Arc<Board>,
    /// That of all the stages, and of those to come.
    work: f64,
    work_left: f64,
    /// The claims on the time of those to come, the last first, and their sum.
    claims: Vec<f64>,
    claimed: f64,
    /// The time to keep back for passing through all the stages without a search.
    pub reserve: Duration,
}

/// Whether a stage's proof is cheap enough to be the default.
fn is_quick(target: Target, goal: &Board) -> bool {
    target.area.cells() <= MAX_CELLS && GoalFrame::of(&Part::new(target, goal).goal()).proves_by_default()
}

/// In proportion to the moves that a stage takes on a random board.
fn work(target: Target) -> f64 {
    (target.homes().len() * (target.area.rows() + target.area.cols())) as f64
}

impl StageSearch {
    pub fn new(context: &Context, method: Method, plan: &[Target]) -> Self {
        let all: f64 = plan.iter().copied().map(work).sum();
        let goal = Arc::new(context.goal.board.clone());
        let claim = |&target: &Target| {
            let share = if is_quick(target, &goal) { QUICK_SHARE } else { 1.0 };
            share * (work(target) + EVEN_SHARE * all / plan.len() as f64)
        };
        let claims: Vec<f64> = plan.iter().rev().map(claim).collect();
        StageSearch {
            context: context.silent(),
            method,
            goal,
            work: all,
            work_left: all,
            claimed: claims.iter().sum(),
            claims,
            reserve: Duration::ZERO,
        }
    }

    /// The best way through the next stage, unless there is no time to look for one. `known` is a way too.
    pub async fn next(
        &mut self,
        target: Target,
        arrangement: &Arrangement,
        known: Option<&[Move]>,
    ) -> Option<Solution> {
        let runtime = &self.context.runtime;
        let reserve = self.reserve.as_secs_f64() * self.work_left / self.work;
        let usable = runtime.deadline.seconds_left() - reserve;
        let claim = self.claims.pop().expect("the stage is in the plan");
        let share = (claim / self.claimed).min(1.0);
        self.claimed -= claim;
        self.work_left -= work(target);
        if runtime.deadline.check().is_err() || usable * share < SECONDS_PER_CELL * target.area.cells() as f64
        {
            return None;
        }
        let part = Part::new(target, &self.goal);
        let mut context = self.context.towards(&part.goal());
        let is_proof_due = self.method.has_an_end() || context.goal.proves_by_default();
        let share = if is_proof_due { share.max(PROOF_SHARE) } else { share };
        if let Ok(time) = Duration::try_from_secs_f64(usable * share) {
            context.runtime = context.runtime.within(time);
        }
        let effort = if is_proof_due { Effort::Proof } else { Effort::Anytime };
        let schedule =
            Schedule::new(context, &part.board(arrangement), Method { effort, ..self.method.clone() });
        known.into_iter().for_each(|moves| schedule.offer(part.mirrored(moves)));
        let found = schedule.solve().await;
        runtime.pauses.after(0).await;
        Some(Solution { moves: part.mirrored(found.moves()).into(), ..found })
    }

    /// The stage with these moves.
    pub fn stage(&self, target: Target, moves: Arc<Vec<Move>>, lower_bound: usize) -> Stage {
        Stage {
            target,
            goal: self.goal.clone(),
            range: 0..moves.len(),
            length: self.method.metric.length(&moves),
            moves,
            lower_bound,
            is_proof_due: self.method.has_an_end(),
        }
    }
}
