//! A goal that many boards meet: which of the searches runs when.
//!
//! The constructive solver gives the first solution, beams give better ones, and a `prover` raises the lower bound
//! until the two meet. They take turns by their counts of nodes, so the same code runs in slices.

mod prover;
mod sparse_beam;

use taquin_pdb::internal::complete;
use taquin_state::{Board, Metric, Move};

use self::prover::Prover;
pub(crate) use self::prover::table_free_bound;
use crate::error::{StopReason, Stopped};
use crate::members;
use crate::names::Algorithm;
use crate::record::SearchRecord;
use crate::runtime::Progress;
use crate::search::context::{Context, Visit};
use crate::search::ida_pdb;
use crate::search::upper_bound::{Beams, constructive_solution};
use crate::solution::{Solution, Statistics};

/// The boards of all beams, for each node of the next iteration: where a proof is due, and where it is not.
const BEAM_SHARE: f64 = 0.01;
const BEAM_SHARE_WITHOUT_PROOF: f64 = 4.0;
/// The beams of a sliced solve that needs no proof end after this many boards: some seconds of work.
const BEAM_BOARDS_IN_SLICES: f64 = 1e7;
/// Iterations of up to this many nodes come before any beam, and settle nearly solved boards.
const FIRST_NODES: u64 = 1 << 12;
/// With no more tiles to place than this, the sparse beam needs no help.
const FEW_HOMES: usize = 10;

#[derive(Clone)]
pub(crate) struct Settings {
    pub effort: Effort,
    pub metric: Metric,
    pub kernel: ida_pdb::Settings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Constructive,
    Beams,
    /// Beams, and a proof if the time allows.
    Anytime,
    Proof,
}

struct Search<'a> {
    context: &'a Context,
    board: &'a Board,
    settings: &'a Settings,
    best: Vec<Move>,
    lower_bound: usize,
    statistics: Statistics,
    record: SearchRecord,
    beams: Beams,
    prover: Option<Prover>,
}

pub(crate) fn solve(context: &Context, board: &Board, settings: &Settings) -> Result<Solution, Stopped> {
    let mut search = Search::new(context, board, settings);
    match complete(search.run()) {
        Err(reason) if settings.effort == Effort::Proof => Err(search.stopped(reason)),
        _ => Ok(search.solution()),
    }
}

pub(crate) fn first_solution(context: &Context, board: &Board) -> Solution {
    let settings =
        Settings { effort: Effort::Constructive, metric: Metric::Single, kernel: Default::default() };
    Search::new(context, board, &settings).solution()
}

/// [`solve`], for a context that pauses.
pub(crate) async fn solve_in_slices(
    context: &Context,
    board: &Board,
    settings: &Settings,
) -> Result<Solution, StopReason> {
    let mut search = Search::new(context, board, settings);
    search.run().await.map(|()| search.solution())
}

/// Proves the least length, and visits every solution that has it. Returns the proof's solution, with all the work.
pub(crate) fn each_solution(
    context: &Context,
    board: &Board,
    settings: &Settings,
    visit: &mut Visit,
) -> Result<Solution, Stopped> {
    let mut search = Search::new(context, board, settings);
    let listed = complete(search.run()).and_then(|()| {
        if search.best.is_empty() {
            let _ = visit(&[]);
            return Ok(());
        }
        let prover = search
            .prover
            .get_or_insert_with(|| Prover::new(context, board, settings.metric, &settings.kernel));
        prover.each_solution(search.lower_bound, visit, &mut search.statistics)
    });
    listed.map(|()| search.solution()).map_err(|reason| search.stopped(reason))
}

impl<'a> Search<'a> {
    fn new(context: &'a Context, board: &'a Board, settings: &'a Settings) -> Self {
        let search = Search {
            context,
            board,
            settings,
            best: constructive_solution(context, board),
            lower_bound: table_free_bound(context, board, settings.metric),
            statistics: Statistics::default(),
            record: match settings.effort {
                Effort::Proof => SearchRecord::ida_with_tables(),
                _ => SearchRecord::new(Algorithm::Rows, None),
            },
            beams: if settings.kernel.passes_only { Beams::spent() } else { Beams::default() },
            prover: None,
        };
        search.report(true);
        search
    }

