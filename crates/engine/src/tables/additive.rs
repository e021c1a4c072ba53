//! Additive pattern databases, as tiers for the policy.

use std::sync::{Arc, OnceLock};

use taquin_kernel::{Catalogue, Groups, Layout};
use taquin_pdb::internal::{Buffer, Interrupted, Monitor, Padded, Reader, Subject, build};
use taquin_pdb::{FileError, Pattern, Table};
use taquin_state::{Cell, Size};

use super::partitions::{Choice, choices};
use super::spec::{Cost, READ_SECONDS_PER_BYTE, Set, TableSpec};
use super::tier::Tier;

pub(crate) const NODE_SECONDS: f64 = 12e-9;
/// For each byte of the builder's peak.
const BUILD_SECONDS_PER_BYTE: f64 = 8e-9;
/// Smaller tables are built about as fast as they are read.
const SAVE_FROM_BYTES: u64 = 4 << 20;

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

/// A catalogue of partitions with its tables.
pub(crate) struct AdditiveSet {
    pub catalogue: Arc<Catalogue>,
    /// In the order of the catalogue's patterns.
    pub tables: Vec<Arc<Table>>,
    layout: OnceLock<Option<Layout>>,
}

impl AdditiveSet {
    /// What the kernels read; `None` if the tables are beyond them.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.get_or_init(|| Layout::new(&self.catalogue, &self.tables)).as_ref()
    }
}

impl Set for AdditiveSet {
    type Spec = Pattern;
    type Recipe = Arc<Catalogue>;

    /// The largest first, since its build has the highest peak.
    fn tables(catalogue: &Arc<Catalogue>) -> Vec<Pattern> {
        let mut patterns = catalogue.patterns().to_vec();
        patterns.sort_by_cached_key(|pattern| usize::MAX - pattern.tile_count());
        patterns
    }

    fn name(catalogue: &Arc<Catalogue>) -> String {
        let pattern = |part| catalogue.patterns()[catalogue.table_of(part)];
        let sizes: Vec<_> =
            catalogue.parts_of(0).map(|part| pattern(part).tile_count().to_string()).collect();
        format!("the {} tables for {}", sizes.join("-"), pattern(0).size())
    }

    fn assemble(catalogue: &Arc<Catalogue>, mut tables: Vec<Arc<Table>>) -> Self {
        tables.sort_by_cached_key(|table| {
            catalogue.patterns().iter().take_while(|&&known| known != table.pattern()).count()
        });
        AdditiveSet { catalogue: catalogue.clone(), tables, layout: OnceLock::new() }
    }
}

fn tier(size: Size, home: Cell, partitions: &[Groups], speedup: f64) -> Tier<AdditiveSet> {
    let catalogue =
        Catalogue::new(size, home, partitions).expect("partitions are checked before they get here");
    Tier::new(Arc::new(catalogue), speedup, SAVE_FROM_BYTES)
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
        if tiers.last().is_none_or(|lower| lower.recipe.patterns() != tier.recipe.patterns()) {
            tiers.push(tier);
        }
    }
    tiers
}
