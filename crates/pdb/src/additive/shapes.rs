//! The numbering of shapes. A shape is a set of occupied cells, and the free region that holds the blank.
//!
//! Sets are numbered in the order of `sets::by_rows`, and the regions of one set by their lowest cells.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use taquin_state::{Cell, Size};

use super::masks::{Masks, cells_of};
use super::sets::{self, BINOMIAL};
use crate::storage::buffer::Buffer;

/// The number of shapes to within about two percent, from a sample.
pub(crate) fn estimate_count(size: Size, tiles: usize) -> f64 {
    thread_local! {
        /// As it starts, a solver asks for each of a few counts many times.
        static KNOWN: RefCell<HashMap<(Size, usize), f64>> = RefCell::default();
    }
    let sample = || sampled_count(size, tiles);
    KNOWN
        .try_with(|known| *known.borrow_mut().entry((size, tiles)).or_insert_with(sample))
        .unwrap_or_else(|_| sample())
}

fn sampled_count(size: Size, tiles: usize) -> f64 {
    const SAMPLES: u64 = 256;
    let (masks, sets) = (Masks::new(size), BINOMIAL[size.cells()][tiles]);
    let samples = sets.min(SAMPLES);
    let sampled = (0..samples).map(|sample| sets::unrank((2 * sample + 1) * sets / (2 * samples), tiles));
    sampled.map(|set| masks.regions(set).count()).sum::<usize>() as f64 * sets as f64 / samples as f64
}

/// The shapes of all patterns with one size and number of tiles.
#[doc(hidden)]
pub struct Shapes {
    size: Size,
    tiles: usize,
    pub(crate) masks: Masks,
    count: usize,
    index: Index,
}

enum Index {
    Quick(QuickIndex),
    /// Each set's first shape; regions are found by flooding.
    General(Vec<usize>),
}

impl Shapes {
    /// Tables of one size and number of tiles share their numbering.
    pub fn shared(size: Size, tiles: usize) -> Arc<Shapes> {
        static IN_USE: Mutex<Vec<Weak<Shapes>>> = Mutex::new(Vec::new());
        // The list is never waited for: a forked child may have inherited it locked.
        let is_wanted = |shapes: &Arc<Shapes>| (shapes.size, shapes.tiles) == (size, tiles);
        let known =
            IN_USE.try_lock().ok().and_then(|list| list.iter().filter_map(Weak::upgrade).find(is_wanted));
        known.unwrap_or_else(|| {
            let shapes = Arc::new(Shapes::new(size, tiles));
            if let Ok(mut list) = IN_USE.try_lock() {
                list.retain(|shapes| shapes.strong_count() > 0);
                list.push(Arc::downgrade(&shapes));
            }
            shapes
        })
    }

    fn new(size: Size, tiles: usize) -> Self {
        let masks = Masks::new(size);
        let (index, count) = match QuickIndex::new(size, tiles) {
            Some((index, count)) => (Index::Quick(index), count),
            None => {
                let (mut first, mut count) = (vec![0; BINOMIAL[size.cells()][tiles] as usize], 0);
                for set in sets::by_rows(size, tiles) {
                    first[sets::rank(set)] = count;
                    count += masks.regions(set).count();
                }
                (Index::General(first), count)
            }
        };
        Shapes { size, tiles, masks, count, index }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of a shape; `blank` is a free cell.
    #[inline(always)]
    pub fn number(&self, occupied: u64, blank: usize) -> usize {
        match &self.index {
            Index::Quick(index) => QuickIndex::decode(
                index.word(occupied as usize),
                QuickIndex::shift(index.dominoes[blank].into()),
            ),
            Index::General(first) => {
                let earlier = self.masks.regions(occupied).take_while(|region| region >> blank & 1 == 0);
                first[sets::rank(occupied)] + earlier.count()
            }
        }
    }

    pub fn quick(&self) -> Option<&QuickIndex> {
        match &self.index {
            Index::Quick(index) => Some(index),
            Index::General(_) => None,
        }
    }
}

/// A shape's number in three loads, for boards of at most 25 cells and sets with at most 8 regions.
///
/// A set's word holds its first shape in the low 23 bits, and above them a 3-bit region for each
/// domino of a tiling: two free cells side by side are always in one region. None straddles bit 32.
#[doc(hidden)]
pub struct QuickIndex {
    /// The rank of a set is `high[set >> LOW_BITS] + low[set % (1 << LOW_BITS)]`.
    pub high: Vec<u32>,
    pub low: &'static [u16; 1 << Self::LOW_BITS],
    words: Buffer,
    /// Each cell's domino.
    pub dominoes: [u8; Self::MAX_CELLS],
}

impl QuickIndex {
    pub const MAX_CELLS: usize = 25;
    pub const LOW_BITS: usize = 12;
    pub const FIRST_BITS: usize = 23;

