//! Putting a policy's tiers in use and out of it, and making their files.

use std::sync::Arc;

use taquin_pdb::FileError;
use taquin_pdb::internal::{Export, Padded, complete};

use super::sliced_load::SlicedLoad;
use super::{Demand, Ledger, Policy};
use crate::error::StopReason;
use crate::runtime::{Runtime, lock};
use crate::tables::cache::{Origin, Place};
use crate::tables::loader::{BuildPlan, BuildTime, LoadError, Loader, Reading};
use crate::tables::spec::{Set, TableSpec};
use crate::tables::tier::Loaded;

impl<S: Set> Policy<S> {
    /// The tables for a search's next pass. The search should not hold those of its last, so that a copy
    /// that was read on demand is freed before the whole is read.
    pub async fn select(&self, demand: Demand, runtime: &Runtime) -> Result<Arc<Loaded<S>>, StopReason> {
        if runtime.pauses.are_on() {
            self.select_in_slices(demand, runtime).await
        } else {
            self.select_at_once(demand, runtime)
        }
    }

    fn select_at_once(&self, demand: Demand, runtime: &Runtime) -> Result<Arc<Loaded<S>>, StopReason> {
        let mut end = self.tiers.len();
        let mut loading = None;
        loop {
            let index = self.choose(demand, end, runtime).map(|offer| offer.tier);
            if let Some(set) = index.and_then(|index| self.loaded(index, demand.reading())) {
                return Ok(set);
            }
            if loading.is_none() {
                // Another call may load tables in the meantime, so the choice is made again.
                loading = Some(self.cache.lock_loading(runtime)?);
                // A sliced load holds memory, and this call does the same work faster and saves it.
                *lock(&self.sliced_load) = None;
                continue;
            }
            let index = index.ok_or(StopReason::MemoryLimit)?;
            match self.load(index, demand.reading(), runtime) {
                Ok(set) => return Ok(set),
                Err(LoadError::FileRejected) => {}
                Err(LoadError::Stopped(StopReason::MemoryLimit)) => end = index,
                Err(LoadError::Stopped(reason)) => return Err(reason),
            }
        }
    }

    async fn select_in_slices(
        &self,
        demand: Demand,
        runtime: &Runtime,
    ) -> Result<Arc<Loaded<S>>, StopReason> {
        let mut end = self.tiers.len();
        loop {
            let index = self.choose(demand, end, runtime).map(|offer| offer.tier);
            if let Some(set) = index.and_then(|index| self.loaded(index, Reading::Whole)) {
                return Ok(set);
            }
            // A load that is under way comes first, whatever its tier.
            if let slot @ None = &mut *lock(&self.sliced_load) {
                let index = index.ok_or(StopReason::MemoryLimit)?;
                *slot = Some(SlicedLoad::new(
                    self.cache.clone(),
                    self.tiers.clone(),
                    index,
                    self.strength(index),
                ));
            }
            while self.resume_loading(&mut end)? {
                runtime.pauses.after_piece().await;
                runtime.deadline.check()?;
            }
        }
    }

    fn loaded(&self, index: usize, reading: Reading) -> Option<Arc<Loaded<S>>> {
        let loaded = lock(&self.state).loaded[index].clone();
        loaded.filter(|set| !set.needs_reading_whole(reading))
    }

    /// Does a piece of the sliced load, and says whether more is left. A tier that does not fit lowers `end`.
    fn resume_loading(&self, end: &mut usize) -> Result<bool, StopReason> {
        let mut slot = lock(&self.sliced_load);
        let Some(mut load) = slot.take() else { return Ok(false) };
        match load.work.resume() {
            None => *slot = Some(load),
            Some(Ok(set)) => drop(self.install(set, BuildTime::default())),
            Some(Err(LoadError::FileRejected)) => {}
            Some(Err(LoadError::Stopped(StopReason::MemoryLimit))) => *end = load.tier.min(*end),
            Some(Err(LoadError::Stopped(reason))) => return Err(reason),
        }
        Ok(slot.is_some())
    }

    /// The caller holds the cache's loading lock.
    fn load(&self, index: usize, reading: Reading, runtime: &Runtime) -> Result<Arc<Loaded<S>>, LoadError> {
        let tier = &self.tiers[index];
        let was_loaded = lock(&self.state).loaded[index].take().is_some();
        // Another call may still hold a copy that is read on demand when the whole is read.
        let is_cramped = tier.bytes().saturating_mul(2) > runtime.memory().available();
        let reading = if was_loaded || is_cramped { Reading::Whole } else { reading };
        let mut loader =
            Loader::new(&self.cache, runtime, tier.build_plan(|subject| self.cache.find(subject)));
        let set = complete(tier.load(index, self.strength(index), &mut loader, reading, runtime))?;
        Ok(self.install(set, loader.built))
    }

    /// Puts a set in use, in place of those that it outgrows.
    fn install(&self, set: Loaded<S>, built: BuildTime) -> Arc<Loaded<S>> {
        let (index, tier, set) = (set.tier, &self.tiers[set.tier], Arc::new(set));
        let mut state = lock(&self.state);
        state.loaded[index] = Some(set.clone());
        let outgrown = if tier.min_nodes == 0 { &mut state.loaded[..index] } else { &mut [] };
        let outgrown: Vec<_> = outgrown.iter_mut().filter_map(Option::take).collect();
        let BuildTime { measured, foreseen } = state.ledger.builds;
        let builds = BuildTime { measured: measured + built.measured, foreseen: foreseen + built.foreseen };
        state.ledger = Ledger { forgone: vec![0.0; self.tiers.len()], builds, ..Ledger::default() };
        drop(state);
        outgrown.iter().for_each(|lower| tier.remove_files_of(lower, &self.cache));
        set
    }

