//! Handing a proof's pass out as work units, and taking their results in.

use std::time::Duration;

use taquin_state::Move;

use super::envelope::Moves;
use super::instance::Baseline;
use super::parallel::OnStop;
use super::pass_tables::Pruning;
use super::passes::AdditiveProver;
use super::proof::Subtree;
use super::work_units::{ResultFields, UnitFields, WorkResult, WorkUnit};
use crate::error::{SolveError, StopReason};
use crate::runtime::Progress;
use crate::tables::Demand;

/// Subtrees differ widely in size, so each unit gets several.
const SUBTREES_PER_UNIT: usize = 16;
/// About how many times larger a unit of slack makes a subtree.
const GROWTH: f64 = 6.0;
const MAX_UNITS: usize = 1 << 16;

pub(crate) struct Dealer {
    /// Where the first units were handed out.
    baseline: Option<Baseline>,
    /// The time up to which the pass that is out has been recorded.
    recorded: Duration,
}

impl Dealer {
    pub fn new(prover: &mut AdditiveProver) -> Self {
        prover.on_stop = OnStop::KeepWork;
        Dealer { baseline: None, recorded: Duration::ZERO }
    }

    pub fn awaits_results(&self, prover: &AdditiveProver) -> bool {
        prover.proof.has_lent()
    }

    /// Hands out all the work that is not out yet, as at most `count` units of similar size.
    pub fn deal(&mut self, prover: &mut AdditiveProver, count: usize) -> Result<Vec<WorkUnit>, StopReason> {
        let count = count.min(MAX_UNITS);
        prover.instance.runtime().deadline.check()?;
        refine(prover, count * SUBTREES_PER_UNIT)?;
        let AdditiveProver { instance, proof, .. } = prover;
        self.baseline.get_or_insert(instance.baseline(proof));
        if !proof.has_lent() {
            self.recorded = instance.runtime().deadline.elapsed();
        }
        // Dealt out back and forth, the heaviest first.
        let mut shares = vec![Vec::new(); count.min(proof.pending.len())];
        let turns = (0..shares.len()).chain((0..shares.len()).rev()).cycle();
        for (turn, subtree) in turns.zip(std::iter::from_fn(|| proof.pending.pop())) {
            shares[turn].push(subtree);
        }
        let pass_nodes = proof.expected_nodes();
        let unit = |subtrees: Vec<Subtree>| {
            let unit = WorkUnit(UnitFields {
                board: instance.best.board.clone(),
                goal: instance.context.goal.board.clone(),
                bound: proof.bound as u16,
                margin: 0,
                lower_bound: Some(proof.lower_bound as u16),
                pass_nodes,
                subtrees,
            });
            proof.lend(unit.ticket(), unit.0.subtrees.clone());
            unit
        };
        Ok(shares.into_iter().map(unit).collect())
    }

    /// Takes in a result, and says whether it was awaited.
    pub fn merge(&mut self, prover: &mut AdditiveProver, result: WorkResult) -> Result<bool, SolveError> {
        let ResultFields { unit, result } = result.0;
        let AdditiveProver { instance, proof, .. } = prover;
        if !proof.is_lent(unit) {
            return Ok(false);
        }
        let solves = |moves: &Moves| {
            (proof.lower_bound..=proof.bound).contains(&moves.0.len()) && instance.is_solution(&moves.0)
        };
        if !result.solution.as_ref().is_none_or(solves) {
            proof.recall(unit);
            return Err(SolveError::Work {
                what: "work result",
                cause: "its moves do not solve the board".into(),
            });
        }
        // The workers choose their own tables.
        instance.best.record(|record| record.tables = None);
        self.recorded += instance.record(proof.bound, result.generated, self.recorded);
        proof.settle(unit, result);
        if proof.pass_is_over() {
            proof.next_pass();
        }
        instance.publish(proof);
        prover.save_if_due();
        Ok(true)
    }

    pub fn recall(&self, prover: &mut AdditiveProver, unit: &WorkUnit) {
        prover.proof.recall(unit.ticket());
    }

    /// The share of the pass that is done, and the time that is left.
    pub fn progress(&self, prover: &AdditiveProver) -> Progress<'static> {
        prover.instance.progress(&prover.proof, 0, self.baseline)
    }
}

fn weight(subtree: &Subtree) -> f64 {
    GROWTH.powi(subtree.slack.into())
}

/// Replaces the heaviest pending subtrees by their children until there are `wanted` and none stands out.
fn refine(prover: &mut AdditiveProver, wanted: usize) -> Result<(), StopReason> {
    let bound = prover.proof.bound;
    let before = prover.proof.pending.clone();
    if before.is_empty() {
        return Ok(());
    }
    // Any tables will do to weigh subtrees, so the caller builds none for it.
    prover.proof.pending = prover.with_tables(Demand::default(), Pruning::Duplicates, |subtrees| {
        let mut pending = before.clone();
        let mut total: f64 = 0.0;
        while pending.len() < 4 * wanted {
            if pending.len() >= wanted {
                total = if total == 0.0 { pending.iter().map(weight).sum() } else { total };
            }
            let stands_out =
                |top: &&Subtree| weight(top) * wanted as f64 > total && top.moves.0.len() + 3 < bound;
            let Some(top) = pending.peek().filter(stands_out).cloned() else { break };
            let parent = subtrees.root.after(&top.moves.0);
            let child = |step: Move| {
                let slack = (bound - top.moves.0.len() - 1)
                    .checked_sub(parent.as_ref()?.after(&[step])?.estimate())?
                    / 2;
                Some(Subtree::new(slack, [&top.moves.0[..], &[step]].concat()))
            };
            let children: Vec<Subtree> = Move::ALL.into_iter().filter_map(child).collect();
            // A pass ends only by a merge, so its last subtree stays even if it is empty.
            if children.is_empty() && pending.len() == 1 {
                break;
            }
            pending.pop();
            pending.extend(children);
        }
        Ok(pending)
    })?;
    Ok(())
}
