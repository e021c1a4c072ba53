//! A view as the pair kernel holds it: four 32-bit words.
//!
//! The board takes two, at 4 bits a cell, as the view's tables see it. A tile's code is 1 to 7 in the
//! smaller part and 8 to 15 in the larger, in the order of its table's labels; the blank's is 0.
//! The third word holds both parts' ranks, the smaller's low. The fourth, the *status*, holds the
//! larger part's cells, both distances modulo 4, and the slack in its top byte.

use std::sync::Arc;

use taquin_pdb::Table;

use crate::Move;
use crate::optimal::layout::{DISTANCE_SHIFT, RANK_SHIFT};
use crate::tables::{Collection, ORIENTATIONS, bits};

pub(super) const CELLS: usize = 16;
pub(super) const WORDS: usize = 4;
/// The smaller part's distance is here in the status, and the larger's four bits higher.
pub(super) const RESIDUE_SHIFT: u32 = 16;
pub(super) const SLACK_SHIFT: u32 = 24;

pub(super) struct View {
    /// The smaller part, then the larger: their numbers and their tables.
    parts: [usize; 2],
    pub tables: [Arc<Table>; 2],
    codes: [u8; CELLS],
    /// Each cell as the tables see it.
    pub cells: [u8; CELLS],
    /// For each direction, repeated to fill a vector: a byte for each tile that can be passed, 1 if
    /// the moving tile goes forwards in reading order and -1 if backwards.
    pub signs: [u32; 16],
}

/// The views of a collection that suits the pair kernel, and what they share.
pub(crate) struct Views {
    pub(super) views: Vec<View>,
    /// Where each cell's region is in the word of a set of cells.
    pub(super) shifts: [u8; CELLS],
    /// For each direction, repeated to fill a vector: how far the blank goes in reading order.
    pub(super) strides: [u32; 16],
    pub(super) all_cells: u32,
}

impl Views {
    /// `None` unless the board has at most 16 cells, and each view has two parts in one orientation.
    pub fn new(collection: &Collection, tables: &[Arc<Table>]) -> Option<Self> {
        let size = Some(collection.size).filter(|size| size.cells() <= CELLS)?;
        Some(Views {
            views: collection
                .views
                .iter()
                .map(|&parts| View::new(collection, tables, parts))
                .collect::<Option<_>>()?,
            shifts: *tables[0].shapes().quick()?.shifts.first_chunk()?,
            strides: std::array::from_fn(|lane| {
                let (down, right) = Move::ALL[lane % 4].offset();
                (down * size.cols() as isize + right) as u32
            }),
            all_cells: (1 << size.cells()) - 1,
        })
    }
}

impl View {
    fn new(collection: &Collection, tables: &[Arc<Table>], parts: u64) -> Option<Self> {
        let mut numbers: [usize; 2] = bits(parts).collect::<Vec<_>>().try_into().ok()?;
        numbers.sort_by_key(|&part| collection.parts[part].labels.len());
        let [smaller, larger] = numbers.map(|part| &collection.parts[part]);
        if smaller.orientation != larger.orientation || larger.labels.len() > 8 {
            return None;
        }
        let (size, symmetry) = (collection.size, ORIENTATIONS[larger.orientation]);
        let (mut codes, mut cells) = ([0; CELLS], [0; CELLS]);
        for (code, &label) in (1..).zip(&smaller.labels).chain((8..).zip(&larger.labels)) {
            codes[usize::from(label)] = code;
        }
        size.iter().for_each(|cell| cells[cell.index()] = symmetry.cell(size, cell).index() as u8);
        let tables = [smaller, larger].map(|part| tables[part.table].clone());
        let sign = |lane: usize| {
            let sign = -symmetry.step(Move::ALL[lane % 4]).offset().0 as u8;
            // The kernel spreads the first, second and third passed tile to bytes 0, 2 and 1.
            u32::from_le_bytes([0, 2, 1, 3].map(|passed| if passed + 1 < size.cols() { sign } else { 0 }))
        };
        Some(View { parts: numbers, tables, codes, cells, signs: std::array::from_fn(sign) })
    }

    /// The words for a board, from its labels and the states of the layout's parts.
    #[inline]
    pub fn words(&self, labels: &[u8], parts: &[u64], slack: i8) -> [u32; WORDS] {
        let code =
            |(&label, &cell): (&u8, &u8)| u64::from(self.codes[usize::from(label) % CELLS]) << (4 * cell);
        let board: u64 = labels.iter().zip(&self.cells).map(code).sum();
        let [smaller, larger] = self.parts.map(|part| parts[part]);
        let rank = |state: u64| u32::from((state >> RANK_SHIFT) as u16);
        let residues = (smaller >> DISTANCE_SHIFT | larger >> DISTANCE_SHIFT << 4) as u32;
        let status = larger as u32 | residues << RESIDUE_SHIFT | (slack as u32) << SLACK_SHIFT;
        [board as u32, (board >> 32) as u32, rank(smaller) | rank(larger) << 16, status]
    }
}
