//! Ranks of the orders in which a pattern's tiles can stand.
//!
//! The tiles are labelled 0, 1, 2, ... by their homes. Label `t` adds `t!` for each smaller label
//! that stands after it. So the goal has rank 0, a tile that passes another changes the rank by a
//! constant, and the rank modulo `m!` is the rank of the `m` smallest labels alone.

use crate::Pattern;

#[doc(hidden)]
pub const FACTORIAL: [usize; Pattern::MAX_TILES + 1] =
    [1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362_880, 3_628_800, 39_916_800, 479_001_600];

/// Labels in reading order; only the pattern's first places count.
pub(crate) type Order = [u8; Pattern::MAX_TILES];

#[doc(hidden)]
#[inline]
pub fn rank(labels: &[u8]) -> usize {
    // For each label, four bits count the smaller ones that come later. Not every processor counts bits quickly.
    let mut smaller_later = 0u64;
    let mut rank = 0;
    for &label in labels.iter().rev() {
        rank += FACTORIAL[usize::from(label)] * (smaller_later >> (4 * label) & 15) as usize;
        smaller_later += 0x1111_1111_1111_1110 << (4 * label);
    }
    rank
}

/// The change of rank when one label goes forwards past another.
#[doc(hidden)]
#[inline]
pub fn passing(label: u8, other: u8) -> isize {
    FACTORIAL[usize::from(label.max(other))] as isize * other.cmp(&label) as isize
}

pub(crate) fn unrank(rank: usize, tiles: usize) -> Order {
    let mut order = Order::default();
    for label in 0..tiles {
        order[label] = label as u8;
        shift(&mut order, label, label - rank / FACTORIAL[label] % (label + 1));
    }
    order
}

/// Takes the label at place `from` to place `to`.
#[inline]
pub(crate) fn shift(order: &mut Order, from: usize, to: usize) {
    (from..to).for_each(|place| order.swap(place, place + 1));
    (to..from).rev().for_each(|place| order.swap(place, place + 1));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_round_trip_and_nest() {
        for expected in 0..FACTORIAL[6] {
            let order = unrank(expected, 6);
            assert_eq!(rank(&order[..6]), expected);
            let smallest: Vec<u8> = order[..6].iter().copied().filter(|&label| label < 4).collect();
            assert_eq!(rank(&smallest), expected % 24);
        }
    }
}
