//! Whole sets of a class's tables: building them ahead of time, naming their files, exporting and importing them.

use std::collections::HashSet;

use taquin_pdb::FileError;
use taquin_pdb::internal::{Export, Padded, Subject};
use taquin_state::Metric;

use super::Tables;
use crate::error::{BuildError, StopReason};
use crate::runtime::Runtime;
use crate::tables::choice::TableSet;
use crate::tables::multi_tile::MULTI_TILE_MAX_CELLS;
use crate::tables::policy::{Demand, Policy};
use crate::tables::spec::Set;

/// What is done to a tier, whatever the kind of its tables.
trait Tiers {
    fn subjects(&self, tier: usize) -> Vec<Subject>;

    fn export(&self, tier: usize, export: &mut Export, runtime: &Runtime) -> Result<(), StopReason>;

    /// Makes the tier's files, or those of the strongest below it that fits in memory.
    fn store(&self, tier: usize, runtime: &Runtime) -> Result<(), StopReason>;
}

impl<S: Set> Tiers for Policy<S> {
    fn subjects(&self, tier: usize) -> Vec<Subject> {
        self.tiers[tier].tables.iter().map(|table| table.subject.clone()).collect()
    }

    fn export(&self, tier: usize, export: &mut Export, runtime: &Runtime) -> Result<(), StopReason> {
        Policy::export(self, tier, export, runtime)
    }

    fn store(&self, tier: usize, runtime: &Runtime) -> Result<(), StopReason> {
        for index in (1..=tier).rev() {
            // A tier that serves only long passes does not stand in for those below it.
            if prepare_if_it_fits(self, index, runtime)? && self.tiers[index].min_nodes == 0 {
                return Ok(());
            }
        }
        // The cheapest may be stored, and so fit where building it would not.
        self.prepare(0, runtime)
    }
}

impl Tables {
    /// The tiers that a search on this set reads.
    fn tiers_of(&self, set: TableSet, metric: Metric) -> Result<Vec<(&dyn Tiers, usize)>, BuildError> {
        let class = &self.class;
        let no_tables = BuildError::NoTables(class.size);
        if self.proves_over_colours(metric) {
            let policy = self.non_additive(metric).ok_or(no_tables)?;
            let tier = class.non_additive_tier(&policy.tiers, set);
            // An export without a table could not be imported.
            Ok(vec![(policy, tier + usize::from(policy.tiers[tier].tables.is_empty()))])
        } else if metric == Metric::Multi && class.size.cells() <= MULTI_TILE_MAX_CELLS {
            Ok(vec![(self.multi_tile(), class.multi_tile_tier(&self.multi_tile().tiers, set))])
        } else if metric == Metric::Single && self.has_additive() {
            Ok(vec![
                (&self.automata, class.automaton_tier(&self.automata.tiers, set)),
                (&self.additive, class.additive_tier(&self.additive.tiers, set)),
            ])
        } else {
            Err(no_tables)
        }
    }

    /// The same, for work that must hold at least the smallest of them in memory.
    fn tiers_to_make(&self, set: TableSet, metric: Metric) -> Result<Vec<(&dyn Tiers, usize)>, BuildError> {
        let tiers = self.tiers_of(set, metric)?;
        if metric == Metric::Single && !self.proves_over_colours(metric) {
            self.check_memory()?;
        }
        Ok(tiers)
    }

    pub fn subjects(&self, set: TableSet, metric: Metric) -> Result<Vec<Subject>, BuildError> {
        Ok(self.tiers_of(set, metric)?.into_iter().flat_map(|(kind, tier)| kind.subjects(tier)).collect())
    }

