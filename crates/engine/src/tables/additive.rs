//! Additive pattern databases, as tiers for the policy.

use std::sync::{Arc, Mutex, OnceLock};

use taquin_kernel::{Catalogue, Groups, Layout};
use taquin_pdb::internal::{Buffer, Interrupted, Monitor, Padded, Reader, Subject, build};
use taquin_pdb::{FileError, Pattern, Table};
use taquin_state::{Cell, Size};

use super::partitions::{Choice, choices, covers, spare_patterns};
use super::spec::{Cost, READ_SECONDS_PER_BYTE, Set, TableSpec};
use super::tier::Tier;

pub(crate) const NODE_SECONDS: f64 = 12e-9;
/// For each byte of the builder's peak.
const BUILD_SECONDS_PER_BYTE: f64 = 8e-9;
/// Smaller tables are built about as fast as they are read.
const SAVE_FROM_BYTES: u64 = 4 << 20;
/// Partitions that are picked for the board make a pass about this many times faster. A shorter pass than this
/// would gain too little for reading the library and for its memory.
const LIBRARY_SPEEDUP: f64 = 2.0;
const LIBRARY_FROM_NODES: u64 = 500_000_000;
const FEWEST_SPARES: usize = 24;
/// The npm package leaves out the code that picks, since no browser has the memory for a library.
const HAS_LIBRARIES: bool = !cfg!(feature = "compact");
/// A library leaves this much memory to the automaton's build and to the beams.
const BESIDE_LIBRARY: u64 = 768 << 20;

impl TableSpec for Pattern {
    type Table = Table;

    const READS_ON_DEMAND: bool = true;
    const PAUSES: bool = true;

    fn subject(&self) -> Subject {
        Subject::Table(*self)
    }

    fn cost(&self) -> Cost {
        let (bytes, build_bytes) = (self.table_bytes(), self.build_bytes());
        Cost {
            bytes,
            read_bytes: bytes,
            build_bytes,
            read_seconds: bytes as f64 * READ_SECONDS_PER_BYTE,
            build_seconds: build_bytes as f64 * BUILD_SECONDS_PER_BYTE,
        }
    }

    async fn build(&self, monitor: &dyn Monitor) -> Result<Buffer, Interrupted> {
        build(*self, monitor).await
    }

    fn decode(&self, payload: Buffer) -> Result<Table, FileError> {
        Table::from_payload(*self, payload)
    }

    fn decode_in_place(&self, padded: Padded) -> Result<Table, FileError> {
        Table::in_place(*self, padded)
    }

    fn open_on_demand(&self, file: Reader) -> Result<Table, FileError> {
        Table::on_demand(*self, file)
    }

    fn pages_read(table: &Table) -> Option<(usize, usize)> {
        table.pages_read()
    }

    fn fault(table: &Table) -> Option<&FileError> {
        table.fault()
    }
}

/// A catalogue, and spare patterns that make up further partitions with its own.
#[derive(Clone)]
pub(crate) struct AdditiveRecipe {
    pub catalogue: Arc<Catalogue>,
    pub spares: Vec<Pattern>,
}

/// A catalogue of partitions with its tables.
pub(crate) struct AdditiveSet {
    pub catalogue: Arc<Catalogue>,
    /// In the order of the catalogue's patterns. Any spare ones follow.
    pub tables: Vec<Arc<Table>>,
    layout: OnceLock<Option<Arc<Layout>>>,
    /// The labels of the last board for which partitions were picked, and those. Each of its work units asks again.
    pub last_pick: Mutex<Option<(Vec<u16>, Arc<Layout>)>>,
}

impl AdditiveSet {
    /// What the kernels read; `None` if the tables are beyond them.
    pub fn layout(&self) -> Option<&Arc<Layout>> {
        let own = || &self.tables[..self.catalogue.patterns().len()];
        self.layout.get_or_init(|| Layout::new(&self.catalogue, own()).map(Arc::new)).as_ref()
    }

    /// Whether it has spare tables, so that a search may pick its partitions from the [`library`](Self::library).
    pub fn has_library(&self) -> bool {
        HAS_LIBRARIES && self.tables.len() > self.catalogue.patterns().len()
    }

    /// Every partition that the tables make up.
    pub fn library(&self) -> Vec<Groups> {
        let members = |table: &Arc<Table>| table.pattern().homes().map(|cell| 1 << cell.index()).sum();
        let tiles = self.catalogue.groups(0).iter().sum();
        covers(&self.tables.iter().map(members).collect::<Vec<_>>(), tiles)
    }

    /// What the kernels read for some partitions of the library.
    pub fn layout_of<'a>(&self, partitions: impl IntoIterator<Item = &'a Groups>) -> Layout {
        let partitions: Vec<_> = partitions.into_iter().cloned().collect();
        let catalogue = &catalogue(self.catalogue.size(), self.catalogue.home(), &partitions);
        let table = |&pattern: &Pattern| self.tables.iter().find(|table| table.pattern() == pattern).cloned();
        let tables: Vec<_> = catalogue.patterns().iter().filter_map(table).collect();
        Layout::new(catalogue, &tables).expect("the library's partitions are like the set's own")
    }
}