    /// Takes a set out of use after a look-up failed or was inconsistent: the tables whose read failed, or
    /// else all that came from files. The next [`select`](Self::select) does without them.
    pub fn discard(&self, set: &Loaded<S>) -> Result<(), StopReason> {
        let inconsistent = FileError::Damaged("its entries are not distances".into());
        let unexplained = set.is_sound().then_some(&inconsistent);
        let mut result = Err(StopReason::CorruptTable);
        for cached in set.tables.iter().filter(|cached| cached.origin == Origin::Read) {
            let Some(fault) = S::Spec::fault(&cached.table).or(unexplained) else { continue };
            // Another call may have replaced it already.
            if self.cache.get::<S::Spec>(&cached.subject).is_some_and(|current| Arc::ptr_eq(&current, cached))
            {
                self.cache.reject(&cached.subject, fault);
            }
            for loaded in &mut lock(&self.state).loaded {
                loaded.take_if(|loaded| loaded.tables.iter().any(|other| Arc::ptr_eq(cached, other)));
            }
            result = Ok(());
        }
        result
    }

    /// Makes a tier's files ahead of time. If there is no directory, or it cannot be written, the tier is
    /// loaded instead.
    pub fn prepare(&self, index: usize, runtime: &Runtime) -> Result<(), StopReason> {
        let _loading = self.cache.lock_loading(runtime)?;
        *lock(&self.sliced_load) = None;
        loop {
            match self.try_prepare(index, runtime) {
                Ok(()) => return Ok(()),
                Err(LoadError::Stopped(reason)) => return Err(reason),
                Err(LoadError::FileRejected) => {}
            }
        }
    }

    fn try_prepare(&self, index: usize, runtime: &Runtime) -> Result<(), LoadError> {
        let tier = &self.tiers[index];
        let mut unsaved = Vec::new();
        if self.cache.store().is_some() {
            let plan = BuildPlan { save: true, ..tier.build_plan(|subject| self.cache.find_stored(subject)) };
            let mut loader = Loader::new(&self.cache, runtime, plan);
            for table in &tier.tables {
                let made = complete(loader.store(&table.spec))?;
                unsaved.extend(made.filter(|_| self.cache.find_stored(&table.subject) == Place::Nowhere));
            }
            if unsaved.is_empty() {
                return Ok(());
            }
        }
        self.load(index, Reading::Whole, runtime).map(drop)
    }

    /// Adds a tier's tables to an export.
    pub fn export(&self, index: usize, export: &mut Export, runtime: &Runtime) -> Result<(), StopReason> {
        let _loading = self.cache.lock_loading(runtime)?;
        let tier = &self.tiers[index];
        let plan = BuildPlan { save: false, ..tier.build_plan(|subject| self.cache.find_file(subject)) };
        let mut loader = Loader::new(&self.cache, runtime, plan);
        for table in &tier.tables {
            export.add(&table.subject, &complete(loader.payload(&table.spec))?);
        }
        Ok(())
    }

    /// The demand for the tier that a keeper was asked about under this name.
    pub fn demand_for(&self, name: &str) -> Option<Demand> {
        let tier = self.tiers.iter().position(|tier| S::name(&tier.recipe) == name);
        tier.map(|_| Demand { tier, ..Demand::default() })
    }

    /// Takes a table of an export, and says whether some tier has it. A caller's bytes are outside the budget, and
    /// a keeper's are passed over if they do not fit in it.
    pub fn import(&self, name: &str, padded: &Padded, is_kept: bool) -> Result<bool, FileError> {
        let mut tables = self.tiers.iter().flat_map(|tier| &tier.tables);
        let Some(table) = tables.find(|table| table.subject.name() == name) else { return Ok(false) };
        let bytes = if is_kept { table.cost.bytes } else { 0 };
        let Ok(memory) = self.cache.resources().memory.reserve(bytes) else { return Ok(true) };
        self.cache.import(table.subject.clone(), table.spec.decode_in_place(padded.clone())?, memory);
        lock(&self.state).next_review = 0;
        Ok(true)
    }

    /// The name and the size of each table that is not in memory, of the tiers that would fit there beside a search.
    pub fn absent_tables(&self) -> Vec<(String, u64)> {
        let room = self.cache.resources().memory.available() / 4 * 3;
        let fitting = self
            .tiers
            .iter()
            .filter(|tier| tier.build_plan(|subject| self.cache.find(subject)).bytes <= room);
        let tables = fitting.flat_map(|tier| &tier.tables);
        let absent = tables.filter(|table| self.cache.find(&table.subject) != Place::Memory);
        absent.map(|table| (table.subject.name(), table.cost.bytes)).collect()
    }

    /// The bytes of the strongest set that is loaded.
    pub fn loaded_bytes(&self) -> u64 {
        let strongest = lock(&self.state).loaded.iter().rposition(Option::is_some);
        strongest.map_or(0, |index| self.tiers[index].bytes())
    }

    /// Frees the loaded sets, as soon as no search holds them.
    pub fn unload(&self) {
        lock(&self.state).loaded.fill(None);
        *lock(&self.sliced_load) = None;
    }
}
