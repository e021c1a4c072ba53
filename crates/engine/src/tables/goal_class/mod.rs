//! The tables of each class of goals. Goals with the same canonical frame form a class.

mod sets;

use std::sync::{Arc, Mutex, OnceLock};

use taquin_kernel::{Automaton, Groups, Layout};
use taquin_pdb::internal::Frame;
use taquin_pdb::{PartitionError, Pattern};
use taquin_state::{Cell, Metric, Size};

use crate::colouring::Colouring;
use crate::error::BuildError;
use crate::goal_frame::GoalFrame;
use crate::runtime::lock;
use crate::tables::additive::{self, AdditiveSet};
use crate::tables::automata::{self, AutomatonSet};
use crate::tables::cache::TableCache;
use crate::tables::choice::{TableChoice, TableSet};
use crate::tables::loader::Reading;
use crate::tables::multi_tile::{self, MultiTileSet};
use crate::tables::non_additive::{self, NonAdditiveSet};
use crate::tables::partition_choice::PartitionChoice;
use crate::tables::policy::{BRIEF_BUILD, Policy, Selection};
use crate::tables::spec::Set;
use crate::tables::tier::Tier;
use crate::tables::walking_distance::WalkingTables;

/// The tables of classes that are not in use may take this fraction of the memory limit.
const IDLE_SHARE: u64 = 4;
const MOST_IDLE_CLASSES: usize = 64;
/// The most bytes of a small set's automaton, and of its tables up to 16 cells and above.
const SMALL_AUTOMATON: u64 = 750_000;
const SMALL_TABLES: [u64; 2] = [3_400_000, 31_000_000];

/// All that the tables depend on.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct GoalClass {
    size: Size,
    home: Cell,
    /// The user's partitions, if any, which replace the built-in ones.
    partitions: Vec<Groups>,
    choice: TableChoice,
    /// Of a goal that many boards meet. The other fields are then those of one such board.
    colouring: Option<Arc<Colouring>>,
}

impl GoalClass {
    pub fn new(
        goal: &GoalFrame,
        partitions: &[PartitionChoice],
        choice: TableChoice,
    ) -> Result<Self, PartitionError> {
        let partitions =
            partitions.iter().map(|partition| partition.groups(goal)).collect::<Result<_, _>>()?;
        let canonical = goal.colouring.as_ref().map(|_| Frame::new(&goal.board));
        let frame = canonical.as_ref().unwrap_or(&goal.frame);
        Ok(GoalClass {
            size: frame.size(),
            home: frame.home(),
            partitions,
            choice,
            colouring: goal.colouring.clone(),
        })
    }

    fn small_tables(&self) -> u64 {
        SMALL_TABLES[usize::from(self.size.cells() > 16)]
    }

    fn additive_tier(&self, tiers: &[Tier<AdditiveSet>], set: TableSet) -> usize {
        tier_of(tiers, set, self.small_tables(), u64::MAX)
    }

    fn automaton_tier(&self, tiers: &[Tier<AutomatonSet>], set: TableSet) -> usize {
        tier_of(tiers, set, SMALL_AUTOMATON, u64::MAX)
    }

    fn multi_tile_tier(&self, tiers: &[Tier<MultiTileSet>], set: TableSet) -> usize {
        tier_of(tiers, set, self.small_tables(), multi_tile::DEFAULT_BYTES)
    }

    fn non_additive_tier(&self, tiers: &[Tier<NonAdditiveSet>], set: TableSet) -> usize {
        tier_of(tiers, set, self.small_tables(), u64::MAX)
    }

    fn selection(&self, tier: impl FnOnce(TableSet) -> usize) -> Selection {
        match self.choice.set() {
            Some(set) => Selection::Fixed(tier(set)),
            None if self.choice == TableChoice::Stored => Selection::Stored,
            None => Selection::ByEffort,
        }
    }
}

