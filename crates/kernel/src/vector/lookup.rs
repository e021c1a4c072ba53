//! Looking up a batch of entries, in stages whose cache misses overlap.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use taquin_pdb::Table;
use taquin_pdb::internal::QuickIndex;

use super::batch::{Column, ROOM};
use super::packing::{MAX_PARTS, Packing};
use super::simd::Vector;
use super::view::View;
use crate::layout::Layout;
use crate::prefetch::prefetch;

const TABLES: usize = 2 * MAX_PARTS;

/// What to look up. The first word has the occupied cells. The second has 16 bits of rank, a byte for
/// the table (`MAX_PARTS` times the view, plus the part), and one for the shift of the blank's region.
pub(super) type Queries = [Column; 2];

/// Where some queries point.
#[repr(C)]
pub(super) struct Places {
    /// The word of each one's cells, and then the address of its entry's byte.
    words: [u64; ROOM],
    /// Where in that byte the entry is.
    bits: Column,
}

/// The tables of two views.
pub(super) struct Tables<'a> {
    layout: &'a Layout,
    tables: [&'a Table; TABLES],
    indexes: [(*const u32, *const u64); TABLES],
    /// For each table, repeated to fill a vector: its shapes, and the halves of its entries' address.
    shapes: [u32; 16],
    addresses: [[u32; 16]; 2],
}

/// 0 if the table is read on demand.
fn address(table: &Table) -> usize {
    table.whole().map_or(0, |entries| entries.as_ptr().expose_provenance())
}

impl<'a> Tables<'a> {
    /// The views are the layout's.
    pub fn new(layout: &'a Layout, views: [&'a View; 2]) -> Self {
        let tables: [&Table; TABLES] = std::array::from_fn(|number| {
            let tables = &views[number / MAX_PARTS].tables;
            &*tables[(number % MAX_PARTS).min(tables.len() - 1)]
        });
        let index = |table: &Table| {
            let index = table.shapes().quick().expect("a layout's tables have quick indexes");
            (index.high.as_ptr(), index.words.as_ptr())
        };
        Tables {
            layout,
            tables,
            indexes: tables.map(index),
            shapes: std::array::from_fn(|lane| tables[lane % TABLES].shapes().count() as u32),
            addresses: [0, 32]
                .map(|shift| std::array::from_fn(|lane| (address(tables[lane % TABLES]) >> shift) as u32)),
        }
    }

    /// Finds the entries of some queries, and starts to fetch them. Gathers would be no faster.
    ///
    /// # Safety
    /// `V` is supported, the first `count` queries are placements in these tables, and there is room
    /// for a vector after them.
    #[inline(always)]
    pub unsafe fn locate<V: Vector, P: Packing>(&self, queries: &Queries, places: &mut Places, count: usize) {
        let (n, direct, low) = (V::splat, self.layout.direct.as_ptr(), self.layout.low);
        for (index, word) in places.words.get_unchecked_mut(..count).iter_mut().enumerate() {
            // Volatile, or the compiler makes gathers of the loop.
            let set = queries[0].as_ptr().add(index).read_volatile() as usize;
            *word = if P::CELLS <= 16 {
                *direct.add(set)
            } else {
                let (high, words) = self.indexes[(queries[1].get_unchecked(index) >> 16) as usize % TABLES];
                *words
                    .add(*high.add(set >> QuickIndex::LOW_BITS) as usize + usize::from(low[set % low.len()]))
            };
        }
        for at in (0..count).step_by(V::LANES) {
            let (details, words) = (V::load(queries[1].as_ptr().add(at)), places.words.as_mut_ptr().add(at));
            let (table, shift, [low, high]) = (details.shr(n(16)), details.shr(n(24)), V::load_halves(words));
            let region =
                low.shr(shift).or(high.shl(n(32).sub(shift))).or(high.shr(shift.sub(n(32)))).and(n(7));
            let shape = low.and(n((1 << QuickIndex::FIRST_BITS) - 1)).add(region);
            let entry = details.and(n(0xffff)).mul(V::load(self.shapes.as_ptr()).permute(table)).add(shape);
            let start = V::load(self.addresses[0].as_ptr()).permute(table);
            let byte = start.add(entry.shr(n(3)));
            let carry = start.and(start.xor(byte)).shr(n(31));
            V::store_halves([byte, V::load(self.addresses[1].as_ptr()).permute(table).add(carry)], words);
            entry.and(n(7)).store(places.bits.as_mut_ptr().add(at));
            for lane in 0..V::LANES.min(count - at) {
                prefetch(words.add(lane).read_volatile() as *const u8);
            }
        }
    }

    /// Gives `take` the index of each query, and its entry in the lowest bit.
    ///
    /// # Safety
    /// The first `count` queries have just been located.
    #[inline(always)]
    pub unsafe fn read(
        &self,
        queries: &Queries,
        places: &Places,
        count: usize,
        mut take: impl FnMut(usize, u32),
    ) {
        let places = places.words.get_unchecked(..count).iter().zip(&places.bits).enumerate();
        let checked = |index: usize, byte: u64| {
            let table = self.tables[(queries[1][index] >> 16) as usize % TABLES];
            table.byte(byte as usize - address(table))
        };
        if self.layout.on_demand {
            places.for_each(|(index, (&byte, bit))| take(index, u32::from(*checked(index, byte)) >> bit));
        } else {
            for (index, (&byte, bit)) in places {
                debug_assert!(std::ptr::eq(byte as *const u8, checked(index, byte)));
                take(index, u32::from((byte as *const u8).read_volatile()) >> bit);
            }
        }
    }
}
