//! Walking distance (Takahashi).
//!
//! Forget the columns: keep only how many tiles of each home row stand in each row, and let any tile
//! of a neighbouring row trade places with the blank. The distance in that puzzle bounds the vertical
//! moves, its twin for the columns bounds the horizontal ones, and the two add up.
//!
//! The small puzzle is searched outwards from its goal until a table is full. A position beyond the
//! table is farther than the last complete level and no nearer than its Manhattan distance along the
//! axis, which has the same parity; so the estimate is admissible and consistent at every size.

use taquin_state::State;

use super::estimate::Estimate;
use super::manhattan::Manhattan;
use crate::geometry::Geometry;
use crate::tables::WalkingTables;

pub(crate) struct WalkingDistance<'a> {
    pub geometry: &'a Geometry,
    pub tables: &'a WalkingTables,
}

impl WalkingDistance<'_> {
    #[inline]
    fn along(&self, axis: usize, state: &impl State) -> u32 {
        let geometry = self.geometry;
        let lines = || {
            geometry.tiles(state).map(|(cell, home)| (geometry.line(axis, cell), geometry.line(axis, home)))
        };
        let manhattan = || lines().map(|(line, home)| line.abs_diff(home) as u32).sum();
        let Some(table) = &self.tables.0[axis] else { return manhattan() };
        let counts: u128 = lines().map(|(line, home)| table.one(line, home)).sum();
        table.distances.get(&counts).map_or_else(
            || {
                let least = manhattan();
                least + table.horizon.saturating_sub(least).next_multiple_of(2)
            },
            |&distance| distance.into(),
        )
    }
}

impl Estimate for WalkingDistance<'_> {
    type Memo = [u32; 2];

    fn start(&self, state: &impl State) -> [u32; 2] {
        [0, 1].map(|axis| self.along(axis, state))
    }

    #[inline]
    fn advance(&self, mut memo: [u32; 2], after: &impl State, from: usize, to: usize) -> [u32; 2] {
        let axis = self.geometry.axis(from, to);
        memo[axis] = if self.tables.0[axis].is_some() {
            self.along(axis, after)
        } else {
            Manhattan(self.geometry).advance(memo[axis], after, from, to)
        };
        memo
    }

    #[inline]
    fn value(memo: [u32; 2]) -> u32 {
        memo[0] + memo[1]
    }
}