/// The strongest tier of a set, given the most bytes of the small and of the default one.
fn tier_of<S: Set>(tiers: &[Tier<S>], set: TableSet, small: u64, default: u64) -> usize {
    let is_within = |tier: &Tier<S>| match set {
        TableSet::Small => tier.min_nodes == 0 && tier.bytes() <= small,
        TableSet::Default => tier.min_nodes == 0 && tier.bytes() <= default,
        TableSet::Strong => true,
    };
    tiers.iter().rposition(is_within).unwrap_or(0)
}

/// Every kind of table for one class of goals.
pub(crate) struct Tables {
    class: GoalClass,
    cache: Arc<TableCache>,
    pub additive: Policy<AdditiveSet>,
    pub automata: Policy<AutomatonSet>,
    multi_tile: OnceLock<Policy<MultiTileSet>>,
    /// For the single-tile and the multi-tile metric.
    non_additive: [OnceLock<Policy<NonAdditiveSet>>; 2],
    lossless_automaton: OnceLock<Automaton>,
    walking_distance: OnceLock<WalkingTables>,
    suit_kernels: OnceLock<bool>,
}

impl Tables {
    fn new(class: GoalClass, cache: Arc<TableCache>) -> Self {
        let GoalClass { size, home, .. } = class;
        // A set that is named is not cut down to fit.
        let memory = if class.choice.set().is_some() { u64::MAX } else { cache.resources().usable_memory() };
        let additive = match &class.partitions[..] {
            [] => additive::tiers(size, home, memory),
            partitions => additive::partition_tiers(size, home, partitions),
        };
        let automata = automata::tiers(size, cache.resources().threads.count(), memory);
        let mut of_additive = class.selection(|set| class.additive_tier(&additive, set));
        let mut of_automata = class.selection(|set| class.automaton_tier(&automata, set));
        if !class.partitions.is_empty() && class.choice == TableChoice::Auto {
            // Nothing here depends on what is stored, so node counts repeat.
            let room = memory.saturating_sub(additive[0].cold_peak());
            let fitting = automata.iter().take_while(|tier| tier.cold_peak() <= room).count();
            of_additive = Selection::Fixed(0);
            of_automata = Selection::Fixed(class.automaton_tier(&automata[..fitting], TableSet::Small));
        }
        Tables {
            additive: Policy::new(cache.clone(), additive, of_additive, additive::NODE_SECONDS),
            automata: Policy::new(cache.clone(), automata, of_automata, additive::NODE_SECONDS),
            multi_tile: OnceLock::new(),
            non_additive: Default::default(),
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
            let selection = self.class.selection(|set| self.class.multi_tile_tier(&tiers, set));
            Policy::new(self.cache.clone(), tiers, selection, multi_tile::NODE_SECONDS)
        })
    }

    /// `None` unless many boards meet the goal, and some table of it is small enough.
    pub fn non_additive(&self, metric: Metric) -> Option<&Policy<NonAdditiveSet>> {
        let colouring = self.class.colouring.as_ref()?;
        let policy = self.non_additive[usize::from(metric == Metric::Multi)].get_or_init(|| {
            let tiers = non_additive::tiers(colouring, metric);
            let selection = self.class.selection(|set| self.class.non_additive_tier(&tiers, set));
            Policy::new(self.cache.clone(), tiers, selection, non_additive::NODE_SECONDS)
        });
        (!policy.tiers.is_empty()).then_some(policy)
    }

    /// Whether many boards meet the goal, and a proof searches over colours and not towards each of them.
    pub fn proves_over_colours(&self, metric: Metric) -> bool {
        let has_ordinary_tables = || match metric {
            Metric::Multi => self.class.size.cells() <= multi_tile::MULTI_TILE_MAX_CELLS,
            _ => self.suit_kernels(),
        };
        self.class.colouring.as_ref().is_some_and(|goal| !goal.suits_members() || !has_ordinary_tables())
    }

    /// The class of another goal, with the same choice of tables.
    pub fn class_of(&self, goal: &GoalFrame) -> GoalClass {
        GoalClass::new(goal, &[], self.class.choice).expect("only a partition can be wrong")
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

    /// Whether the caller named the additive tables, as a set or as partitions.
    pub fn are_named(&self) -> bool {
        self.class.choice.set().is_some() || !self.class.partitions.is_empty()
    }

    /// Whether some additive tier has a table of this pattern.
    pub fn uses(&self, pattern: Pattern) -> bool {
        self.additive.tiers.iter().flat_map(|tier| &tier.tables).any(|table| table.spec == pattern)
    }

    /// The sorted names of the tables of the user's partitions, if there are any.
    pub fn partition_names(&self) -> Option<Vec<String>> {
        self.class.partitions.first()?;
        let mut names: Vec<_> =
            self.additive.tiers[0].tables.iter().map(|table| table.subject.name()).collect();
        names.sort_unstable();
        Some(names)
    }

    /// Built-in tables that cannot be had give way to smaller ones or to none, but a user's partition does not.
    pub fn check_partition(&self) -> Result<(), BuildError> {
        let Some(tier) = self.class.partitions.first().and(self.additive.tiers.first()) else {
            return Ok(());
        };
        let room = tier.recipe.catalogue.given_views().len();
        if room < self.class.partitions.len() {
            return Err(BuildError::TooManyPartitions { room });
        }
        if self.class.choice == TableChoice::Stored
            && tier.price(&self.cache, Reading::Whole).build_seconds > BRIEF_BUILD
        {
            return Err(BuildError::NotStored);
        }
        self.check_memory()
    }

    /// Nor does a set that the caller named. For a search that would read it.
    pub fn check_named_set(&self) -> Result<(), BuildError> {
        let is_named = self.class.choice.set().is_some() && self.has_additive();
        if is_named && !self.suit_kernels() { self.check_memory() } else { Ok(()) }
    }

    /// The peak of loading the least additive tables that a search can use.
    fn least_peak(&self) -> Option<u64> {
        let least = if let Selection::Fixed(tier) = self.additive.selection { tier } else { 0 };
        Some(self.additive.tiers.get(least)?.price(&self.cache, Reading::Whole).peak_bytes)
    }

    fn check_memory(&self) -> Result<(), BuildError> {
        let (resources, peak) =
            (self.cache.resources(), self.least_peak().ok_or(BuildError::NoTables(self.class.size))?);
        let limit = resources.memory.limit();
        if peak > resources.usable_memory() {
            let of_threads = limit - resources.usable_memory();
            return Err(BuildError::TooLarge { needed: peak.saturating_add(of_threads), limit });
        }
        Ok(())
    }

    /// Whether there are additive tables that fit in memory and that the kernels can search.
    pub fn suit_kernels(&self) -> bool {
        let suit = || self.additive.tiers.iter().all(|tier| Layout::suits(&tier.recipe.catalogue));
        *self.suit_kernels.get_or_init(|| self.check_memory().is_ok() && suit())
    }

    fn loaded_bytes(&self) -> u64 {
        let multi_tile = self.multi_tile.get().map_or(0, Policy::loaded_bytes);
        let non_additive: u64 =
            self.non_additive.iter().filter_map(OnceLock::get).map(Policy::loaded_bytes).sum();
        self.additive.loaded_bytes() + self.automata.loaded_bytes() + multi_tile + non_additive
    }

    fn unload(&self) {
        self.additive.unload();
        self.automata.unload();
        self.multi_tile.get().into_iter().for_each(Policy::unload);
        self.non_additive.iter().filter_map(OnceLock::get).for_each(Policy::unload);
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
        if tables.class.choice.set().is_some() {
            // It has no smaller set to fall back on. Half of what it leaves is for its automaton and its search.
            let left =
                self.cache.resources().usable_memory().saturating_sub(tables.least_peak().unwrap_or(0));
            room = room.min(left / 2);
        }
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
