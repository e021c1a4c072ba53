//! The tables as a heuristic for searches that visit boards in any order.

use std::sync::Arc;

use taquin_state::internal::State;

use super::ladder::{Demand, Rung};
use super::set::bits;
use crate::job::Watch;
use crate::{Solver, StopReason};

/// A board and its mirror image.
const VIEWS: usize = 2;
/// These searches do not report their work, so they get the tables that a search of this size would.
const ASSUMED_NODES: u64 = 10_000_000;

/// Admissible and consistent: the greater of two sums of disjoint tables.
#[derive(Clone)]
pub(crate) struct Estimator {
    rung: Arc<Rung>,
    /// For each view, each label's part.
    parts: Vec<[u8; 64]>,
}

/// What a board's estimate is made of, from which its neighbours' follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Memo {
    totals: [u16; VIEWS],
    /// Bit 1 of each part's distance.
    high_bits: [u32; 2],
}

impl Memo {
    #[inline]
    pub fn value(self) -> usize {
        self.totals[0].max(self.totals[1]).into()
    }

    fn high_bit(&self, part: usize) -> usize {
        (self.high_bits[part / 32] >> (part % 32) & 1) as usize
    }

    fn record(&mut self, part: usize, distance: usize) {
        self.high_bits[part / 32] ^= ((self.high_bit(part) ^ distance >> 1 & 1) as u32) << (part % 32);
    }
}

impl Solver {
    /// `None` if the solver has no tables for its size.
    pub(crate) fn estimator(&self, watch: &Watch) -> Result<Option<Estimator>, StopReason> {
        if self.ladder().steps.is_empty() {
            return Ok(None);
        }
        let rung =
            self.ladder().climb(self.tables(), None, Demand { nodes: ASSUMED_NODES, plain: true }, watch)?;
        let collection = &rung.collection;
        let parts_of = |view| std::array::from_fn(|label| collection.part_of(view, label).unwrap_or(0) as u8);
        let parts = (0..collection.views.len().min(VIEWS)).map(parts_of).collect();
        Ok(Some(Estimator { rung, parts }))
    }
}

impl Estimator {
    fn cells(&self, state: &impl State) -> [u8; 64] {
        let mut cell_of = [0; 64];
        (0..self.rung.collection.size.cells())
            .for_each(|cell| cell_of[usize::from(state.get(cell))] = cell as u8);
        cell_of
    }

    /// The estimate of a solvable board in the canonical frame. Takes some microseconds.
    pub fn start(&self, state: &impl State) -> Memo {
        let (collection, cell_of) = (&self.rung.collection, self.cells(state));
        let mut memo = Memo::default();
        for (view, &parts) in collection.views.iter().take(VIEWS).enumerate() {
            for index in bits(parts) {
                let part = &collection.parts[index];
                let distance =
                    self.rung.tables[part.table].walk(collection.placement(part, &cell_of)).unwrap_or(0);
                memo.totals[view] += distance as u16;
                memo.record(index, distance);
            }
        }
        memo
    }

    /// The estimate of `state`, which a tile's slide into the cell `to` has made of `before`'s board.
    pub fn advance(&self, before: Memo, state: &impl State, _from: usize, to: usize) -> Memo {
        let (collection, cell_of) = (&self.rung.collection, self.cells(state));
        let mut memo = before;
        for (view, parts) in self.parts.iter().enumerate() {
            let index = usize::from(parts[usize::from(state.get(to))]);
            let part = &collection.parts[index];
            let residue = self.rung.tables[part.table].residue(&collection.placement(part, &cell_of));
            let rose = (residue + 3) >> 1 & 1 == before.high_bit(index);
            memo.totals[view] = memo.totals[view].saturating_add_signed(if rose { 1 } else { -1 });
            memo.record(index, residue);
        }
        memo
    }
}
