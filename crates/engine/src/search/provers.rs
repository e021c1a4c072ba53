//! The searches that raise a lower bound, and which of them serves a board.
//!
//! A turn of any of them is one iteration of IDA*: it finds a shortest solution, or else raises the bound.

use std::ops::ControlFlow;
use std::sync::Arc;

use taquin_pdb::internal::complete;
use taquin_state::{Board, Metric, Move};

use super::context::Visit;
use super::ida_pdb::{AdditiveProver, KernelSettings};
use super::incumbent::Incumbent;
use super::multi_tile::MultiTileProver;
use super::textbook::PlainProver;
use crate::error::StopReason;
use crate::heuristics::{HeuristicChoice, table_free_bound};
use crate::members;
use crate::names::HeuristicKind;
use crate::tables::{Forecast, MULTI_TILE_MAX_CELLS};

/// An iteration over all members is taken to be this many times larger than the last.
const GROWTH: u64 = 3;
/// The members' searches are short, so a node takes as long as this many of a long one.
const MEMBER_NODE_COST: f64 = 3.0;

pub(super) enum Prover {
    /// Towards one board, on tables that have a search of their own.
    Tables(TableProver),
    /// Towards each of the few boards that meet the goal.
    Members(Members),
    /// For everything else.
    Plain(PlainProver),
}

pub(super) enum TableProver {
    Additive(Box<AdditiveProver>),
    MultiTile(MultiTileProver),
}

pub(super) struct Members {
    best: Arc<Incumbent>,
    kernel: KernelSettings,
    /// Empty until the first turn.
    provers: Vec<TableProver>,
    last_nodes: u64,
}

impl Prover {
    /// `heuristic` serves a proof that is due and has no kernel. One that is not due starts without additive tables.
    pub fn new(best: Arc<Incumbent>, kernel: KernelSettings, heuristic: &HeuristicChoice) -> Self {
        let tables = &best.context.tables;
        let heuristic = match best.metric {
            metric if tables.proves_over_colours(metric) => HeuristicChoice::PatternDatabasesIfTheyFit,
            _ if best.context.goal.colouring.is_some() => {
                return Prover::Members(Members { best, kernel, provers: Vec::new(), last_nodes: 0 });
            }
            Metric::Multi if best.board.size().cells() > MULTI_TILE_MAX_CELLS => HeuristicChoice::Manhattan,
            Metric::Single if !best.is_proof_due => HeuristicChoice::LinearConflict,
            Metric::Single if !tables.suit_kernels() => heuristic.clone(),
            _ => return Prover::Tables(TableProver::new(best, kernel)),
        };
        Prover::Plain(PlainProver::new(best, heuristic))
    }

    pub fn best(&self) -> &Arc<Incumbent> {
        match self {
            Prover::Tables(prover) => prover.best(),
            Prover::Members(Members { best, .. }) | Prover::Plain(PlainProver { best, .. }) => best,
        }
    }

    pub fn additive(&mut self) -> Option<&mut AdditiveProver> {
        if let Prover::Tables(TableProver::Additive(prover)) = self { Some(prover) } else { None }
    }

    /// Whether it searches without the additive tables that its board has.
    pub fn lacks_tables(&self) -> bool {
        let Prover::Plain(PlainProver { best, .. }) = self else { return false };
        best.metric == Metric::Single
            && best.context.goal.colouring.is_none()
            && best.context.tables.suit_kernels()
    }

    /// Starts afresh on those tables.
    pub fn take_up_tables(&mut self, kernel: KernelSettings) {
        let mut prover = AdditiveProver::new(self.best().clone(), kernel);
        prover.best().record(|record| record.forget_iterations());
        prover.take_upper_bound();
        *self = Prover::Tables(TableProver::Additive(Box::new(prover)));
    }

    /// Whether a turn could gain anything.
    pub fn is_open(&self) -> bool {
        self.best().is_open() && !matches!(self, Prover::Plain(PlainProver { is_done: true, .. }))
    }

    /// Plans the next turn.
    pub fn forecast(&mut self) -> Forecast {
        match self {
            Prover::Tables(TableProver::Additive(prover)) => prover.forecast(),
            Prover::Tables(TableProver::MultiTile(prover)) => prover.forecast(),
            Prover::Members(Members { best, last_nodes, .. }) => {
                Forecast::growing(last_nodes.saturating_mul(GROWTH) as f64 * MEMBER_NODE_COST, best.gap())
            }
            Prover::Plain(prover) => prover.forecast(),
        }
    }