    async fn run(&mut self) -> Result<(), StopReason> {
        let (effort, runtime) = (self.settings.effort, &self.context.runtime);
        let all_boards = if runtime.pauses.are_on() { BEAM_BOARDS_IN_SLICES } else { f64::INFINITY };
        // The caller of a sliced solve shows each better solution at once.
        if runtime.pauses.are_on() && self.is_open() {
            self.run_beam().await;
        }
        while self.is_open() && effort != Effort::Constructive {
            runtime.deadline.check()?;
            runtime.pauses.after_piece().await;
            let nodes = self.prover.as_ref().map_or(0, Prover::expected_nodes);
            let boards = match effort {
                Effort::Proof => BEAM_SHARE * nodes as f64,
                Effort::Anytime if nodes <= FIRST_NODES => 0.0,
                Effort::Anytime => BEAM_SHARE_WITHOUT_PROOF * nodes as f64,
                _ => f64::INFINITY,
            };
            let has_beams = self.beams.can_afford(all_boards);
            if has_beams && self.beams.can_afford(boards) {
                self.run_beam().await;
            } else if !has_beams
                && (effort == Effort::Beams || (effort == Effort::Anytime && runtime.pauses.are_on()))
            {
                break;
            } else {
                self.prove().await?;
            }
        }
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.lower_bound < self.settings.metric.length(&self.best)
    }

    async fn prove(&mut self) -> Result<(), StopReason> {
        let Search { context, board, settings, .. } = *self;
        let prover =
            self.prover.get_or_insert_with(|| Prover::new(context, board, settings.metric, &settings.kernel));
        let found = prover.step(&mut self.statistics).await;
        let (lower_bound, mut record) = (prover.lower_bound(), prover.record.clone());
        if lower_bound > self.lower_bound {
            self.lower_bound = lower_bound;
            self.report(false);
        }
        let ended = found.map(|found| self.offer(found));
        if self.is_open() {
            record.algorithm = self.record.algorithm;
        }
        self.record = record;
        ended
    }

    /// The learned score is for boards on which every tile counts. Where about half do, either beam may win.
    async fn run_beam(&mut self) {
        let Search { context, board, .. } = *self;
        let whole = context.goal.colouring.as_ref().expect("many boards meet the goal");
        let goal = &whole.without_implied_colour();
        let is_sparse = sparse_beam::suits(goal);
        if self.record.algorithm == Algorithm::Rows {
            self.record.algorithm = Algorithm::Beam;
        }
        if is_sparse {
            let (boards, bound) = (self.beams.next_boards(), self.best.len());
            let found = sparse_beam::run(context, goal, board, boards, bound, &mut self.statistics).await;
            self.offer(found);
        }
        if is_sparse && (goal.homes() <= FEW_HOMES || 3 * goal.homes() < goal.size.cells()) {
            return self.beams.skip();
        }
        let towards = context.towards(members::nearby(goal, board));
        let found = self.beams.run(&towards, board, None, &mut self.statistics).await;
        self.offer(found);
    }

    fn offer(&mut self, found: Option<Vec<Move>>) {
        let Some(moves) = found.map(|moves| self.context.goal.until_reached(self.board, moves)) else {
            return;
        };
        if self.settings.metric.length(&moves) < self.settings.metric.length(&self.best) {
            self.best = moves;
            self.report(true);
        }
    }

    fn report(&self, is_better: bool) {
        self.context.runtime.report(Progress {
            lower_bound: self.lower_bound,
            statistics: self.statistics,
            best: is_better.then_some(&self.best[..]),
            upper_bound: (self.settings.effort == Effort::Proof)
                .then(|| self.settings.metric.length(&self.best)),
            ..Progress::default()
        });
    }

    fn solution(&self) -> Solution {
        let (moves, record) = (self.best.clone(), self.record.clone());
        self.context.solved(
            self.board,
            moves,
            self.settings.metric,
            self.lower_bound,
            self.statistics,
            record,
        )
    }

    fn stopped(&self, reason: StopReason) -> Stopped {
        let stopped = self.context.stopped(reason, self.lower_bound, self.statistics, self.record.clone());
        Stopped { best: Some(Box::new(self.solution())), ..stopped }
    }
}
