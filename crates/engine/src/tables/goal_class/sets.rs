//! Whole sets of a class's tables: building them ahead of time, exporting them and importing them.

use std::collections::HashSet;

use taquin_pdb::FileError;
use taquin_pdb::internal::{Export, Padded};
use taquin_state::Metric;

use super::Tables;
use crate::error::{BuildError, StopReason};
use crate::runtime::Runtime;
use crate::tables::choice::TableSet;
use crate::tables::multi_tile::{self, MULTI_TILE_MAX_CELLS};
use crate::tables::non_additive::NonAdditiveSet;
use crate::tables::policy::Policy;
use crate::tables::spec::Set;
use crate::tables::tier::Tier;

impl Tables {
    /// Builds a set ahead of time, or the strongest below it that fits in memory.
    pub fn prepare(&self, set: TableSet, metric: Metric, runtime: &Runtime) -> Result<(), BuildError> {
        let size = self.class.size;
        self.check_metric(metric)?;
        self.cache.remove_damaged_files(size, runtime).map_err(BuildError::Stopped)?;
        if let Some((policy, tier)) = self.non_additive_tier(set, metric) {
            for tier in (1..=tier).rev() {
                if self.prepare_if_it_fits(policy, tier, runtime)? {
                    return Ok(());
                }
            }
            return policy.prepare(0, runtime).map_err(BuildError::Stopped);
        } else if set == TableSet::Small {
            return self.prepare_small(metric, runtime).map_err(BuildError::Stopped);
        }
        let is_strong = set == TableSet::Strong;
        if metric == Metric::Multi {
            let wanted = |tier: &Tier<_>| {
                tier.is_worth_saving && (is_strong || tier.bytes() <= multi_tile::DEFAULT_BYTES)
            };
            return self.prepare_all(self.multi_tile(), wanted, runtime);
        }
        self.prepare_all(&self.automata, |tier| tier.is_worth_saving, runtime)?;
        // Additive tables are read on demand, so the strongest that fit serve short searches too.
        for (index, tier) in self.additive.tiers.iter().enumerate().rev() {
            if tier.min_nodes == 0 && self.prepare_if_it_fits(&self.additive, index, runtime)? {
                return self.prepare_all(&self.additive, |tier| is_strong && tier.min_nodes > 0, runtime);
            }
        }
        // The cheapest may be stored, and so fit where building it would not.
        self.additive.prepare(0, runtime).map_err(BuildError::Stopped)
    }

    fn prepare_small(&self, metric: Metric, runtime: &Runtime) -> Result<(), StopReason> {
        let (class, set) = (&self.class, TableSet::Small);
        if metric == Metric::Multi {
            return self.multi_tile().prepare(class.multi_tile_tier(&self.multi_tile().tiers, set), runtime);
        }
        self.automata.prepare(class.automaton_tier(&self.automata.tiers, set), runtime)?;
        self.additive.prepare(class.additive_tier(&self.additive.tiers, set), runtime)
    }

    /// One file with the tables of a set.
    pub fn export(&self, set: TableSet, metric: Metric, runtime: &Runtime) -> Result<Vec<u8>, BuildError> {
        self.check_metric(metric)?;
        let (class, mut export) = (&self.class, Export::default());
        let added = if let Some((policy, tier)) = self.non_additive_tier(set, metric) {
            // An export without a table could not be imported.
            policy.export(tier + usize::from(policy.tiers[tier].tables.is_empty()), &mut export, runtime)
        } else if metric == Metric::Multi {
            self.multi_tile().export(
                class.multi_tile_tier(&self.multi_tile().tiers, set),
                &mut export,
                runtime,
            )
        } else {
            let additive =
                self.additive.export(class.additive_tier(&self.additive.tiers, set), &mut export, runtime);
            let automaton = class.automaton_tier(&self.automata.tiers, set);
            additive.and_then(|()| self.automata.export(automaton, &mut export, runtime))
        };
        added.map(|()| export.into_file()).map_err(BuildError::Stopped)
    }

