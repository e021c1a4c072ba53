//! What a slide does to a whole row of orders at once.
//!
//! A vertical slide takes one tile from its place in reading order to another. The 120 orders that
//! differ only in the five smallest labels have consecutive ranks, and any slide maps such a block
//! onto one other block: half of the time unchanged, and else through one of a few permutations of its bits.

use super::bit_permutation::BitPermutation;
use super::order::{self, FACTORIAL};

const BLOCK_LABELS: usize = 5;
const BLOCK_ORDERS: usize = FACTORIAL[BLOCK_LABELS];
pub(crate) const BLOCK_BYTES: usize = BLOCK_ORDERS / 8;

/// A block is loaded as a `u128`, so a source row must be this long. What follows its orders is ignored.
pub(crate) fn padded(row_bytes: usize) -> usize {
    row_bytes.max(BLOCK_BYTES) + 1
}

#[derive(Clone, Copy)]
struct Hop {
    source_byte: u32,
    target: u32,
}

/// The effect on a row of taking the tile at one place to another.
#[derive(Default)]
pub(crate) struct Shuffle {
    unchanged: Vec<Hop>,
    /// Each with the image of its block's first order, which tells its permutation.
    permuted: Vec<(Hop, u8)>,
}

/// The shuffles of all vertical slides.
pub(crate) struct Shuffles {
    /// By `from * tiles + to`; `None` where the order stays as it is.
    by_places: Vec<Option<Shuffle>>,
    permutations: Vec<BitPermutation>,
}

/// A row being put together from shuffled ones.
pub(crate) struct Images {
    blocks: Vec<u128>,
    bytes: Vec<u8>,
}

impl Shuffles {
    /// A slide passes fewer than `cols` tiles.
    pub fn new(tiles: usize, cols: usize) -> Self {
        let mut kinds = Vec::new();
        let by_places = (0..tiles * tiles).map(|index| {
            let (from, to) = (index / tiles, index % tiles);
            (1..cols).contains(&from.abs_diff(to)).then(|| Shuffle::new(tiles, from, to, &mut kinds))
        });
        let by_places = by_places.collect();
        let labels = tiles.min(BLOCK_LABELS);
        Shuffles { by_places, permutations: kinds.iter().map(|&kind| rearrangement(labels, kind)).collect() }
    }

    #[inline]
    pub fn get(&self, places: u16) -> Option<&Shuffle> {
        self.by_places[usize::from(places)].as_ref()
    }
}

impl Shuffle {
    fn new(tiles: usize, from: usize, to: usize, kinds: &mut Vec<usize>) -> Self {
        let mut shuffle = Shuffle::default();
        for block in 0..FACTORIAL[tiles].div_ceil(BLOCK_ORDERS) {
            let mut order = order::unrank(block * BLOCK_ORDERS, tiles);
            order::shift(&mut order, from, to);
            let image = order::rank(&order[..tiles]);
            let hop =
                Hop { source_byte: (block * BLOCK_BYTES) as u32, target: (image / BLOCK_ORDERS) as u32 };
            let kind = image % BLOCK_ORDERS;
            if kind == 0 {
                shuffle.unchanged.push(hop);
                continue;
            }
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
            shuffle.permuted.push((hop, kinds.iter().take_while(|&&known| known != kind).count() as u8));
        }
        shuffle
    }
}

impl Images {
    pub fn new(row_bytes: usize) -> Self {
        let blocks = row_bytes.div_ceil(BLOCK_BYTES);
        Images { blocks: vec![0; blocks], bytes: vec![0; padded(row_bytes)] }
    }

    /// Adds the image of a padded row. `permute` applies a permutation to a block.
    #[inline(always)]
    pub fn add(
        &mut self,
        shuffles: &Shuffles,
        shuffle: &Shuffle,
        row: &[u8],
        permute: impl Fn(&BitPermutation, &[u8; 16]) -> u128,
        mut before_block: impl FnMut(),
    ) {
        let source = |hop: &Hop| row[hop.source_byte as usize..].first_chunk().expect("the row is padded");
        for hop in &shuffle.unchanged {
            before_block();
            self.blocks[hop.target as usize] |= u128::from_le_bytes(*source(hop));
        }
        for (hop, kind) in &shuffle.permuted {
            before_block();
            self.blocks[hop.target as usize] |=
                permute(&shuffles.permutations[usize::from(*kind)], source(hop));
        }
    }

    /// The sum of the images as a row, with junk after its end. The next sum starts from nothing.
    #[inline(always)]
    pub fn take(&mut self) -> &mut [u8] {
        for (index, block) in self.blocks.iter_mut().enumerate() {
            // Each store's last byte is overwritten by the next.
            self.bytes[index * BLOCK_BYTES..][..16].copy_from_slice(&std::mem::take(block).to_le_bytes());
        }
        &mut self.bytes
    }
}

/// The permutation that rearranges every order of so many labels as it turns the first into `image`.
fn rearrangement(labels: usize, image: usize) -> BitPermutation {
    let places = order::unrank(image, labels);
    BitPermutation::new((0..FACTORIAL[labels]).map(|bit| {
        let order = order::unrank(bit, labels);
        order::rank(&places.map(|place| order[usize::from(place)])[..labels])
    }))
}
