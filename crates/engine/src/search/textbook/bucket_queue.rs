//! A priority queue for small whole keys: the least `f` first, then the greatest `g`, then the newest.
//!
//! Each `(f, g)` has a stack of its own, so a push is two index operations, and a pop only moves a
//! cursor over empty stacks. No level below `lowest`, and no stack above its level's `top`, holds an item.

use std::collections::BTreeMap;

use crate::error::StopReason;
use crate::runtime::{MemoryBudget, Reservation};

/// Keys from here on, which take a huge board, weight or estimate, go to a tree instead of an array.
const DENSE: usize = 1 << 16;
/// An empty stack with room for more items than this is freed.
const KEPT: usize = 1 << 10;

/// The items of one `f`, by `g`.
struct Level<T> {
    stacks: Vec<Vec<T>>,
    top: usize,
    len: usize,
}

impl<T> Level<T> {
    fn new() -> Self {
        Level { stacks: Vec::new(), top: 0, len: 0 }
    }

    #[inline]
    fn push(&mut self, g: usize, item: T, memory: &mut Reservation) -> Result<(), StopReason> {
        if g >= self.stacks.len() {
            memory.fit(&mut self.stacks, g + 1)?;
            self.stacks.resize_with(g + 1, Vec::new);
        }
        memory.push(&mut self.stacks[g], item)?;
        self.top = if self.len == 0 { g } else { self.top.max(g) };
        self.len += 1;
        Ok(())
    }

    #[inline]
    fn pop(&mut self, memory: &mut Reservation) -> Option<(usize, T)> {
        self.len = self.len.checked_sub(1)?;
        loop {
            let stack = &mut self.stacks[self.top];
            if let Some(item) = stack.pop() {
                if stack.is_empty() && stack.capacity() > KEPT {
                    memory.free(std::mem::take(stack));
                }
                return Some((self.top, item));
            }
            self.top -= 1;
        }
    }
}

/// A*'s open list.
pub struct BucketQueue<T> {
    dense: Vec<Level<T>>,
    lowest: usize,
    sparse: BTreeMap<usize, Level<T>>,
    memory: Reservation,
}

impl<T> Default for BucketQueue<T> {
    fn default() -> Self {
        Self::within(MemoryBudget::new(u64::MAX).for_heap())
    }
}

impl<T> BucketQueue<T> {
    /// A tree's nodes are at least half full.
    const TREE_ENTRY: u64 = 2 * size_of::<(usize, Level<T>)>() as u64;

    pub(super) fn within(memory: Reservation) -> Self {
        BucketQueue { dense: Vec::new(), lowest: 0, sparse: BTreeMap::new(), memory }
    }

    /// Adds an item, unless memory has run out.
    #[inline]
    pub fn push(&mut self, f: usize, g: usize, item: T) -> Result<(), StopReason> {
        if f >= DENSE {
            return self.push_sparse(f, g, item);
        }
        if f >= self.dense.len() {
            self.memory.fit(&mut self.dense, f + 1)?;
            self.dense.resize_with(f + 1, Level::new);
        }
        self.lowest = self.lowest.min(f);
        self.dense[f].push(g, item, &mut self.memory)
    }

    #[cold]
    fn push_sparse(&mut self, f: usize, g: usize, item: T) -> Result<(), StopReason> {
        if let Some(level) = self.sparse.get_mut(&f) {
            return level.push(g, item, &mut self.memory);
        }
        self.memory.grow(Self::TREE_ENTRY)?;
        let mut level = Level::new();
        level.push(g, item, &mut self.memory)?;
        self.sparse.insert(f, level);
        Ok(())
    }

    /// It visits every level, so it is for traces only.
    pub(super) fn len(&self) -> usize {
        self.dense.iter().chain(self.sparse.values()).map(|level| level.len).sum()
    }

    /// Takes the first item, with its `f` and `g`.
    #[inline]
    pub fn pop(&mut self) -> Option<(usize, usize, T)> {
        while let Some(level) = self.dense.get_mut(self.lowest) {
            if let Some((g, item)) = level.pop(&mut self.memory) {
                return Some((self.lowest, g, item));
            }
            self.lowest += 1;
        }
        self.pop_sparse()
    }

    #[cold]
    fn pop_sparse(&mut self) -> Option<(usize, usize, T)> {
        let mut entry = self.sparse.first_entry()?;
        let (f, (g, item)) = (*entry.key(), entry.get_mut().pop(&mut self.memory)?);
        if entry.get().len == 0 {
            let mut stacks = entry.remove().stacks;
            stacks.drain(..).for_each(|stack| self.memory.free(stack));
            self.memory.free(stacks);
            self.memory.shrink(Self::TREE_ENTRY);
        }
        Some((f, g, item))
    }

    /// Every item with its `g`, in no order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        let stacks =
            self.dense.iter().chain(self.sparse.values()).flat_map(|level| level.stacks.iter().enumerate());
        stacks.flat_map(|(g, stack)| stack.iter().map(move |item| (g, item)))
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn it_pops_in_a_heaps_order() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (mut queue, mut heap) = (BucketQueue::default(), BinaryHeap::new());
        for item in 0..60_000 {
            // Phases of filling and of draining, with keys on both sides of the array's end.
            if random.random_ratio(if item / 10_000 % 2 == 0 { 9 } else { 1 }, 10) {
                let f = [0, 7, 8, DENSE - 1, DENSE, usize::MAX][random.random_range(0..6)];
                let g = random.random_range(0..9usize) / 8 * random.random_range(0..40usize);
                queue.push(f, g, item).unwrap();
                heap.push((Reverse(f), g, item));
            } else {
                assert_eq!(queue.pop(), heap.pop().map(|(Reverse(f), g, item)| (f, g, item)));
            }
        }
        assert_eq!(queue.iter().count(), heap.len());
    }
}
