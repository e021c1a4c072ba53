//! A collection of tables, laid out so that a move updates a part in a few loads and adds.
//!
//! A part's state is one word: its occupied cells in the low bits, the rank of its tiles' order from
//! bit 32, and its distance modulo 4 in the top two bits.

#![allow(unsafe_code)]

use std::sync::Arc;

use taquin_pdb::Table;
use taquin_pdb::internal::{FACTORIAL, QuickIndex};

use super::automaton::Edge;
use crate::Move;
use crate::tables::{Collection, MAX_VIEWS, ORIENTATIONS, bits};

/// Labels and cells are below this.
pub(super) const SLOTS: usize = 32;
pub(super) const RANK_SHIFT: u32 = 32;
pub(super) const DISTANCE_SHIFT: u32 = 62;

/// A move from one cell, as the tables of one orientation see it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Effect {
    /// Moves the tile's bit, and raises the distance by one until the table says otherwise.
    addend: u64,
    /// 1 if the tile goes forwards past others in reading order, -1 if backwards, otherwise 0.
    sign: i32,
    /// Selects the region of the blank's new cell.
    shift: u8,
}

/// A move of the blank from one cell.
#[derive(Clone, Copy, Default)]
#[repr(C, align(128))]
pub(super) struct Step {
    effects: [Effect; ORIENTATIONS.len()],
    /// The cells between the two in reading order: by rows for a vertical move, else by columns.
    /// Padded with `from`.
    pub passed: [u8; 4],
    /// The cell that the tile leaves, and the one that it enters.
    pub from: u8,
    pub to: u8,
}

/// How to look up one part.
#[repr(C, align(64))]
pub(super) struct Part {
    /// 1 for each view that holds the part.
    pub views: [i8; MAX_VIEWS],
    /// Null if the table is read on demand.
    rows: *const u8,
    high: *const u32,
    words: *const u64,
    row_bytes: u32,
    orientation: u32,
    /// The change of rank when one tile goes forwards past another.
    passing: [[i32; SLOTS]; SLOTS],
    table: Arc<Table>,
}

// SAFETY: the pointers are into `table`, which the part keeps alive and nothing changes.
unsafe impl Send for Part {}
// SAFETY: as for `Send`.
unsafe impl Sync for Part {}

/// An entry that has been located, and whose byte is on its way to the cache.
#[derive(Clone, Copy)]
pub(super) struct Lookup {
    pub byte: *const u8,
    /// The part's new state, but for bit 1 of its distance.
    pub state: u64,
}

impl Lookup {
    /// The part's new state, and whether its distance rose.
    ///
    /// # Safety
    /// The layout that gave the look-up is still alive.
    #[inline(always)]
    pub unsafe fn finish(self) -> (u64, bool) {
        // SAFETY: the pointer is into a table that the layout holds.
        let bit = u64::from(unsafe { *self.byte }) >> (self.state >> RANK_SHIFT & 7);
        let fell = (bit << 63 ^ self.state) & 1 << 63;
        (self.state ^ fell, fell == 0)
    }
}

pub(crate) struct Layout {
    pub(super) steps: Box<[Step; Edge::STEPS]>,
    pub(super) parts: Vec<Part>,
    pub(super) views: usize,
    pub(super) cells: usize,
    /// The most tiles that a step passes.
    pub(super) passed: usize,
    /// For each view, each label's part.
    pub(super) part_of: Box<[[u8; SLOTS]; MAX_VIEWS]>,
    /// For each label, the parts that hold it.
    pub(super) parts_with: [u64; SLOTS],
    /// For each byte of a set of views, their parts.
    pub(super) parts_in: Box<[[u64; 256]; MAX_VIEWS / 8]>,
    low: &'static [u16; 1 << QuickIndex::LOW_BITS],
}

