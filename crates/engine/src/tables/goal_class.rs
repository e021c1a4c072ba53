//! The tables of each class of goals. Goals with the same canonical frame form a class.

use std::sync::{Arc, Mutex, OnceLock};

use taquin_kernel::{Automaton, Groups, Layout};
use taquin_pdb::{Partition, PartitionError, Pattern};
use taquin_state::{Cell, Metric, Size};

use super::additive::{self, AdditiveSet};
use super::automata::{self, AutomatonSet};
use super::cache::TableCache;
use super::loader::Reading;
use super::multi_tile::{self, MULTI_TILE_MAX_CELLS, MultiTileSet};
use super::partitions::users_groups;
use super::policy::Policy;
use super::spec::Set;
use super::tier::Tier;
use super::walking_distance::WalkingTables;
use crate::error::{BuildError, StopReason};
use crate::goal_frame::GoalFrame;
use crate::runtime::{Runtime, lock};

/// The tables of classes that are not in use may take this fraction of the memory limit.
const IDLE_SHARE: u64 = 4;
const MOST_IDLE_CLASSES: usize = 64;

/// Which of a solver's tables to build ahead of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableSet {
    /// Those that serve easy and hard boards alike, once they are stored.
    #[default]
    Default,
    /// Also those that the hardest boards move on to.
    Strong,
}

/// All that the tables depend on.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct GoalClass {
    size: Size,
    home: Cell,
    /// The user's partition, which replaces the built-in ones.
    partition: Option<Groups>,
}

impl GoalClass {
    pub fn new(goal: &GoalFrame, partition: Option<&Partition>) -> Result<Self, PartitionError> {
        let partition = partition.map(|partition| users_groups(partition, goal)).transpose()?;
        Ok(GoalClass { size: goal.frame.size(), home: goal.frame.home(), partition })
    }
}

/// Every kind of table for one class of goals.
pub(crate) struct Tables {
    class: GoalClass,
    cache: Arc<TableCache>,
    pub additive: Policy<AdditiveSet>,
    pub automata: Policy<AutomatonSet>,
    multi_tile: OnceLock<Policy<MultiTileSet>>,
    lossless_automaton: OnceLock<Automaton>,
    walking_distance: OnceLock<WalkingTables>,
    suit_kernels: OnceLock<bool>,
}

impl Tables {
    fn new(class: GoalClass, cache: Arc<TableCache>) -> Self {
        let GoalClass { size, home, .. } = class;
        let memory = cache.resources().usable_memory();
        let additive = match &class.partition {
            Some(groups) => additive::partition_tiers(size, home, groups),
            None => additive::tiers(size, home, memory),
        };
        let automata = automata::tiers(size, cache.resources().threads.count(), memory);
        Tables {
            additive: Policy::new(cache.clone(), additive, additive::NODE_SECONDS),
            automata: Policy::new(cache.clone(), automata, additive::NODE_SECONDS),
            multi_tile: OnceLock::new(),
            lossless_automaton: OnceLock::new(),
            walking_distance: OnceLock::new(),
            suit_kernels: OnceLock::new(),
            class,
            cache,
        }
    }

    /// The size has at most [`MULTI_TILE_MAX_CELLS`].
    pub fn multi_tile(&self) -> &Policy<MultiTileSet> {
        self.multi_tile.get_or_init(|| {
            let tiers = multi_tile::tiers(self.class.size, self.class.home);
            Policy::new(self.cache.clone(), tiers, multi_tile::NODE_SECONDS)
        })
    }

    pub fn lossless_automaton(&self) -> &Automaton {
        self.lossless_automaton
            .get_or_init(|| automata::lossless(self.class.size, &self.cache.resources().threads))
    }

    pub fn walking_distance(&self) -> &WalkingTables {
        self.walking_distance.get_or_init(|| WalkingTables::new(self.class.size, self.class.home))
    }

    pub fn has_additive(&self) -> bool {
        !self.additive.tiers.is_empty()
    }

    /// Whether some additive tier has a table of this pattern.
    pub fn uses(&self, pattern: Pattern) -> bool {
        self.additive.tiers.iter().any(|tier| tier.recipe.patterns().contains(&pattern))
    }

    /// The sorted names of the tables of the user's partition, if there is one.
    pub fn partition_names(&self) -> Option<Vec<String>> {
        self.class.partition.as_ref()?;
        let mut names: Vec<_> =
            self.additive.tiers[0].tables.iter().map(|table| table.subject.name()).collect();
        names.sort();
        Some(names)
    }

    /// Refuses additive tables of which even the cheapest cannot be read or built within the memory limit.
    pub fn check_memory(&self) -> Result<(), BuildError> {
        let (resources, Some(tier)) = (self.cache.resources(), self.additive.tiers.first()) else {
            return Err(BuildError::NoTables(self.class.size));
        };
        let needed = tier.price(&self.cache, Reading::Whole).peak_bytes;
        if needed > resources.usable_memory() {
            return Err(BuildError::TooLarge { needed, limit: resources.memory.limit() });
        }
        Ok(())
    }

    /// Whether there are additive tables that fit in memory and that the kernels can search.
    pub fn suit_kernels(&self) -> bool {
        let suit = || self.additive.tiers.iter().all(|tier| Layout::suits(&tier.recipe));
        *self.suit_kernels.get_or_init(|| self.check_memory().is_ok() && suit())
    }

    /// Builds a set ahead of time, or the strongest below it that fits in memory.
    pub fn prepare(&self, set: TableSet, metric: Metric, runtime: &Runtime) -> Result<(), BuildError> {
        let size = self.class.size;
        if metric == Metric::Multi && size.cells() > MULTI_TILE_MAX_CELLS {
            return Err(BuildError::NoTables(size));
        } else if metric == Metric::Single {
            self.check_memory()?;
        }
        self.cache.remove_damaged_files(size, runtime).map_err(BuildError::Stopped)?;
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

    fn loaded_bytes(&self) -> u64 {
        let multi_tile = self.multi_tile.get().map_or(0, Policy::loaded_bytes);
        self.additive.loaded_bytes() + self.automata.loaded_bytes() + multi_tile
    }

    fn unload(&self) {
        self.additive.unload();
        self.automata.unload();
        self.multi_tile.get().into_iter().for_each(Policy::unload);
    }
}

/// The classes that share one cache.
pub(crate) struct TableRegistry {
    cache: Arc<TableCache>,
    /// The most recently asked for first.
    classes: Mutex<Vec<Arc<Tables>>>,
}

impl TableRegistry {
    pub fn new(cache: TableCache) -> Self {
        TableRegistry { cache: Arc::new(cache), classes: Mutex::default() }
    }

    pub fn cache(&self) -> &TableCache {
        &self.cache
    }

    /// A class's tables. Those of the least recently used classes are unloaded to make room for them.
    pub fn tables(&self, class: GoalClass) -> Arc<Tables> {
        let mut classes = lock(&self.classes);
        let tables = match classes.iter().position(|tables| tables.class == class) {
            Some(0) => return classes[0].clone(),
            Some(index) => classes.remove(index),
            None => Arc::new(Tables::new(class, self.cache.clone())),
        };
        classes.truncate(MOST_IDLE_CLASSES);
        let mut room = self.cache.resources().memory.limit() / IDLE_SHARE;
        for idle in classes.iter() {
            match room.checked_sub(idle.loaded_bytes()) {
                Some(left) => room = left,
                None => idle.unload(),
            }
        }
        classes.insert(0, tables.clone());
        tables
    }
}
