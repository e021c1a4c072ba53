//! Rows of 32-bit words, stored by column, so that one vector holds a word of many rows.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use std::cell::RefCell;

use crate::simd::{Backend, MAX_LANES, Vector};

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct CacheLine([u32; MAX_LANES]);

/// A thread keeps the memory of this many columns, of at most this size, for its next search. In a batch of
/// easy boards, growing them anew would take a tenth of the time.
const SPARES: usize = 2;
const SPARE_BYTES: usize = 4 << 20;

thread_local! {
    static SPARE: RefCell<Vec<Vec<CacheLine>>> = const { RefCell::new(Vec::new()) };
}

pub(crate) struct Columns {
    lines: Vec<CacheLine>,
    count: usize,
    /// The words from one column to the next.
    stride: usize,
}

impl Columns {
    pub fn new(count: usize) -> Self {
        Columns { lines: Vec::new(), count, stride: 0 }
    }

    /// Columns in memory that this thread has used before, if it has any.
    pub fn reused(count: usize) -> Self {
        let lines = SPARE.try_with(|spare| spare.borrow_mut().pop()).ok().flatten().unwrap_or_default();
        let odd_lines = (lines.len() / count).checked_sub(1).map_or(0, |fewer| fewer & !1 | 1);
        Columns { lines, count, stride: odd_lines * MAX_LANES }
    }

    /// Gives up the memory, for [`reused`](Self::reused).
    pub fn leave_for_reuse(&mut self) {
        let Columns { lines, .. } = std::mem::replace(self, Columns::new(self.count));
        let _ = SPARE.try_with(|spare| {
            if size_of_val(&lines[..]) <= SPARE_BYTES && spare.borrow().len() < SPARES {
                spare.borrow_mut().push(lines);
            }
        });
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Makes room for a vector at every row up to and including `rows`. Nothing that is stored is lost.
    #[inline]
    pub fn reserve(&mut self, rows: usize) {
        if rows + MAX_LANES > self.stride {
            self.grow(rows);
        }
    }

    #[cold]
    fn grow(&mut self, rows: usize) {
        let old = self.stride / MAX_LANES;
        // An odd number of lines keeps the columns from competing for the same cache sets.
        let new = (rows.div_ceil(MAX_LANES) + 1).max(2 * old) | 1;
        let mut lines = vec![CacheLine::default(); self.count * new];
        for (column, lines) in lines.chunks_mut(new).enumerate() {
            lines[..old].copy_from_slice(&self.lines[column * old..][..old]);
        }
        self.lines = lines;
        self.stride = new * MAX_LANES;
    }

    #[inline]
    pub fn column(&self, column: usize) -> &[u32] {
        let lines = &self.lines[column * self.stride / MAX_LANES..][..self.stride / MAX_LANES];
        // SAFETY: a line is that many words, with no padding.
        unsafe { std::slice::from_raw_parts(lines.as_ptr().cast(), self.stride) }
    }

    #[inline]
    pub fn column_mut(&mut self, column: usize) -> &mut [u32] {
        let lines = &mut self.lines[column * self.stride / MAX_LANES..][..self.stride / MAX_LANES];
        // SAFETY: as for `column`.
        unsafe { std::slice::from_raw_parts_mut(lines.as_mut_ptr().cast(), self.stride) }
    }

    /// It is valid until the columns are next used by any other means.
    #[inline(always)]
    pub fn cursor(&mut self) -> Cursor {
        Cursor { start: self.lines.as_mut_ptr().cast(), stride: self.stride }
    }
}

/// A row and a column of some [`Columns`], from which others are counted.
///
/// # Safety
/// An access needs a supported backend, a column that exists, and a row that is reserved.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    start: *mut u32,
    stride: usize,
}

impl Cursor {
    #[inline(always)]
    pub fn at_row(self, row: usize) -> Self {
        Cursor { start: self.start.wrapping_add(row), ..self }
    }

    #[inline(always)]
    pub fn at_column(self, column: usize) -> Self {
        Cursor { start: self.pointer(column), ..self }
    }

    #[inline(always)]
    pub fn pointer(self, column: usize) -> *mut u32 {
        self.start.wrapping_add(column * self.stride)
    }

    #[inline(always)]
    pub unsafe fn load<B: Backend>(self, column: usize) -> Vector<B> {
        Vector::load(self.pointer(column))
    }

    #[inline(always)]
    pub unsafe fn store<B: Backend>(self, column: usize, vector: Vector<B>) {
        vector.store(self.pointer(column));
    }

    /// Replaces the first `count` words of a column, at least one, by what `read` finds for them. A
    /// gather instruction would be no faster than these scalar loads.
    #[inline(always)]
    pub unsafe fn gather<B: Backend>(self, column: usize, count: usize, read: impl Fn(usize) -> u32) {
        self.each_index::<B>(column, count, |row, index| *self.pointer(column).add(row) = read(index));
    }

    /// Visits the first `count` rows of a column, at least one, with their words. It goes on to a whole
    /// number of vectors, with the first word again.
    #[inline(always)]
    pub unsafe fn each_index<B: Backend>(self, column: usize, count: usize, visit: impl Fn(usize, usize)) {
        let words = self.pointer(column);
        self.at_row(count).fill::<B>(column, *words);
        for first in (0..count).step_by(B::LANES) {
            for lane in 0..B::LANES {
                // Volatile, or the compiler makes gathers of the loop.
                visit(first + lane, words.add(first + lane).read_volatile() as usize);
            }
        }
    }

    /// Stores a vector with `value` in every lane.
    #[inline(always)]
    pub unsafe fn fill<B: Backend>(self, column: usize, value: u32) {
        B::splat(value).store(self.pointer(column));
    }
}

/// Some of the rows that one vector holds, in any order.
#[derive(Clone, Copy)]
pub(crate) struct Selection<B> {
    pub rows: Cursor,
    /// For each lane, its row.
    pub indexes: Vector<B>,
}

impl<B: Backend> Selection<B> {
    #[inline(always)]
    pub fn at_column(self, column: usize) -> Self {
        Selection { rows: self.rows.at_column(column), ..self }
    }

    #[inline(always)]
    pub unsafe fn load(self, column: usize) -> Vector<B> {
        self.rows.load(column).permute(self.indexes)
    }
}