    /// Without tables an iteration can be far larger than foreseen, so it is given up once it costs `most`.
    pub async fn turn(&mut self, most: f64) -> Result<(), StopReason> {
        match self {
            Prover::Tables(prover) => prover.turn().await,
            Prover::Members(members) => members.turn().await,
            Prover::Plain(prover) => prover.turn(most).await,
        }
    }

    /// Visits every solution of `length`, which is proven to be the least, and above 0.
    pub fn list(&mut self, length: usize, visit: &mut Visit) -> Result<(), StopReason> {
        match self {
            Prover::Tables(prover) => prover.list(length, visit),
            Prover::Members(members) => members.list(length, visit),
            Prover::Plain(prover) => complete(prover.list(length, visit)),
        }
    }
}

impl TableProver {
    fn new(best: Arc<Incumbent>, kernel: KernelSettings) -> Self {
        match best.metric {
            Metric::Multi => TableProver::MultiTile(MultiTileProver { best, expected: 0 }),
            _ => TableProver::Additive(Box::new(AdditiveProver::new(best, kernel))),
        }
    }

    fn best(&self) -> &Arc<Incumbent> {
        match self {
            TableProver::Additive(prover) => prover.best(),
            TableProver::MultiTile(prover) => &prover.best,
        }
    }

    async fn turn(&mut self) -> Result<(), StopReason> {
        match self {
            TableProver::Additive(prover) => prover.turn().await,
            TableProver::MultiTile(prover) => prover.turn().await,
        }
    }

    fn list(&mut self, length: usize, visit: &mut Visit) -> Result<(), StopReason> {
        match self {
            TableProver::Additive(prover) => prover.list(length, visit),
            TableProver::MultiTile(prover) => complete(prover.list(length, visit)),
        }
    }
}

impl Members {
    async fn prepare(&mut self) {
        let Incumbent { context, board, metric, .. } = &*self.best;
        let Some(goal) = context.goal.colouring.as_ref().filter(|_| self.provers.is_empty()) else { return };
        let prover = |member: Board| {
            let best = Incumbent::new(context.towards(&member.into()), board, *metric, true);
            best.start_from(table_free_bound(&best.context.goal, board, *metric));
            TableProver::new(best, self.kernel)
        };
        let mut provers = Vec::new();
        for member in members::all(goal, board) {
            provers.push(prover(member));
            context.runtime.pauses.after(0).await;
        }
        self.provers = provers;
    }

    fn lower_bound(&self) -> usize {
        self.provers.iter().map(|member| member.best().lower_bound()).min().unwrap_or(0)
    }

    /// Tries the least of the members' bounds on each member that has it.
    async fn turn(&mut self) -> Result<(), StopReason> {
        self.prepare().await;
        let bound = self.lower_bound();
        self.best.prove(bound);
        let started = self.best.context.runtime.deadline.elapsed();
        let before = self.best.statistics().generated;
        let ended = self.try_bound(bound).await;
        self.last_nodes = self.best.statistics().generated - before;
        let time = self.best.context.runtime.deadline.elapsed() - started;
        self.best.record(|record| record.count(bound, self.last_nodes, time));
        self.best.prove(self.lower_bound());
        ended
    }

    async fn try_bound(&mut self, bound: usize) -> Result<(), StopReason> {
        let runtime = &self.best.context.runtime;
        for member in &mut self.provers {
            member.best().want_at_most(bound);
            if let TableProver::MultiTile(prover) = member {
                prover.expected = self.last_nodes / 4;
            }
            while member.best().is_open() && self.best.is_open() {
                runtime.deadline.check()?;
                let ended = member.turn().await;
                self.best.learn_from(member.best());
                let tables = member.best().record(|record| record.tables.clone());
                self.best
                    .record(|record| (record.heuristic, record.tables) = (Some(HeuristicKind::Pdb), tables));
                ended?;
                runtime.pauses.after(0).await;
            }
        }
        Ok(())
    }

    /// Two members' solutions end at different boards, so none comes twice.
    fn list(&mut self, length: usize, visit: &mut Visit) -> Result<(), StopReason> {
        complete(self.prepare());
        let mut flow = ControlFlow::Continue(());
        for member in &mut self.provers {
            let best = member.best();
            if flow.is_continue() && best.lower_bound() <= length && best.possible_length(length) == length {
                let listed = member.list(length, &mut |moves: &[Move]| {
                    flow = visit(moves);
                    flow
                });
                self.best.learn_from(member.best());
                listed?;
            }
        }
        Ok(())
    }
}
