//! The nodes that a fringe search keeps. They outgrow the cache, so each one's words lie together.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use std::marker::PhantomData;

use super::batch::ROOM;
use super::packing::{Packing, SLACK_SHIFT};
use super::simd::Vector;
use super::stack::{DEPTH, MAX_COLUMNS, Stack};
use crate::prefetch::prefetch;
use taquin_pdb::internal::cells_of;

/// Nodes fill blocks of this many, so that none is ever moved.
const BLOCK: usize = 1024;

/// Four words of a node.
type Quad = [u32; 4];

pub(super) struct CutNodes<P> {
    blocks: Vec<Vec<Quad>>,
    /// The depth at each place. Places that a block leaves unused have depth 0, as no kept node does.
    pub depths: Vec<u16>,
    packing: PhantomData<P>,
}

impl<P: Packing> CutNodes<P> {
    const QUADS: usize = Stack::<P>::COLUMNS.div_ceil(4);

    pub fn new() -> Self {
        CutNodes { blocks: Vec::new(), depths: Vec::new(), packing: PhantomData }
    }

    /// Adds some of a vector of children, whose columns are `ROOM` apart.
    ///
    /// # Safety
    /// `V` is supported, and a vector can be read from each of `MAX_COLUMNS` columns.
    #[inline(always)]
    pub unsafe fn push<V: Vector>(&mut self, children: *const u32, lanes: u32) {
        if self.depths.len() + V::LANES > self.blocks.len() * BLOCK {
            self.add_block();
        }
        // For each quad and each lane modulo 4, the quads of those lanes.
        let mut turned = [[[[0; 4]; 4]; 4]; MAX_COLUMNS / 4];
        for (quad, turned) in turned[..Self::QUADS].iter_mut().enumerate() {
            let first = children.add(4 * quad * ROOM);
            let [ac_low, ac_high] = V::load(first).interleave(V::load(first.add(2 * ROOM)));
            let [bd_low, bd_high] = V::load(first.add(ROOM)).interleave(V::load(first.add(3 * ROOM)));
            let rows = [ac_low.interleave(bd_low), ac_high.interleave(bd_high)];
            for (row, quads) in rows.as_flattened().iter().zip(turned) {
                row.store(quads.as_mut_ptr().cast());
            }
        }
        let (block, count) = (self.blocks.last_mut().unwrap_unchecked(), lanes.count_ones() as usize);
        let (quads, depths) =
            (block.as_mut_ptr().add(block.len()), self.depths.as_mut_ptr().add(self.depths.len()));
        for (index, lane) in cells_of(lanes.into()).enumerate() {
            let node = quads.add(index * Self::QUADS);
            prefetch(node.wrapping_add(16 * Self::QUADS));
            (0..Self::QUADS).for_each(|quad| node.add(quad).write(turned[quad][lane % 4][lane / 4 % 4]));
            depths.add(index).write(*children.add(DEPTH * ROOM + lane) as u16);
        }
        block.set_len(block.len() + count * Self::QUADS);
        self.depths.set_len(self.depths.len() + count);
    }

    #[cold]
    fn add_block(&mut self) {
        self.depths.resize(self.blocks.len() * BLOCK, 0);
        self.depths.reserve(BLOCK);
        self.blocks.push(Vec::with_capacity(BLOCK * Self::QUADS));
    }

    /// Pushes the nodes at some places, with one more unit of slack.
    pub fn copy_raised(&self, places: &[u32], stack: &mut Stack<P>) {
        let nodes = places.iter().map(|&place| {
            let (block, place) = (place as usize / BLOCK, place as usize % BLOCK);
            self.blocks[block][place * Self::QUADS..][..Self::QUADS].as_flattened()
        });
        nodes.clone().flat_map(|node| [&node[0], &node[node.len() - 1]]).for_each(|word| prefetch(word));
        let is_status = |column| column == Stack::<P>::status(0) || column == Stack::<P>::status(1);
        for node in nodes {
            stack.push(|column| node[column].wrapping_add(u32::from(is_status(column)) << SLACK_SHIFT));
        }
    }
}
