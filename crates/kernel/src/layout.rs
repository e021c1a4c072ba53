//! A catalogue of tables, laid out so that a move updates a part in a few loads and adds.
//!
//! A part's state is one word: its occupied cells in the low bits, the rank of its tiles' order from
//! bit 32, and its distance modulo 4 in the top two bits.

#![allow(unsafe_code)]

use std::sync::Arc;

use taquin_pdb::Table;
use taquin_pdb::internal::{self as pdb, QuickIndex};

use crate::automaton::Edge;
use crate::catalogue::{Catalogue, MAX_PARTS, MAX_VIEWS, ORIENTATIONS};
use crate::prefetch::prefetch;
#[cfg(target_arch = "x86_64")]
use crate::vector::PackedViews;
use taquin_pdb::internal::cells_of;
use taquin_state::Move;

/// The most cells that the kernels take.
pub const MAX_CELLS: usize = QuickIndex::MAX_CELLS;
/// Labels and cells are below this.
pub(crate) const SLOTS: usize = 32;
pub(crate) const RANK_SHIFT: u32 = 32;
pub(crate) const DISTANCE_SHIFT: u32 = 62;
/// Up to this many cells, a set of cells indexes its word directly.
const DIRECT_CELLS: usize = 16;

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
pub(crate) struct Step {
    /// The cells between the two in reading order: by rows for a vertical move, else by columns.
    /// Padded with `from`.
    pub passed: [u8; 4],
    /// The cell that the tile leaves, and the one that it enters.
    pub from: u8,
    pub to: u8,
    pub direction: u8,
    effects: [Effect; ORIENTATIONS.len()],
}

/// One tile of one part: all that its moves need.
#[repr(C, align(64))]
pub(crate) struct Mover {
    /// 1 for each view that holds the part.
    pub views: [i8; MAX_VIEWS],
    /// Null if the table is read on demand.
    entries: *const u8,
    high: *const u32,
    words: *const u64,
    shapes: u32,
    pub part: u8,
    /// The offset in bytes of its orientation's effect.
    effect: u8,
    table: u8,
    /// The change of rank when the tile goes forwards past each other one.
    passing: [i32; SLOTS],
}

/// A look-up under way. It takes three stages, so that a batch can overlap the cache misses of each.
#[derive(Clone, Copy)]
pub(crate) struct Lookup {
    /// The part's new state, but for bit 1 of its distance.
    state: u64,
    /// After `begin` the word of the occupied cells; after `locate` the entry's byte.
    at: *const u8,
    pub mover: *const Mover,
    /// Where in that word the blank's region is, and then where in that byte the entry is.
    shift: u8,
}

impl Lookup {
    /// Finds the entry, and starts to fetch it.
    ///
    /// # Safety
    /// It comes straight from `Layout::begin`, and that layout is alive.
    #[inline(always)]
    pub unsafe fn locate(&mut self) {
        // SAFETY: both pointers are into the layout or its tables.
        let (mover, word) = unsafe { (&*self.mover, *self.at.cast::<u64>()) };
        let rank = self.state << 2 >> (2 + RANK_SHIFT);
        let entry = rank * u64::from(mover.shapes) + QuickIndex::decode(word, self.shift) as u64;
        (self.at, self.shift) = (mover.entries.wrapping_add((entry / 8) as usize), entry as u8 % 8);
        prefetch(self.at);
    }

    /// 1 if the part's distance fell, 0 if it rose.
    ///
    /// # Safety
    /// It has been through `locate` and `Layout::fetch`, and that layout is alive.
    #[inline(always)]
    pub unsafe fn fell(&self) -> u64 {
        // SAFETY: the pointer is into a table that the layout holds.
        (u64::from(unsafe { *self.at }) >> self.shift ^ self.state >> 63) & 1
    }

    /// The part's new state.
    #[inline(always)]
    pub fn state(&self, fell: u64) -> u64 {
        self.state ^ fell << 63
    }
}

