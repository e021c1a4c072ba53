//! One board's proof: pass after pass, on tables that grow with the work.
//!
//! With a shortest solution in hand, one pass just below its length is the whole proof. The passes before it
//! are cheap, and give the lower bound and the forecast; only the last of them is large enough to be worth skipping.

use std::path::Path;
use std::sync::Arc;

use taquin_kernel::{InstructionSet, MAX_BOUND};
use taquin_pdb::internal::complete;

use super::checkpoint::Checkpoint;
use super::fringe;
use super::instance::Instance;
use super::parallel::{self, OnStop};
use super::pass_tables::{LastTables, PassTables, Pruning};
use super::proof::Proof;
use super::sequential;
use super::subtree::{CorruptTable, SubtreeSearch};
use crate::error::{SolveError, StopReason};
use crate::search::context::Context;
use crate::search::incumbent::Incumbent;
use crate::tables::{Demand, Forecast};

/// This fraction of a pass is run before tables are loaded for it, if that is at least so many nodes.
const TRIAL_SHARE: u64 = 40;
const SHORTEST_TRIAL: u64 = 250_000;

#[derive(Clone, Copy, Default)]
pub(crate) struct KernelSettings {
    /// Whether every iteration starts from the root, as in the textbook: no fringe search.
    pub passes_only: bool,
    pub instructions: InstructionSet,
}

pub(crate) struct AdditiveProver {
    pub(super) instance: Instance,
    pub(super) proof: Proof,
    pub(super) on_stop: OnStop,
    settings: KernelSettings,
    checkpoint: Option<Checkpoint>,
    last_tables: Option<LastTables>,
    /// Of the pass that is planned.
    forecast: Option<Forecast>,
}

impl AdditiveProver {
    pub fn new(best: Arc<Incumbent>, settings: KernelSettings) -> Self {
        let instance = Instance::new(best);
        let proof = instance.initial_proof();
        AdditiveProver {
            instance,
            proof,
            on_stop: OnStop::DropWork,
            settings,
            checkpoint: None,
            last_tables: None,
            forecast: None,
        }
    }

    pub fn best(&self) -> &Arc<Incumbent> {
        &self.instance.best
    }

    /// Goes on from the checkpoint if that exists, and keeps it from now on.
    pub fn open_checkpoint(&mut self, path: &Path) -> Result<(), SolveError> {
        self.checkpoint = Some(Checkpoint::open(path, &self.instance, &mut self.proof)?);
        self.on_stop = OnStop::KeepWork;
        // A checkpoint can fall between the end of one pass and the start of the next.
        if self.proof.pass_is_over() {
            self.proof.next_pass();
        }
        self.instance.publish(&self.proof);
        Ok(())
    }

    /// Unless it may, a turn stops as if cancelled rather than read or build a table, or wait for one.
    pub fn set_may_block(&mut self, may_block: bool) {
        self.instance.context.runtime.may_block = may_block;
    }

    /// Whether its first turn would need no slow loading of tables.
    pub fn has_tables_at_hand(&self) -> bool {
        self.instance.context.tables.additive.has_at_hand(Demand::default(), self.instance.runtime())
    }

    pub fn expected_nodes(&self) -> u64 {
        self.proof.expected_nodes()
    }

    /// Takes the incumbent's solution as the upper bound. Only a beam's is near enough to plan by.
    pub fn take_upper_bound(&mut self) {
        let Some(moves) = self.instance.best.moves() else { return };
        self.proof.offer(self.instance.context.goal.canonical_moves(&moves));
        if self.proof.pass_has_solution() {
            self.proof.start_pass(self.proof.lower_bound);
        }
    }

    /// A fringe search cannot keep its work over a stop.
    fn suits_fringe(&self) -> bool {
        !self.settings.passes_only && self.on_stop == OnStop::DropWork && fringe::suits(&self.proof)
    }

    /// Chooses the bound of the next pass, unless one is under way.
    pub fn forecast(&mut self) -> Forecast {
        if self.suits_fringe() || !self.proof.pass_is_fresh() {
            return Forecast::NOTHING;
        }
        let AdditiveProver { instance, proof, .. } = self;
        proof.statistics = instance.best.statistics();
        // A pass that skips a bound proves nothing until it ends.
        let ends_in_time = |&last: &usize| {
            let forecast =
                instance.forecast(Demand { nodes: proof.forecast(last), later: 0, ..proof.demand() });
            forecast.seconds(forecast.next) < instance.runtime().deadline.seconds_left() / 2.0
        };
        let skipping = proof.last_bound().filter(|&last| last == proof.lower_bound + 2).filter(ends_in_time);
        proof.start_pass(skipping.unwrap_or(proof.lower_bound));
        *self.forecast.insert(instance.forecast(proof.demand()))
    }

