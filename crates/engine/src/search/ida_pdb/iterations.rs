//! One board's search: pass after pass, on tables that grow with the work.

use std::path::PathBuf;

use taquin_kernel::{InstructionSet, MAX_BOUND};
use taquin_pdb::internal::complete;
use taquin_state::{Board, Metric};
use web_time::Instant;

use super::checkpoint::Checkpoint;
use super::fringe;
use super::instance::Instance;
use super::parallel::{self, OnStop};
use super::pass_tables::{LastTables, PassTables, Pruning};
use super::plan::plan_pass;
use super::proof::Proof;
use super::sequential;
use super::subtree::{CorruptTable, SubtreeSearch};
use crate::error::{SolveError, StopReason, Stopped};
use crate::search::context::Context;
use crate::search::upper_bound::{self, Beams};
use crate::solution::Solution;
use crate::tables::Demand;

/// This fraction of a pass is run before tables are loaded for it, if that is at least so many nodes.
const TRIAL_SHARE: u64 = 40;
const SHORTEST_TRIAL: u64 = 250_000;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    /// Whether every iteration starts from the root, as in the textbook: no fringe search, and no beams.
    pub passes_only: bool,
    pub instructions: InstructionSet,
    pub checkpoint: Option<PathBuf>,
}

pub(super) struct IdaSearch {
    pub instance: Instance,
    pub on_stop: OnStop,
    pub beams: Beams,
    settings: Settings,
    checkpoint: Option<Checkpoint>,
    last_tables: Option<LastTables>,
}

impl IdaSearch {
    /// A search that keeps no checkpoint.
    pub fn new(context: &Context, board: &Board, settings: &Settings) -> Self {
        IdaSearch {
            instance: Instance::new(context, board),
            on_stop: OnStop::DropWork,
            beams: if settings.passes_only { Beams::spent() } else { Beams::default() },
            settings: settings.clone(),
            checkpoint: None,
            last_tables: None,
        }
    }

    /// A search, and its proof so far: from the checkpoint if that exists.
    pub fn open(context: &Context, board: &Board, settings: &Settings) -> Result<(Self, Proof), SolveError> {
        let mut search = IdaSearch::new(context, board, settings);
        let mut proof = search.instance.initial_proof();
        if cfg!(feature = "checkpoints")
            && let Some(path) = &settings.checkpoint
        {
            search.checkpoint = Some(Checkpoint::open(path, &search.instance, &mut proof)?);
            search.on_stop = OnStop::KeepWork;
        }
        search.instance.report_bound(&proof);
        Ok((search, proof))
    }

    pub fn finish(mut self, mut proof: Proof) -> Result<Solution, SolveError> {
        self.run(&mut proof, u64::MAX)?;
        Ok(self.instance.solution(&proof).expect("only a solution ends a search without a limit"))
    }

    pub async fn finish_in_slices(mut self, mut proof: Proof) -> Result<Solution, StopReason> {
        self.run_passes(&mut proof, u64::MAX).await?;
        Ok(self.instance.solution(&proof).expect("only a solution ends a search without a limit"))
    }

    /// Runs passes until the proof is complete, or one is expected to have more than `limit` nodes.
    pub fn run(&mut self, proof: &mut Proof, limit: u64) -> Result<(), Stopped> {
        let resources = self.instance.runtime().resources.clone();
        let _permit = resources.threads.acquire();
        let result = complete(self.run_passes(proof, limit));
        self.save(proof);
        result.map_err(|reason| self.stopped(reason, proof))
    }

    pub async fn run_passes(&mut self, proof: &mut Proof, limit: u64) -> Result<(), StopReason> {
        while !proof.is_complete() && proof.expected_nodes() <= limit {
            if proof.bound > MAX_BOUND - 2 {
                return Err(StopReason::CorruptTable);
            }
            // A fringe search cannot keep its work over a stop.
            if !self.settings.passes_only && self.on_stop == OnStop::DropWork && fringe::suits(proof) {
                self.run_fringe(proof).await?;
                continue;
            }
            self.plan(proof).await;
            if !proof.is_complete() && proof.expected_nodes() <= limit {
                self.try_tables_at_hand(proof).await?;
                if !proof.pass_is_over() {
                    self.run_pass(proof, proof.demand()).await?;
                }
                self.next_pass(proof);
            }
        }
        Ok(())
    }

    pub async fn plan(&mut self, proof: &mut Proof) {
        if proof.pass_is_fresh() && !proof.pass_is_over() {
            plan_pass(&self.instance, proof, &mut self.beams).await;
        }
    }