    /// Builds a set ahead of time, or the strongest below it that fits in memory.
    pub fn prepare(&self, set: TableSet, metric: Metric, runtime: &Runtime) -> Result<(), BuildError> {
        let tiers = self.tiers_to_make(set, metric)?;
        let prepare = || {
            self.cache.remove_damaged_files(self.class.size, runtime)?;
            // The largest first: the allocator keeps what a small build frees, which would add to a later peak.
            tiers.iter().rev().try_for_each(|(kind, tier)| kind.store(*tier, runtime))?;
            // These kinds are read whole, so searches that choose their own tables gain from having every size.
            match metric {
                _ if set == TableSet::Small || self.proves_over_colours(metric) => Ok(()),
                Metric::Multi => prepare_all(self.multi_tile(), tiers[0].1, runtime),
                _ => prepare_all(&self.automata, self.automata.tiers.len(), runtime),
            }
        };
        prepare().map_err(BuildError::Stopped)
    }

    /// One file with the tables of a set.
    pub fn export(&self, set: TableSet, metric: Metric, runtime: &Runtime) -> Result<Vec<u8>, BuildError> {
        let mut export = Export::default();
        for (kind, tier) in self.tiers_to_make(set, metric)?.into_iter().rev() {
            kind.export(tier, &mut export, runtime).map_err(BuildError::Stopped)?;
        }
        Ok(export.into_file())
    }

    /// Takes the tables of an export that some tier has. If that is none, it was made for another class.
    pub fn import(&self, tables: &[(String, Padded)]) -> Result<(), FileError> {
        let mut is_used = false;
        for (name, padded) in tables {
            // An automaton serves every goal of its size, so it tells nothing.
            is_used |=
                !self.automata.import(name, padded, false)? && self.import_table(name, padded, false)?;
        }
        let foreign =
            || FileError::WrongContents("tables that this size, goal and partition do not use".into());
        is_used.then_some(()).ok_or_else(foreign)
    }

    /// Takes one table, and says whether some tier has it.
    pub fn import_table(&self, name: &str, padded: &Padded, is_kept: bool) -> Result<bool, FileError> {
        let has_multi_tile = self.class.size.cells() <= MULTI_TILE_MAX_CELLS;
        for policy in
            [Metric::Single, Metric::Multi].into_iter().filter_map(|metric| self.non_additive(metric))
        {
            if policy.import(name, padded, is_kept)? {
                return Ok(true);
            }
        }
        Ok(self.automata.import(name, padded, is_kept)?
            || self.additive.import(name, padded, is_kept)?
            || (has_multi_tile && self.multi_tile().import(name, padded, is_kept)?))
    }

    /// The demand for the set that a keeper was asked about under this name.
    pub fn demand_for(&self, name: &str, metric: Metric) -> Option<Demand> {
        match metric {
            _ if self.proves_over_colours(metric) => self.non_additive(metric)?.demand_for(name),
            Metric::Multi if self.class.size.cells() > MULTI_TILE_MAX_CELLS => None,
            Metric::Multi => self.multi_tile().demand_for(name),
            _ => self.additive.demand_for(name),
        }
    }

    /// Loads the set that [`demand_for`](Self::demand_for) found.
    pub async fn load(&self, demand: Demand, metric: Metric, runtime: &Runtime) -> Result<(), StopReason> {
        match self.non_additive(metric).filter(|_| self.proves_over_colours(metric)) {
            Some(policy) => policy.select(demand, runtime).await.map(drop),
            None if metric == Metric::Multi => self.multi_tile().select(demand, runtime).await.map(drop),
            None => self.additive.select(demand, runtime).await.map(drop),
        }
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
}

/// Those of the tiers below `end` that are worth a file.
fn prepare_all<S: Set>(policy: &Policy<S>, end: usize, runtime: &Runtime) -> Result<(), StopReason> {
    let mut tiers = (0..end).filter(|&index| policy.tiers[index].is_worth_saving);
    tiers.try_for_each(|index| prepare_if_it_fits(policy, index, runtime).map(drop))
}

fn prepare_if_it_fits<S: Set>(
    policy: &Policy<S>,
    index: usize,
    runtime: &Runtime,
) -> Result<bool, StopReason> {
    if policy.tiers[index].cold_peak() > runtime.resources.usable_memory() {
        return Ok(false);
    }
    match policy.prepare(index, runtime) {
        // Other tables or searches hold a part of the memory.
        Err(StopReason::MemoryLimit) => Ok(false),
        prepared => prepared.map(|()| true),
    }
}
