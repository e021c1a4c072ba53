//! Looking up a batch of entries, in stages whose cache misses overlap.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use taquin_pdb::internal::{QuickIndex, prefetch};

use crate::addresses::{Addresses, DOMINOES, ShapeIndex};
use crate::columns::{Columns, Cursor};
use crate::layout::Layout;
use crate::packing::{Moved, Packing};
use crate::simd::{Backend, MAX_LANES, Portable, Vector};

/// A query's cells, in the form that the shape index takes. Later it is the entry's word: first where that
/// is, then what it holds.
const CELLS: usize = 0;
const PART_WORD: usize = 1;
/// A byte each, from the lowest: the blank, which gives way to the entry's bit in its word; the part; and
/// the expected entry.
const DETAILS: usize = 2;
const COLUMNS: usize = 3;

/// For each view, a query for each child of a batch. They are asked, located, read and answered in turn.
pub(crate) struct Lookups<'a> {
    layout: &'a Layout,
    queries: Columns,
    /// The word of each query's set, in the view that is being located.
    words: Vec<u64>,
}

/// The queries of one view.
#[derive(Clone, Copy)]
pub(crate) struct Queries<'a> {
    layout: &'a Layout,
    rows: Cursor,
    words: *mut u64,
}

/// What a vector of queries found.
pub(crate) struct Answers<B> {
    pub part: Vector<B>,
    pub word: Vector<B>,
    /// 1 where the part's distance rose, 0 where it fell.
    pub rose: Vector<B>,
}

impl<'a> Lookups<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Lookups { layout, queries: Columns::new(COLUMNS * layout.catalogue.view_count()), words: Vec::new() }
    }

    /// The queries of the first view, with room for `count` in each.
    #[inline(always)]
    pub fn reserve(&mut self, count: usize) -> Queries<'a> {
        self.queries.reserve(count);
        if self.words.len() < count + MAX_LANES {
            self.words.resize(count + MAX_LANES, 0);
        }
        Queries { layout: self.layout, rows: self.queries.cursor(), words: self.words.as_mut_ptr() }
    }
}

/// Every method needs a supported backend, a view that exists, and rows that are reserved.
impl Queries<'_> {
    #[inline(always)]
    pub fn of_view(self, view: usize) -> Self {
        Queries { rows: self.rows.at_column(COLUMNS * view), ..self }
    }

    #[inline(always)]
    pub unsafe fn ask<B: Backend>(self, packing: Packing, row: usize, moved: Moved<B>) {
        let Moved { part, cells, blank, word, expected } = moved;
        let index = match self.layout.addresses.as_ref().map(|addresses| &addresses.index) {
            Some(ShapeIndex::Direct(index)) if packing.is_small() => {
                cells << DOMINOES.ilog2() | blank.look_up_16(&index.dominoes)
            }
            Some(ShapeIndex::Ranked(index)) if !packing.is_small() => {
                let (_, table) = packing.rank_and_table(word);
                let high = index.starts.look_up(table) + (cells >> QuickIndex::LOW_BITS as u32);
                high << 16 | cells & ((1 << QuickIndex::LOW_BITS) - 1)
            }
            _ => cells,
        };
        let rows = self.rows.at_row(row);
        rows.store(CELLS, index);
        rows.store(PART_WORD, word);
        rows.store(DETAILS, blank | part << 8 | expected << 16);
    }

    /// Finds the entries, and starts to fetch them.
    ///
    /// # Safety
    /// The first `count` queries, at least one, were just asked about sound nodes.
    #[inline(always)]
    pub unsafe fn locate<B: Backend>(self, packing: Packing, count: usize) {
        let Some(addresses) = &self.layout.addresses else { return };
        match &addresses.index {
            ShapeIndex::Direct(index) => {
                let shapes = index.shapes.as_ptr().cast::<[u8; 2]>();
                self.rows.gather::<B>(CELLS, count, |place| u16::from_ne_bytes(*shapes.add(place)).into());
                for row in (0..count).step_by(B::LANES) {
                    let rows = self.rows.at_row(row);
                    store_address::<B>(addresses, packing, rows, rows.load(CELLS));
                }
            }
            ShapeIndex::Ranked(index) => {
                let (high, low) = (index.high.as_ptr(), index.low.as_ptr());
                self.rows.each_index::<B>(CELLS, count, |row, set| {
                    let first = std::ptr::with_exposed_provenance::<[u8; 8]>(*high.add(set >> 16));
                    *self.words.add(row) =
                        u64::from_ne_bytes(*first.add(usize::from(*low.add(set & 0xffff))));
                });
                for row in (0..count).step_by(B::LANES) {
                    let rows = self.rows.at_row(row);
                    let shift = (rows.load::<B>(DETAILS) & 31).look_up_32(&index.shifts);
                    let [low, high] = Vector::<B>::load_halves(self.words.add(row));
                    let region = shift.exceeds(31).select(high, low) >> (shift & 31) & 7;
                    store_address(
                        addresses,
                        packing,
                        rows,
                        (low & ((1 << QuickIndex::FIRST_BITS) - 1)) + region,
                    );
                }
            }
        }
        let origin = std::ptr::without_provenance::<u32>(addresses.origin);
        self.rows.each_index::<B>(CELLS, count, |_, index| prefetch(origin.wrapping_add(index)));
    }

    /// # Safety
    /// The first `count` queries were just located.
    #[inline(always)]
    pub unsafe fn read<B: Backend>(self, packing: Packing, count: usize) {
        let Some(addresses) = &self.layout.addresses else { return self.read_through_tables(packing, count) };
        let origin = addresses.origin;
        self.rows.gather::<B>(CELLS, count, |index| {
            debug_assert!(self.is_in_a_table(origin + 4 * index));
            u32::from_le_bytes(*std::ptr::with_exposed_provenance(origin + 4 * index))
        });
    }

    fn is_in_a_table(self, address: usize) -> bool {
        let mut tables = self.layout.tables.iter().filter_map(|table| table.words());
        tables.any(|words| words.as_ptr_range().contains(&std::ptr::without_provenance(address)))
    }

    #[inline(never)]
    unsafe fn read_through_tables(self, packing: Packing, count: usize) {
        for row in (0..count).map(|row| self.rows.at_row(row)) {
            let (rank, table) = packing.rank_and_table(row.load::<Portable>(PART_WORD));
            let (cells, blank) = (*row.pointer(CELLS), *row.pointer(DETAILS) % 32);
            let entry = self.layout.tables[table.number()].entry(rank.number(), cells.into(), blank as usize);
            *row.pointer(CELLS) = (entry as u32).wrapping_neg();
        }
    }

    #[inline(always)]
    pub unsafe fn answers<B: Backend>(self, row: usize) -> Answers<B> {
        let rows = self.rows.at_row(row);
        let details = rows.load::<B>(DETAILS);
        Answers {
            part: details >> 8 & 31,
            word: rows.load(PART_WORD),
            rose: (rows.load(CELLS) >> (details & 31) ^ details >> 16) & 1,
        }
    }
}

#[inline(always)]
unsafe fn store_address<B: Backend>(addresses: &Addresses, packing: Packing, rows: Cursor, shape: Vector<B>) {
    let (rank, table) = packing.rank_and_table(rows.load(PART_WORD));
    let entry = rank * addresses.shapes.look_up(table) + shape;
    rows.store(CELLS, addresses.starts.look_up(table) + (entry >> 5));
    rows.store(DETAILS, rows.load(DETAILS) & !31 | entry & 31);
}
