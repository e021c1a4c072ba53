//! A solution in stages.

use std::mem;
use std::sync::Arc;

use taquin_state::{Board, Metric, Move};

use super::StageSearch;
use crate::error::StopReason;
use crate::heuristics::table_free_bound;
use crate::names::Stages;
use crate::search::constructive::{Arrangement, Builder};
use crate::search::context::Context;
use crate::search::incumbent::Incumbent;
use crate::search::schedule::Method;
use crate::solution::Solution;
use crate::stage::{Stage, Target};

pub(crate) struct StagedSolve {
    context: Context,
    board: Board,
    plan: Vec<Target>,
    search: StageSearch,
    /// The constructive solver's answer.
    pub first: Solution,
}

/// The stages so far.
struct Joined {
    best: Arc<Incumbent>,
    builder: Builder,
    moves: Vec<Move>,
    stages: Vec<Stage>,
    /// The most nodes of any stage. Its record stands for the whole.
    most_nodes: u64,
    stop: Option<StopReason>,
}

impl StagedSolve {
    /// The board can reach the goal, which one board meets. Only the constructive solver runs here.
    pub fn new(context: Context, board: &Board, stages: Stages, method: Method) -> Self {
        let plan = stages.plan(&context.goal.board);
        let mut search = StageSearch::new(&context, method, &plan);
        let started = context.runtime.deadline.elapsed();
        let mut joined = Joined::new(context.silent(), board, &search.method);
        plan.iter().for_each(|&target| joined.push(&search, target, None));
        let first = joined.answer();
        search.reserve = context.runtime.deadline.elapsed() - started;
        StagedSolve { context, board: board.clone(), plan, search, first }
    }

    pub async fn solve(self) -> Solution {
        let StagedSolve { context, board, plan, mut search, first } = self;
        if context.runtime.deadline.remaining().is_some_and(|left| left <= search.reserve) {
            return first;
        }
        drop(first);
        let mut joined = Joined::new(context, &board, &search.method);
        for target in plan {
            let found = search.next(target, &joined.builder.arrangement, None).await;
            joined.push(&search, target, found);
        }
        joined.stop = joined.best.context.runtime.deadline.check().err().or(joined.stop);
        joined.answer()
    }
}

impl Joined {
    fn new(context: Context, board: &Board, method: &Method) -> Self {
        let builder = Builder::new(Arrangement::new(board, &context.goal.board));
        let best = Incumbent::new(context, board, method.metric, method.has_an_end());
        best.start_from(table_free_bound(&best.context.goal, board, method.metric));
        Joined { best, builder, moves: Vec::new(), stages: Vec::new(), most_nodes: 0, stop: None }
    }

    /// Plays a stage. Where no search has found its moves, the constructive solver does.
    fn push(&mut self, search: &StageSearch, target: Target, found: Option<Solution>) {
        let mut lower_bound = 0;
        if let Some(found) = found {
            found.moves().iter().for_each(|&step| self.builder.play(step));
            lower_bound = found.lower_bound;
            self.best.count(found.statistics);
            self.stop = self.stop.take().or(found.stop_reason);
            if found.statistics.generated > self.most_nodes {
                self.most_nodes = found.statistics.generated;
                self.best.record(|record| {
                    (record.algorithm, record.heuristic) = (found.record.algorithm, found.record.heuristic)
                });
            }
        }
        if self.stages.is_empty() {
            // No line is finished yet, so every solution has to do as much.
            self.best.prove(lower_bound);
        }
        self.builder.finish_stage(target);
        let mut moves = mem::take(&mut self.builder.moves);
        // A slide that goes on into this stage belongs to the last, so that the lengths add up.
        if self.best.metric == Metric::Multi
            && moves.first().is_some_and(|first| self.moves.last() == Some(first))
        {
            let (end, rest) = (self.moves.len(), moves.iter().take_while(|&&step| step == moves[0]).count());
            for range in
                self.stages.iter_mut().rev().map(|stage| &mut stage.range).take_while(|it| it.end == end)
            {
                *range = (if range.start == end { end + rest } else { range.start })..end + rest;
            }
            self.moves.extend(moves.drain(..rest));
            lower_bound = lower_bound.saturating_sub(1);
        }
        let start = self.moves.len();
        self.moves.extend(&moves);
        let stage = search.stage(target, moves.into(), lower_bound);
        self.stages.push(Stage { range: start..self.moves.len(), moves: Arc::default(), ..stage });
    }

    fn answer(mut self) -> Solution {
        let moves = Arc::new(self.moves);
        self.stages.iter_mut().for_each(|stage| stage.moves = moves.clone());
        self.best.offer(moves);
        let is_proven = self.stages.iter().all(Stage::is_optimal);
        let stop = (!is_proven).then(|| self.stop.unwrap_or(StopReason::TimeLimit));
        Solution { stages: self.stages, ..self.best.answer(stop) }
    }
}
