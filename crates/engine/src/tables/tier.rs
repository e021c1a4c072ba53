//! One of the sets of tables that a policy chooses among: what it costs, and loading it.

use std::ops::Deref;
use std::sync::Arc;

use taquin_pdb::internal::Subject;

use super::cache::{Cached, Origin, Place, TableCache};
use super::loader::{BuildPlan, LoadError, Loader, Reading};
use super::spec::{Cost, Set, TableSpec};
use crate::runtime::Runtime;

/// Converting a table from an older format and writing it again.
const CONVERT_SECONDS_PER_BYTE: f64 = 7e-9;
/// Once this share of a set has been read on demand, the rest is read at once.
const READ_WHOLE_AFTER: f64 = 0.04;

pub(super) type TableOf<S> = <<S as Set>::Spec as TableSpec>::Table;

pub(super) struct Tier<S: Set> {
    pub recipe: S::Recipe,
    /// About how many times faster a search is on it than on the tier below.
    pub speedup: f64,
    /// It serves only passes of at least this many nodes, and the tier below stays loaded for the others.
    pub min_nodes: u64,
    /// Whether that holds even if the caller named its set, and it never serves a sliced solve.
    pub waits_even_if_named: bool,
    /// Whether only the work of other searches counts towards building it.
    pub is_for_batches: bool,
    /// Whether its tables take long enough to build to be worth a notice and a file.
    pub is_worth_saving: bool,
    pub tables: Vec<Member<S::Spec>>,
}

/// A table of a tier.
pub(super) struct Member<T> {
    pub spec: T,
    pub subject: Subject,
    pub cost: Cost,
}

/// What it takes to load a tier now. Times are those of one thread on a typical machine.
#[derive(Clone, Copy, Default)]
pub(super) struct Price {
    pub peak_bytes: u64,
    pub read_seconds: f64,
    pub build_seconds: f64,
}

impl<S: Set> Tier<S> {
    /// It is saved if it has a table of `save_from` bytes.
    pub fn new(recipe: S::Recipe, speedup: f64, save_from: u64) -> Self {
        let member = |spec: S::Spec| Member { subject: spec.subject(), cost: spec.cost(), spec };
        let tables: Vec<_> = S::tables(&recipe).into_iter().map(member).collect();
        let is_worth_saving = tables.iter().any(|table| table.cost.bytes >= save_from);
        Tier {
            recipe,
            speedup,
            min_nodes: 0,
            waits_even_if_named: false,
            is_for_batches: false,
            is_worth_saving,
            tables,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.tables.iter().fold(0, |sum, table| sum.saturating_add(table.cost.bytes))
    }

    /// The bytes of its tables that `other` lacks.
    pub fn bytes_beyond(&self, other: &Self) -> u64 {
        let is_own = |table: &&Member<_>| other.tables.iter().all(|theirs| theirs.subject != table.subject);
        self.tables.iter().filter(is_own).map(|table| table.cost.bytes).sum()
    }

    /// The peak when every table is built and kept in memory.
    pub fn cold_peak(&self) -> u64 {
        self.price_from(|_| Place::Nowhere, Reading::Whole).peak_bytes
    }

    pub fn price(&self, cache: &TableCache, reading: Reading) -> Price {
        self.price_from(|subject| cache.find(subject), reading)
    }

    fn price_from(&self, find: impl Fn(&Subject) -> Place, reading: Reading) -> Price {
        let (mut price, mut held) = (Price::default(), 0u64);
        for Member { subject, cost, .. } in &self.tables {
            let peak = match find(subject) {
                Place::Memory => continue,
                Place::File if reading == Reading::OnDemand && S::Spec::READS_ON_DEMAND => cost.read_bytes,
                Place::File => {
                    price.read_seconds += cost.read_seconds;
                    cost.read_bytes
                }
                Place::OutdatedFile => {
                    price.read_seconds += cost.bytes as f64 * CONVERT_SECONDS_PER_BYTE;
                    cost.read_bytes
                }
                Place::Nowhere => {
                    price.build_seconds += cost.build_seconds;
                    cost.build_bytes
                }
            };
            price.peak_bytes = price.peak_bytes.max(held.saturating_add(peak));
            held = held.saturating_add(cost.bytes);
        }
        price.peak_bytes = price.peak_bytes.max(held.saturating_add(S::assembly_bytes(&self.recipe)));
        price
    }

    /// What loading it has to build, given where each table can be had.
    pub fn build_plan(&self, find: impl Fn(&Subject) -> Place) -> BuildPlan {
        let mut plan =
            BuildPlan { name: S::name(&self.recipe), save: self.is_worth_saving, bytes: 0, seconds: 0.0 };
        for table in self.tables.iter().filter(|table| find(&table.subject) == Place::Nowhere) {
            plan.bytes += table.cost.bytes;
            plan.seconds += table.cost.build_seconds;
        }
        plan
    }

    /// Removes the files that were made for a lower tier on the way to this one. Once stored, a tier that is
    /// read on demand serves short searches just as well.
    pub fn remove_files_of(&self, lower: &Loaded<S>, cache: &TableCache) {
        let is_stored = |table: &Member<_>| cache.find_stored(&table.subject) == Place::File;
        if !S::Spec::READS_ON_DEMAND || !self.tables.iter().all(is_stored) {
            return;
        }
        for cached in lower.tables.iter().filter(|cached| cached.origin == Origin::Saved) {
            if self.tables.iter().all(|table| table.subject != cached.subject) {
                cache.remove_file(&cached.subject);
            }
        }
    }

    pub async fn load(
        &self,
        index: usize,
        strength: f64,
        loader: &mut Loader<'_>,
        reading: Reading,
        runtime: &Runtime,
    ) -> Result<Loaded<S>, LoadError> {
        let mut tables = Vec::new();
        for table in &self.tables {
            tables.push(loader.load(&table.spec, reading).await?);
        }
        let _memory = runtime.memory().reserve(S::assembly_bytes(&self.recipe))?;
        let set = S::assemble(&self.recipe, tables.iter().map(|cached| cached.table.clone()).collect());
        Ok(Loaded { tier: index, strength, set, tables })
    }
}

/// A set that is ready for a search.
pub(crate) struct Loaded<S: Set> {
    pub(super) tier: usize,
    /// About how many times faster a search is on it than on the cheapest tier.
    pub strength: f64,
    set: S,
    pub(super) tables: Vec<Arc<Cached<TableOf<S>>>>,
}

impl<S: Set> Loaded<S> {
    /// Whether every read so far succeeded. Nothing derived from the tables may be trusted before asking.
    pub fn is_sound(&self) -> bool {
        self.tables.iter().all(|cached| S::Spec::fault(&cached.table).is_none())
    }

    /// Whether it is read on demand, and should not be any longer.
    pub(super) fn needs_reading_whole(&self, reading: Reading) -> bool {
        let pages = self.tables.iter().filter_map(|cached| S::Spec::pages_read(&cached.table));
        let (read, all) = pages.fold((0, 0), |sums, (read, all)| (sums.0 + read, sums.1 + all));
        all > 0 && (reading == Reading::Whole || read as f64 > all as f64 * READ_WHOLE_AFTER)
    }
}

impl<S: Set> Deref for Loaded<S> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.set
    }
}
