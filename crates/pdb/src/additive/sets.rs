//! The sets of cells that a pattern's tiles can occupy: their ranks, and the orders that list them.

use taquin_state::Size;

use super::masks::{cells_of, count_before};
use super::pattern::Pattern;

pub(crate) const BINOMIAL: [[u64; Pattern::MAX_TILES + 1]; Pattern::MAX_CELLS + 1] = {
    let mut table = [[0; Pattern::MAX_TILES + 1]; Pattern::MAX_CELLS + 1];
    let mut n = 0;
    while n <= Pattern::MAX_CELLS {
        table[n][0] = 1;
        let mut k = 1;
        while n > 0 && k <= Pattern::MAX_TILES {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// A set's place in [`by_mask`].
pub(crate) fn rank(set: u64) -> usize {
    cells_of(set).enumerate().map(|(index, cell)| BINOMIAL[cell][index + 1] as usize).sum()
}

pub(crate) fn unrank(mut rank: u64, tiles: usize) -> u64 {
    let mut set = 0;
    for count in (1..=tiles).rev() {
        let cell = BINOMIAL.partition_point(|row| row[count] <= rank) - 1;
        rank -= BINOMIAL[cell][count];
        set |= 1 << cell;
    }
    set
}

fn first(cells: usize) -> u64 {
    (1 << cells) - 1
}

/// The next greater mask with as many cells.
fn next_mask(set: u64) -> Option<u64> {
    let carried = set.checked_add(set & set.wrapping_neg()).filter(|_| set != 0)?;
    Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
}

/// Every set of `tiles` cells, in the order of their masks.
pub(crate) fn by_mask(size: Size, tiles: usize) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(first(tiles)), |&set| next_mask(set))
        .take(BINOMIAL[size.cells()][tiles] as usize)
}

/// Every set of `tiles` cells, by how many it has in each row from the last, and then by mask.
/// So sets that differ by horizontal slides stay together.
pub(crate) fn by_rows(size: Size, tiles: usize) -> impl Iterator<Item = u64> {
    let (full, starts) = (first(size.cols()), (0..size.rows()).map(move |row| row * size.cols()));
    std::iter::successors(Some(first(tiles)), move |&(mut set)| {
        for start in starts.clone() {
            let row = set >> start & full;
            match next_mask(row).filter(|&next| next <= full) {
                Some(next) => return Some(set ^ (row ^ next) << start),
                None => set ^= (row ^ row >> (row.trailing_zeros() % 64)) << start,
            }
        }
        // Every row's cells are back at its start. One more goes to the first row that can take one.
        let start = starts.clone().find(|&start| set & first(start) != 0 && set >> start & full != full)?;
        let later = set >> start;
        Some((later | (later + 1)) << start | first(count_before(set, start) - 1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_orders_list_every_set() {
        for (rows, cols, tiles) in [(2, 2, 3), (4, 4, 8), (5, 3, 7), (2, 32, 2), (32, 2, 3), (8, 8, 1)] {
            let size = Size::new(rows, cols).unwrap();
            let mut sets: Vec<u64> = by_mask(size, tiles).collect();
            for (place, &set) in sets.iter().enumerate() {
                assert_eq!((rank(set), unrank(place as u64, tiles)), (place, set));
            }
            sets.sort_by_cached_key(|set| {
                (0..rows)
                    .rev()
                    .map(|row| (set >> (row * cols) & first(cols)).count_ones())
                    .collect::<Vec<_>>()
            });
            assert_eq!(by_rows(size, tiles).collect::<Vec<_>>(), sets);
        }
    }
}
