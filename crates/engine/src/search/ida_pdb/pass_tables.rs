//! The tables of one pass, with the board's distances in them.

use std::sync::Arc;

use taquin_kernel::{Catalogue, Distances, InstructionSet, Layout, Position};

use super::instance::Instance;
use super::partition_pick::Picker;
use super::subtree::{CorruptTable, SubtreeSearch};
use crate::error::StopReason;
use crate::names::HeuristicKind;
use crate::runtime::lock;
use crate::search::context::Context;
use crate::tables::{AdditiveSet, AutomatonSet, Demand, Loaded};

/// Which move strings a search refuses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pruning {
    /// Those that an automaton knows as duplicates. One shortest solution is left.
    Duplicates,
    /// Only a move back. Every shortest solution is left.
    Lossless,
}

/// What a search remembers of its last pass. It does not hold the tables, so that they can be freed.
pub(super) struct LastTables {
    pub strength: f64,
    catalogue: Arc<Catalogue>,
    distances: Distances,
}

pub(super) struct PassTables {
    set: Arc<Loaded<AdditiveSet>>,
    automata: Option<Arc<Loaded<AutomatonSet>>>,
    /// The set's own, or that of the partitions that were picked for this board.
    layout: Arc<Layout>,
    distances: Distances,
    /// How many times faster a search is on them than on those of the last pass.
    pub speedup: f64,
}

/// Where the set has a library, the board gets its own partitions, for a pass at this bound and any later one.
fn layout(
    set: &AdditiveSet,
    automaton: Option<&Loaded<AutomatonSet>>,
    instance: &Instance,
    bound: usize,
) -> Result<Arc<Layout>, CorruptTable> {
    let Some(automaton) = automaton.filter(|_| set.has_library()) else {
        return Ok(set.layout().expect("the method was chosen for tables that suit the kernels").clone());
    };
    let (labels, deadline) = (&instance.labels, &instance.runtime().deadline);
    if let Some((_, layout)) = lock(&set.last_pick).clone().filter(|(board, _)| board == labels) {
        return Ok(layout);
    }
    let layout = Arc::new(Picker { set, automaton, labels, bound, deadline }.pick()?);
    if deadline.check().is_ok() {
        *lock(&set.last_pick) = Some((labels.clone(), layout.clone()));
    }
    Ok(layout)
}

impl PassTables {
    /// Tables that suit the demand. Those that prove corrupt on the board itself are replaced.
    pub async fn select(
        instance: &Instance,
        last: Option<&LastTables>,
        bound: usize,
        demand: Demand,
        pruning: Pruning,
    ) -> Result<Self, StopReason> {
        let Context { runtime, tables, .. } = &instance.context;
        loop {
            let set = tables.additive.select(demand, runtime).await?;
            let speedup = last.map_or(1.0, |last| set.strength / last.strength);
            let automata = match pruning {
                Pruning::Duplicates => Some(tables.automata.select(demand.sped_up(speedup), runtime).await?),
                Pruning::Lossless => None,
            };
            let distances = |layout: &Layout| match last {
                Some(last) if Arc::ptr_eq(&last.catalogue, layout.catalogue()) => {
                    Some(last.distances.clone())
                }
                _ => Distances::new(layout, &instance.labels),
            };
            if let Ok(layout) = layout(&set, automata.as_deref(), instance, bound)
                && let Some(distances) = distances(&layout)
                && set.is_sound()
            {
                return Ok(PassTables { set, automata, layout, distances, speedup });
            }
            tables.additive.discard(&set)?;
        }
    }

    /// Notes them as the last that the search has read.
    pub fn record(&self, instance: &Instance) {
        let catalogue = self.layout.catalogue();
        let read = instance.context.goal.tables_read(catalogue, catalogue.view_count());
        instance
            .best
            .record(|record| (record.heuristic, record.tables) = (Some(HeuristicKind::Pdb), Some(read)));
    }

    pub fn subtrees<'a>(&'a self, instance: &'a Instance, instructions: InstructionSet) -> SubtreeSearch<'a> {
        let automaton = match &self.automata {
            Some(set) => set,
            None => instance.context.tables.lossless_automaton(),
        };
        SubtreeSearch {
            instance,
            tables: &self.set,
            automata: self.automata.as_deref(),
            root: Position::root(&self.layout, automaton, &instance.labels, &self.distances),
            instructions,
        }
    }

    /// The result of some work on the tables, which are remembered in `last`. `None` if they have proved
    /// corrupt: they are then out of use, and the work has to be done again.
    pub fn vouch<T>(
        self,
        result: Result<T, CorruptTable>,
        instance: &Instance,
        last: &mut Option<LastTables>,
    ) -> Result<Option<T>, StopReason> {
        let catalogue = self.layout.catalogue().clone();
        let PassTables { set, distances, .. } = self;
        let Some(result) = result.ok().filter(|_| set.is_sound()) else {
            *last = None;
            return instance.context.tables.additive.discard(&set).map(|()| None);
        };
        *last = Some(LastTables { strength: set.strength, catalogue, distances });
        Ok(Some(result))
    }
}
