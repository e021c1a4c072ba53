//! Memory is charged before it is allocated, so a search stops at its limit instead of being killed.
//! All the calls that run on one solver draw on one pool.
//!
//! Blocks are sized just under a power of two: an allocator that adds a few bytes to an exact one must
//! round it up by a quarter.

use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Solver, StopReason};

/// An allocator holds about this much in partly used pages, besides a share that it rounds up.
const HEAP_SLACK: u64 = 40 << 20;
/// Doubling keeps this just under a power of two.
const FIRST_CAPACITY: usize = 15;

/// What one structure has charged to the pool. Dropping it gives that back.
pub(crate) struct Lease {
    pool: Arc<AtomicU64>,
    limit: u64,
    held: u64,
}

impl Lease {
    pub fn new(solver: &Solver) -> Self {
        let free = solver.free_memory();
        let slack = free / 16 + (free / 8 * 3).min(HEAP_SLACK);
        Lease { pool: solver.classic().pool.clone(), limit: free - slack, held: 0 }
    }

    pub fn unlimited() -> Self {
        Lease { pool: Arc::default(), limit: u64::MAX, held: 0 }
    }

    pub fn take(&mut self, bytes: usize) -> Result<(), StopReason> {
        let within = |used: u64| used.checked_add(bytes as u64).filter(|&total| total <= self.limit);
        self.pool.fetch_update(Relaxed, Relaxed, within).map_err(|_| StopReason::MemoryLimit)?;
        self.held += bytes as u64;
        Ok(())
    }

    pub fn give(&mut self, bytes: usize) {
        self.held -= bytes as u64;
        self.pool.fetch_sub(bytes as u64, Relaxed);
    }

    /// Makes room for `length` items, at least doubling the vector if it has to grow.
    #[inline]
    pub fn fit<T>(&mut self, items: &mut Vec<T>, length: usize) -> Result<(), StopReason> {
        if length <= items.capacity() { Ok(()) } else { self.grow(items, length) }
    }

    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, length: usize) -> Result<(), StopReason> {
        let capacity = length.max(2 * items.capacity()).max(FIRST_CAPACITY);
        self.take((capacity - items.capacity()) * size_of::<T>())?;
        items.try_reserve_exact(capacity - items.len()).map_err(|_| StopReason::MemoryLimit)
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), StopReason> {
        self.fit(items, items.len() + 1)?;
        items.push(item);
        Ok(())
    }

    /// Frees a vector that has only ever grown through this lease.
    pub fn free<T>(&mut self, items: Vec<T>) {
        self.give(items.capacity() * size_of::<T>());
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.pool.fetch_sub(self.held, Relaxed);
    }
}

const CHUNK: usize = (1 << 12) - 16;

/// A list that grows a chunk at a time, so it never holds two copies of itself.
pub(super) struct Arena<T> {
    chunks: Vec<Vec<T>>,
    len: u32,
    /// The bytes that each item owns on the heap.
    owned: usize,
    lease: Lease,
}

impl<T> Arena<T> {
    pub fn new(solver: &Solver) -> Self {
        Arena { chunks: Vec::new(), len: 0, owned: 0, lease: Lease::new(solver) }
    }

    /// For states, which own an array if they do not fit a word.
    pub fn of_states(solver: &Solver) -> Self {
        let array = solver.size().cells() * size_of::<u16>();
        // Allocators round a request up by as much as a quarter, or add a header.
        let owned = if std::mem::needs_drop::<T>() { array + array / 4 + 16 } else { 0 };
        Arena { owned, ..Arena::new(solver) }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.len
    }

    /// Appends an item and returns its index.
    #[inline]
    pub fn push(&mut self, item: T) -> Result<u32, StopReason> {
        let index = self.len;
        let len = index.checked_add(1).ok_or(StopReason::MemoryLimit)?;
        if self.owned > 0 {
            self.lease.take(self.owned)?;
        }
        if index as usize == self.chunks.len() * CHUNK {
            let mut chunk = Vec::new();
            self.lease.fit(&mut chunk, CHUNK)?;
            self.lease.push(&mut self.chunks, chunk)?;
        }
        self.chunks[index as usize / CHUNK].push(item);
        self.len = len;
        Ok(index)
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.chunks[index as usize / CHUNK][index as usize % CHUNK]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.chunks[index as usize / CHUNK][index as usize % CHUNK]
    }
}