    pub fn stopped(&self, reason: StopReason, proof: &Proof) -> Stopped {
        let Instance { context, board, .. } = &self.instance;
        let stopped = self.instance.stopped(reason, proof);
        if self.settings.passes_only || !context.runtime.may_block {
            return stopped;
        }
        upper_bound::with_solution(context, board, Metric::Single, stopped)
    }

    async fn run_fringe(&mut self, proof: &mut Proof) -> Result<(), StopReason> {
        let tables = self.select_tables(fringe::demand(proof), Pruning::Duplicates).await?;
        proof.record.tables = Some(tables.read(&self.instance));
        let subtrees = tables.subtrees(&self.instance, self.settings.instructions);
        let result = fringe::run(&subtrees, proof, |proof| self.next_pass(proof)).await;
        tables.vouch(result, &self.instance, &mut self.last_tables)?;
        if proof.is_complete() { Ok(()) } else { self.instance.runtime().deadline.check() }
    }

    /// Runs the start of a pass before stronger tables are loaded for it. A pass that holds a solution often
    /// meets it at once, and otherwise the work is kept.
    async fn try_tables_at_hand(&mut self, proof: &mut Proof) -> Result<(), StopReason> {
        let Context { runtime, tables, .. } = &self.instance.context;
        let nodes = proof.expected_nodes() / TRIAL_SHARE;
        let is_due = nodes >= SHORTEST_TRIAL && self.last_tables.is_some() && proof.pass_is_fresh();
        if is_due && tables.additive.would_load(proof.demand(), runtime) {
            self.advance(
                proof,
                Demand { done: proof.statistics.generated, ..Demand::nodes(nodes) },
                OnStop::KeepWork,
                nodes,
            )
            .await?;
        }
        Ok(())
    }

    /// Finishes the proof's pass, unless the deadline passes first.
    pub async fn run_pass(&mut self, proof: &mut Proof, demand: Demand) -> Result<(), StopReason> {
        self.advance(proof, demand, self.on_stop, u64::MAX).await
    }

    async fn advance(
        &mut self,
        proof: &mut Proof,
        demand: Demand,
        on_stop: OnStop,
        most_nodes: u64,
    ) -> Result<(), StopReason> {
        loop {
            let tables = self.select_tables(demand, Pruning::Duplicates).await?;
            if tables.speedup != 1.0 {
                proof.change_tables(tables.speedup);
            }
            let subtrees = tables.subtrees(&self.instance, self.settings.instructions);
            proof.record.tables = Some(tables.read(&self.instance));
            let (started, before) = (Instant::now(), proof.statistics.generated);
            let result = if subtrees.pauses().are_on() {
                sequential::run_pass(&subtrees, proof, most_nodes).await
            } else {
                parallel::run_pass(&subtrees, proof, self.checkpoint(), on_stop, most_nodes)
            };
            proof.record.count(proof.bound, proof.statistics.generated - before, started.elapsed());
            if tables.vouch(result, &self.instance, &mut self.last_tables)?.is_some() {
                break;
            }
        }
        if proof.pass_is_over() { Ok(()) } else { self.instance.runtime().deadline.check() }
    }

    /// Moves on from a pass that is over, and reports what it showed.
    pub fn next_pass(&self, proof: &mut Proof) {
        let found = proof.pass_has_solution();
        proof.next_pass();
        if !found {
            self.instance.report_bound(proof);
        } else if !proof.is_complete() {
            self.instance.report_best(proof);
        }
    }

    /// Calls `work` on tables that suit the demand, and again on others if those prove corrupt.
    pub fn with_tables<T>(
        &mut self,
        demand: Demand,
        pruning: Pruning,
        mut work: impl FnMut(&IdaSearch, &SubtreeSearch) -> Result<T, CorruptTable>,
    ) -> Result<T, StopReason> {
        loop {
            let tables = complete(self.select_tables(demand, pruning))?;
            let result = work(self, &tables.subtrees(&self.instance, self.settings.instructions));
            if let Some(result) = tables.vouch(result, &self.instance, &mut self.last_tables)? {
                return Ok(result);
            }
        }
    }

    async fn select_tables(&self, demand: Demand, pruning: Pruning) -> Result<PassTables, StopReason> {
        PassTables::select(&self.instance, self.last_tables.as_ref(), demand, pruning).await
    }

    /// The test lets a build without checkpoints drop their code.
    fn checkpoint(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_ref().filter(|_| cfg!(feature = "checkpoints"))
    }

    pub fn save(&self, proof: &Proof) {
        if let Some(checkpoint) = self.checkpoint() {
            checkpoint.save(&self.instance, proof);
        }
    }

    pub fn save_if_due(&self, proof: &Proof) {
        if let Some(checkpoint) = self.checkpoint() {
            checkpoint.save_if_due(&self.instance, proof);
        }
    }
}