/// A catalogue with its tables, ready for the kernels.
pub struct Layout {
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) steps: Box<[Step; Edge::STEPS]>,
    pub(crate) parts: usize,
    pub(crate) views: usize,
    pub(crate) cells: usize,
    /// The most tiles that a step passes.
    pub(crate) passed: usize,
    /// For each view and label, the mover; null for the blank.
    pub(crate) by_view: Box<[[*const Mover; SLOTS]; MAX_VIEWS]>,
    /// For each label and part, the mover; null unless the part holds the label.
    pub(crate) by_part: Box<[[*const Mover; MAX_PARTS]; SLOTS]>,
    /// For each label, the parts that hold it.
    pub(crate) parts_with: [u64; SLOTS],
    /// For each byte of a set of views, their parts.
    pub(crate) parts_in: Box<[[u64; 256]; MAX_VIEWS / 8]>,
    #[cfg(target_arch = "x86_64")]
    pub(crate) pairs: Option<PackedViews>,
    pub(crate) on_demand: bool,
    pub(crate) low: &'static [u16; 1 << QuickIndex::LOW_BITS],
    /// Each set's word, on a small board.
    pub(crate) direct: Vec<u64>,
    pub(crate) tables: Vec<Arc<Table>>,
    _movers: Vec<Mover>,
}

// SAFETY: the pointers are into `_movers` and `tables`, which the layout keeps alive and nothing changes.
unsafe impl Send for Layout {}
// SAFETY: as for `Send`.
unsafe impl Sync for Layout {}

impl Layout {
    /// `None` unless these are the catalogue's tables, each has a quick index, and the board has no more
    /// columns than rows. A catalogue covers every tile in each view, so no tile's pointer is null.
    pub fn new(shared: &Arc<Catalogue>, tables: &[Arc<Table>]) -> Option<Self> {
        let catalogue = &**shared;
        let patterns = tables.iter().map(|table| table.pattern());
        if !patterns.eq(catalogue.patterns.iter().copied()) || catalogue.size.cols() > catalogue.size.rows() {
            return None;
        }
        let indexes = tables.iter().map(|table| table.shapes().quick()).collect::<Option<Vec<_>>>()?;
        let (mut movers, mut labels) = (Vec::new(), Vec::new());
        for (number, part) in catalogue.parts.iter().enumerate() {
            for place in 0..part.labels.len() {
                movers.push(Mover::new(catalogue, number, place, &tables[part.table], indexes[part.table]));
                labels.push(usize::from(part.labels[place]));
            }
        }
        let mut by_view = Box::new([[std::ptr::null(); SLOTS]; MAX_VIEWS]);
        let mut by_part = Box::new([[std::ptr::null(); MAX_PARTS]; SLOTS]);
        let mut parts_with = [0; SLOTS];
        for (mover, label) in movers.iter().zip(labels) {
            by_part[label][usize::from(mover.part)] = mover;
            parts_with[label] |= 1 << mover.part;
            for view in (0..MAX_VIEWS).filter(|&view| mover.views[view] == 1) {
                by_view[view][label] = mover;
            }
        }
        let cells = catalogue.size.cells();
        let mut direct = vec![0; if cells <= DIRECT_CELLS { 1 << cells } else { 0 }];
        let mut by_tiles = [None; SLOTS];
        tables
            .iter()
            .zip(&indexes)
            .for_each(|(table, index)| by_tiles[table.pattern().tile_count()] = Some(index));
        for (set, word) in direct.iter_mut().enumerate() {
            *word = by_tiles[set.count_ones() as usize].map_or(0, |index| index.word(set));
        }
        let parts_of = |views: usize| {
            cells_of(views as u64)
                .filter_map(|view| catalogue.views.get(view))
                .fold(0, |all, parts| all | parts)
        };
        Some(Layout {
            catalogue: shared.clone(),
            steps: Box::new(std::array::from_fn(|step| {
                Step::new(catalogue, indexes[0], step).unwrap_or_default()
            })),
            parts: catalogue.parts.len(),
            views: catalogue.views.len(),
            cells,
            passed: catalogue.size.cols() - 1,
            by_view,
            by_part,
            parts_with,
            parts_in: Box::new(std::array::from_fn(|byte| {
                std::array::from_fn(|views| parts_of(views << (8 * byte)))
            })),
            #[cfg(target_arch = "x86_64")]
            pairs: PackedViews::new(catalogue, tables),
            on_demand: tables.iter().any(|table| table.whole().is_none()),
            low: indexes[0].low,
            direct,
            tables: tables.to_vec(),
            _movers: movers,
        })
    }

