//! A list for the boards that a search stores.

use std::ops::{Index, IndexMut};

use crate::error::StopReason;
use crate::runtime::Reservation;

/// Just under a power of two: an allocator that adds a few bytes to an exact one must round it up by a quarter.
const CHUNK: usize = (1 << 12) - 16;

/// A list that grows a chunk at a time, so it never holds two copies of itself.
pub(super) struct Arena<T> {
    chunks: Vec<Vec<T>>,
    len: u32,
    /// The bytes that each item owns on the heap.
    owned: usize,
    memory: Reservation,
}

impl<T> Arena<T> {
    pub fn new(memory: Reservation) -> Self {
        Arena { chunks: Vec::new(), len: 0, owned: 0, memory }
    }

    /// For states, which own an array if they do not fit a word.
    pub fn of_states(memory: Reservation, cells: usize) -> Self {
        let array = cells * size_of::<u16>();
        // Allocators round a request up by as much as a quarter, or add a header.
        let owned = if std::mem::needs_drop::<T>() { array + array / 4 + 16 } else { 0 };
        Arena { owned, ..Arena::new(memory) }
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
            self.memory.grow(self.owned as u64)?;
        }
        if index as usize == self.chunks.len() * CHUNK {
            let mut chunk = Vec::new();
            self.memory.fit(&mut chunk, CHUNK)?;
            self.memory.push(&mut self.chunks, chunk)?;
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