impl Set for AdditiveSet {
    type Spec = Pattern;
    type Recipe = AdditiveRecipe;

    /// The largest first, since its build has the highest peak.
    fn tables(AdditiveRecipe { catalogue, spares }: &AdditiveRecipe) -> Vec<Pattern> {
        let mut patterns = [catalogue.patterns(), spares].concat();
        patterns.sort_by_cached_key(|pattern| usize::MAX - pattern.tile_count());
        patterns
    }

    fn name(AdditiveRecipe { catalogue, spares }: &AdditiveRecipe) -> String {
        let pattern = |part| catalogue.patterns()[catalogue.table_of(part)];
        let sizes: Vec<_> =
            catalogue.parts_of(0).map(|part| pattern(part).tile_count().to_string()).collect();
        let strong = if spares.is_empty() { "" } else { "strong " };
        format!("the {strong}{} tables for {}", sizes.join("-"), pattern(0).size())
    }

    fn assemble(AdditiveRecipe { catalogue, .. }: &AdditiveRecipe, mut tables: Vec<Arc<Table>>) -> Self {
        tables.sort_by_cached_key(|table| {
            catalogue.patterns().iter().take_while(|&&known| known != table.pattern()).count()
        });
        AdditiveSet {
            catalogue: catalogue.clone(),
            tables,
            layout: OnceLock::new(),
            last_pick: Mutex::new(None),
        }
    }
}

fn catalogue(size: Size, home: Cell, partitions: &[Groups]) -> Arc<Catalogue> {
    Arc::new(Catalogue::new(size, home, partitions).expect("partitions are checked before they get here"))
}

fn tier(size: Size, home: Cell, partitions: &[Groups], speedup: f64) -> Tier<AdditiveSet> {
    Tier::new(
        AdditiveRecipe { catalogue: catalogue(size, home, partitions), spares: Vec::new() },
        speedup,
        SAVE_FROM_BYTES,
    )
}

/// The one tier of a user's partitions.
pub(super) fn partition_tiers(size: Size, home: Cell, partitions: &[Groups]) -> Vec<Tier<AdditiveSet>> {
    vec![tier(size, home, partitions, 1.0)]
}

/// The built-in tiers. One with several partitions keeps as many as fit in `memory`.
pub(super) fn tiers(size: Size, home: Cell, memory: u64) -> Vec<Tier<AdditiveSet>> {
    let mut tiers: Vec<Tier<AdditiveSet>> = Vec::new();
    for Choice { partitions, speedup, min_nodes, is_for_batches } in choices(size, home) {
        let with = |count: usize| tier(size, home, &partitions[..count], speedup);
        // The tier below stays in memory while this one is built.
        let held = |tier: &Tier<AdditiveSet>| tiers.last().map_or(0, |lower| lower.bytes_beyond(tier));
        let fitting =
            (2..=partitions.len()).rev().map(with).find(|tier| held(tier) + tier.cold_peak() <= memory);
        let tier = Tier { min_nodes, is_for_batches, ..fitting.unwrap_or_else(|| with(1)) };
        let patterns = tier.recipe.catalogue.patterns();
        if tiers.last().is_none_or(|lower| lower.recipe.catalogue.patterns() != patterns) {
            tiers.push(tier);
        }
    }
    let strongest = tiers.last().filter(|_| HAS_LIBRARIES);
    tiers.extend(strongest.and_then(|tier| with_library(tier, memory)));
    tiers
}

/// The same catalogue with as many spare tables as there is room for, if those are enough to gain from.
fn with_library(tier: &Tier<AdditiveSet>, memory: u64) -> Option<Tier<AdditiveSet>> {
    let catalogue = tier.recipe.catalogue.clone();
    let mut spares = spare_patterns(catalogue.size(), catalogue.home());
    let room = memory.saturating_sub(tier.bytes() + BESIDE_LIBRARY) / spares.first()?.table_bytes();
    spares.truncate(room.try_into().unwrap_or(usize::MAX));
    (spares.len() >= FEWEST_SPARES).then(|| Tier {
        min_nodes: LIBRARY_FROM_NODES,
        waits_even_if_named: true,
        ..Tier::new(AdditiveRecipe { catalogue, spares }, LIBRARY_SPEEDUP, SAVE_FROM_BYTES)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_library_is_under_2_gib_and_shrinks_with_the_memory() {
        let strongest =
            |memory: u64| tiers(Size::square(5).unwrap(), Cell::new(0), memory << 20).pop().unwrap();
        let [whole, part, none] = [4096, 2048, 1024].map(strongest);
        assert!(whole.waits_even_if_named && whole.bytes() < 2 << 30 && whole.bytes() > part.bytes());
        assert!(part.waits_even_if_named && part.bytes() + BESIDE_LIBRARY <= 2048 << 20);
        assert!(!none.waits_even_if_named && none.tables.len() == 14);
    }
}
