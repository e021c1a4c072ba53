//! The entries of a table, numbered by shape and then by order, as the builder meets them.

use std::sync::Arc;

use super::masks::cells_of;
use super::pattern::Pattern;
use super::shapes::Shapes;
use super::table::Placement;
use super::{order, sets};

/// The way from an entry's index to its placement, and back.
#[doc(hidden)]
pub struct Numbering {
    pattern: Pattern,
    shapes: Arc<Shapes>,
    /// Each shape's occupied cells and the blank's region.
    cells: Vec<(u64, u64)>,
}

impl Numbering {
    pub fn new(pattern: Pattern) -> Self {
        let shapes = Shapes::shared(pattern.size(), pattern.tile_count());
        let sets = sets::by_rows(pattern.size(), pattern.tile_count());
        let cells = sets.flat_map(|set| shapes.masks.regions(set).map(move |region| (set, region))).collect();
        Numbering { pattern, shapes, cells }
    }

    /// The entries of one shape.
    pub fn orders(&self) -> usize {
        self.pattern.orders()
    }

    pub fn entries(&self) -> u64 {
        self.cells.len() as u64 * self.orders() as u64
    }

    /// `placement` has the pattern's number of tiles, on its board.
    pub fn index(&self, placement: &Placement) -> u64 {
        let shape = self.shapes.number(placement.occupied(), placement.blank());
        shape as u64 * self.orders() as u64 + placement.rank() as u64
    }

    /// The tiles' cells in the order of their homes, and the blank's region as a mask.
    pub fn placement(&self, index: u64) -> Option<(Vec<usize>, u64)> {
        let (orders, tiles) = (self.orders() as u64, self.pattern.tile_count());
        let &(occupied, region) = self.cells.get(usize::try_from(index / orders).ok()?)?;
        let mut cells = vec![0; tiles];
        for (cell, label) in cells_of(occupied).zip(order::unrank((index % orders) as usize, tiles)) {
            cells[usize::from(label)] = cell;
        }
        Some((cells, region))
    }
}
