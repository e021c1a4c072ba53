//! What a slide does to a whole row of orders at once.
//!
//! A vertical slide takes one tile from its place in reading order to another. The 24 orders that
//! differ only in the four smallest labels have consecutive ranks, and any slide maps such a block
//! onto one other block: unchanged, or through one of a few fixed permutations of its bits.

use crate::order::{self, FACTORIAL};

const BLOCK_LABELS: usize = 4;
pub(crate) const BLOCK_ORDERS: usize = FACTORIAL[BLOCK_LABELS];
pub(crate) const BLOCK_BYTES: usize = BLOCK_ORDERS / 8;

/// The image of each value of each byte of a block.
type BitPermutation = [[u32; 256]; BLOCK_BYTES];

#[derive(Clone, Copy)]
struct Hop {
    source_byte: u32,
    target_block: u32,
}

/// The effect on a row of taking the tile at one place to another.
pub(crate) struct Shuffle {
    unchanged: Vec<Hop>,
    permuted: Vec<(Box<BitPermutation>, Vec<Hop>)>,
}

impl Shuffle {
    pub fn new(tiles: usize, from: usize, to: usize) -> Self {
        // Grouped by the image of the block's first order, which tells its bit permutation.
        let mut groups: [Vec<Hop>; BLOCK_ORDERS] = Default::default();
        for block in 0..FACTORIAL[tiles].div_ceil(BLOCK_ORDERS) {
            let mut order = order::unrank(block * BLOCK_ORDERS, tiles);
            order::shift(&mut order, from, to);
            let image = order::rank(&order[..tiles]);
            let hop = Hop {
                source_byte: (block * BLOCK_BYTES) as u32,
                target_block: (image / BLOCK_ORDERS) as u32,
            };
            groups[image % BLOCK_ORDERS].push(hop);
        }
        let unchanged = std::mem::take(&mut groups[0]);
        let permuted = groups.into_iter().enumerate().filter(|(_, hops)| !hops.is_empty());
        Shuffle {
            unchanged,
            permuted: permuted.map(|(image, hops)| (bit_permutation(image), hops)).collect(),
        }
    }

    /// Adds the image of `row`, which has a spare byte at its end, to the low 24 bits of `blocks`.
    #[inline]
    pub fn add_image(&self, row: &[u8], blocks: &mut [u32]) {
        let load = |hop: &Hop| {
            let start = hop.source_byte as usize;
            <[u8; 4]>::try_from(&row[start..start + 4]).unwrap_or_default()
        };
        for hop in &self.unchanged {
            blocks[hop.target_block as usize] |= u32::from_le_bytes(load(hop));
        }
        for (images, hops) in &self.permuted {
            for hop in hops {
                let [a, b, c, _] = load(hop).map(usize::from);
                blocks[hop.target_block as usize] |= images[0][a] | images[1][b] | images[2][c];
            }
        }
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
