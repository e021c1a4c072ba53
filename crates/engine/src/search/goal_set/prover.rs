//! Raising the lower bound of a goal that many boards meet, one iteration of IDA* at a time.
//!
//! Where its members are few, each gets the ordinary search, with the ordinary tables, and the one with the least
//! bound goes next. Otherwise one textbook IDA* searches over colours, with non-additive tables.

use std::ops::ControlFlow;

use taquin_pdb::internal::{Pauses, complete};
use taquin_state::{Board, Metric, Move, State};
use web_time::Instant;

use crate::error::StopReason;
use crate::geometry::with_state;
use crate::heuristics::{Estimate, SetEstimate, multi_tile_bound, non_additive_tables};
use crate::members;
use crate::names::{Algorithm, HeuristicKind};
use crate::record::SearchRecord;
use crate::search::context::{Context, Visit};
use crate::search::ida_pdb::{self, Stepwise};
use crate::search::multi_tile::{MultiTileSearch, Wanted};
use crate::search::textbook::{Iteration, Run, Transpositions};
use crate::solution::Statistics;
use crate::tables::{Demand, NonAdditiveSet};

/// An iteration is taken to be this many times larger than the last.
const GROWTH: u64 = 3;
/// The transpositions of even the first iteration are worth a table of this many nodes.
const LEAST_NODES: u64 = 1 << 12;

pub(super) struct Prover {
    context: Context,
    board: Board,
    metric: Metric,
    kernel: ida_pdb::Settings,
    /// Empty if it searches over colours.
    members: Vec<Member>,
    lower_bound: usize,
    /// The nodes of the last iteration, and of all.
    last_nodes: u64,
    nodes: u64,
    pub record: SearchRecord,
}

struct Member {
    context: Context,
    lower_bound: usize,
    /// The single-tile search, once it has begun.
    search: Option<Box<Stepwise>>,
}

/// No solution is shorter. It is 0 only at the goal.
pub(crate) fn table_free_bound(context: &Context, board: &Board, metric: Metric) -> usize {
    let goal = &context.goal;
    let colouring = goal.colouring.as_ref().expect("many boards meet the goal");
    let estimate = SetEstimate::new(goal.geometry(), colouring, metric, None);
    let value = with_state!(goal.labels(board), |state| SetEstimate::value(estimate.start(&state)));
    let walk = colouring.blank_home.map_or(0, |home| {
        let gaps = [0, 1].map(|axis| {
            let line = |cell| goal.geometry().line(axis, cell);
            line(home).abs_diff(line(board.blank().index()))
        });
        gaps.into_iter().map(|gap| if metric == Metric::Multi { gap.min(1) } else { gap }).sum()
    });
    let least = (value as usize).max(walk).max((!goal.cells.is_met_by(board)).into());
    possible_length(context, board, metric, least)
}

fn possible_length(context: &Context, board: &Board, metric: Metric, least: usize) -> usize {
    let parity = context.goal.parity(board).filter(|_| metric == Metric::Single);
    least + parity.map_or(0, |parity| (least + parity) % 2)
}