    /// Runs one pass, or all the iterations that a fringe search can.
    pub async fn turn(&mut self) -> Result<(), StopReason> {
        self.proof.statistics = self.instance.best.statistics();
        self.proof.ceiling = self.instance.best.ceiling();
        let ended = if self.proof.bound > MAX_BOUND - 2 {
            Err(StopReason::CorruptTable)
        } else if self.suits_fringe() {
            self.run_fringe().await
        } else {
            self.run_pass().await
        };
        self.instance.publish(&self.proof);
        ended
    }

    async fn run_fringe(&mut self) -> Result<(), StopReason> {
        let tables = self.select_tables(fringe::demand(&self.proof), Pruning::Duplicates).await?;
        tables.record(&self.instance);
        let subtrees = tables.subtrees(&self.instance, self.settings.instructions);
        let result = fringe::run(&subtrees, &mut self.proof).await;
        tables.vouch(result, &self.instance, &mut self.last_tables).map(drop)
    }

    async fn run_pass(&mut self) -> Result<(), StopReason> {
        if let Some(forecast) = self.forecast.take() {
            self.instance.report_forecast(&self.proof, &forecast);
        }
        self.try_tables_at_hand().await?;
        if !self.proof.pass_is_over() {
            self.advance(self.proof.demand(), self.on_stop, u64::MAX).await?;
        }
        self.proof.next_pass();
        Ok(())
    }

    /// Runs the start of a pass before stronger tables are loaded for it. A pass that holds a solution often
    /// meets it at once, and otherwise the work is kept.
    async fn try_tables_at_hand(&mut self) -> Result<(), StopReason> {
        let Context { runtime, tables, .. } = &self.instance.context;
        let nodes = self.proof.expected_nodes() / TRIAL_SHARE;
        let is_due = nodes >= SHORTEST_TRIAL && self.last_tables.is_some() && self.proof.pass_is_fresh();
        if is_due && tables.additive.would_load(self.proof.demand(), runtime) {
            let demand = Demand { done: self.proof.statistics.generated, ..Demand::nodes(nodes) };
            self.advance(demand, OnStop::KeepWork, nodes).await?;
        }
        Ok(())
    }

    /// Searches until the pass is over, the deadline passes, or about `most_nodes` are generated.
    pub(super) async fn advance(
        &mut self,
        demand: Demand,
        on_stop: OnStop,
        most_nodes: u64,
    ) -> Result<(), StopReason> {
        loop {
            let tables = self.select_tables(demand, Pruning::Duplicates).await?;
            let AdditiveProver { instance, proof, checkpoint, .. } = self;
            if tables.speedup != 1.0 {
                proof.change_tables(tables.speedup);
            }
            tables.record(instance);
            let subtrees = tables.subtrees(instance, self.settings.instructions);
            let before = instance.baseline(proof);
            let result = if subtrees.pauses().are_on() {
                sequential::run_pass(&subtrees, proof, most_nodes).await
            } else {
                parallel::run_pass(&subtrees, proof, built_in(checkpoint), on_stop, most_nodes)
            };
            instance.record(proof.bound, proof.statistics.generated - before.generated, before.elapsed);
            if tables.vouch(result, instance, &mut self.last_tables)?.is_some() {
                return if proof.pass_is_over() { Ok(()) } else { instance.runtime().deadline.check() };
            }
        }
    }

    /// Calls `work` on tables that suit the demand, and again on others if those prove corrupt.
    pub(super) fn with_tables<T>(
        &mut self,
        demand: Demand,
        pruning: Pruning,
        mut work: impl FnMut(&SubtreeSearch) -> Result<T, CorruptTable>,
    ) -> Result<T, StopReason> {
        loop {
            let tables = complete(self.select_tables(demand, pruning))?;
            let result = work(&tables.subtrees(&self.instance, self.settings.instructions));
            if let Some(result) = tables.vouch(result, &self.instance, &mut self.last_tables)? {
                return Ok(result);
            }
        }
    }

    async fn select_tables(&self, demand: Demand, pruning: Pruning) -> Result<PassTables, StopReason> {
        PassTables::select(&self.instance, self.last_tables.as_ref(), self.proof.bound, demand, pruning).await
    }

    pub fn save(&mut self) {
        if let Some(checkpoint) = built_in(&self.checkpoint) {
            self.proof.statistics = self.instance.best.statistics();
            checkpoint.save(&self.instance, &self.proof);
        }
    }

    pub(super) fn save_if_due(&self) {
        if let Some(checkpoint) = built_in(&self.checkpoint) {
            checkpoint.save_if_due(&self.instance, &self.proof);
        }
    }
}

/// The test lets a build without checkpoints drop their code.
fn built_in(checkpoint: &Option<Checkpoint>) -> Option<&Checkpoint> {
    checkpoint.as_ref().filter(|_| cfg!(feature = "checkpoints"))
}
