//! The additive tables as a heuristic for searches that visit solvable boards in any order.

use std::sync::Arc;

use taquin_state::State;

use super::estimate::Estimate;
use crate::error::StopReason;
use crate::geometry::Geometry;
use crate::runtime::Runtime;
use crate::tables::{AdditiveSet, Demand, Loaded, Tables};

/// These searches do not report their work, so they get the tables that a search of this size would.
pub(super) const ASSUMED_NODES: u64 = 10_000_000;

/// The first views of a set of tables.
pub(super) struct Views {
    pub set: Arc<Loaded<AdditiveSet>>,
    pub count: usize,
}

impl Views {
    /// All views of tables that the caller named. Otherwise two, a partition and its mirror image, since more
    /// cost these searches more than they save.
    pub async fn load(tables: &Tables, runtime: &Runtime) -> Result<Self, StopReason> {
        let set = tables
            .additive
            .select(Demand { needs_whole: true, ..Demand::nodes(ASSUMED_NODES) }, runtime)
            .await?;
        let all = set.catalogue.view_count();
        Ok(Views { count: if tables.are_named() { all } else { all.min(2) }, set })
    }
}

/// Admissible and consistent: the greatest of at most `VIEWS` sums of disjoint tables.
pub(crate) struct PatternDatabases<const VIEWS: usize> {
    set: Arc<Loaded<AdditiveSet>>,
    cells: usize,
    /// For each view, each label's part.
    parts: Vec<[u8; 64]>,
}

/// What a board's estimate is made of, from which its neighbours' follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Memo<const VIEWS: usize> {
    totals: [u16; VIEWS],
    /// Bit 1 of each part's distance.
    high_bits: [u32; 2],
}

impl<const VIEWS: usize> Memo<VIEWS> {
    fn high_bit(&self, part: usize) -> usize {
        (self.high_bits[part / 32] >> (part % 32) & 1) as usize
    }

    fn record(&mut self, part: usize, distance: usize) {
        self.high_bits[part / 32] ^= ((self.high_bit(part) ^ distance >> 1 & 1) as u32) << (part % 32);
    }
}

impl<const VIEWS: usize> PatternDatabases<VIEWS> {
    pub(super) fn new(Views { set, count }: &Views, geometry: &Geometry) -> Self {
        let parts_of =
            |view| std::array::from_fn(|label| set.catalogue.part_of(view, label).unwrap_or(0) as u8);
        let parts = (0..*count).map(parts_of).collect();
        PatternDatabases { set: set.clone(), cells: geometry.cells(), parts }
    }

    fn cell_of_each_label(&self, state: &impl State) -> [u8; 64] {
        let mut cell_of = [0; 64];
        for cell in 0..self.cells {
            cell_of[usize::from(state.get(cell))] = cell as u8;
        }
        cell_of
    }
}

impl<const VIEWS: usize> Estimate for PatternDatabases<VIEWS> {
    type Memo = Memo<VIEWS>;

    /// Takes some microseconds.
    fn start(&self, state: &impl State) -> Self::Memo {
        let AdditiveSet { catalogue, tables, .. } = &**self.set;
        let cell_of = self.cell_of_each_label(state);
        let mut memo = Memo { totals: [0; VIEWS], high_bits: [0; 2] };
        for view in 0..self.parts.len() {
            for part in catalogue.parts_of(view) {
                let distance =
                    tables[catalogue.table_of(part)].walk(catalogue.placement(part, &cell_of)).unwrap_or(0);
                memo.totals[view] += distance as u16;
                memo.record(part, distance);
            }
        }
        memo
    }

    #[inline]
    fn advance(&self, before: Self::Memo, after: &impl State, _from: usize, to: usize) -> Self::Memo {
        let AdditiveSet { catalogue, tables, .. } = &**self.set;
        let cell_of = self.cell_of_each_label(after);
        let mut memo = before;
        for (view, parts) in self.parts.iter().enumerate() {
            let part = usize::from(parts[usize::from(after.get(to))]);
            let residue = tables[catalogue.table_of(part)].residue(&catalogue.placement(part, &cell_of));
            let rose = (residue + 3) >> 1 & 1 == before.high_bit(part);
            memo.totals[view] = memo.totals[view].saturating_add_signed(if rose { 1 } else { -1 });
            memo.record(part, residue);
        }
        memo
    }

    #[inline]
    fn value(memo: Self::Memo) -> u32 {
        memo.totals.into_iter().fold(0, u16::max).into()
    }
}