    fn new(size: Size, tiles: usize) -> Option<(Self, usize)> {
        static LOW: [u16; 1 << QuickIndex::LOW_BITS] = {
            let (mut ranks, mut seen) = ([0; 1 << QuickIndex::LOW_BITS], [0; QuickIndex::LOW_BITS + 1]);
            let mut set = 0;
            while set < ranks.len() {
                ranks[set] = seen[set.count_ones() as usize];
                seen[set.count_ones() as usize] += 1;
                set += 1;
            }
            ranks
        };
        if size.cells() > Self::MAX_CELLS {
            return None;
        }
        let high = (0..1u32 << size.cells().saturating_sub(Self::LOW_BITS)).scan(0, |earlier, high| {
            let sets =
                tiles.checked_sub(high.count_ones() as usize).map_or(0, |low| BINOMIAL[Self::LOW_BITS][low]);
            Some(std::mem::replace(earlier, *earlier + sets as u32))
        });
        let mut index = QuickIndex {
            high: high.collect(),
            low: &LOW,
            words: Buffer::for_look_ups(size_of::<u64>() * BINOMIAL[size.cells()][tiles] as usize).ok()?,
            dominoes: std::array::from_fn(|cell| {
                let (row, col) = size.row_col(Cell::new(cell as u16));
                let along_snake = row * size.cols() + if row % 2 == 0 { col } else { size.cols() - 1 - col };
                (along_snake / 2) as u8
            }),
        };
        let (masks, mut count) = (Masks::new(size), 0);
        for set in sets::by_rows(size, tiles) {
            let mut word = count as u64;
            for (number, region) in masks.regions(set).enumerate() {
                count += 1;
                if number >= 8 || count >> Self::FIRST_BITS != 0 {
                    return None;
                }
                if number > 0 {
                    cells_of(region)
                        .for_each(|cell| word |= (number as u64) << Self::shift(index.dominoes[cell].into()));
                }
            }
            let rank = index.rank(set as usize);
            index.words.as_chunks_mut().0[rank] = word.to_ne_bytes();
        }
        Some((index, count))
    }

    /// The word of a set that has this index's number of cells.
    #[inline]
    pub fn word(&self, set: usize) -> u64 {
        u64::from_ne_bytes(self.words()[self.rank(set)])
    }

    /// The words of all sets, by rank.
    #[inline]
    pub fn words(&self) -> &[[u8; 8]] {
        self.words.as_chunks().0
    }

    /// Where in a word a domino's region is.
    #[inline]
    pub fn shift(domino: usize) -> u8 {
        (Self::FIRST_BITS + 3 * domino) as u8
    }

    #[inline]
    fn rank(&self, set: usize) -> usize {
        self.high[set >> Self::LOW_BITS] as usize + usize::from(self.low[set % self.low.len()])
    }

    /// The shape of a set's word with the blank in the domino that has this shift.
    #[inline(always)]
    pub fn decode(word: u64, shift: u8) -> usize {
        ((word & ((1 << Self::FIRST_BITS) - 1)) + (word.wrapping_shr(shift.into()) & 7)) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_are_numbered_in_order_by_either_index() {
        for (rows, cols, tiles) in [(2, 2, 3), (4, 4, 8), (5, 3, 4), (5, 5, 4), (6, 6, 3), (8, 8, 2)] {
            let size = Size::new(rows, cols).unwrap();
            let shapes = Shapes::new(size, tiles);
            assert_eq!(shapes.quick().is_some(), size.cells() <= 25);
            let mut expected = 0;
            for set in sets::by_rows(size, tiles) {
                for region in shapes.masks.regions(set) {
                    assert!(cells_of(region).all(|blank| shapes.number(set, blank) == expected));
                    expected += 1;
                }
            }
            assert_eq!(shapes.count(), expected);
            assert!((estimate_count(size, tiles) / expected as f64 - 1.0).abs() < 0.05);
        }
    }
}