impl Prover {
    /// The board does not meet the goal.
    pub fn new(context: &Context, board: &Board, metric: Metric, kernel: &ida_pdb::Settings) -> Self {
        let member = |member: Board| {
            let context = context.towards(member);
            let search = (metric == Metric::Single).then(|| Box::new(Stepwise::new(&context, board, kernel)));
            let lower_bound = search
                .as_ref()
                .map_or_else(|| multi_tile_bound(board, &context.goal.board), |search| search.lower_bound());
            Member { context, lower_bound, search }
        };
        let colouring =
            context.goal.colouring.as_ref().filter(|_| !context.tables.proves_over_colours(metric));
        let members = colouring.map_or(Vec::new(), |goal| members::all(goal, board));
        let members: Vec<Member> = members.into_iter().map(member).collect();
        let least = members.iter().map(|member| member.lower_bound).min();
        Prover {
            context: context.with_runtime(context.runtime.silent()),
            board: board.clone(),
            metric,
            kernel: kernel.clone(),
            lower_bound: least.unwrap_or_else(|| table_free_bound(context, board, metric)),
            members,
            last_nodes: 0,
            nodes: 0,
            record: SearchRecord::ida_with_tables(),
        }
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    pub fn expected_nodes(&self) -> u64 {
        self.last_nodes.saturating_mul(GROWTH)
    }

    /// Finds a solution as long as the lower bound, or else raises that or replaces a damaged table.
    pub async fn step(&mut self, statistics: &mut Statistics) -> Result<Option<Vec<Move>>, StopReason> {
        let (bound, before) = (self.lower_bound, statistics.generated);
        let (mut solution, mut started) = (None, Instant::now());
        let ended = if self.members.is_empty() {
            let mut keep = |moves| {
                solution = Some(moves);
                ControlFlow::Break(())
            };
            self.search_colours(Wanted::Any, &mut keep, statistics, &mut started).await
        } else {
            self.search_members(statistics).await.map(|found| solution = found)
        };
        self.last_nodes = statistics.generated - before;
        self.nodes += self.last_nodes;
        self.record.count(bound, self.last_nodes, started.elapsed());
        ended.map(|()| solution)
    }

    /// Visits every solution of `length`, which is proven to be the least.
    pub fn each_solution(
        &mut self,
        length: usize,
        visit: &mut Visit,
        statistics: &mut Statistics,
    ) -> Result<(), StopReason> {
        if self.members.is_empty() {
            self.lower_bound = length;
            return complete(self.search_colours(
                Wanted::All,
                &mut |moves| visit(&moves),
                statistics,
                &mut Instant::now(),
            ));
        }
        // Two members' solutions end at different boards, so none comes twice.
        let mut flow = ControlFlow::Continue(());
        for Member { context, lower_bound, .. } in &self.members {
            let is_possible = possible_length(context, &self.board, self.metric, length) == length;
            if flow.is_break() || *lower_bound > length || !is_possible {
                continue;
            }
            let mut visit = |moves: &[Move]| {
                flow = visit(moves);
                flow
            };
            if self.metric == Metric::Single {
                statistics.absorb(ida_pdb::each_solution(
                    context,
                    &self.board,
                    &self.kernel,
                    length,
                    &mut visit,
                )?);
            } else {
                let mut search = MultiTileSearch::new(context, &self.board);
                search.lower_bound = length;
                let ended = search.iterate(Wanted::All, &mut visit);
                statistics.absorb(search.statistics);
                ended.map_err(|stopped| stopped.reason)?;
            }
        }
        Ok(())
    }

    async fn search_members(&mut self, statistics: &mut Statistics) -> Result<Option<Vec<Move>>, StopReason> {
        let bound = self.lower_bound;
        for member in self.members.iter_mut().filter(|member| member.lower_bound == bound) {
            self.context.runtime.pauses.after(0).await;
            let found = if let Some(search) = &mut member.search {
                let found = search.step(statistics).await?;
                member.lower_bound = search.lower_bound();
                self.record.tables = search.record().tables.clone();
                found
            } else {
                let mut search = MultiTileSearch::new(&member.context, &self.board);
                (search.lower_bound, search.expected) = (bound, self.last_nodes / 4);
                let found = search.shortest(bound);
                statistics.absorb(search.statistics);
                member.lower_bound = search.lower_bound;
                found.map_err(|stopped| stopped.reason)?
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        self.lower_bound = self.members.iter().map(|member| member.lower_bound).min().unwrap_or(bound);
        Ok(None)
    }

    /// `started` becomes the time at which the tables were ready.
    async fn search_colours(
        &mut self,
        wanted: Wanted,
        found: &mut impl FnMut(Vec<Move>) -> ControlFlow<()>,
        statistics: &mut Statistics,
        started: &mut Instant,
    ) -> Result<(), StopReason> {
        let Context { runtime, tables, goal, .. } = &self.context;
        // A solution that has been visited cannot be taken back, so a listing reads its tables whole first.
        let needs_whole = wanted == Wanted::All;
        let demand = Demand { done: self.nodes, needs_whole, ..Demand::nodes(self.expected_nodes()) };
        let set = non_additive_tables(goal, tables, runtime, &self.board, self.metric, demand).await?;
        let has_tables = set.as_ref().is_some_and(|set| !set.is_empty());
        self.record.heuristic = Some(if has_tables { HeuristicKind::Pdb } else { HeuristicKind::Manhattan });
        *started = Instant::now();
        let (mut run, own) =
            (Run::new(&self.context, &self.board, Algorithm::Ida, None), set.as_ref().map(|set| &***set));
        let least = with_state!(goal.labels(&self.board), |start| match self.metric {
            Metric::Multi => self.iterate::<_, true>(&mut run, start, own, wanted, found).await,
            _ => self.iterate::<_, false>(&mut run, start, own, wanted, found).await,
        });
        statistics.absorb(run.statistics);
        if let Some((policy, set)) = tables.non_additive(self.metric).zip(set) {
            if !set.is_sound() {
                // The iteration proves nothing, and runs again without the damaged table.
                return policy.discard(&set);
            }
            policy.record(
                &set,
                run.statistics.generated,
                (!runtime.pauses.are_on()).then(|| started.elapsed()),
            );
        }
        if let ControlFlow::Continue(least) = least? {
            self.lower_bound =
                possible_length(&self.context, &self.board, self.metric, least.min(usize::MAX / 2));
        }
        Ok(())
    }

    /// One iteration at the lower bound. Unless `found` breaks, it gives a higher bound.
    async fn iterate<S: State, const MULTI: bool>(
        &self,
        run: &mut Run<'_>,
        start: S,
        tables: Option<&NonAdditiveSet>,
        wanted: Wanted,
        found: &mut impl FnMut(Vec<Move>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<(), usize>, StopReason> {
        let colouring = self.context.goal.colouring.as_ref().expect("many boards meet the goal");
        let estimate = SetEstimate::new(run.geometry, colouring, self.metric, tables);
        let memo = estimate.start(&start);
        if SetEstimate::value(memo) as usize > self.lower_bound {
            return Ok(ControlFlow::Continue(SetEstimate::value(memo) as usize));
        }
        let seen = Transpositions::new(run, self.expected_nodes().max(LEAST_NODES), wanted == Wanted::All);
        let mut iteration =
            Iteration::<_, _, _, MULTI>::new(run, start, &estimate, memo, self.lower_bound, seen);
        loop {
            let piece = Pauses::PIECE / 4;
            match iteration.resume(run, run.statistics.generated + piece, found)? {
                Some(ended) => return Ok(ended),
                None => self.context.runtime.pauses.after(piece).await,
            }
        }
    }
}
