//! The Manhattan distance as a lower bound in the multi-tile metric.
//!
//! A slide takes each of its tiles one step, and has fewer tiles than its line has cells. In a shortest
//! solution slides along rows and along columns alternate, and two in a row never move the same tile.

use taquin_state::{Metric, Size, State};

use super::estimate::Estimate;
use crate::geometry::Geometry;

/// The slides that so many steps of tiles take, vertical and horizontal, of which one tile makes `furthest`.
#[inline]
pub(super) fn slides_for(size: Size, steps: [u32; 2], furthest: u32) -> u32 {
    let vertical = steps[0].div_ceil(size.rows() as u32 - 1);
    let horizontal = steps[1].div_ceil(size.cols() as u32 - 1);
    (vertical + horizontal).max((2 * vertical.max(horizontal).max(furthest)).saturating_sub(1))
}

pub(super) struct Slides<'a>(pub &'a Geometry);

impl Slides<'_> {
    fn gap(&self, axis: usize, cell: usize, home: usize) -> u32 {
        self.0.line(axis, cell).abs_diff(self.0.line(axis, home)) as u32
    }
}

impl Estimate for Slides<'_> {
    /// The value, and the steps along each axis.
    type Memo = (u32, [u32; 2]);

    fn start(&self, state: &impl State) -> Self::Memo {
        let steps =
            [0, 1].map(|axis| self.0.tiles(state).map(|(cell, home)| self.gap(axis, cell, home)).sum());
        (slides_for(self.0.size, steps, 0), steps)
    }

    #[inline]
    fn advance(&self, (_, mut steps): Self::Memo, after: &impl State, from: usize, to: usize) -> Self::Memo {
        let axis = self.0.axis(from, to);
        let home = usize::from(after.get(to));
        steps[axis] = steps[axis] + self.gap(axis, to, home) - self.gap(axis, from, home);
        (slides_for(self.0.size, steps, 0), steps)
    }

    #[inline]
    fn value((value, _): Self::Memo) -> u32 {
        value
    }

    #[inline]
    fn metric(&self) -> Metric {
        Metric::Multi
    }
}
