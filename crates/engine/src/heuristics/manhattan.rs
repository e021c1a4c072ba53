//! Misplaced tiles and Manhattan distance. A move shifts one tile by one cell, so it changes either
//! by at most 1.

use taquin_state::State;

use super::estimate::Estimate;
use crate::geometry::Geometry;

pub(crate) struct Misplaced<'a>(pub &'a Geometry);

impl Estimate for Misplaced<'_> {
    type Memo = u32;

    fn start(&self, state: &impl State) -> u32 {
        self.0.tiles(state).filter(|(cell, home)| cell != home).count() as u32
    }

    #[inline]
    fn advance(&self, before: u32, after: &impl State, from: usize, to: usize) -> u32 {
        let home = usize::from(after.get(to));
        before + u32::from(from == home) - u32::from(to == home)
    }

    #[inline]
    fn value(memo: u32) -> u32 {
        memo
    }
}

pub(crate) struct Manhattan<'a>(pub &'a Geometry);

impl Estimate for Manhattan<'_> {
    type Memo = u32;

    fn start(&self, state: &impl State) -> u32 {
        self.0.tiles(state).map(|(cell, home)| self.0.distance(cell, home)).sum()
    }

    #[inline]
    fn advance(&self, before: u32, after: &impl State, from: usize, to: usize) -> u32 {
        let home = usize::from(after.get(to));
        before + self.0.distance(to, home) - self.0.distance(from, home)
    }

    #[inline]
    fn value(memo: u32) -> u32 {
        memo
    }
}