impl Layout {
    /// `None` if a table has no quick index. The collection's size has no more columns than rows.
    pub fn new(collection: &Collection, tables: &[Arc<Table>]) -> Option<Self> {
        let index = tables[0].shapes().quick()?;
        let parts = collection.parts.iter().enumerate().map(|(number, part)| {
            let table = tables[part.table].clone();
            assert_eq!(table.pattern(), collection.patterns[part.table]);
            let index = table.shapes().quick()?;
            let mut passing = [[0; SLOTS]; SLOTS];
            for (i, &mover) in part.labels.iter().enumerate() {
                for (j, &other) in part.labels.iter().enumerate() {
                    let weight = FACTORIAL[i.max(j)] as i32;
                    passing[usize::from(mover)][usize::from(other)] = weight * j.cmp(&i) as i32;
                }
            }
            Some(Part {
                views: std::array::from_fn(|view| {
                    collection.views.get(view).map_or(0, |parts| (parts >> number & 1) as i8)
                }),
                rows: table.whole().map_or(std::ptr::null(), <[u8]>::as_ptr),
                high: index.high.as_ptr(),
                words: index.words.as_ptr(),
                row_bytes: table.pattern().row_bytes() as u32,
                orientation: part.orientation as u32,
                passing,
                table,
            })
        });
        let parts_of = |views: usize| {
            bits(views as u64).filter_map(|view| collection.views.get(view)).fold(0, |all, parts| all | parts)
        };
        let holds = |label: usize| {
            (0..collection.parts.len()).filter(move |&part| collection.parts[part].members >> label & 1 == 1)
        };
        Some(Layout {
            steps: Box::new(std::array::from_fn(|step| {
                Step::new(collection, index, step).unwrap_or_default()
            })),
            parts: parts.collect::<Option<_>>()?,
            views: collection.views.len(),
            cells: collection.size.cells(),
            passed: collection.size.cols() - 1,
            part_of: Box::new(std::array::from_fn(|view| {
                std::array::from_fn(|label| {
                    collection.part_of(view % collection.views.len(), label).unwrap_or(0) as u8
                })
            })),
            parts_with: std::array::from_fn(|label| holds(label).map(|part| 1 << part).sum()),
            parts_in: Box::new(std::array::from_fn(|byte| {
                std::array::from_fn(|views| parts_of(views << (8 * byte)))
            })),
            low: index.low,
        })
    }

    /// Finds a part's entry after a step, and starts to fetch it.
    ///
    /// # Safety
    /// `part` is one of this layout's and holds `tile`; `state` is its state on a board where `step`
    /// starts at the blank and moves `tile`; and `passed` are that board's labels in `step.passed`,
    /// leaving out only padding. Then the cells and the rank stay a placement, whatever the tables hold.
    #[inline(always)]
    pub(super) unsafe fn locate<const PASSED: usize>(
        &self,
        part: &Part,
        state: u64,
        step: &Step,
        tile: usize,
        passed: [usize; PASSED],
    ) -> Lookup {
        // SAFETY: orientations and labels are in range, and a placement has an entry in each array.
        unsafe {
            let effect = step.effects.get_unchecked(part.orientation as usize);
            let passing = part.passing.get_unchecked(tile);
            let change =
                passed.iter().fold(0i32, |sum, &other| sum.wrapping_add(*passing.get_unchecked(other)));
            let state = state
                .wrapping_add(effect.addend)
                .wrapping_add((i64::from(change.wrapping_mul(effect.sign)) << RANK_SHIFT) as u64);
            let cells = state as u32 as usize;
            let set = *part.high.add(cells >> QuickIndex::LOW_BITS) as usize
                + usize::from(self.low[cells % self.low.len()]);
            let shape = QuickIndex::decode(*part.words.add(set), effect.shift);
            let index = shape * part.row_bytes as usize + (state << 2 >> (RANK_SHIFT + 2 + 3)) as usize;
            debug_assert!(part.table.whole().is_none_or(|rows| index < rows.len()));
            let byte =
                if part.rows.is_null() { read_on_demand(&part.table, index) } else { part.rows.add(index) };
            super::lanes::prefetch(byte);
            Lookup { byte, state }
        }
    }
}

#[cold]
#[inline(never)]
fn read_on_demand(table: &Table, index: usize) -> *const u8 {
    table.byte(index)
}

impl Step {
    fn new(collection: &Collection, index: &QuickIndex, step: usize) -> Option<Step> {
        let (size, direction) = (collection.size, Move::ALL[step % 4]);
        let to = size.iter().nth(step / 4)?;
        let from = size.neighbour(to, direction)?;
        let mut passed = [from.index() as u8; 4];
        let reading = ORIENTATIONS[if direction.is_vertical() { 0 } else { 2 }];
        if reading.size(size) == size {
            let place = |cell| reading.cell(size, cell);
            let (first, last) = (place(from).min(place(to)), place(from).max(place(to)));
            let between = size.iter().filter(|&cell| first < place(cell) && place(cell) < last);
            passed.iter_mut().zip(between).for_each(|(slot, cell)| *slot = cell.index() as u8);
        }
        let effects = ORIENTATIONS.map(|symmetry| {
            let (from, to) = (symmetry.cell(size, from).index(), symmetry.cell(size, to).index());
            Effect {
                addend: (1u64 << DISTANCE_SHIFT) + (1 << to) - (1 << from),
                sign: -symmetry.step(direction).offset().0 as i32,
                shift: index.shifts[from],
            }
        });
        Some(Step { effects, passed, from: from.index() as u8, to: to.index() as u8 })
    }
}
