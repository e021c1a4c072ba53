//! What a slide does to a whole row of orders at once.
//!
//! A vertical slide takes one tile from its place in reading order to another. The 24 orders that
//! differ only in the four smallest labels have consecutive ranks, and any slide maps such a block
//! onto one other block: unchanged, or through one of a few fixed permutations of its bits.
//! Half of the time a whole group of five blocks, with the five smallest labels, moves unchanged.

#![allow(unsafe_code)]

use super::order::{self, FACTORIAL};

const BLOCK_LABELS: usize = 4;
pub(crate) const BLOCK_ORDERS: usize = FACTORIAL[BLOCK_LABELS];
pub(crate) const BLOCK_BYTES: usize = BLOCK_ORDERS / 8;

const GROUP_BLOCKS: usize = BLOCK_LABELS + 1;
const GROUP_BYTES: usize = GROUP_BLOCKS * BLOCK_BYTES;

/// The image of each value of each byte of a block.
type BitPermutation = [[u32; 256]; BLOCK_BYTES];

#[derive(Clone, Copy)]
struct Hop {
    source_byte: u32,
    target: u32,
}

/// The effect on a row of taking the tile at one place to another.
pub(crate) struct Shuffle {
    blocks: usize,
    groups: Vec<Hop>,
    unchanged: Vec<Hop>,
    permuted: Vec<(Box<BitPermutation>, Vec<Hop>)>,
}

/// A row being put together from shuffled ones. Each word has junk above its block or group.
pub(crate) struct Images {
    blocks: Vec<u32>,
    groups: Vec<u128>,
    bytes: Vec<u8>,
}

impl Shuffle {
    pub fn new(tiles: usize, from: usize, to: usize) -> Self {
        let blocks = FACTORIAL[tiles].div_ceil(BLOCK_ORDERS);
        let image = |block: usize| {
            let mut order = order::unrank(block * BLOCK_ORDERS, tiles);
            order::shift(&mut order, from, to);
            order::rank(&order[..tiles])
        };
        let hop = |block: usize, target: usize| Hop {
            source_byte: (block * BLOCK_BYTES) as u32,
            target: target as u32,
        };
        // Sorted by the image of the block's first order, which tells its bit permutation.
        let (mut groups, mut kinds) = (Vec::new(), <[Vec<Hop>; BLOCK_ORDERS]>::default());
        for first in (0..blocks).step_by(GROUP_BLOCKS) {
            let (target, changed) =
                (image(first) / FACTORIAL[GROUP_BLOCKS], image(first) % FACTORIAL[GROUP_BLOCKS] != 0);
            if changed || blocks < GROUP_BLOCKS {
                for (block, image) in (first..blocks).take(GROUP_BLOCKS).map(|block| (block, image(block))) {
                    kinds[image % BLOCK_ORDERS].push(hop(block, image / BLOCK_ORDERS));
                }
            } else {
                groups.push(hop(first, target));
            }
        }
        let unchanged = std::mem::take(&mut kinds[0]);
        let permuted = kinds.into_iter().enumerate().filter(|(_, hops)| !hops.is_empty());
        Shuffle {
            blocks,
            groups,
            unchanged,
            permuted: permuted.map(|(image, hops)| (bit_permutation(image), hops)).collect(),
        }
    }
}

impl Images {
    pub fn new(row_bytes: usize) -> Self {
        let groups = row_bytes.div_ceil(GROUP_BYTES);
        Images {
            blocks: vec![0; groups * GROUP_BLOCKS],
            groups: vec![0; groups],
            bytes: vec![0; groups * GROUP_BYTES + 1],
        }
    }

    /// Adds the image of `row`, which has a spare byte at its end.
    #[inline]
    pub fn add(&mut self, shuffle: &Shuffle, row: &[u8]) {
        assert!(row.len() > shuffle.blocks * BLOCK_BYTES && self.blocks.len() >= shuffle.blocks);
        let (blocks, groups) = (&mut self.blocks[..], &mut self.groups[..]);
        // SAFETY: a hop's source and target are among the shuffle's blocks or groups, as ranks are,
        // and a load takes one byte more than its block or group.
        unsafe {
            let source = |hop: &Hop| row.as_ptr().add(hop.source_byte as usize);
            for hop in &shuffle.groups {
                *groups.get_unchecked_mut(hop.target as usize) |=
                    u128::from_le_bytes(source(hop).cast::<[u8; 16]>().read());
            }
            for hop in &shuffle.unchanged {
                *blocks.get_unchecked_mut(hop.target as usize) |=
                    u32::from_le_bytes(source(hop).cast::<[u8; 4]>().read());
            }
            for (images, hops) in &shuffle.permuted {
                for hop in hops {
                    let image = |byte: usize| images[byte][usize::from(*source(hop).add(byte))];
                    *blocks.get_unchecked_mut(hop.target as usize) |= image(0) | image(1) | image(2);
                }
            }
        }
    }

    /// The sum of the images as a row, with junk after its end. The next sum starts from nothing.
    #[inline]
    pub fn take(&mut self) -> &mut [u8] {
        for (index, (group, blocks)) in
            self.groups.iter_mut().zip(self.blocks.as_chunks_mut::<GROUP_BLOCKS>().0).enumerate()
        {
            let add =
                |all: u128, block: &u32| all << BLOCK_ORDERS | u128::from(block & ((1 << BLOCK_ORDERS) - 1));
            let sum = std::mem::take(group) | std::mem::take(blocks).iter().rev().fold(0, add);
            // Each store's last byte is overwritten by the next.
            self.bytes[index * GROUP_BYTES..][..GROUP_BYTES + 1].copy_from_slice(&sum.to_le_bytes());
        }
        &mut self.bytes
    }
}

/// The permutation that rearranges every order of four labels as it turns the first into `image`.
fn bit_permutation(image: usize) -> Box<BitPermutation> {
    let places = order::unrank(image, BLOCK_LABELS);
    let mut images = Box::new([[0; 256]; BLOCK_BYTES]);
    for bit in 0..BLOCK_ORDERS {
        let order = order::unrank(bit, BLOCK_LABELS);
        let target = 1 << order::rank(&places.map(|place| order[usize::from(place)])[..BLOCK_LABELS]);
        let (known, new) = images[bit / 8].split_at_mut(1 << (bit % 8));
        known.iter().zip(new).for_each(|(known, new)| *new = known | target);
    }
    images
}