    /// Takes the tables of an export that some tier has. If that is none, it was made for another class.
    pub fn import(&self, tables: &[(String, Padded)]) -> Result<(), FileError> {
        let mut is_used = false;
        for (name, padded) in tables {
            // An automaton serves every goal of its size, so it tells nothing.
            is_used |= !self.automata.import(name, padded)? && self.import_table(name, padded)?;
        }
        let foreign =
            || FileError::WrongContents("tables that this size, goal and partition do not use".into());
        is_used.then_some(()).ok_or_else(foreign)
    }

    /// Takes one table, and says whether some tier has it.
    pub fn import_table(&self, name: &str, padded: &Padded) -> Result<bool, FileError> {
        let has_multi_tile = self.class.size.cells() <= MULTI_TILE_MAX_CELLS;
        for policy in
            [Metric::Single, Metric::Multi].into_iter().filter_map(|metric| self.non_additive(metric))
        {
            if policy.import(name, padded)? {
                return Ok(true);
            }
        }
        Ok(self.automata.import(name, padded)?
            || self.additive.import(name, padded)?
            || (has_multi_tile && self.multi_tile().import(name, padded)?))
    }

    /// The name and the size of each table that a search in this metric may want, and that is not in memory.
    pub fn absent_tables(&self, metric: Metric) -> Vec<(String, u64)> {
        let mut tables = match metric {
            _ if self.proves_over_colours(metric) => {
                self.non_additive(metric).map_or(Vec::new(), Policy::absent_tables)
            }
            Metric::Multi if self.class.size.cells() > MULTI_TILE_MAX_CELLS => Vec::new(),
            Metric::Multi => self.multi_tile().absent_tables(),
            _ => [self.additive.absent_tables(), self.automata.absent_tables()].concat(),
        };
        let mut names = HashSet::new();
        tables.retain(|(name, _)| names.insert(name.clone()));
        tables
    }

    /// The policy and the tier of a set, if proofs search over colours.
    fn non_additive_tier(&self, set: TableSet, metric: Metric) -> Option<(&Policy<NonAdditiveSet>, usize)> {
        let policy = self.non_additive(metric).filter(|_| self.proves_over_colours(metric))?;
        Some((policy, self.class.non_additive_tier(&policy.tiers, set)))
    }

    fn check_metric(&self, metric: Metric) -> Result<(), BuildError> {
        match metric {
            _ if self.proves_over_colours(metric) => {
                self.non_additive(metric).map(drop).ok_or(BuildError::NoTables(self.class.size))
            }
            Metric::Multi if self.class.size.cells() > MULTI_TILE_MAX_CELLS => {
                Err(BuildError::NoTables(self.class.size))
            }
            Metric::Multi => Ok(()),
            _ => self.check_memory(),
        }
    }

    fn prepare_all<S: Set>(
        &self,
        policy: &Policy<S>,
        wanted: impl Fn(&Tier<S>) -> bool,
        runtime: &Runtime,
    ) -> Result<(), BuildError> {
        let mut tiers = policy.tiers.iter().enumerate().filter(|(_, tier)| wanted(tier));
        tiers.try_for_each(|(index, _)| self.prepare_if_it_fits(policy, index, runtime).map(drop))
    }

    fn prepare_if_it_fits<S: Set>(
        &self,
        policy: &Policy<S>,
        index: usize,
        runtime: &Runtime,
    ) -> Result<bool, BuildError> {
        if policy.tiers[index].cold_peak() > self.cache.resources().usable_memory() {
            return Ok(false);
        }
        match policy.prepare(index, runtime) {
            Ok(()) => Ok(true),
            // Other tables or searches hold a part of the memory.
            Err(StopReason::MemoryLimit) => Ok(false),
            Err(reason) => Err(BuildError::Stopped(reason)),
        }
    }
}
