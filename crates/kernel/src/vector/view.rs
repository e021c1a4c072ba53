//! What the vector kernel knows about each view of a catalogue.

use std::sync::Arc;

use taquin_pdb::Table;
use taquin_pdb::internal::FACTORIAL;

use super::packing::{MAX_PARTS, Nibbles, Packing, Quintets};
use crate::catalogue::{Catalogue, ORIENTATIONS};
use crate::layout::SLOTS;
use taquin_pdb::internal::cells_of;
use taquin_state::Move;

pub(super) struct View {
    /// The parts' numbers in the catalogue, and their tables; the smallest first.
    pub parts: Vec<usize>,
    pub tables: Vec<Arc<Table>>,
    codes: [u8; SLOTS],
    /// Each cell as the tables see it.
    pub cells: [u8; SLOTS],
    /// For each cell as the tables see it, where its region is in the word of a set of cells.
    pub shifts: [u8; SLOTS],
    pub all_cells: u32,
    /// For each direction, repeated to fill a vector: a slide's signs, and how far the blank goes in
    /// the board's own reading order.
    pub signs: [u32; 16],
    pub strides: [u32; 16],
}

/// The views of a catalogue that suits the vector kernel.
pub(crate) struct PackedViews {
    pub(super) views: Vec<View>,
    /// Whether they are packed as `Nibbles`, or else as `Quintets`.
    pub(super) nibbles: bool,
}

impl PackedViews {
    /// `None` unless a packing holds every view, and a lane every entry's number.
    pub fn new(catalogue: &Catalogue, tables: &[Arc<Table>]) -> Option<Self> {
        for table in tables {
            u32::try_from(table.shapes().count() * FACTORIAL[table.pattern().tile_count()]).ok()?;
        }
        let nibbles =
            View::all::<Nibbles>(catalogue, tables).map(|views| PackedViews { views, nibbles: true });
        nibbles.or_else(|| {
            View::all::<Quintets>(catalogue, tables).map(|views| PackedViews { views, nibbles: false })
        })
    }
}

impl View {
    fn all<P: Packing>(catalogue: &Catalogue, tables: &[Arc<Table>]) -> Option<Vec<Self>> {
        catalogue.views.iter().map(|&parts| View::new::<P>(catalogue, tables, parts)).collect()
    }

    fn new<P: Packing>(catalogue: &Catalogue, tables: &[Arc<Table>], parts: u64) -> Option<Self> {
        let size = Some(catalogue.size).filter(|size| size.cells() <= P::CELLS)?;
        let mut numbers: Vec<usize> = cells_of(parts).collect();
        numbers.sort_by_key(|&part| catalogue.parts[part].labels.len());
        let parts: Vec<_> = numbers.iter().map(|&part| &catalogue.parts[part]).collect();
        let first_codes = P::first_codes(&parts.iter().map(|part| part.labels.len()).collect::<Vec<_>>())?;
        assert!(parts.iter().all(|part| part.orientation == parts[0].orientation));
        let (symmetry, index) = (ORIENTATIONS[parts[0].orientation], tables[0].shapes().quick()?);
        let (mut codes, mut cells) = ([0; SLOTS], [0; SLOTS]);
        for (part, first) in parts.iter().zip(first_codes) {
            part.labels.iter().zip(first..).for_each(|(&label, code)| codes[usize::from(label)] = code);
        }
        size.iter().for_each(|cell| cells[cell.index()] = symmetry.cell(size, cell).index() as u8);
        let signs = |step: Move| {
            let sign = -symmetry.step(step).offset().0 as u8;
            u32::from_le_bytes(P::PASSED.map(|passed| if passed + 1 < size.cols() { sign } else { 0 }))
        };
        let stride = |step: Move| (step.offset().0 * size.cols() as isize + step.offset().1) as u32;
        Some(View {
            parts: numbers,
            tables: parts.iter().map(|part| tables[part.table].clone()).collect(),
            codes,
            cells,
            shifts: std::array::from_fn(|cell| index.shifts.get(cell).copied().unwrap_or(0)),
            all_cells: (1 << size.cells()) - 1,
            signs: std::array::from_fn(|lane| signs(Move::ALL[lane % 4])),
            strides: std::array::from_fn(|lane| stride(Move::ALL[lane % 4])),
        })
    }

    /// Each cell as the tables see it, with the code of its tile.
    #[inline]
    pub fn codes(&self, labels: &[u8]) -> impl Iterator<Item = (u8, u8)> {
        labels.iter().zip(self.cells).map(|(&label, cell)| (cell, self.codes[usize::from(label) % SLOTS]))
    }

    /// Its own among the states of all parts; 0 for a part that it lacks.
    #[inline]
    pub fn states(&self, all: &[u64]) -> [u64; MAX_PARTS] {
        std::array::from_fn(|part| self.parts.get(part).map_or(0, |&number| all[number]))
    }
}