    /// Takes a part's state through a step. `CELLS` is at least the board's cells.
    ///
    /// # Safety
    /// `parts` holds the state of the mover's part on a board where `step` starts at the blank and
    /// moves the mover's tile; `passed` are that board's labels in `step.passed`, leaving out only
    /// padding. Then the cells and the rank stay a placement, whatever the tables hold.
    #[inline(always)]
    pub(crate) unsafe fn begin<const CELLS: usize, const PASSED: usize>(
        &self,
        mover: *const Mover,
        parts: &[u64],
        step: &Step,
        passed: [usize; PASSED],
    ) -> Lookup {
        // SAFETY: orientations and labels are in range, and a placement has an entry in each array.
        unsafe {
            let Mover { passing, high, words, part, effect, .. } = &*mover;
            let effect = &*step.effects.as_ptr().byte_add(usize::from(*effect));
            let change =
                passed.iter().fold(0i32, |sum, &other| sum.wrapping_add(*passing.get_unchecked(other)));
            let change = u64::from(change.wrapping_mul(effect.sign) as u32) << RANK_SHIFT;
            let state =
                parts.get_unchecked(usize::from(*part)).wrapping_add(effect.addend).wrapping_add(change);
            let set = state as u32 as usize;
            let word = if CELLS <= DIRECT_CELLS {
                self.direct.as_ptr().add(set)
            } else {
                words.add(
                    *high.add(set >> QuickIndex::LOW_BITS) as usize
                        + usize::from(self.low[set % self.low.len()]),
                )
            };
            if CELLS > DIRECT_CELLS {
                prefetch(word);
            }
            Lookup { state, at: word.cast(), mover, shift: effect.shift }
        }
    }

    /// Reads the pages that located look-ups need, of the tables that are read on demand.
    ///
    /// # Safety
    /// The look-ups are this layout's, and come straight from `locate`.
    #[inline(always)]
    pub(crate) unsafe fn fetch<'a>(&self, lookups: impl Iterator<Item = &'a mut Lookup>) {
        // SAFETY: the mover is one of this layout's.
        let mover = |lookup: &Lookup| unsafe { &*lookup.mover };
        let byte = |lookup: &Lookup| {
            self.tables[usize::from(mover(lookup).table)]
                .byte(lookup.at.addr() - mover(lookup).entries.addr())
        };
        for lookup in lookups {
            if self.on_demand {
                lookup.at = byte(lookup);
            } else {
                debug_assert!(std::ptr::eq(lookup.at, byte(lookup)));
            }
        }
    }
}

impl Mover {
    fn new(catalogue: &Catalogue, number: usize, place: usize, table: &Table, index: &QuickIndex) -> Self {
        let part = &catalogue.parts[number];
        let mut passing = [0; SLOTS];
        for (other, &label) in part.labels.iter().enumerate() {
            passing[usize::from(label)] = pdb::passing(place as u8, other as u8) as i32;
        }
        Mover {
            views: std::array::from_fn(|view| {
                catalogue.views.get(view).map_or(0, |parts| (parts >> number & 1) as i8)
            }),
            entries: table.whole().map_or(std::ptr::null(), <[u8]>::as_ptr),
            high: index.high.as_ptr(),
            words: index.words.as_ptr(),
            shapes: table.shapes().count() as u32,
            part: number as u8,
            effect: (part.orientation * size_of::<Effect>()) as u8,
            table: part.table as u8,
            passing,
        }
    }
}

impl Step {
    fn new(catalogue: &Catalogue, index: &QuickIndex, step: usize) -> Option<Step> {
        let (size, direction) = (catalogue.size, Move::ALL[step % 4]);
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
        Some(Step {
            effects,
            passed,
            from: from.index() as u8,
            to: to.index() as u8,
            direction: direction as u8,
        })
    }
}
