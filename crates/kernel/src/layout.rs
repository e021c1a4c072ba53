//! A catalogue with its tables.

use std::sync::Arc;

use taquin_pdb::Table;

use crate::addresses::Addresses;
use crate::catalogue::Catalogue;
use crate::packing::{Geometry, Packing};

/// The most cells that the kernel takes.
pub const MAX_CELLS: usize = 25;

/// A catalogue with its tables, ready for the kernel.
pub struct Layout {
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) tables: Vec<Arc<Table>>,
    pub(crate) packing: Packing,
    pub(crate) geometry: Geometry,
    /// Without them, each look-up calls its table.
    pub(crate) addresses: Option<Addresses>,
}

impl Layout {
    /// Its partitions.
    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    /// Whether the kernel can search in a catalogue.
    pub fn suits(catalogue: &Catalogue) -> bool {
        let size = catalogue.size;
        size.cells() <= MAX_CELLS && size.cols() <= size.rows() && Packing::new(catalogue).is_some()
    }

    /// `None` unless the catalogue [`suits`](Self::suits), and these are its tables.
    pub fn new(catalogue: &Arc<Catalogue>, tables: &[Arc<Table>]) -> Option<Self> {
        let patterns = tables.iter().map(|table| table.pattern());
        if !Self::suits(catalogue) || !patterns.eq(catalogue.patterns.iter().copied()) {
            return None;
        }
        let packing = Packing::new(catalogue)?;
        Some(Layout {
            catalogue: catalogue.clone(),
            tables: tables.to_vec(),
            packing,
            geometry: Geometry::new(catalogue.size),
            addresses: Addresses::new(tables, packing.is_small()),
        })
    }
}
